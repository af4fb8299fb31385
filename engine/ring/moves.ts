import type { Replication } from '../schema/model.ts';
import type { RingNode, Token } from './model.ts';
import { compareTokens } from './partitioner.ts';
import type { Ring } from './ring.ts';

/** A stretch of the ring, from after `start` up to `end`, whose replicas change. */
export interface RangeMove {
  readonly start: Token;
  readonly end: Token;
  /** The fraction of the ring. */
  readonly share: number;
  readonly before: readonly RingNode[];
  readonly gained: readonly RingNode[];
  readonly lost: readonly RingNode[];
}

/** What must be streamed when one ring gives way to another with the same partitioner. */
export function rangeMoves(before: Ring, after: Ring, replication: Replication): RangeMove[] {
  const cuts = [...new Set([...before.tokens, ...after.tokens])].sort(compareTokens);
  const { position } = after.partitioner;
  const without = (nodes: readonly RingNode[], others: readonly RingNode[]): RingNode[] =>
    nodes.filter(({ id }) => !others.some((other) => other.id === id));
  return cuts.flatMap((end, i) => {
    const old = before.replicas(replication, before.rangeOf(end));
    const next = after.replicas(replication, after.rangeOf(end));
    const [gained, lost] = [without(next, old), without(old, next)];
    if (gained.length + lost.length === 0) return [];
    const start = cuts[(i === 0 ? cuts.length : i) - 1];
    return [{ start, end, share: position(end) - position(start) + (i === 0 ? 1 : 0), before: old, gained, lost }];
  });
}
