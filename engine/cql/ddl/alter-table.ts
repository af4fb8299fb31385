/** ALTER TABLE and DROP TABLE. No data is rewritten, which is why only some changes are possible. */
import { invalid, type Refusal } from '../../errors.ts';
import { arrange, withKeyspace, without } from '../../schema/build.ts';
import { columnNamed, isCounterTable, isKeyColumn, viewsOf } from '../../schema/lookup.ts';
import type { Column, Keyspace, Table } from '../../schema/model.ts';
import { quoteName } from '../../values/index.ts';
import { qualifiedName, resolveColumn, textOf } from '../names.ts';
import type { AlterTable, Drop, Name, Property, Renaming, TableAlteration } from '../syntax/ast.ts';
import { parseWhere } from '../syntax/parser.ts';
import { printRelations } from '../syntax/print.ts';
import { addColumns, dropColumns, type Family, refuseIfIndexed } from './add-and-drop.ts';
import { draftMask } from './columns.ts';
import { checkCounterTtl } from './create-table.ts';
import { config, type Draft, type Drafting, ownTable, tablesChanged } from './draft.ts';
import { propertyNamed } from './properties.ts';
import { readTableOptions } from './table-options.ts';

type Alteration<Kind> = Extract<TableAlteration, { kind: Kind }>;

export const GRACE_WHY =
  'Undelivered updates to a view are kept only for gc_grace_seconds, so at 0 they would be lost.';

export function alterTable(statement: AlterTable, drafting: Drafting): Draft {
  const found = ownTable(statement, drafting);
  if (!found) return undefined;
  const { keyspace, table } = found;
  if (table.view) {
    throw invalid(`${quoteName(table.name)} is a view: use ALTER MATERIALIZED VIEW.`, { span: statement.name.span });
  }
  const family = alter([table, ...viewsOf(keyspace, table)], statement.alteration, drafting);
  return family[0] === table ? undefined : tablesChanged(drafting, keyspace, 'UPDATED', ...family);
}

export function dropTable(statement: Drop, drafting: Drafting): Draft {
  const found = ownTable(statement, drafting);
  if (!found) return undefined;
  const { keyspace, table } = found;
  const { span } = statement.name;
  const dropView = (view: Table): string => `DROP MATERIALIZED VIEW ${qualifiedName(keyspace.name, view.name)};`;
  if (table.view) {
    throw invalid(`${quoteName(table.name)} is a view, not a table.`, {
      span,
      fixes: [{ title: 'Drop the view', statement: dropView(table) }],
    });
  }
  const views = viewsOf(keyspace, table);
  if (views.length > 0) {
    throw invalid(`Drop the table's views first: ${views.map(({ name }) => quoteName(name)).join(', ')}.`, {
      span,
      fixes: [{ title: 'Drop the views too', statement: [...views.map(dropView), drafting.text].join('\n') }],
    });
  }
  return tableDropped(keyspace, table, drafting);
}

export function tableDropped(keyspace: Keyspace, { name }: Table, { schema }: Drafting): Draft {
  return {
    schema: withKeyspace(schema, { ...keyspace, tables: without(keyspace.tables, name) }),
    change: { change: 'DROPPED', target: 'TABLE', keyspace: keyspace.name, name },
  };
}

export function withOptions(table: Table, properties: readonly Property[], drafting: Drafting): Table {
  const options = readTableOptions(properties, table.options, drafting);
  const id = propertyNamed(properties, 'id');
  if (id) throw config("A table's id cannot be changed.", { span: id.span });
  return { ...table, options };
}

function alter(family: Family, alteration: TableAlteration, drafting: Drafting): Family {
  const [table, ...views] = family;
  const absent = ({ text }: Name): boolean => !columnNamed(table, text);
  switch (alteration.kind) {
    case 'add':
      return addColumns(family, alteration, drafting);
    case 'drop':
      return dropColumns(family, alteration, drafting);
    case 'rename':
      return alteration.renamings
        .filter(({ from }) => !(alteration.ifExists && absent(from)))
        .reduce((current, renaming) => rename(current, table, renaming, drafting), family);
    case 'mask': {
      if (alteration.ifExists && absent(alteration.column)) return family;
      const { name, type } = resolveColumn(table, alteration.column, drafting);
      const mask = draftMask(alteration.mask, { keyspace: table.keyspace, table: table.name, name, type }, drafting);
      return family.map((each) => withColumn(each, name, { mask })) as Family;
    }
    case 'options': {
      const next = withOptions(table, alteration.properties, drafting);
      checkCounterTtl(next, alteration.properties);
      if (views.length > 0 && next.options.gc_grace_seconds === 0) {
        throw invalid('A table with views needs a gc_grace_seconds above 0.', {
          span: alteration.span,
          why: GRACE_WHY,
        });
      }
      return [next, ...views];
    }
    case 'retype':
      throw cannotRetype(table, alteration, drafting);
    case 'drop_compact_storage':
      throw invalid('DROP COMPACT STORAGE is switched off, as in a default Cassandra.', { span: alteration.span });
  }
}

function withColumn(table: Table, name: string, change: Partial<Column>): Table {
  return {
    ...table,
    ...arrange(table.columns.map((column) => (column.name === name ? { ...column, ...change } : column))),
  };
}

/** Both names are looked up in `table` as it was before the statement. */
function rename(family: Family, table: Table, { from, to }: Renaming, drafting: Drafting): Family {
  if (!isKeyColumn(resolveColumn(table, from, drafting))) {
    throw invalid(`Only columns of the primary key can be renamed, and ${quoteName(from.text)} is not one.`, {
      span: from.span,
      why: "Key values are stored by position. Every other cell is stored under its column's name, which would be lost.",
    });
  }
  if (columnNamed(table, to.text) || columnNamed(family[0], to.text)) {
    throw invalid(`Table ${quoteName(table.name)} already has a column ${quoteName(to.text)}.`, { span: to.span });
  }
  refuseIfIndexed(table, from, 'renamed', drafting);
  return family.map((each) => {
    const renamed = withColumn(each, from.text, { name: to.text });
    if (!each.view) return renamed;
    const where = printRelations(parseWhere(each.view.where).relations, (name) =>
      name === from.text ? to.text : name,
    );
    return { ...renamed, view: { ...each.view, where } };
  }) as Family;
}

function cannotRetype(table: Table, { column, type, span }: Alteration<'retype'>, { text }: Drafting): Refusal {
  const successor = `${column.text}_v2`;
  const statement = `ALTER TABLE ${qualifiedName(table.keyspace, table.name)} ADD ${quoteName(successor)} ${textOf(text, type.span)};`;
  return invalid("A column's type cannot be changed. Cassandra allowed a few such changes until version 3.10.", {
    span,
    why: 'SSTables are never edited, so the cells already written would keep their old bytes.',
    fixes:
      columnNamed(table, successor) || isCounterTable(table)
        ? []
        : [{ title: 'Add a new column of that type', statement }],
  });
}
