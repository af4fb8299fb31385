import type { Integer } from '../../values/type.ts';
import { NodeSet } from '../node-set.ts';
import type { Fragment, Partition } from '../partition.ts';
import { MergedRows } from '../read/merge.ts';
import { countIn } from '../replica.ts';
import { Purger } from '../rows/purge.ts';
import { sortedByToken } from '../sorted.ts';
import type { TableStore } from '../table-store.ts';
import { unflushedWrites } from './flush.ts';
import type { SSTable } from './sstable.ts';
import { type Destination, generationsOf, SSTableWriter, tallyOf } from './sstable-writer.ts';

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
  /** The job's node, alone. */
  readonly alone: NodeSet;
  readonly inputs: readonly SSTable[];
  readonly oldestUnflushedMicros: Integer;
  readonly partitionsMerged: number[];
}

/** What a node merges of one partition, and under what conditions. Nodes that agree on this get the same result. */
interface Merge {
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
  /** By node id. */
  const running: Running[] = [];
  for (const job of jobs) {
    running[job.node] = {
      job,
      alone: NodeSet.of([job.node]),
      inputs: store.replica(job.node).sstables.filter(({ generation }) => job.inputs.includes(generation)),
      oldestUnflushedMicros: unflushed(job.node).minTimestampMicros,
      partitionsMerged: [],
    };
  }

  const writer = new SSTableWriter(store, 'compaction', atMillis, (node) => running[node].job);
  const compacting = NodeSet.of(jobs.map(({ node }) => node));
  for (const partition of partitionsIn(
    store,
    jobs.flatMap(({ node }) => running[node].inputs),
  )) {
    for (const [nodes, { fragments, oldestOtherMicros, nowSeconds }] of mergesOf(partition, compacting, running)) {
      let keepers = nodes;
      for (const node of nodes.ids) if (owns && !owns(node, partition)) keepers = keepers.minus(running[node].alone);
      const source = new MergedRows(layout, fragments, nowSeconds);
      const output = keepers.isEmpty
        ? undefined
        : writer.write(partition, keepers, source, new Purger(layout, nowSeconds, oldestOtherMicros));
      for (const node of nodes.ids) {
        countIn(running[node].partitionsMerged, fragments.length);
        moveCachedKey(store, node, partition, fragments, keepers.has(node) ? output : undefined);
      }
      for (const fragment of fragments) partition.release(fragment, nodes);
    }
  }

  let rewrittenRows = 0;
  for (const { job, inputs, partitionsMerged } of jobs.map(({ node }) => running[node])) {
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

/** Each partition once, in token order. */
function partitionsIn({ directory }: TableStore, inputs: readonly SSTable[]): Partition[] {
  const chosen = new Set(inputs);
  const isInput = (sstable: SSTable): boolean => chosen.has(sstable);
  const partitions: Partition[] = [];
  for (const sstable of inputs) {
    // Replicas share a fragment, and only the first of them lists it.
    for (const { sstables, partition } of sstable.fragments)
      if (sstables?.find(isInput) === sstable) partitions.push(partition);
  }
  return sortedByToken(partitions, (partition) => partition, directory.compare).filter(
    (partition, i, all) => i === 0 || partition !== all[i - 1],
  );
}

/** The distinct merges of a partition, each with the nodes that make it. */
function mergesOf(partition: Partition, compacting: NodeSet, running: readonly Running[]): [NodeSet, Merge][] {
  const merges: [NodeSet, Merge][] = [];
  let left = compacting;
  for (const { holders } of partition.fragments) {
    for (let nodes = left.intersect(holders); !nodes.isEmpty; nodes = left.intersect(holders)) {
      const { ids } = nodes;
      const merge = mergeOn(partition, running[ids[0]]);
      for (let i = 1; i < ids.length; i++) {
        const other = running[ids[i]];
        if (!isSameMerge(merge, mergeOn(partition, other))) nodes = nodes.minus(other.alone);
      }
      if (merge.fragments.length > 0) merges.push([nodes, merge]);
      left = left.minus(nodes);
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
  if (keyCache.entries.size > 0)
    for (const fragment of inputs) wasCached = keyCache.entries.delete(fragment) || wasCached;
  if (wasCached && output) keyCache.entries.set(output, true);
  if (!output) rowCache.entries.delete(partition);
}
