/**
 * Anti-entropy repair: replicas compare what they hold, and those that differ send each other the whole partition. It is the
 * only cure that is sure to reach data that nobody reads. A real repair compares hashes of many partitions at once, in a Merkle
 * tree; here each partition is compared alone.
 */
import type { RingNode } from '../../ring/model.ts';
import type { Table } from '../../schema/model.ts';
import type { Transfer } from '../../storage/lsm/stream.ts';
import { NodeSet } from '../../storage/node-set.ts';
import type { Partition } from '../../storage/partition.ts';
import { MergedRows, storedRows } from '../../storage/read/merge.ts';
import { isEmptyHeader } from '../../storage/rows/header.ts';
import type { Layout } from '../../storage/rows/layout.ts';
import { WHOLE_PARTITION } from '../../storage/rows/row.ts';
import type { Cluster } from '../cluster.ts';
import { compactAsPlanned, flushTable } from '../maintenance.ts';
import { ReconciledRows } from '../reconciled-rows.ts';
import { applyOn } from '../replicate.ts';
import { assureRunning, idsOf } from './nodes.ts';

/**
 * Repairs the ranges that these nodes are replicas of, or with `primaryOnly` the first replica of. Returns how many partitions
 * differed.
 */
export function repair(
  cluster: Cluster,
  nodes: readonly RingNode[],
  tables: readonly Table[],
  primaryOnly: boolean,
): number {
  const { ring } = cluster;
  const plans = tables.map((table) => {
    const { replication } = cluster.state.keyspaceOf(table);
    const byRange = ring.tokens.map((_, range) => {
      const replicas = ring.replicas(replication, range);
      return (primaryOnly ? replicas.slice(0, 1) : replicas).some((node) => nodes.includes(node)) ? replicas : [];
    });
    const involved = [...new Set(byRange.flat())];
    assureRunning(
      cluster,
      involved,
      `Repairing ${table.keyspace}`,
      'Repair compares every replica of a range, so all of them must answer.',
    );
    return { table, byRange: byRange.map((replicas) => NodeSet.of(idsOf(replicas))), involved: idsOf(involved) };
  });

  let differing = 0;
  for (const { table, byRange, involved } of plans.filter((plan) => plan.involved.length > 1)) {
    flushTable(cluster, table, involved, 'Repair compares what is on disk.');
    const { layout, directory } = cluster.store(table);
    const nowSeconds = cluster.secondsOn(nodes[0].id);
    const transfers: Transfer[] = [];
    for (const partition of directory.inTokenOrder()) {
      const replicas = byRange[partition.range % byRange.length];
      if (partition.isSharedBy(replicas)) continue;
      const camps = campsOf(layout, partition, replicas, nowSeconds);
      if (camps.length < 2) continue;
      differing++;
      for (const to of camps) transfers.push({ key: partition.key, from: replicas.minus(to), to });
    }
    if (transfers.length > 0) send(cluster, table, transfers, nodes[0]);
    compactAsPlanned(cluster, table, involved);
  }
  return differing;
}

/** Groups the replicas that agree. Overdue tombstones are left out of the comparison, though not out of what is then sent. */
function campsOf(layout: Layout, partition: Partition, replicas: NodeSet, nowSeconds: number): NodeSet[] {
  const agree = (a: number, b: number): boolean => {
    const rows = new ReconciledRows(layout, [partition.heldBy(a), partition.heldBy(b)], nowSeconds);
    rows.seek(WHOLE_PARTITION, false);
    while (rows.next());
    return rows.differences().every(({ header, rows }) => isEmptyHeader(header) && rows.length === 0);
  };
  const camps: NodeSet[] = [];
  for (const sharers of partition.sharers(replicas)) {
    const camp = camps.findIndex(({ ids }) => agree(ids[0], sharers.ids[0]));
    if (camp < 0) camps.push(sharers);
    else camps[camp] = NodeSet.of([...camps[camp].ids, ...sharers.ids]);
  }
  return camps;
}

/** What is streamed becomes a new SSTable, unless the table has views: only an ordinary write keeps those in step. */
function send(cluster: Cluster, table: Table, transfers: readonly Transfer[], coordinator: RingNode): void {
  const router = cluster.router(table, coordinator.id, 'ALL');
  if (router.views.length === 0) {
    cluster.apply({ kind: 'stream', table: table.id, transfers, reason: 'Repair', atMillis: cluster.clock.nowMillis });
    return;
  }
  const { layout, directory } = router.store;
  for (const { key, from, to } of transfers) {
    const partition = directory.find(key);
    const source = new MergedRows(layout, [...new Set(from.ids.flatMap((id) => partition.heldBy(id)))], -Infinity);
    applyOn(cluster, router, partition, to, { key, header: source.header, rows: [...storedRows(source)] }, undefined);
  }
}
