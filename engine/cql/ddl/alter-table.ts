/** ALTER TABLE and DROP TABLE. No data is rewritten, which is why only some changes are possible. */
import { invalid, type Refusal } from '../../errors.ts';
import { arrange, withKeyspace, without } from '../../schema/build.ts';
import { columnNamed, isCounterTable, isKeyColumn, viewsOf } from '../../schema/lookup.ts';
import type { Column, Keyspace, Table } from '../../schema/model.ts';
import { readsAs, withoutUserTypes } from '../../schema/type-tree.ts';
import { type Integer, NATIVE, parseConstant, quoteName } from '../../values/index.ts';
import { qualifiedName, resolveColumn, textOf } from '../names.ts';
import type { AlterTable, ColumnDefinition, Drop, Name, Property, TableAlteration } from '../syntax/ast.ts';
import { parseWhere } from '../syntax/parser.ts';
import { printRelations } from '../syntax/print.ts';
import { COUNTER_WHY, draftColumn, draftMask, STATIC_WHY } from './columns.ts';
import { checkCounterTtl } from './create-table.ts';
import { config, type Draft, type Drafting, ownTable, tablesChanged } from './draft.ts';
import { propertyNamed } from './properties.ts';
import { readTableOptions } from './table-options.ts';

/** A table and its views, which change together. */
type Family = [table: Table, ...views: Table[]];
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
  const absent = (current: Family, { text }: Name): boolean => !columnNamed(current[0], text);
  switch (alteration.kind) {
    case 'add':
      return alteration.columns.reduce(
        (current, column) =>
          alteration.ifNotExists && !absent(current, column.name) ? current : add(current, column, drafting),
        family,
      );
    case 'drop':
      return alteration.columns.reduce(
        (current, name) =>
          alteration.ifExists && absent(current, name) ? current : drop(current, name, alteration, drafting),
        family,
      );
    case 'rename':
      return alteration.renamings.reduce(
        (current, { from, to }) =>
          alteration.ifExists && absent(current, from) ? current : rename(current, from, to, drafting),
        family,
      );
    case 'mask': {
      if (alteration.ifExists && absent(family, alteration.column)) return family;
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

function freeSlot({ columns, dropped }: Table): number {
  const cells = [...columns, ...dropped.map(({ column }) => column)].filter((column) => !isKeyColumn(column));
  return cells.reduce((slot, column) => Math.max(slot, column.slot + 1), 0);
}

function add([table, ...views]: Family, definition: ColumnDefinition, drafting: Drafting): Family {
  const { span } = definition;
  const { name, type, mask } = draftColumn(definition, table.keyspace, table.name, drafting);
  if (columnNamed(table, name)) {
    throw invalid(`Table ${quoteName(table.name)} already has a column ${quoteName(name)}.`, {
      span: definition.name.span,
    });
  }
  if (table.compactStorage) throw invalid('A table WITH COMPACT STORAGE cannot gain columns.', { span });
  if (definition.static && table.clustering.length === 0) {
    throw invalid('Only a table with clustering columns can have a static column.', { span, why: STATIC_WHY });
  }
  const fresh: Column = {
    name,
    type,
    kind: definition.static ? 'static' : 'regular',
    slot: freeSlot(table),
    descending: false,
    mask,
  };
  const column = { ...fresh, slot: formerSlot(table, fresh, definition) ?? fresh.slot };
  if (isCounterTable(table) !== (type.kind === 'counter')) {
    throw config('A table is created either for counters or for other columns, and stays that way.', {
      span,
      why: COUNTER_WHY,
    });
  }
  const grown = (each: Table, added: Column): Table => ({ ...each, ...arrange([...each.columns, added]) });
  const inherits = (view: Table): boolean => view.view?.includesAllColumns === true && !definition.static;
  return [
    grown(table, column),
    ...views.map((view) => (inherits(view) ? grown(view, { ...column, slot: freeSlot(view) }) : view)),
  ];
}

/** Cells of a dropped column are still on disk, so its name can return only with a type that can read them. */
function formerSlot(table: Table, { name, type, kind }: Column, { span }: ColumnDefinition): number | undefined {
  const former = table.dropped.findLast(({ column }) => column.name === name)?.column;
  if (!former) return undefined;
  const why = 'Dropping a column only hides its cells. They stay in the SSTables, under that name, until compaction.';
  if (former.type.kind === 'counter')
    throw invalid(`The dropped counter ${quoteName(name)} cannot be added again.`, { span, why });
  if (former.kind === kind && readsAs(former.type, type, true)) {
    return readsAs(former.type, type, false) ? former.slot : undefined;
  }
  const was = `${former.type.name}${former.kind === 'static' ? ' STATIC' : ''}`;
  throw invalid(`A column ${quoteName(name)} of type ${was} was dropped. Add it as it was, or choose another name.`, {
    span,
    why,
  });
}

function refuseIfIndexed(table: Table, { text, span }: Name, verb: string, drafting: Drafting): void {
  const indexes = table.indexes.filter(({ column }) => column === text);
  if (indexes.length === 0) return;
  const drops = indexes.map(({ name }) => `DROP INDEX ${qualifiedName(table.keyspace, name)};\n`).join('');
  throw invalid(`${quoteName(text)} cannot be ${verb} while index ${quoteName(indexes[0].name)} uses it.`, {
    span,
    fixes: [{ title: 'Drop the index first', statement: drops + drafting.text }],
  });
}

function drop([table, ...views]: Family, name: Name, { timestamp }: Alteration<'drop'>, drafting: Drafting): Family {
  const column = resolveColumn(table, name, drafting);
  const { span } = name;
  const subject = `${quoteName(name.text)} cannot be dropped`;
  if (isKeyColumn(column)) {
    throw invalid(`${subject}: it is part of the primary key.`, {
      span,
      why: 'The key fixes where every row is stored. For another key, create another table and copy the rows.',
    });
  }
  if (column.type.kind === 'udt' && column.type.multiCell)
    throw invalid(`${subject}: it is an unfrozen user type.`, { span });
  if (views.length > 0) throw invalid(`${subject} while the table has materialized views.`, { span });
  if (table.compactStorage) throw invalid(`${subject} from a table WITH COMPACT STORAGE.`, { span });
  refuseIfIndexed(table, name, 'dropped', drafting);
  const droppedAtMicros = timestamp
    ? (parseConstant(NATIVE.bigint, 'integer', timestamp.text) as Integer)
    : drafting.nowMicros;
  const record = { column: { ...column, type: withoutUserTypes(column.type), mask: undefined }, droppedAtMicros };
  const dropped = [...table.dropped.filter((other) => other.column.slot !== column.slot), record];
  return [{ ...table, ...arrange(table.columns.filter((other) => other !== column)), dropped }];
}

function rename(family: Family, from: Name, to: Name, drafting: Drafting): Family {
  const [table] = family;
  if (!isKeyColumn(resolveColumn(table, from, drafting))) {
    throw invalid(`Only columns of the primary key can be renamed, and ${quoteName(from.text)} is not one.`, {
      span: from.span,
      why: "Key values are stored by position. Every other cell is stored under its column's name, which would be lost.",
    });
  }
  if (columnNamed(table, to.text)) {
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
