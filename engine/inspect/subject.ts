import type { Cluster } from '../cluster/cluster.ts';
import { Refusal } from '../errors.ts';
import type { RingNode } from '../ring/model.ts';
import type { Column, Keyspace, Table } from '../schema/model.ts';
import type { Fragment, Partition } from '../storage/partition.ts';
import type { TableStore } from '../storage/table-store.ts';
import type { Value } from '../values/type.ts';
import { type KeyRef, keyValues, type Selection } from './selection.ts';

/** The table that a selection names, with all that the cluster stores of it. */
export interface Subject {
  readonly cluster: Cluster;
  readonly keyspace: Keyspace;
  readonly table: Table;
  readonly store: TableStore;
}

/** A system keyspace has no place on the ring and nothing stored, so there is nothing of it to draw. */
export function keyspaceOf(cluster: Cluster, selection: Selection): Keyspace | undefined {
  const keyspace = cluster.schema.keyspaces.get(selection.keyspace ?? '');
  return keyspace?.system ? undefined : keyspace;
}

export function subjectOf(cluster: Cluster, selection: Selection): Subject | undefined {
  const keyspace = keyspaceOf(cluster, selection);
  const table = keyspace?.tables.get(selection.table ?? '');
  return keyspace && table && { cluster, keyspace, table, store: cluster.store(table) };
}

/** The whole key that a reference stands for, unless it was made for a table of this name that had another key. */
export function wholeKey(columns: readonly Column[], ref: KeyRef | undefined): Value[] | undefined {
  try {
    const values = ref === undefined ? undefined : keyValues(columns, ref);
    return values?.length === columns.length ? values : undefined;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** The selected partition, which need not be stored. If none is selected, every view shows the first. */
export function partitionOf({ table, store: { directory } }: Subject, selection: Selection): Partition | undefined {
  const key = wholeKey(table.partitionKey, selection.partition);
  return key ? directory.find(key) : directory.inTokenOrder().find(({ fragments }) => fragments.length > 0);
}

export function replicasOf({ cluster: { ring }, keyspace }: Subject, { token }: Partition): readonly RingNode[] {
  return ring.replicas(keyspace.replication, ring.rangeOf(token));
}

/** The replicas, then any node that has stopped being one and keeps its copy until a cleanup. */
export function holdersOf(subject: Subject, partition: Partition): RingNode[] {
  const keepers = subject.cluster.ring.nodes.filter(({ id }) => partition.heldBy(id).length > 0);
  return [...new Set([...replicasOf(subject, partition), ...keepers])];
}

export function fragmentsOn({ fragments }: Partition, nodes: readonly RingNode[]): Fragment[] {
  return fragments.filter(({ holders }) => nodes.some(({ id }) => holders.has(id)));
}

export function nowSecondsOf({ clock }: Cluster): number {
  return Math.floor(clock.nowMillis / 1000);
}
