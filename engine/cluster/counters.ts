import type { Partition } from '../storage/partition.ts';
import { MergedRows, storedRows } from '../storage/read/merge.ts';
import { distinctRows } from '../storage/read/row-changes.ts';
import type { Layout } from '../storage/rows/layout.ts';
import { addCounts } from '../storage/rows/reconcile.ts';
import { type Cell, type PartitionUpdate, type Row, sliceOf } from '../storage/rows/row.ts';
import type { Integer } from '../values/type.ts';

/**
 * Turns increments into counts. One replica, the leader, reads what it has counted so far and adds to it; the others store
 * that count as the leader's shard. A count can be sent twice without harm. The increment cannot, so a client that retries
 * after a timeout may count twice.
 */
export function countOn(
  leader: number,
  layout: Layout,
  partition: Partition,
  { key, header, rows }: PartitionUpdate,
  nowMicros: number,
): PartitionUpdate {
  const source = new MergedRows(layout, partition.heldBy(leader), -Infinity);
  const counted = (increments: Row, stored: Row | undefined): Row => ({
    ...increments,
    cells: (increments.cells as readonly (Cell | undefined)[]).map((cell, slot) => {
      if (!cell || cell.value === null) return cell;
      const own = (stored?.cells[slot] as Cell | undefined)?.shards?.find(({ node }) => node === leader);
      const count = addCounts(own?.count ?? 0, cell.value as Integer);
      return {
        stamp: cell.stamp,
        value: count,
        shards: [{ node: leader, clock: Math.max(nowMicros, (own?.clock ?? 0) + 1), count }],
      };
    }),
  });
  return {
    key,
    header: header.staticRow ? { ...header, staticRow: counted(header.staticRow, source.header.staticRow) } : header,
    rows: distinctRows(layout, rows).map((row) => counted(row, [...storedRows(source, sliceOf(row.clustering))][0])),
  };
}
