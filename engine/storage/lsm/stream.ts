import type { Value } from '../../values/type.ts';
import { NodeSet } from '../node-set.ts';
import type { Fragment, Partition } from '../partition.ts';
import { MergedRows } from '../read/merge.ts';
import type { TableStore } from '../table-store.ts';
import { generationsOf, SSTableWriter, tallyOf } from './sstable-writer.ts';
import { Tally } from './tally.ts';

/** One partition to send: all that the `from` nodes hold of it, merged, to each of the `to` nodes. */
export interface Transfer {
  readonly key: readonly Value[];
  readonly from: NodeSet;
  readonly to: NodeSet;
}

/**
 * Copies partitions between nodes, as repair and changes to the ring do. What arrives, tombstones included, goes straight
 * to a new SSTable and never through the memtable. `origin` is the store to read, if it is not the same one.
 */
export function stream(
  store: TableStore,
  transfers: readonly Transfer[],
  reason: string,
  atMillis: number,
  origin: TableStore = store,
): void {
  const { layout, directory } = store;
  const sendings: { partition: Partition; to: NodeSet; sent: readonly Fragment[] }[] = [];
  for (const { key, from, to } of transfers) {
    const found = origin.directory.find(key);
    const sent = heldByAny(found.fragments, from);
    if (to.isEmpty || sent.length === 0) continue;
    sendings.push({ partition: origin === store ? found : directory.list(directory.find(key)), to, sent });
  }
  sendings.sort((a, b) => directory.compare(a.partition, b.partition));

  const writer = new SSTableWriter(store, 'stream', atMillis);
  const receivers = new Set<number>();
  for (let i = 0; i < sendings.length; ) {
    // An SSTable holds a partition once, so what several transfers send to one node is merged.
    const { partition } = sendings[i];
    const batch = [sendings[i++]];
    while (sendings[i]?.partition === partition) batch.push(sendings[i++]);
    const targets =
      batch.length === 1
        ? [batch[0].to]
        : [...new Set(batch.flatMap(({ to }) => to.ids))].map((id) => NodeSet.of([id]));
    for (const nodes of targets) {
      const sent =
        batch.length === 1 ? batch[0].sent : batch.flatMap(({ to, sent }) => (to.has(nodes.ids[0]) ? sent : []));
      const fragment = writer.write(partition, nodes, new MergedRows(layout, sent, -Infinity));
      if (fragment && origin !== store) for (const index of store.indexes) index.addFragment(fragment);
      for (const node of nodes.ids) {
        receivers.add(node);
        store.replica(node).rowCache.entries.delete(partition);
      }
    }
  }
  for (const node of receivers) {
    const written = writer.finish(node);
    const outputs = generationsOf(written);
    store.replica(node).remember({
      kind: 'stream',
      reason,
      atMillis,
      inputs: [],
      outputs,
      before: new Tally(),
      after: tallyOf(written),
      partitionsMerged: [],
    });
  }
}

function heldByAny(fragments: readonly Fragment[], nodes: NodeSet): Fragment[] {
  return fragments.filter(({ holders }) => !holders.intersect(nodes).isEmpty);
}
