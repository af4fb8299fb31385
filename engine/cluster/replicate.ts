/** Carries a write to replicas, and from each of them on to the materialized views of its table. */
import type { RingNode } from '../ring/model.ts';
import type { Schema, Table } from '../schema/model.ts';
import { NodeSet } from '../storage/node-set.ts';
import type { Partition } from '../storage/partition.ts';
import { rowChanges, rowsWithDeletions } from '../storage/read/row-changes.ts';
import { type PartitionUpdate, WHOLE_PARTITION } from '../storage/rows/row.ts';
import type { Cluster } from './cluster.ts';
import { storeHint } from './hints.ts';
import { flushFullMemtables } from './maintenance.ts';
import { traceReplies, traceSend } from './narration.ts';
import type { Mutation } from './request.ts';
import type { Router } from './router.ts';
import type { Message, Trace } from './trace.ts';

/** A write goes to every live replica, whatever the level: the level says only how many answers to wait for. */
export function replicate(
  cluster: Cluster,
  router: Router,
  partition: Partition,
  update: PartitionUpdate,
  message: Message,
  trace: Trace | undefined,
): void {
  const { coordinator } = router;
  const { alive, writers, absent } = router.route(partition.range);
  if (trace) traceSend(trace, coordinator, alive, message);
  applyOn(cluster, router, partition, writers, update, trace);
  if (trace)
    traceReplies(
      trace,
      coordinator,
      alive,
      alive.filter(({ id }) => writers.has(id)),
      message,
    );
  for (const target of absent) storeHint(cluster, coordinator, target, router.store.layout.table, update, trace);
}

/** What replicas do on receiving a write. */
export function applyOn(
  cluster: Cluster,
  router: Router,
  partition: Partition,
  nodes: NodeSet,
  update: PartitionUpdate,
  trace: Trace | undefined,
): void {
  if (nodes.isEmpty) return;
  const { store, views } = router;
  const { table } = store.layout;
  const viewWrites =
    views.length === 0
      ? undefined
      : partition
          .sharers(nodes)
          .map((group) => ({ group, mutations: viewChanges(cluster, router, partition, group.ids[0], update) }));
  const fullest = cluster.applyWrite(store, partition, nodes, update);
  if (trace) {
    for (const id of nodes.ids) {
      const { name } = cluster.ring.node(id);
      trace.nodes.add(name);
      trace.add({ kind: 'apply', node: name, table: table.name, commitLog: router.keyspace.durableWrites });
    }
  }
  if (viewWrites)
    for (const { group, mutations } of viewWrites)
      for (const mutation of mutations) sendToView(cluster, router, partition, group, mutation, trace);
  if (fullest >= cluster.settings.memtableBytes) flushFullMemtables(cluster, table, trace);
}

/** A view makes every write a read: only the old row tells which row of the view to take away. */
function viewChanges(
  cluster: Cluster,
  { store, views }: Router,
  partition: Partition,
  node: number,
  update: PartitionUpdate,
): Mutation[] {
  const { layout } = store;
  const nowSeconds = cluster.secondsOn(node);
  return rowChanges(layout, partition.heldBy(node), update).flatMap(({ before, after }) =>
    views.flatMap((view) =>
      cluster.viewMutations(cluster, layout.table, view, partition.key, before, after, nowSeconds),
    ),
  );
}

/** Each replica of the base row writes to one replica of the view's row: itself if it is one, or else its opposite number. */
function pairedReplica(node: RingNode, base: readonly RingNode[], view: readonly RingNode[]): RingNode | undefined {
  if (view.includes(node)) return node;
  const place = base.filter((other) => !view.includes(other)).indexOf(node);
  const free = view.filter((other) => !base.includes(other));
  const rank = base.filter((other) => other.dc === node.dc && !view.includes(other)).indexOf(node);
  const sameSpread = base.every(
    ({ dc }) => base.filter((other) => other.dc === dc).length === view.filter((other) => other.dc === dc).length,
  );
  return sameSpread ? free.filter(({ dc }) => dc === node.dc)[rank] : free[place];
}

function sendToView(
  cluster: Cluster,
  base: Router,
  basePartition: Partition,
  senders: NodeSet,
  mutation: Mutation,
  trace: Trace | undefined,
): void {
  const router = cluster.router(mutation.table, base.coordinator.id, 'ANY');
  const partition = router.store.directory.find(mutation.key);
  const { replicas, writers } = router.route(partition.range);
  const targets: number[] = [];
  for (const id of senders.ids) {
    const sender = cluster.ring.node(id);
    const target = pairedReplica(sender, base.route(basePartition.range).replicas, replicas);
    if (!target) continue;
    if (trace) traceSend(trace, sender, [target], 'view');
    if (writers.has(target.id)) targets.push(target.id);
    else storeHint(cluster, sender, target, mutation.table, mutation, trace);
  }
  applyOn(cluster, router, partition, NodeSet.of(targets), mutation, trace);
}

/** Fills each view that `before` did not have from the rows that its base table already holds. */
export function buildNewViews(cluster: Cluster, before: Schema): void {
  for (const keyspace of cluster.schema.keyspaces.values()) {
    const old = before.keyspaces.get(keyspace.name);
    if (old === keyspace) continue;
    for (const view of keyspace.tables.values()) {
      const base = view.view && old?.tables.get(view.name)?.id !== view.id && keyspace.tables.get(view.view.baseTable);
      if (base) buildView(cluster, base, view);
    }
  }
}

function buildView(cluster: Cluster, base: Table, view: Table): void {
  const router = cluster.router(base, cluster.ring.nodes[0].id, 'ANY');
  const { layout, directory } = router.store;
  for (const partition of directory.inTokenOrder()) {
    for (const group of partition.sharers(NodeSet.of(cluster.state.replicasOf(base, partition)))) {
      const [node] = group.ids;
      for (const row of rowsWithDeletions(layout, partition.heldBy(node), WHOLE_PARTITION)) {
        const mutations = cluster.viewMutations(
          cluster,
          base,
          view,
          partition.key,
          undefined,
          row,
          cluster.secondsOn(node),
        );
        for (const mutation of mutations) sendToView(cluster, router, partition, group, mutation, undefined);
      }
    }
  }
}
