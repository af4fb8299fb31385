/** A replica's row cache, which keeps the first rows of a partition merged until the partition is next written. */
import type { RingNode } from '../ring/model.ts';
import { packFragment } from '../storage/lsm/sstable-writer.ts';
import { NodeSet } from '../storage/node-set.ts';
import { PackedRows } from '../storage/packed/packed-rows.ts';
import type { Fragment, Partition } from '../storage/partition.ts';
import { MergedRows, storedRows } from '../storage/read/merge.ts';
import type { CachedRows, Replica } from '../storage/replica.ts';
import type { Layout } from '../storage/rows/layout.ts';
import { isLiveRow } from '../storage/rows/liveness.ts';
import { type Slice, WHOLE_PARTITION } from '../storage/rows/row.ts';
import type { TableStore } from '../storage/table-store.ts';
import type { Value } from '../values/type.ts';
import { cacheSize } from './cache-size.ts';
import { type ReplicaRead, search } from './replica-read.ts';
import type { Settings } from './settings.ts';

/** The fragments that a replica merges to answer: its cached rows if they are enough, and otherwise what `search` finds. */
export function gather(
  read: ReplicaRead,
  node: RingNode,
  replica: Replica,
  partition: Partition,
  slices: readonly Slice[],
): readonly Fragment[] {
  const cachedRows = read.layout.table.options.caching.rows_per_partition;
  const capacity = cachedRows === 'NONE' ? 0 : cacheSize('rowCache', read.layout.table, read.settings, replica);
  if (capacity === 0) return search(read, node, replica, partition, slices);
  const { layout, request, command } = read;
  const { trace } = request;
  const fromTheStart = !command.reversed && slices[0]?.start.prefix.length === 0 && slices[0].start.side < 0;
  const cached = replica.rowCache.get(partition, capacity);
  if (cached) {
    const enough =
      fromTheStart &&
      slices.length === 1 &&
      (command.limit ?? Infinity) <= liveRowsIn(layout, cached, request.nowSeconds);
    const answers = enough || reaches(layout, cached, slices);
    trace?.add({ kind: 'row-cache', node: node.name, outcome: answers ? 'hit' : 'cannot-answer' });
    return answers ? [cached.fragment] : search(read, node, replica, partition, slices);
  }
  trace?.add({ kind: 'row-cache', node: node.name, outcome: 'miss' });
  // The cache holds the head of a partition, so only a read that starts there can fill it.
  const fills = (fromTheStart || cachedRows === 'ALL') && partition.fragments.length > 0;
  if (!fills) return search(read, node, replica, partition, slices);
  const everyColumn = { layout, settings: read.settings, request, command: { ...command, slots: undefined } };
  const fragments = search(everyColumn, node, replica, partition, [WHOLE_PARTITION]);
  replica.rowCache.set(partition, headOf(layout, partition, fragments, request.nowSeconds), capacity);
  trace?.add({ kind: 'row-cache', node: node.name, outcome: 'filled' });
  return fragments;
}

/**
 * What a replica has beyond the rows that its cache gave. Another replica may have deleted some of those, and the
 * coordinator then asks for more, or it would take the rest for rows that this one lacks.
 */
export function pastTheCache(gathered: readonly Fragment[], node: RingNode, partition: Partition): readonly Fragment[] {
  return gathered[0]?.holders.isEmpty ? partition.heldBy(node.id) : gathered;
}

/** With preload_row_cache, a node that starts reads a column family's rows into its cache, from the lowest token on. */
export function preloadRowCache(store: TableStore, node: number, settings: Settings, nowSeconds: number): void {
  const { layout, directory } = store;
  const { thrift, options } = layout.table;
  if (!thrift?.preloadRowCache || options.caching.rows_per_partition === 'NONE') return;
  const replica = store.replica(node);
  const capacity = cacheSize('rowCache', layout.table, settings, replica);
  for (const partition of directory.inTokenOrder()) {
    if (replica.rowCache.entries.size >= capacity) return;
    const held = partition.heldBy(node);
    if (held.length > 0) replica.rowCache.set(partition, headOf(layout, partition, held, nowSeconds), capacity);
  }
}

function reaches(layout: Layout, { last }: CachedRows, slices: readonly Slice[]): boolean {
  return !last || slices.every(({ end }) => layout.compareBounds(end, { prefix: last, side: 1 }) <= 0);
}

/** Rows can expire while they are cached. */
function liveRowsIn(layout: Layout, { fragment }: CachedRows, nowSeconds: number): number {
  return [...storedRows(new MergedRows(layout, [fragment], nowSeconds))].filter((row) =>
    isLiveRow(layout, row, nowSeconds),
  ).length;
}

function headOf(layout: Layout, partition: Partition, fragments: readonly Fragment[], nowSeconds: number): CachedRows {
  const wanted = Number(layout.table.options.caching.rows_per_partition) || Infinity;
  const source = new MergedRows(layout, fragments, nowSeconds);
  let liveRows = 0;
  let last: readonly Value[] | undefined;
  for (const row of storedRows(source)) {
    if (isLiveRow(layout, row, nowSeconds) && ++liveRows === wanted) {
      last = row.clustering;
      break;
    }
  }
  const slice: Slice = last ? { start: WHOLE_PARTITION.start, end: { prefix: last, side: 1 } } : WHOLE_PARTITION;
  return {
    fragment: packFragment(
      layout,
      new PackedRows(layout.orders.length),
      partition,
      NodeSet.of([]),
      source,
      undefined,
      slice,
    ),
    last,
  };
}
