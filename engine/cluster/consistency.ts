/**
 * A consistency level says how many replicas must answer. It counts from the keyspace's replication factor, never from
 * the size of the cluster, and only the key's own replicas count towards it.
 */
import type { RingNode } from '../ring/model.ts';
import { replicationFactor } from '../ring/ring.ts';
import type { Replication } from '../schema/model.ts';
import type { Consistency } from './request.ts';

/** So many replicas, in one data centre or anywhere. */
export interface Quota {
  readonly dc: string | undefined;
  readonly required: number;
}

export interface Shortfall extends Quota {
  readonly found: number;
}

function quorum(copies: number): number {
  return Math.floor(copies / 2) + 1;
}

export function isSerial(consistency: Consistency): boolean {
  return consistency === 'SERIAL' || consistency === 'LOCAL_SERIAL';
}

/** What a level asks for, of a coordinator in `localDc`. */
export function quotasFor(consistency: Consistency, replication: Replication, localDc: string): Quota[] {
  const copies = replicationFactor(replication);
  const byDc = replication.strategy === 'NetworkTopologyStrategy' ? replication.factors : undefined;
  const anywhere = (required: number): Quota[] => [{ dc: undefined, required }];
  switch (consistency) {
    case 'ANY':
      return anywhere(0);
    case 'ONE':
      return anywhere(1);
    case 'TWO':
      return anywhere(2);
    case 'THREE':
      return anywhere(3);
    case 'QUORUM':
    case 'SERIAL':
      return anywhere(quorum(copies));
    case 'ALL':
      return anywhere(Math.max(1, copies));
    case 'LOCAL_ONE':
      return [{ dc: localDc, required: 1 }];
    case 'LOCAL_QUORUM':
    case 'LOCAL_SERIAL':
      return [{ dc: localDc, required: quorum(byDc ? (byDc.get(localDc) ?? 0) : copies) }];
    case 'EACH_QUORUM': {
      const each = [...(byDc ?? [])]
        .filter(([, factor]) => factor > 0)
        .map(([dc, factor]) => ({ dc, required: quorum(factor) }));
      return each.length > 0 ? each : anywhere(quorum(copies));
    }
  }
}

export function countingFor({ dc }: Quota, nodes: readonly RingNode[]): readonly RingNode[] {
  return dc === undefined ? nodes : nodes.filter((node) => node.dc === dc);
}

/** The first quota that these nodes do not meet. */
export function shortfall(quotas: readonly Quota[], nodes: readonly RingNode[]): Shortfall | undefined {
  for (const quota of quotas) {
    const found = countingFor(quota, nodes).length;
    if (found < quota.required) return { ...quota, found };
  }
  return undefined;
}
