import { assert, Refusal } from '../errors.ts';
import type { Random } from '../random.ts';
import type { Ring } from '../ring/ring.ts';
import type { Schema, Table } from '../schema/model.ts';
import type { NodeSet } from '../storage/node-set.ts';
import type { Partition } from '../storage/partition.ts';
import type { PartitionUpdate, Row } from '../storage/rows/row.ts';
import type { TableStore } from '../storage/table-store.ts';
import { randomUuid } from '../values/index.ts';
import type { Value } from '../values/type.ts';
import type { Clock } from './clock.ts';
import type { Effect } from './effects.ts';
import { deliverDueHints } from './hint-delivery.ts';
import { FlushTimers } from './maintenance.ts';
import type { NodeState } from './node.ts';
import { buildNewViews } from './replicate.ts';
import type { Consistency, Mutation, Request, SerialConsistency } from './request.ts';
import { Router } from './router.ts';
import type { Settings } from './settings.ts';
import type { ClusterState } from './state.ts';
import type { Trace } from './trace.ts';
import { TraceLog } from './trace-log.ts';

/** Works out how a view must change when a row of its base table does. The CQL layer knows, and lends this. */
export type ViewMutations = (
  cluster: Cluster,
  base: Table,
  view: Table,
  key: readonly Value[],
  before: Row | undefined,
  after: Row | undefined,
  nowSeconds: number,
) => Mutation[];

export interface Recorder {
  record(effect: Exclude<Effect, { kind: 'write' }>): void;
  /** A write is in its table's commit log already: it is the entries from `first` on. */
  recordWrite(store: TableStore, first: number): void;
}

export interface RequestOptions {
  /** A node's name. By default the first running node coordinates. */
  readonly coordinator?: string | undefined;
  readonly consistency?: Consistency | undefined;
  readonly serialConsistency?: SerialConsistency | undefined;
  readonly trace?: Trace | undefined;
}

/**
 * The simulated nodes. The functions of this folder play the coordinator's part: they decide which nodes do what, and then
 * change the state through `apply`.
 */
export class Cluster {
  /** Rises with every change. */
  version = 0;
  /** The traces that clients asked for. They are neither saved nor undone. */
  readonly traces = new TraceLog();
  /** Told of every effect, once it is applied. */
  journal: Recorder | undefined = undefined;
  /** By table id. They hold until the schema, the ring or a node changes. */
  private routers = new Map<string, Router[]>();
  private firstRunning: number | undefined = undefined;
  private readonly flushTimers = new FlushTimers();

  constructor(
    private current: ClusterState,
    readonly random: Random,
    readonly viewMutations: ViewMutations,
  ) {}

  /** For reading. Change it only through `apply`. */
  get state(): ClusterState {
    return this.current;
  }

  get schema(): Schema {
    return this.current.schema;
  }

  get ring(): Ring {
    return this.current.ring;
  }

  get clock(): Clock {
    return this.current.clock;
  }

  get settings(): Settings {
    return this.current.settings;
  }

  store(table: Table): TableStore {
    return this.current.store(table.id);
  }

  /** A database that is opened again with the same seed draws the same ids again. */
  newTableId(): string {
    const id = randomUuid(this.random);
    return this.current.stores.has(id) ? this.newTableId() : id;
  }

  node(id: number): NodeState {
    const state = this.current.nodes.get(id);
    assert(state, `node ${id} is in the cluster`);
    return state;
  }

  /** The time by one node's own clock. */
  secondsOn(node: number): number {
    return Math.floor((this.clock.nowMillis + this.node(node).skewMillis) / 1000);
  }

  apply(effect: Effect): void {
    if (effect.kind === 'write') {
      const store = this.current.store(effect.table);
      this.applyWrite(store, store.directory.find(effect.update.key), effect.nodes, effect.update);
      return;
    }
    this.current.apply(effect);
    if (['schema', 'topology', 'replace-cluster', 'node'].includes(effect.kind)) this.forgetRoutes();
    if (effect.kind === 'schema') this.flushTimers.reset(this);
    this.version++;
    this.journal?.record(effect);
  }

  /** Applies a `write` effect whose partition has been found already. Returns what `TableStore.write` does. */
  applyWrite(store: TableStore, partition: Partition, nodes: NodeSet, update: PartitionUpdate): number {
    const first = store.memtables.log.length;
    const fullest = store.write(partition, nodes, update.header, update.rows);
    this.version++;
    this.journal?.recordWrite(store, first);
    return fullest;
  }

  /** Takes on another state whole, as opening a saved database and undoing do. */
  restore(state: ClusterState): void {
    this.current = state;
    this.flushTimers.reset(this);
    this.forgetRoutes();
    this.version++;
  }

  /** Every node learns of a schema change at once, stopped ones too. */
  alterSchema(schema: Schema): void {
    const before = this.schema;
    this.apply({ kind: 'schema', schema });
    buildNewViews(this, before);
  }

  /** Does what has fallen due as the clock moved on. Returns whether anything had. */
  catchUp(): boolean {
    const { version } = this;
    if (this.current.hints.length > 0) deliverDueHints(this);
    this.flushTimers.fire(this);
    return this.version !== version;
  }

  /** The id of the node that takes a client's request. */
  coordinatorNamed(name: string | undefined): number {
    if (name === undefined) this.firstRunning ??= this.ring.nodes.find(({ id }) => this.node(id).status === 'up')?.id;
    const id = name === undefined ? this.firstRunning : this.ring.nodes.find((node) => node.name === name)?.id;
    if (id !== undefined && (name === undefined || this.node(id).status === 'up')) return id;
    const problem =
      name === undefined
        ? 'No node is running'
        : `The coordinator ${name} is ${id === undefined ? 'no longer in the cluster' : 'not running'}`;
    throw new Refusal('unavailable', `${problem}, so there is nobody to send this to.`, {
      why: 'A client hands each request to one node, which coordinates it. Start a node with :start, or choose one with :coordinator.',
      fields: { consistency: 'ONE', required: 1, alive: 0 },
    });
  }

  /** The coordinator's clock, in a reading that no other request gets. */
  microsOn(node: number): number {
    return this.clock.nextMicros() + 1000 * this.node(node).skewMillis;
  }

  request({
    coordinator: name,
    consistency = 'ONE',
    serialConsistency = 'SERIAL',
    trace,
  }: RequestOptions = {}): Request {
    this.catchUp();
    const coordinator = this.coordinatorNamed(name);
    const nowMicros = this.microsOn(coordinator);
    return {
      coordinator,
      consistency,
      serialConsistency,
      nowMicros,
      nowSeconds: Math.floor(nowMicros / 1e6),
      warnings: [],
      notices: [],
      trace,
    };
  }

  /** How one coordinator reaches a table's replicas at one consistency level. */
  router(table: Table, coordinator: number, consistency: Consistency): Router {
    const known = this.routers.get(table.id) ?? [];
    for (const router of known)
      if (router.coordinator.id === coordinator && router.consistency === consistency) return router;
    const router = new Router(this.current, this.store(table), this.ring.node(coordinator), consistency);
    this.routers.set(table.id, [...known, router]);
    return router;
  }

  private forgetRoutes(): void {
    this.routers = new Map();
    this.firstRunning = undefined;
  }
}
