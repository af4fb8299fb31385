/** Adding and dropping columns. Neither touches a row: a row holds only the cells that were written to it. */
import { invalid } from '../../errors.ts';
import { arrange } from '../../schema/build.ts';
import { columnNamed, isCounterTable, isKeyColumn } from '../../schema/lookup.ts';
import type { Column, Table } from '../../schema/model.ts';
import { staysReadable, withoutUserTypes } from '../../schema/type-tree.ts';
import { integer, quoteName } from '../../values/index.ts';
import { qualifiedName, resolveColumn } from '../names.ts';
import type { ColumnDefinition, Name, TableAlteration } from '../syntax/ast.ts';
import { COUNTER_WHY, draftColumn, refuseLoneStatic } from './columns.ts';
import { config, type Drafting } from './draft.ts';

/** A table and its views, which change together. */
export type Family = [table: Table, ...views: Table[]];

export function addColumns(
  family: Family,
  { columns, ifNotExists }: Extract<TableAlteration, { kind: 'add' }>,
  drafting: Drafting,
): Family {
  const [table, ...views] = family;
  const countsOnly = isCounterTable(table);
  const added = new Map<string, Column>();
  let nextSlot = slotCount(table);
  for (const definition of columns) {
    const { span } = definition;
    const { name, type, mask } = draftColumn(definition, table.keyspace, table.name, drafting);
    if (columnNamed(table, name) || added.has(name)) {
      if (ifNotExists) continue;
      throw invalid(`Table ${quoteName(table.name)} already has a column ${quoteName(name)}.`, {
        span: definition.name.span,
      });
    }
    if (table.compactStorage) throw invalid('A table WITH COMPACT STORAGE cannot gain columns.', { span });
    refuseLoneStatic(definition, table);
    const column = { name, type, kind: definition.static ? 'static' : 'regular', descending: false, mask } as const;
    added.set(name, { ...column, slot: formerSlot(table, column, definition) ?? nextSlot++ });
    if (countsOnly !== (type.kind === 'counter')) {
      throw config('A table is created either for counters or for other columns, and stays that way.', {
        span,
        why: COUNTER_WHY,
      });
    }
  }
  if (added.size === 0) return family;
  const regular = [...added.values()].filter(({ kind }) => kind === 'regular');
  const inherit = (view: Table): Table => {
    if (!view.view?.includesAllColumns || regular.length === 0) return view;
    const first = slotCount(view);
    return { ...view, ...arrange([...view.columns, ...regular.map((column, i) => ({ ...column, slot: first + i }))]) };
  };
  return [{ ...table, ...arrange([...table.columns, ...added.values()]) }, ...views.map(inherit)];
}

export function dropColumns(
  family: Family,
  { columns, ifExists, timestamp }: Extract<TableAlteration, { kind: 'drop' }>,
  drafting: Drafting,
): Family {
  const [table] = family;
  const names = columns.filter(({ text }) => !ifExists || columnNamed(table, text));
  const gone = new Set(names.map((name) => droppable(family, name, drafting)));
  if (gone.size === 0) return family;
  const droppedAtMicros = timestamp ? integer(BigInt(timestamp.text)) : drafting.nowMicros;
  const records = [...gone].map((column) => ({
    column: { ...column, type: withoutUserTypes(column.type), mask: undefined },
    droppedAtMicros,
  }));
  const bySlot = new Map([...table.dropped, ...records].map((record) => [record.column.slot, record]));
  return [{ ...table, ...arrange(table.columns.filter((column) => !gone.has(column))), dropped: [...bySlot.values()] }];
}

export function refuseIfIndexed(table: Table, { text, span }: Name, verb: string, drafting: Drafting): void {
  const indexes = table.indexes.filter(({ column }) => column === text);
  if (indexes.length === 0) return;
  const drops = indexes.map(({ name }) => `DROP INDEX ${qualifiedName(table.keyspace, name)};\n`).join('');
  throw invalid(`${quoteName(text)} cannot be ${verb} while index ${quoteName(indexes[0].name)} uses it.`, {
    span,
    fixes: [{ title: 'Drop the index first', statement: drops + drafting.text }],
  });
}

function slotCount({ columns, dropped }: Table): number {
  const cells = [...columns, ...dropped.map(({ column }) => column)].filter((column) => !isKeyColumn(column));
  return cells.reduce((count, column) => Math.max(count, column.slot + 1), 0);
}

/** Cells of a dropped column are still on disk, so its name can return only with a type that can read them. */
function formerSlot(
  table: Table,
  { name, type, kind }: Omit<Column, 'slot'>,
  { span }: ColumnDefinition,
): number | undefined {
  const former = table.dropped.findLast(({ column }) => column.name === name)?.column;
  if (!former) return undefined;
  const why = 'Dropping a column only hides its cells. They stay in the SSTables, under that name, until compaction.';
  if (former.type.kind === 'counter')
    throw invalid(`The dropped counter ${quoteName(name)} cannot be added again.`, { span, why });
  if (former.kind === kind && staysReadable(former.type, type, true)) {
    return staysReadable(former.type, type, false) ? former.slot : undefined;
  }
  const was = `${former.type.name}${former.kind === 'static' ? ' STATIC' : ''}`;
  throw invalid(`A column ${quoteName(name)} of type ${was} was dropped. Add it as it was, or choose another name.`, {
    span,
    why,
  });
}

function droppable([table, ...views]: Family, name: Name, drafting: Drafting): Column {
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
  return column;
}
