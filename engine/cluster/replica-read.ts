/** One replica's part in reading a partition by key: which of its memtable, caches and SSTables it has to look in. */
import type { RingNode } from '../ring/model.ts';
import { type KeyHash, keyHash } from '../storage/bloom-filter.ts';
import type { Layout } from '../storage/layout.ts';
import { isLiveRow } from '../storage/liveness.ts';
import { MergedRows, storedRows } from '../storage/merge.ts';
import { NodeSet } from '../storage/node-set.ts';
import { PackedRows } from '../storage/packed-rows.ts';
import type { Fragment, Partition } from '../storage/partition.ts';
import { later, timestampOf } from '../storage/reconcile.ts';
import { type CachedRows, countIn, type Replica } from '../storage/replica.ts';
import { type Cell, isExpired, type Slice, WHOLE_PARTITION } from '../storage/row.ts';
import type { ReadCommand } from '../storage/scan.ts';
import { packFragment } from '../storage/sstable-writer.ts';
import type { TableStore } from '../storage/table-store.ts';
import type { Integer, Value } from '../values/type.ts';
import { cacheSize } from './cache-size.ts';
import type { Request } from './request.ts';
import type { Settings } from './settings.ts';

export interface ReplicaRead {
  readonly layout: Layout;
  readonly settings: Settings;
  readonly request: Request;
  readonly command: ReadCommand;
}

/** The fragments that a replica merges to answer. */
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

/** Looks in the memtable, and then in each SSTable that might matter, newest first. */
function search(
  read: ReplicaRead,
  node: RingNode,
  replica: Replica,
  partition: Partition,
  slices: readonly Slice[],
): readonly Fragment[] {
  const { activity, sstables } = replica;
  const held = partition.heldBy(node.id);
  if (sstables.length === 0) {
    countIn(activity.sstablesPerRead, 0);
    return held;
  }
  const { trace } = read.request;
  const found = held.filter(isInMemory);
  const inMemory = found.length;
  let hash: KeyHash | undefined;
  let settledMicros: Integer = -Infinity;
  let examined = 0;
  for (const sstable of sstables) {
    const { generation } = sstable;
    for (; examined < found.length; examined++) {
      const micros = settledAt(read, found[examined], slices);
      if (micros > settledMicros) settledMicros = micros;
    }
    if (sstable.maxTimestampMicros < settledMicros) {
      trace?.add({ kind: 'sstable', node: node.name, generation, outcome: 'too-old' });
      continue;
    }
    const fragment = sstable.fragmentOf(partition);
    if (fragment) {
      activity.bloomTruePositives++;
      const outcome = isKeyCached(read, replica, fragment) ? 'key-cache' : 'partition-index';
      trace?.add({ kind: 'sstable', node: node.name, generation, outcome });
      found.push(fragment);
      continue;
    }
    hash ??= keyHash(partition.token);
    const misled = sstable.bloomFilter.mightContain(hash);
    if (misled) activity.bloomFalsePositives++;
    else activity.bloomNegatives++;
    trace?.add({ kind: 'sstable', node: node.name, generation, outcome: misled ? 'false-positive' : 'bloom-filter' });
  }
  countIn(activity.sstablesPerRead, found.length - inMemory);
  return found;
}

function isInMemory({ sstables }: Fragment): boolean {
  return !sstables;
}

function isKeyCached({ layout, settings }: ReplicaRead, replica: Replica, fragment: Fragment): boolean {
  if (layout.table.options.caching.keys === 'NONE') return false;
  const capacity = cacheSize('keyCache', layout.table, settings, replica);
  if (replica.keyCache.get(fragment, capacity)) return true;
  replica.keyCache.set(fragment, true, capacity);
  return false;
}

/**
 * Nothing older than this can change the answer, given what one fragment holds: a partition tombstone, or for a read of one
 * row, its marker and every cell that is wanted. A collection or a counter may have parts anywhere, so it settles nothing.
 */
function settledAt(
  { layout, command, request }: ReplicaRead,
  { header, rows, order }: Fragment,
  slices: readonly Slice[],
): Integer {
  const deletedMicros = timestampOf(header.deletion);
  if (slices.length !== 1 || !layout.isOneRow(slices[0])) return deletedMicros;
  const { prefix } = slices[0].start;
  const position = order.seek(layout, rows, prefix, -1);
  if (position === order.end || rows.compareTo(layout, order.idAt(position), prefix) !== 0) return deletedMicros;
  const { marker, cells } = rows.row(order.idAt(position));
  if (!marker || isExpired(marker, request.nowSeconds)) return deletedMicros;
  let oldest = marker.timestampMicros;
  for (const { kind, slot, type } of layout.table.columns) {
    if (
      kind === 'partition_key' ||
      kind === 'clustering' ||
      (kind === 'regular' && command.slots?.includes(slot) === false)
    )
      continue;
    const cell = type.multiCell ? undefined : (cells[slot] as Cell | undefined);
    if (!cell) return deletedMicros;
    if (cell.stamp.timestampMicros < oldest) oldest = cell.stamp.timestampMicros;
  }
  return later(oldest, deletedMicros);
}
