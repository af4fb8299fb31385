/** The trace that a real cluster kept of a request, in its own words. */
import { clipped } from '../inspect/labels.ts';
import { type NodeRef, nodeRef } from '../inspect/nodes.ts';
import { formatInet } from '../values/index.ts';
import { readAll } from './link.ts';
import type { Mirror } from './mirror.ts';

/** A scan can leave tens of thousands. */
const MAX_EVENTS = 500;
/** `system_traces` has two replicas, which need not be in the local data centre. */
const ANYWHERE = { consistency: 'ONE' } as const;

export interface RealEvent {
  readonly address: string;
  /** Absent if the ring has no node at that address. */
  readonly node?: NodeRef;
  readonly activity: string;
  /** Since that node began its part, by its own clock. */
  readonly elapsedMicros?: number;
}

export interface RealTrace {
  /** Absent until the coordinator has finished writing the trace, which it does after it has answered. */
  readonly durationMicros?: number;
  readonly events: readonly RealEvent[];
  /** There are more events than these. */
  readonly cut: boolean;
}

export async function readTrace({ link, cluster }: Mirror, id: string): Promise<RealTrace> {
  const from = (table: string): string => `FROM system_traces.${table} WHERE session_id = ${id}`;
  const { records: sessions } = await readAll(link, `SELECT duration ${from('sessions')}`, ANYWHERE);
  const { records } = await readAll(
    link,
    `SELECT source, activity, source_elapsed ${from('events')} LIMIT ${MAX_EVENTS + 1}`,
    ANYWHERE,
  );
  const events = records.slice(0, MAX_EVENTS).map(({ source, activity, source_elapsed: elapsed }): RealEvent => {
    const address = formatInet(source as Uint8Array);
    const node = cluster.ring.nodes.find((each) => each.address === address);
    return {
      address,
      node: node && nodeRef(cluster, node),
      activity: clipped(activity as string),
      elapsedMicros: (elapsed as number | null) ?? undefined,
    };
  });
  const durationMicros = (sessions[0]?.duration as number | null) ?? undefined;
  return { durationMicros, events, cut: records.length > MAX_EVENTS };
}
