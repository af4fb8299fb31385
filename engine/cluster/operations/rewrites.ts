/** The rewrites of SSTables that an operator asks for. Those that a table's strategy asks for are in `maintenance.ts`. */
import type { Table } from '../../schema/model.ts';
import type { CompactionJob } from '../../storage/lsm/compaction.ts';
import type { SSTable } from '../../storage/lsm/sstable.ts';
import { generationsOf } from '../../storage/lsm/sstable-writer.ts';
import { majorDestination } from '../../storage/planners/index.ts';
import type { Cluster } from '../cluster.ts';
import { compactAsPlanned } from '../maintenance.ts';

/** Merges all of each node's SSTables, or only the `chosen` ones. It leaves the memtable alone. Returns how many went in. */
export function compactTable(
  cluster: Cluster,
  table: Table,
  nodes: readonly number[],
  chosen?: readonly SSTable[],
): number {
  const jobs = nodes.flatMap((node): CompactionJob[] => {
    const inputs = generationsOf(chosen ?? cluster.store(table).replica(node).sstables);
    const destination = chosen
      ? { level: 0 }
      : majorDestination(table.options.compaction, cluster.settings.megabyteBytes);
    const reason = `nodetool compact asked for ${chosen ? 'these SSTables' : 'every SSTable'}`;
    return inputs.length > 0 ? [{ ...destination, node, inputs, reason, nowSeconds: cluster.secondsOn(node) }] : [];
  });
  if (jobs.length === 0) return 0;
  cluster.apply({ kind: 'compact', table: table.id, jobs, atMillis: cluster.clock.nowMillis });
  compactAsPlanned(cluster, table, nodes);
  return jobs.reduce((sum, { inputs }) => sum + inputs.length, 0);
}

/** Rewrites, one by one, the SSTables that hold partitions that their node is no longer a replica of. Returns how many. */
export function cleanupTable(cluster: Cluster, table: Table, nodes: readonly number[]): number {
  const queues = nodes.map((node) =>
    cluster
      .store(table)
      .replica(node)
      .sstables.filter(({ fragments }) =>
        fragments.some(({ partition }) => !cluster.state.replicasOf(table, partition).includes(node)),
      ),
  );
  for (let round = 0; queues.some(({ length }) => round < length); round++) {
    const jobs = queues
      .flatMap((queue) => queue[round] ?? [])
      .map(({ node, generation, level }) => ({
        node,
        inputs: [generation],
        level,
        reason: 'it held partitions that the node is no longer a replica of',
        nowSeconds: cluster.secondsOn(node),
      }));
    cluster.apply({ kind: 'cleanup', table: table.id, jobs, atMillis: cluster.clock.nowMillis });
  }
  return queues.flat().length;
}
