/** `system_traces`, where a client that asked for a trace comes to fetch it. Traces are never saved or undone. */
import type { Cluster } from '../../cluster/cluster.ts';
import type { RowSource, SystemRow } from './rows.ts';

const MAX_TRACES = 100;

const traces = new WeakMap<Cluster, { session: SystemRow; events: readonly SystemRow[] }[]>();

/** Keeps a row of `sessions` and its rows of `events`, forgetting the oldest trace if there are too many. */
export function keepTrace(cluster: Cluster, session: SystemRow, events: readonly SystemRow[]): void {
  traces.set(cluster, [...(traces.get(cluster) ?? []), { session, events }].slice(-MAX_TRACES));
}

export const TRACE_ROWS: Readonly<Record<string, RowSource>> = {
  'system_traces.sessions': ({ cluster }) => traces.get(cluster)?.map(({ session }) => session) ?? [],
  'system_traces.events': ({ cluster }) => traces.get(cluster)?.flatMap(({ events }) => events) ?? [],
};
