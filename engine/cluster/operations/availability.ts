import type { RingNode } from '../../ring/model.ts';
import type { Replication } from '../../schema/model.ts';
import type { Cluster } from '../cluster.ts';
import { countingFor, quotasFor, shortfall } from '../consistency.ts';
import type { Consistency } from '../request.ts';
import { runningNodes } from './nodes.ts';

interface RangeAvailability {
  readonly available: boolean;
  /** If the level counts each data centre apart, these are the figures of the first that falls short. */
  readonly alive: number;
  readonly required: number;
}

export interface Availability {
  /** By range index. */
  readonly ranges: readonly RangeAvailability[];
  /** The fraction of the ring that is available. */
  readonly share: number;
  /** The data centre that the local levels count in. */
  readonly localDc: string;
}

/**
 * Which ranges could serve a request at this level, if the `failed` nodes were lost besides those that are stopped or paused.
 * By default the first node that is left coordinates.
 */
export function availability(
  cluster: Cluster,
  replication: Replication,
  consistency: Consistency,
  failed: ReadonlySet<number> = new Set(),
  coordinator?: number,
): Availability {
  const { ring } = cluster;
  const answering = new Set(runningNodes(cluster).filter(({ id }) => !failed.has(id)));
  const answers = (node: RingNode): boolean => answering.has(node);
  const localDc = (coordinator === undefined ? (ring.nodes.find(answers) ?? ring.nodes[0]) : ring.node(coordinator)).dc;
  const quotas = quotasFor(consistency, replication, localDc);
  const required = quotas.reduce((sum, quota) => sum + quota.required, 0);
  const anyCoordinator = answering.size > 0;
  let share = 0;
  const ranges = ring.tokens.map((_, range): RangeAvailability => {
    const alive = ring.replicas(replication, range).filter(answers);
    const short = shortfall(quotas, alive);
    if (short) return { available: false, alive: short.found, required: short.required };
    if (anyCoordinator) share += ring.share(range);
    return {
      available: anyCoordinator,
      alive: quotas.reduce((sum, quota) => sum + countingFor(quota, alive).length, 0),
      required,
    };
  });
  return { ranges, share: ranges.every(({ available }) => available) ? 1 : share, localDc };
}
