import type { Integer } from '../values/type.ts';
import { unflushedWrites } from './flush.ts';
import { MergedRows } from './merge.ts';
import { NodeSet } from './node-set.ts';
import type { Fragment, Partition } from './partition.ts';
import { Purger } from './purge.ts';
import { countIn } from './replica.ts';
import type { SSTable } from './sstable.ts';
import { type Destination, generationsOf, SSTableWriter, tallyOf } from './sstable-writer.ts';
import type { TableStore } from './table-store.ts';

/** One node's compaction, as a planner or a user chose it. */
export interface CompactionJob extends Destination {
  readonly node: number;
  /** Generations. */
  readonly inputs: readonly number[];
  readonly reason: string;
  /** The node's own clock, which decides what has expired and which tombstones are overdue. */
  readonly nowSeconds: number;
}

interface Running {
  readonly job: CompactionJob;
  readonly inputs: readonly SSTable[];
  readonly oldestUnflushedMicros: Integer;
  readonly partitionsMerged: number[];
}

/** The nodes that merge the same fragments under the same conditions, and so get the same result. */
interface Merge {
  readonly nodes: number[];
  readonly fragments: readonly Fragment[];
  readonly oldestOtherMicros: Integer;
  readonly nowSeconds: number;
}

/**
 * Merges SSTables into new ones, at most one job a node. Overwritten and deleted values are dropped, expired ones become
 * tombstones, and overdue tombstones are purged. With `owns` it is a cleanup, and drops the partitions that it denies too.
 */
export function compact(
  store: TableStore,
  jobs: readonly CompactionJob[],
  atMillis: number,
  owns?: (node: number, partition: Partition) => boolean,
): void {
  const { layout } = store;
  const unflushed = unflushedWrites(layout, store.memtables.log);
  const running = new Map<number, Running>();
  const partitions = new Set<Partition>();
  for (const job of jobs) {
    const inputs = store.replica(job.node).sstables.filter(({ generation }) => job.inputs.includes(generation));
    running.set(job.node, {
      job,
      inputs,
      oldestUnflushedMicros: unflushed(job.node).minTimestampMicros,
      partitionsMerged: [],
    });
    for (const { fragments } of inputs) for (const { partition } of fragments) partitions.add(partition);
  }

  const writer = new SSTableWriter(store, 'compaction', atMillis, (node) => (running.get(node) as Running).job);
  for (const partition of [...partitions].sort(store.directory.compare)) {
    for (const { nodes, fragments, oldestOtherMicros, nowSeconds } of mergesOf(partition, running)) {
      const keepers = NodeSet.of(owns ? nodes.filter((node) => owns(node, partition)) : nodes);
      const source = new MergedRows(layout, fragments, nowSeconds);
      const output = keepers.isEmpty
        ? undefined
        : writer.write(partition, keepers, source, new Purger(layout, nowSeconds, oldestOtherMicros));
      for (const node of nodes)
        moveCachedKey(store, node, partition, fragments, keepers.has(node) ? output : undefined);
      for (const fragment of fragments) partition.release(fragment, owns ? NodeSet.of(nodes) : keepers);
    }
  }

  let rewrittenRows = 0;
  for (const { job, inputs, partitionsMerged } of running.values()) {
    const outputs = writer.finish(job.node, inputs);
    const before = tallyOf(inputs);
    rewrittenRows += before.rows + before.tombstones;
    store.replica(job.node).remember({
      kind: owns ? 'cleanup' : 'compaction',
      reason: job.reason,
      atMillis,
      inputs: generationsOf(inputs),
      outputs: generationsOf(outputs),
      before,
      after: tallyOf(outputs),
      partitionsMerged,
    });
  }
  store.sweep(rewrittenRows);
}

function mergesOf(partition: Partition, running: ReadonlyMap<number, Running>): Merge[] {
  const merges: Merge[] = [];
  const seen: number[] = [];
  for (const { holders } of partition.fragments) {
    for (const node of holders.ids) {
      const compaction = running.get(node);
      if (!compaction || seen.includes(node)) continue;
      seen.push(node);
      const merge = mergeOn(partition, compaction);
      if (merge.fragments.length === 0) continue;
      countIn(compaction.partitionsMerged, merge.fragments.length);
      const same = merges.find((other) => isSameMerge(other, merge));
      if (same) same.nodes.push(node);
      else merges.push(merge);
    }
  }
  return merges;
}

/** A tombstone must stay while the memtable, or an SSTable that was left out, might hold something older under it. */
function mergeOn(partition: Partition, { job, inputs, oldestUnflushedMicros }: Running): Merge {
  const fragments: Fragment[] = [];
  let oldestOtherMicros: Integer = Infinity;
  for (const fragment of partition.heldBy(job.node)) {
    const sstable = fragment.sstableOn(job.node);
    const oldest = sstable ? sstable.minTimestampMicros : oldestUnflushedMicros;
    if (sstable && inputs.includes(sstable)) fragments.push(fragment);
    else if (oldest < oldestOtherMicros) oldestOtherMicros = oldest;
  }
  const purgeable = fragments.some(({ mayPurge }) => mayPurge);
  return {
    nodes: [job.node],
    fragments,
    oldestOtherMicros: purgeable ? oldestOtherMicros : Infinity,
    nowSeconds: purgeable ? job.nowSeconds : 0,
  };
}

function isSameMerge(a: Merge, b: Merge): boolean {
  if (a.oldestOtherMicros !== b.oldestOtherMicros || a.nowSeconds !== b.nowSeconds) return false;
  return a.fragments.length === b.fragments.length && a.fragments.every((fragment, i) => fragment === b.fragments[i]);
}

/** A key that was cached for an input stays cached for the output. */
function moveCachedKey(
  store: TableStore,
  node: number,
  partition: Partition,
  inputs: readonly Fragment[],
  output: Fragment | undefined,
): void {
  const { keyCache, rowCache } = store.replica(node);
  let wasCached = false;
  for (const fragment of inputs) wasCached = keyCache.entries.delete(fragment) || wasCached;
  if (wasCached && output) keyCache.entries.set(output, true);
  if (!output) rowCache.entries.delete(partition);
}
