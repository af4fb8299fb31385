import type { NodeSet } from '../node-set.ts';
import { MergedRows } from '../read/merge.ts';
import type { Layout } from '../rows/layout.ts';
import { headerBytes } from '../rows/size.ts';
import { sortedByToken } from '../sorted.ts';
import type { TableStore } from '../table-store.ts';
import type { CommitLog } from './commit-log.ts';
import { generationsOf, SSTableWriter, tallyOf } from './sstable-writer.ts';
import { Tally } from './tally.ts';

/**
 * Writes each node's memtable out as a new SSTable, and lets its commit log go. A flush drops what tombstones in the same
 * memtable hide. It purges nothing, and leaves older SSTables alone.
 */
export function flush(store: TableStore, nodes: NodeSet, reason: string, atMillis: number): void {
  const { layout, memtables, directory } = store;
  const writer = new SSTableWriter(store, 'flush', atMillis);
  const fragments = sortedByToken(
    memtables.fragments,
    ({ partition }) => partition,
    (a, b) => directory.compare(a.partition, b.partition),
  );
  for (const fragment of fragments) {
    const flushing = fragment.holders.intersect(nodes);
    if (!flushing.isEmpty) writer.write(fragment.partition, flushing, new MergedRows(layout, [fragment], -Infinity));
  }
  const logged = unflushedWrites(layout, memtables.log);
  store.memtables = memtables.without(nodes);
  for (const node of nodes.ids) {
    const written = writer.finish(node);
    const replica = store.replica(node);
    replica.unflushedBytes = 0;
    if (written.length === 0) continue;
    replica.activity.flushes++;
    const after = tallyOf(written);
    replica.remember({
      kind: 'flush',
      reason,
      atMillis,
      inputs: [],
      outputs: generationsOf(written),
      before: logged(node),
      after,
      partitionsMerged: [],
    });
  }
}

/** Tallies a commit log once, and then answers for any node. */
export function unflushedWrites(layout: Layout, log: CommitLog): (node: number) => Tally {
  const tallies = new Map<NodeSet, Tally>();
  for (let entry = 0; entry < log.length; entry++) {
    const holders = log.holdersAt(entry);
    const content = log.contentAt(entry);
    let tally = tallies.get(holders);
    if (!tally) {
      tally = new Tally();
      tallies.set(holders, tally);
    }
    if (typeof content === 'number') tally.addPacked(log.rows, content);
    else tally.addHeader(content);
    tally.bytes += typeof content === 'number' ? log.rows.sizes[content] : headerBytes(layout, content);
  }
  return (node) => {
    const total = new Tally();
    for (const [nodes, tally] of tallies) if (nodes.has(node)) total.add(tally);
    return total;
  };
}
