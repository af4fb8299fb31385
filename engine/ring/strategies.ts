import type { Replication } from '../schema/model.ts';
import type { RingNode } from './model.ts';

/** Why the walk took a node. */
const TAKEN = {
  owner: 'owns the range',
  next: 'next node clockwise',
  'new-rack': 'first on its rack',
  'rack-repeat': 'too few racks to avoid a repeat',
  'other-dc': 'first in another data centre',
} as const;

/** Why the walk passed a node by. */
const SKIPPED = {
  'already-replica': 'already a replica',
  'rack-used': 'its rack has a replica',
  'dc-full': 'its data centre has enough',
  'dc-unused': 'none wanted in its data centre',
  'spread-first': 'the first lap wants another rack or data centre',
} as const;

export type WalkReason = keyof typeof TAKEN | keyof typeof SKIPPED;

/** Each reason in a few words, to stand beside a node's name. */
export const WALK_REASONS: Readonly<Record<WalkReason, string>> = { ...TAKEN, ...SKIPPED };

export function isTaken(reason: WalkReason): boolean {
  return reason in TAKEN;
}

/**
 * One lap of the ring, clockwise from the range's owner. `judge` is asked about each node that is not yet a replica, until
 * the lap is over or `done` says so.
 */
interface Lap {
  done(replicas: readonly RingNode[]): boolean;
  judge(node: RingNode, replicas: readonly RingNode[]): WalkReason;
}

/** A strategy gives the laps of one walk. What depends only on the cluster is worked out once, beforehand. */
export type Strategy = (owner: RingNode) => readonly Lap[];

export function strategyFor(replication: Replication, nodes: readonly RingNode[]): Strategy {
  switch (replication.strategy) {
    case 'LocalStrategy':
      return () => [nextNodes(1)];
    case 'SimpleStrategy':
      return () => [nextNodes(Math.min(replication.factor, nodes.length))];
    case 'NetworkTopologyStrategy':
      return networkTopology(replication.factors, nodes);
    case 'OldNetworkTopologyStrategy':
      return oldNetworkTopology(Math.min(replication.factor, nodes.length), nodes);
  }
}

/** SimpleStrategy takes nodes as they come, blind to racks and data centres. */
function nextNodes(count: number): Lap {
  return {
    done: (replicas) => replicas.length >= count,
    judge: (_, replicas) => (replicas.length === 0 ? 'owner' : 'next'),
  };
}

/** Fills each data centre's quota, and uses a rack twice only as often as there are too few racks. */
function networkTopology(factors: ReadonlyMap<string, number>, nodes: readonly RingNode[]): Strategy {
  const quotas = [...factors].map(([dc, factor]) => {
    const members = nodes.filter((node) => node.dc === dc);
    const racks = new Set(members.map((node) => node.rack)).size;
    return { dc, wanted: Math.min(factor, members.length), repeats: factor - racks };
  });
  const total = quotas.reduce((sum, { wanted }) => sum + wanted, 0);
  return (owner) => {
    const left = new Map(quotas.filter(({ wanted }) => wanted > 0).map((quota) => [quota.dc, { ...quota }]));
    const judge: Lap['judge'] = (node, replicas) => {
      const quota = left.get(node.dc);
      if (!quota) return 'dc-unused';
      if (quota.wanted === 0) return 'dc-full';
      const repeat = replicas.some((replica) => replica.dc === node.dc && replica.rack === node.rack);
      if (repeat && quota.repeats-- <= 0) return 'rack-used';
      quota.wanted--;
      return repeat ? 'rack-repeat' : node === owner ? 'owner' : 'new-rack';
    };
    return [{ done: (replicas) => replicas.length === total, judge }];
  };
}

/**
 * The strategy that Cassandra 4.0 removed. A first lap takes the owner, one node of another data centre and one of another
 * rack in the owner's. A second lap takes whatever comes next.
 */
function oldNetworkTopology(count: number, nodes: readonly RingNode[]): Strategy {
  return (owner) => {
    let wantsDc = nodes.some((node) => node.dc !== owner.dc);
    let wantsRack = nodes.some((node) => node.dc === owner.dc && node.rack !== owner.rack);
    const spread: Lap = {
      done: (replicas) => replicas.length > 0 && (replicas.length >= count || !(wantsDc || wantsRack)),
      judge(node) {
        if (node === owner) return 'owner';
        if (wantsDc && node.dc !== owner.dc) {
          wantsDc = false;
          return 'other-dc';
        }
        if (wantsRack && node.dc === owner.dc && node.rack !== owner.rack) {
          wantsRack = false;
          return 'new-rack';
        }
        return 'spread-first';
      },
    };
    return [spread, nextNodes(count)];
  };
}
