import { assert } from '../errors.ts';
import { HBaseState } from '../regions/state.ts';
import type { Topology } from '../ring/model.ts';
import { Ring } from '../ring/ring.ts';
import { columnNamed, isKeyColumn } from '../schema/lookup.ts';
import type { Column, Keyspace, Schema, Table } from '../schema/model.ts';
import { compact } from '../storage/lsm/compaction.ts';
import { flush } from '../storage/lsm/flush.ts';
import { stream } from '../storage/lsm/stream.ts';
import { NodeSet } from '../storage/node-set.ts';
import type { Partition } from '../storage/partition.ts';
import { Layout } from '../storage/rows/layout.ts';
import { TableStore } from '../storage/table-store.ts';
import { Clock } from './clock.ts';
import type { Effect, Hint, PaxosState } from './effects.ts';
import { type NodeState, startedNode } from './node.ts';
import { DEFAULT_SETTINGS, type Settings } from './settings.ts';

/** The hints that one node holds for another, oldest first. */
export interface HintQueue {
  readonly holder: number;
  readonly target: number;
  hints: Hint[];
}

/** All that a cluster is at one moment. It decides nothing: only `apply` changes it, as an effect says. */
export class ClusterState {
  ring: Ring;
  /** The ring before the last change of nodes. */
  previousRing: Ring | undefined = undefined;
  settings: Settings = DEFAULT_SETTINGS;
  readonly clock: Clock;
  /** By node id. */
  readonly nodes = new Map<number, NodeState>();
  /** The lowest id that no node has had. */
  nextNodeId = 0;
  /** By table id. System tables have none. */
  readonly stores = new Map<string, TableStore>();
  /** HBase's tables. They use the same nodes and clock, and not the ring. */
  readonly hbase = new HBaseState();
  hints: readonly HintQueue[] = [];
  /** By table id, and then by the identity of the key. */
  readonly paxos = new Map<string, Map<unknown, PaxosState>>();

  constructor(
    public schema: Schema,
    topology: Topology,
    hostMillis: () => number,
  ) {
    this.clock = new Clock(hostMillis);
    this.ring = new Ring(topology);
    this.admitNodes(this.clock.nowMillis);
  }

  store(tableId: string): TableStore {
    const store = this.stores.get(tableId);
    assert(store, 'a table has a store');
    return store;
  }

  keyspaceOf(table: Table): Keyspace {
    const keyspace = this.schema.keyspaces.get(table.keyspace);
    assert(keyspace, 'a table has a keyspace');
    return keyspace;
  }

  /** The ids of a partition's replicas. */
  replicasOf(table: Table, { range }: Partition): number[] {
    return this.ring.replicas(this.keyspaceOf(table).replication, range % this.ring.tokens.length).map(({ id }) => id);
  }

  apply(effect: Effect): void {
    switch (effect.kind) {
      case 'write': {
        const store = this.store(effect.table);
        store.write(store.directory.find(effect.update.key), effect.nodes, effect.update.header, effect.update.rows);
        break;
      }
      case 'hbase-cell':
        this.hbase.write(effect);
        break;
      case 'hbase':
        this.hbase.alter(effect.alteration);
        break;
      case 'schema':
        this.changeSchema(effect.schema);
        break;
      case 'topology':
        this.changeTopology(effect.topology, effect.atMillis);
        break;
      case 'replace-cluster':
        this.replaceCluster(effect.topology, effect.atMillis);
        break;
      case 'node':
        if (effect.state.status === 'down')
          for (const store of this.stores.values()) store.replica(effect.node).restart();
        this.nodes.set(effect.node, effect.state);
        break;
      case 'clock':
        this.clock.state = effect.state;
        break;
      case 'settings':
        this.settings = effect.settings;
        break;
      case 'flush':
        flush(this.store(effect.table), effect.nodes, effect.reason, effect.atMillis);
        break;
      case 'compact':
        compact(this.store(effect.table), effect.jobs, effect.atMillis);
        break;
      case 'cleanup': {
        const store = this.store(effect.table);
        compact(store, effect.jobs, effect.atMillis, (node, partition) =>
          this.replicasOf(store.layout.table, partition).includes(node),
        );
        break;
      }
      case 'stream':
        stream(this.store(effect.table), effect.transfers, effect.reason, effect.atMillis);
        break;
      case 'truncate':
        this.store(effect.table).wipe(NodeSet.of(this.nodes.keys()));
        this.forgetPending(effect.table);
        break;
      case 'hint':
        this.addHint(effect.hint);
        break;
      case 'drop-hints':
        this.hints = this.hints.filter(({ holder, target }) => holder !== effect.holder || target !== effect.target);
        break;
      case 'paxos': {
        const states = this.paxos.get(effect.table) ?? new Map<unknown, PaxosState>();
        this.paxos.set(
          effect.table,
          states.set(this.store(effect.table).directory.identify(effect.state.key), effect.state),
        );
      }
    }
  }

  private changeSchema(schema: Schema): void {
    const before = this.schema;
    this.schema = schema;
    const changed = (from: Schema, other: Schema): Keyspace[] =>
      [...from.keyspaces.values()].filter(
        (keyspace) => !keyspace.system && other.keyspaces.get(keyspace.name) !== keyspace,
      );
    for (const { name, tables } of changed(before, schema)) {
      for (const table of tables.values()) {
        if (schema.keyspaces.get(name)?.tables.get(table.name)?.id === table.id) continue;
        this.stores.delete(table.id);
        this.forgetPending(table.id);
      }
    }
    for (const keyspace of changed(schema, before)) {
      for (const table of keyspace.tables.values()) {
        const store = this.stores.get(table.id);
        if (!store) this.stores.set(table.id, new TableStore(layoutOf(keyspace, table), this.ring));
        else if (store.layout.table !== table) store.alter(layoutOf(keyspace, table));
      }
    }
  }

  private changeTopology(topology: Topology, atMillis: number): void {
    this.previousRing = this.ring;
    this.ring = new Ring(topology);
    const gone = NodeSet.of(this.nodes.keys()).minus(NodeSet.of(topology.nodes.map(({ id }) => id)));
    for (const store of this.stores.values()) {
      if (!gone.isEmpty) store.wipe(gone);
      store.directory.moveTo(this.ring);
    }
    for (const node of gone.ids) this.nodes.delete(node);
    this.hints = this.hints.filter(({ holder, target }) => !gone.has(holder) && !gone.has(target));
    this.admitNodes(atMillis);
  }

  private replaceCluster(topology: Topology, atMillis: number): void {
    for (const hint of this.hints.flatMap(({ hints }) => hints)) {
      if (hint.expiresAtMillis > atMillis)
        this.apply({ kind: 'write', table: hint.table, nodes: NodeSet.of([hint.target]), update: hint.update });
    }
    const from = NodeSet.of(this.nodes.keys());
    this.previousRing = undefined;
    this.ring = new Ring(topology);
    this.hints = [];
    this.nodes.clear();
    this.admitNodes(atMillis);
    for (const [id, old] of this.stores) {
      const store = new TableStore(old.layout, this.ring);
      const transfers = old.directory.inTokenOrder().map(({ key }) => ({
        key,
        from,
        to: NodeSet.of(this.replicasOf(old.layout.table, store.directory.find(key))),
      }));
      stream(store, transfers, 'The cluster was replaced.', atMillis, old);
      this.stores.set(id, store);
    }
  }

  private admitNodes(atMillis: number): void {
    for (const { id } of this.ring.nodes) {
      if (!this.nodes.has(id)) this.nodes.set(id, startedNode(atMillis));
      this.nextNodeId = Math.max(this.nextNodeId, id + 1);
    }
  }

  private addHint(hint: Hint): void {
    const { holder, target } = hint;
    const queue = this.hints.find((each) => each.holder === holder && each.target === target);
    if (queue) queue.hints.push(hint);
    else this.hints = [...this.hints, { holder, target, hints: [hint] }];
  }

  /** Forgets the writes that were still on their way to a table. */
  private forgetPending(tableId: string): void {
    this.paxos.delete(tableId);
    for (const queue of this.hints) queue.hints = queue.hints.filter(({ table }) => table !== tableId);
    this.hints = this.hints.filter(({ hints }) => hints.length > 0);
  }
}

function layoutOf(keyspace: Keyspace, table: Table): Layout {
  const base = table.view && keyspace.tables.get(table.view.baseTable);
  const isRegularInBase = ({ name }: Column): boolean =>
    base !== undefined && !isKeyColumn(columnNamed(base, name) as Column);
  return new Layout(table, [...table.partitionKey, ...table.clustering].some(isRegularInBase));
}
