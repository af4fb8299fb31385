import type { NodeSet } from '../storage/node-set.ts';
import type { Partition } from '../storage/partition.ts';
import { totalBytes } from '../storage/planners/plan.ts';
import { memo } from './memo.ts';
import type { Subject } from './subject.ts';

/** A partition's size on the node that holds most of it. */
export function partitionBytes(partition: Partition): number {
  const { fragments } = partition;
  if (fragments.length === 1) return fragments[0].bytes;
  const bytesOn = (node: number): number => partition.heldBy(node).reduce((sum, { bytes }) => sum + bytes, 0);
  return Math.max(0, ...fragments.flatMap(({ holders }) => holders.ids.map(bytesOn)));
}

/** What one node stores of a table, in its memtable and its SSTables. */
export function bytesOnNode(subject: Subject, node: number): number {
  const { store } = subject;
  const unflushed = memo(subject, store.memtables, 'bytes', () => {
    const byHolders = new Map<NodeSet, number>();
    for (const { holders, bytes } of store.memtables.fragments)
      byHolders.set(holders, (byHolders.get(holders) ?? 0) + bytes);
    return [...byHolders];
  });
  return unflushed.reduce(
    (sum, [holders, bytes]) => (holders.has(node) ? sum + bytes : sum),
    totalBytes(store.replica(node).sstables),
  );
}
