import { assert } from '../errors.ts';
import type { Replication } from '../schema/model.ts';
import type { RingNode, Token, Topology } from './model.ts';
import { compareTokens, type Partitioner, partitionerNamed } from './partitioner.ts';
import { isTaken, type Strategy, strategyFor, type WalkReason } from './strategies.ts';

/** One token that the clockwise walk came to, and what it made of that token's node. */
export interface WalkStep {
  readonly range: number;
  readonly node: RingNode;
  readonly taken: boolean;
  readonly reason: WalkReason;
}

interface Placement {
  readonly strategy: Strategy;
  readonly byRange: (readonly RingNode[] | undefined)[];
  readonly distinct: Map<string, readonly RingNode[]>;
}

/** The number of copies that a keyspace asks for, which consistency levels count from even if there are fewer nodes. */
export function replicationFactor(replication: Replication): number {
  if (replication.strategy === 'LocalStrategy') return 1;
  if (replication.strategy !== 'NetworkTopologyStrategy') return replication.factor;
  let sum = 0;
  for (const factor of replication.factors.values()) sum += factor;
  return sum;
}

/**
 * The nodes' tokens cut the ring into ranges. Range `i` runs from after `tokens[i - 1]` up to `tokens[i]`, and belongs to
 * `owners[i]`; range 0 wraps round the end. A ring never changes: a new topology makes a new one.
 */
export class Ring {
  readonly partitioner: Partitioner;
  readonly nodes: readonly RingNode[];
  readonly tokens: readonly Token[];
  readonly owners: readonly RingNode[];
  /** Each token's position, which compares faster than the token does. */
  readonly #positions: Float64Array;
  readonly #byId: ReadonlyMap<number, RingNode>;
  readonly #placements = new WeakMap<Replication, Placement>();

  constructor(readonly topology: Topology) {
    this.partitioner = partitionerNamed(topology.partitioner);
    this.nodes = topology.nodes;
    this.#byId = new Map(this.nodes.map((node) => [node.id, node]));
    const entries = this.nodes.flatMap((node) => node.tokens.map((token) => ({ token, node })));
    assert(entries.length > 0, 'a ring has a token');
    entries.sort((a, b) => compareTokens(a.token, b.token));
    this.tokens = entries.map(({ token }) => token);
    this.#positions = Float64Array.from(this.tokens, (token) => this.partitioner.position(token));
    this.owners = entries.map(({ node }) => node);
  }

  node(id: number): RingNode {
    const node = this.#byId.get(id);
    assert(node, `node ${id} is on the ring`);
    return node;
  }

  rangeOf(token: Token, position = this.partitioner.position(token)): number {
    const { tokens } = this;
    const positions = this.#positions;
    let low = 0;
    let high = tokens.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (positions[middle] < position || (positions[middle] === position && tokens[middle] < token)) low = middle + 1;
      else high = middle;
    }
    return low === tokens.length ? 0 : low;
  }

  /** The token after which a range starts. */
  startOf(range: number): Token {
    return this.tokens[(range === 0 ? this.tokens.length : range) - 1];
  }

  /** The fraction of the ring that a range covers. */
  share(range: number): number {
    const positions = this.#positions;
    return positions[range] - (range === 0 ? positions[positions.length - 1] - 1 : positions[range - 1]);
  }

  /** In the order of the walk. Ranges with the same replicas in the same order get the same array. */
  replicas(replication: Replication, range: number): readonly RingNode[] {
    const placement = this.#placement(replication);
    const known = placement.byRange[range];
    if (known) return known;
    const found = this.#walk(placement.strategy, range, undefined);
    const key = found.map(({ id }) => id).join();
    const replicas = placement.distinct.get(key) ?? found;
    placement.distinct.set(key, replicas);
    placement.byRange[range] = replicas;
    return replicas;
  }

  /** Every token that the strategy looked at on its way to the replicas. */
  walk(replication: Replication, range: number): WalkStep[] {
    const steps: WalkStep[] = [];
    this.#walk(this.#placement(replication).strategy, range, steps);
    return steps;
  }

  /**
   * The fraction of the ring that each node holds, by node id. With a replication these add up to the number of copies
   * ("effective" ownership); without one, to 1.
   */
  ownership(replication?: Replication): Map<number, number> {
    const shares = new Map(this.nodes.map(({ id }) => [id, 0]));
    this.owners.forEach((owner, range) => {
      const share = this.share(range);
      for (const { id } of replication ? this.replicas(replication, range) : [owner]) {
        shares.set(id, (shares.get(id) ?? 0) + share);
      }
    });
    return shares;
  }

  #placement(replication: Replication): Placement {
    let placement = this.#placements.get(replication);
    if (!placement) {
      const byRange = new Array<undefined>(this.tokens.length).fill(undefined);
      placement = { strategy: strategyFor(replication, this.nodes), byRange, distinct: new Map() };
      this.#placements.set(replication, placement);
    }
    return placement;
  }

  #walk(strategy: Strategy, first: number, steps: WalkStep[] | undefined): RingNode[] {
    const { owners } = this;
    const replicas: RingNode[] = [];
    for (const lap of strategy(owners[first])) {
      for (let i = 0; i < owners.length && !lap.done(replicas); i++) {
        const range = (first + i) % owners.length;
        const node = owners[range];
        const reason = replicas.includes(node) ? 'already-replica' : lap.judge(node, replicas);
        const taken = isTaken(reason);
        if (taken) replicas.push(node);
        steps?.push({ range, node, taken, reason });
      }
    }
    return replicas;
  }
}
