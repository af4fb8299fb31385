import type { RingNode } from '../ring/model.ts';
import { isCounterTable, viewsOf } from '../schema/lookup.ts';
import type { Keyspace, Table } from '../schema/model.ts';
import { NodeSet } from '../storage/node-set.ts';
import type { TableStore } from '../storage/table-store.ts';
import { countingFor, type Quota, quotasFor, type Shortfall, shortfall } from './consistency.ts';
import type { NodeStatus } from './node.ts';
import type { Consistency } from './request.ts';
import type { ClusterState } from './state.ts';

/** The replicas that a read asks. The first sends data, and the others only a digest of theirs. */
export interface Readers {
  readonly asked: readonly RingNode[];
  /** Those of them that answer, in the same order. */
  readonly answering: readonly RingNode[];
  readonly nodes: NodeSet;
  /** Set if too few answer, so that the read times out. */
  readonly late: Shortfall | undefined;
}

/** How a request fares on one set of replicas. */
export interface Route {
  /** In the order of the walk round the ring. */
  readonly replicas: readonly RingNode[];
  /** Those that the coordinator takes for alive, nearest first. */
  readonly alive: readonly RingNode[];
  /** Those that take a write, and those that miss it. */
  readonly writers: NodeSet;
  readonly absent: readonly RingNode[];
  /** Set if too few are alive to try at all. */
  readonly unavailable: Shortfall | undefined;
  /** Set if enough seem alive and too few of them acknowledge a write. */
  readonly lateWrite: Shortfall | undefined;
  readonly readers: Readers;
}

/** Neighbouring ranges, counted as `Partition.range` is, that one request to the same replicas can scan. */
export interface Leg {
  readonly first: number;
  readonly last: number;
  readonly route: Route;
  readonly readers: Readers;
}

/** Chooses the nodes for one coordinator's requests to one table at one level, and remembers its choices. */
export class Router {
  readonly keyspace: Keyspace;
  readonly views: readonly Table[];
  readonly counters: boolean;
  readonly quotas: readonly Quota[];
  private readonly byRange: (Route | undefined)[];
  private readonly byReplicas = new Map<readonly RingNode[], Route>();
  private wholeRing: { readonly legs: readonly Leg[]; readonly healthy: boolean } | undefined = undefined;

  constructor(
    private readonly state: ClusterState,
    readonly store: TableStore,
    readonly coordinator: RingNode,
    readonly consistency: Consistency,
  ) {
    this.keyspace = state.keyspaceOf(store.layout.table);
    this.views = viewsOf(this.keyspace, store.layout.table);
    this.counters = isCounterTable(store.layout.table);
    this.quotas = quotasFor(consistency, this.keyspace.replication, coordinator.dc);
    this.byRange = new Array<undefined>(state.ring.tokens.length + 1).fill(undefined);
  }

  route(range: number): Route {
    const known = this.byRange[range];
    if (known) return known;
    const { ring } = this.state;
    const replicas = ring.replicas(this.keyspace.replication, range % ring.tokens.length);
    const route = this.byReplicas.get(replicas) ?? this.routeTo(replicas);
    this.byReplicas.set(replicas, route);
    this.byRange[range] = route;
    return route;
  }

  /** A scan of the whole ring. Ranges join one leg for as long as enough live replicas hold them all. */
  get scan(): { readonly legs: readonly Leg[]; readonly healthy: boolean } {
    if (this.wholeRing) return this.wholeRing;
    const legs: Leg[] = [];
    for (let first = 0; first < this.byRange.length; ) {
      const route = this.route(first);
      let common = route.alive;
      let last = first;
      for (; last + 1 < this.byRange.length; last++) {
        const { alive } = this.route(last + 1);
        const shared = common.filter((node) => alive.includes(node));
        if (shortfall(this.quotas, shared)) break;
        common = shared;
      }
      legs.push({ first, last, route, readers: this.readersAmong(common, false) });
      first = last + 1;
    }
    this.wholeRing = { legs, healthy: legs.every(({ route, readers }) => !route.unavailable && !readers.late) };
    return this.wholeRing;
  }

  private is(status: NodeStatus, { id }: RingNode): boolean {
    return this.state.nodes.get(id)?.status === status;
  }

  private routeTo(replicas: readonly RingNode[]): Route {
    const { coordinator, quotas } = this;
    const distance = (node: RingNode): number =>
      node === coordinator ? 0 : node.dc !== coordinator.dc ? 3 : node.rack === coordinator.rack ? 1 : 2;
    const alive = replicas.filter((node) => !this.is('down', node)).sort((a, b) => distance(a) - distance(b));
    const up = replicas.filter((node) => this.is('up', node));
    const retries = !['NEVER', 'NONE'].includes(this.store.layout.table.options.speculative_retry);
    return {
      replicas,
      alive,
      writers: NodeSet.of(up.map(({ id }) => id)),
      absent: replicas.filter((node) => !up.includes(node)),
      unavailable: shortfall(quotas, alive),
      lateWrite: shortfall(quotas, up),
      readers: this.readersAmong(alive, retries),
    };
  }

  /** A read asks no more replicas than its level needs. If one is slow to answer, it may try one more. */
  private readersAmong(alive: readonly RingNode[], retries: boolean): Readers {
    const { quotas } = this;
    const needed = quotas.flatMap((quota) => countingFor(quota, alive).slice(0, quota.required));
    const slow = shortfall(
      quotas,
      needed.filter((node) => this.is('up', node)),
    );
    const spare = slow && retries ? countingFor(slow, alive).find((node) => !needed.includes(node)) : undefined;
    const asked = alive.filter((node) => node === spare || needed.includes(node));
    const answering = asked.filter((node) => this.is('up', node));
    return { asked, answering, nodes: NodeSet.of(answering.map(({ id }) => id)), late: shortfall(quotas, answering) };
  }
}
