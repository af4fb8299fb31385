import type { Ring } from '../../ring/ring.ts';
import type { Column, Table } from '../../schema/model.ts';
import { disassemble } from '../../values/index.ts';
import type { Value } from '../../values/type.ts';
import { NodeSet } from '../node-set.ts';
import { Layout } from '../rows/layout.ts';
import { type ColumnData, EMPTY_HEADER, type Row, type Stamp } from '../rows/row.ts';
import { TableStore } from '../table-store.ts';
import { LiveRows } from './live-rows.ts';
import { MergedRows } from './merge.ts';
import type { RowSink } from './reader.ts';
import { isByKey, type PartitionVisitor, type ReadCommand, visitKeys, visitSpan } from './scan.ts';

const STAMP: Stamp = { timestampMicros: 0, writtenAtSeconds: 0, ttlSeconds: 0 };

/** Reads a table whose rows are computed and not stored, such as `system.local`. They pass through a memtable of their own. */
export function readVirtual(
  ring: Ring,
  command: ReadCommand,
  rows: readonly Record<string, Value>[],
  sink: RowSink,
): void {
  const { table, partitions, reversed } = command;
  const store = new TableStore(new Layout(table), ring);
  const { layout, directory } = store;
  const here = NodeSet.of([0]);
  for (const row of rows) {
    store.write(directory.find(table.partitionKey.map(({ name }) => row[name])), here, EMPTY_HEADER, [
      toRow(table, row),
    ]);
  }
  const live = new LiveRows(layout, 0);
  const visitor: PartitionVisitor = {
    visit: ({ key, fragments }, slices) => live.read(key, new MergedRows(layout, fragments, 0), slices, reversed, sink),
  };
  if (isByKey(partitions))
    visitKeys(
      store,
      command,
      partitions.map((key) => directory.find(key)),
      undefined,
      visitor,
    );
  else visitSpan(store, command, partitions, undefined, visitor);
}

function toRow(table: Table, values: Record<string, Value>): Row {
  const cells: (ColumnData | undefined)[] = [];
  for (const column of table.columns) {
    const value = values[column.name] ?? null;
    if (column.kind === 'regular' && value !== null) cells[column.slot] = toCell(column, value);
  }
  return { clustering: table.clustering.map(({ name }) => values[name]), marker: STAMP, deletion: undefined, cells };
}

function toCell({ type }: Column, value: Value): ColumnData {
  if (!type.multiCell) return { stamp: STAMP, value };
  let position = 0;
  const listPath = (): string => `${(position++).toString(16).padStart(8, '0')}-0000-1000-8000-000000000000`;
  return {
    deletion: undefined,
    elements: disassemble(type, value, listPath).map((element) => ({ ...element, stamp: STAMP })),
  };
}
