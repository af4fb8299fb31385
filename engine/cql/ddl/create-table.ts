import { invalid, type Refusal } from '../../errors.ts';
import { type ColumnDraft, layOut, newTable, type TableColumns } from '../../schema/build.ts';
import { allTables, isCounterTable, isKeyColumn } from '../../schema/lookup.ts';
import type { Table } from '../../schema/model.ts';
import { quoteName } from '../../values/index.ts';
import { insertAt, replaceSpan, unknownName } from '../names.ts';
import type { CreateTable, PrimaryKey, Property } from '../syntax/ast.ts';
import {
  COUNTER_WHY,
  checkClusteringOrder,
  checkKeyType,
  draftColumn,
  refuseLoneStatic,
  refuseRepeated,
} from './columns.ts';
import {
  alreadyExists,
  checkFileName,
  config,
  type Draft,
  type Drafting,
  MAX_TABLE_NAME_LENGTH,
  ownKeyspace,
  tablesChanged,
} from './draft.ts';
import { propertyNamed, textValue } from './properties.ts';
import { readTableOptions } from './table-options.ts';

export function createTable(statement: CreateTable, drafting: Drafting): Draft {
  const { name, properties } = statement;
  refuseRepeated(
    statement.columns.map((column) => column.name),
    'is declared twice',
  );
  const key = onlyKey(statement, drafting);
  const keyspace = ownKeyspace(name, drafting);
  if (keyspace.tables.has(name.name.text)) {
    if (statement.ifNotExists) return undefined;
    throw alreadyExists('table', keyspace.name, name, drafting);
  }
  const options = readTableOptions(properties, undefined, drafting);
  const drafts = statement.columns.map((column) => draftColumn(column, keyspace.name, name.name.text, drafting));
  const table: Table = {
    ...newTable(
      tableId(properties, drafting),
      keyspace.name,
      name.name.text,
      layOutKey(statement, key, drafts, drafting),
      options,
    ),
    compactStorage: statement.compactStorage !== undefined,
  };
  checkColumns(statement, table);
  if (table.compactStorage) checkCompact(statement, table);
  checkCounterTtl(table, properties);
  checkFileName('a table', name.name, MAX_TABLE_NAME_LENGTH, 'config');
  return tablesChanged(drafting, keyspace, 'CREATED', table);
}

/** A table can be given its id, to restore a backup. */
export function tableId(properties: readonly Property[], drafting: Drafting): string {
  const property = propertyNamed(properties, 'id');
  if (!property) return drafting.newId();
  const id = textValue(property).toLowerCase();
  const { span } = property.value;
  if (!/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(id)) throw config("A table's id is a UUID.", { span });
  if (allTables(drafting.schema).some((table) => table.id === id)) throw config('Another table has this id.', { span });
  return id;
}

export function checkCounterTtl(table: Table, properties: readonly Property[]): void {
  if (table.options.default_time_to_live === 0 || !isCounterTable(table)) return;
  throw invalid('A table of counters cannot have a default_time_to_live.', {
    span: propertyNamed(properties, 'default_time_to_live')?.span,
    why: 'A counter is a sum of increments from several nodes, with no single moment at which it was written.',
  });
}

function secondKey({ primaryKeys, columns }: CreateTable, { text }: Drafting): Refusal {
  const inline = primaryKeys.filter((key) => columns.some(({ name }) => name === key.partitionKey[0]));
  const declared = primaryKeys.length - inline.length;
  const names = inline.map((key) => quoteName(key.partitionKey[0].text)).join(', ');
  const end = Math.max(columns[columns.length - 1].span.end, primaryKeys[primaryKeys.length - 1].span.end);
  const joined = declared === 0 ? insertAt(text, end, `, PRIMARY KEY (${names})`) : text;
  const statement = inline.reduceRight((rest, { span }) => replaceSpan(rest, span, ''), joined);
  return invalid('A table has one PRIMARY KEY, though that key may have several columns.', {
    span: primaryKeys[1].span,
    fixes: declared > 1 ? [] : [{ title: 'Declare one key', statement }],
  });
}

function onlyKey(statement: CreateTable, drafting: Drafting): PrimaryKey {
  const { primaryKeys, columns, name } = statement;
  if (primaryKeys.length > 1) throw secondKey(statement, drafting);
  if (primaryKeys.length === 1) return primaryKeys[0];
  const [first] = columns;
  throw invalid('A table needs a PRIMARY KEY.', {
    span: name.span,
    why: 'The key is hashed to choose the nodes that hold a row. Without one, a row has no place on the ring.',
    fixes: [
      {
        title: `Make ${quoteName(first.name.text)} the key`,
        statement: insertAt(drafting.text, first.span.end, ' PRIMARY KEY'),
      },
    ],
  });
}

function layOutKey(
  statement: CreateTable,
  { partitionKey, clustering }: PrimaryKey,
  drafts: readonly ColumnDraft[],
  drafting: Drafting,
): TableColumns {
  const key = [...partitionKey, ...clustering];
  for (const name of key) {
    const at = drafts.findIndex((draft) => draft.name === name.text);
    if (at === -1) {
      const spare = drafts.map((draft) => draft.name).filter((other) => !key.some(({ text }) => text === other));
      throw unknownName(
        `The key names ${quoteName(name.text)}, which is not among the columns.`,
        name,
        spare,
        drafting,
      );
    }
    checkKeyType(name, drafts[at].type, statement.columns[at].type, drafting);
    if (drafts[at].static)
      throw invalid(`${quoteName(name.text)} cannot be both static and part of the key.`, { span: name.span });
  }
  refuseRepeated(key, 'is in the primary key twice');
  checkClusteringOrder(statement.clusteringOrder, clustering, 0, drafting);
  const descending = new Set(
    statement.clusteringOrder.filter((each) => each.descending).map(({ column }) => column.text),
  );
  return layOut(
    drafts.map((draft) => ({ ...draft, descending: descending.has(draft.name) })),
    partitionKey.map(({ text }) => text),
    clustering.map(({ text }) => text),
  );
}

function checkColumns({ columns }: CreateTable, table: Table): void {
  for (const column of columns) refuseLoneStatic(column, table);
  const plain =
    isCounterTable(table) && table.columns.find((column) => !isKeyColumn(column) && column.type.kind !== 'counter');
  if (plain) {
    throw invalid(
      `A table with a counter holds only counters outside its key, and ${quoteName(plain.name)} is not one.`,
      {
        span: columns.find(({ name }) => name.text === plain.name)?.span,
        why: COUNTER_WHY,
      },
    );
  }
}

/** COMPACT STORAGE is the layout of the old Thrift interface, where a cell's name had no room for a column's name. */
function checkCompact({ compactStorage: span }: CreateTable, { columns, clustering }: Table): void {
  const refuse = (rule: string): never => {
    throw invalid(`A table WITH COMPACT STORAGE ${rule}.`, { span });
  };
  const values = columns.filter((column) => !isKeyColumn(column));
  if (values.some(({ type }) => type.multiCell)) refuse('cannot hold unfrozen collections or user types');
  if (values.some(({ kind }) => kind === 'static')) refuse('cannot have static columns');
  if (clustering.length > 0 && values.length > 1) refuse('and clustering columns holds only one other column');
  if (clustering.length === 0 && values.length === 0) refuse('needs a column besides its partition key');
}
