/** One replica's part in reading a partition by key: which of its SSTables it has to look in, beside its memtable. */
import type { RingNode } from '../ring/model.ts';
import { type KeyHash, keyHash } from '../storage/lsm/bloom-filter.ts';
import type { Fragment, Partition } from '../storage/partition.ts';
import type { ReadCommand } from '../storage/read/scan.ts';
import { countIn, type Replica } from '../storage/replica.ts';
import type { Layout } from '../storage/rows/layout.ts';
import { later, timestampOf } from '../storage/rows/reconcile.ts';
import { type Cell, isExpired, type Slice } from '../storage/rows/row.ts';
import type { Integer } from '../values/type.ts';
import { cacheSize } from './cache-size.ts';
import type { Request } from './request.ts';
import type { Settings } from './settings.ts';

export interface ReplicaRead {
  readonly layout: Layout;
  readonly settings: Settings;
  readonly request: Request;
  readonly command: ReadCommand;
}

/** Looks in the memtable, and then in each SSTable that might matter, newest first. */
export function search(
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
function settledAt({ layout, command, request }: ReplicaRead, fragment: Fragment, slices: readonly Slice[]): Integer {
  const deletedMicros = timestampOf(fragment.header.deletion);
  if (slices.length !== 1 || !layout.isOneRow(slices[0])) return deletedMicros;
  const row = fragment.rowAt(layout, slices[0].start.prefix);
  if (!row?.marker || isExpired(row.marker, request.nowSeconds)) return deletedMicros;
  let oldest = row.marker.timestampMicros;
  for (const { kind, slot, type } of layout.table.columns) {
    if (
      kind === 'partition_key' ||
      kind === 'clustering' ||
      (kind === 'regular' && command.slots?.includes(slot) === false)
    )
      continue;
    const cell = type.multiCell ? undefined : (row.cells[slot] as Cell | undefined);
    if (!cell) return deletedMicros;
    if (cell.stamp.timestampMicros < oldest) oldest = cell.stamp.timestampMicros;
  }
  return later(oldest, deletedMicros);
}
