import type { Cluster } from '../cluster/cluster.ts';
import type { Hint } from '../cluster/effects.ts';
import type { NodeStatus } from '../cluster/node.ts';
import type { RingNode } from '../ring/model.ts';
import { allTables } from '../schema/lookup.ts';
import type { Partition } from '../storage/partition.ts';
import type { Selection } from './selection.ts';
import { bytesOnNode } from './sizes.ts';
import { keyspaceOf, type Subject, subjectOf } from './subject.ts';

/** Enough to draw a node's colour and name. */
export interface NodeRef {
  /** Stays the same while the node is in the cluster, so it can choose the node's colour. */
  readonly id: number;
  readonly name: string;
  readonly state: NodeStatus;
}

export interface NodeSummary extends NodeRef {
  readonly hostId: string;
  readonly dc: string;
  readonly rack: string;
  readonly skewMillis: number;
  /** The writes that other nodes are keeping for this one. */
  readonly hintsOwed: number;
}

export interface NodeLoad extends NodeSummary {
  readonly place: string;
  /** The share of the ring that it is a replica for; without a keyspace, the share that its tokens end. */
  readonly owns: number;
  readonly bytes: number;
}

export function nodeRef(cluster: Cluster, { id, name }: RingNode): NodeRef {
  return { id, name, state: cluster.node(id).status };
}

/** A node's rack, with its data centre if the cluster has more than one. */
export function placeOf({ ring }: Cluster, { dc, rack }: RingNode): string {
  return ring.nodes.every((node) => node.dc === dc) ? rack : `${dc}/${rack}`;
}

/** The hints for one partition, on whichever node they are kept. */
export function hintsFor({ cluster, table, store: { directory } }: Subject, { key }: Partition): Hint[] {
  const identity = directory.identify(key);
  return cluster.state.hints.flatMap(({ hints }) =>
    hints.filter((hint) => hint.table === table.id && directory.identify(hint.update.key) === identity),
  );
}

export function inspectNodes(cluster: Cluster): NodeSummary[] {
  const owed = new Map<number, number>();
  for (const { target, hints } of cluster.state.hints) owed.set(target, (owed.get(target) ?? 0) + hints.length);
  return cluster.ring.nodes.map((node) => {
    const { id, hostId, dc, rack } = node;
    return {
      ...nodeRef(cluster, node),
      hostId,
      dc,
      rack,
      skewMillis: cluster.node(id).skewMillis,
      hintsOwed: owed.get(id) ?? 0,
    };
  });
}

/** What each node owns against what it stores: of the selected table, or else keyspace, or else of them all. */
export function inspectLoads(cluster: Cluster, selection: Selection): { nodes: NodeLoad[]; nextName: string } {
  const { ring } = cluster;
  const keyspace = keyspaceOf(cluster, selection);
  const selected = subjectOf(cluster, selection);
  const tables = selected ? [selected.table] : keyspace ? [...keyspace.tables.values()] : allTables(cluster.schema);
  const subjects = tables.flatMap((table) => subjectOf(cluster, { keyspace: table.keyspace, table: table.name }) ?? []);
  const ownership = ring.ownership(keyspace?.replication);
  const nodes = inspectNodes(cluster).map((node) => ({
    ...node,
    place: placeOf(cluster, ring.node(node.id)),
    owns: ownership.get(node.id) ?? 0,
    bytes: subjects.reduce((sum, subject) => sum + bytesOnNode(subject, node.id), 0),
  }));
  let number = nodes.length + 1;
  while (nodes.some(({ name }) => name === `n${number}`)) number++;
  return { nodes, nextName: `n${number}` };
}

export function inspectClock({ clock }: Cluster): { nowMillis: number; paused: boolean } {
  return { nowMillis: clock.nowMillis, paused: clock.state.pausedAtMillis !== undefined };
}
