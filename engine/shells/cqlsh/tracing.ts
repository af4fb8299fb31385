import type { Consistency } from '../../cluster/request.ts';
import type { Trace } from '../../cluster/trace.ts';
import type { TraceSession } from '../../cluster/trace-log.ts';
import type { CqlSession } from '../../cql/session.ts';
import { formatTimestamp, timeUuid } from '../../values/index.ts';
import { excerpt } from '../../values/quoting.ts';
import { traceEvents } from '../nodetool/tracing.ts';
import { showControls } from './display.ts';
import { tableLines } from './table.ts';

/** Puts a trace into words and files it, where `system_traces` and SHOW SESSION find it. */
export function fileTrace(
  session: CqlSession,
  statement: string,
  consistency: Consistency,
  trace: Trace,
): TraceSession {
  const { cluster } = session;
  const startedMicros = cluster.clock.nowMillis * 1000;
  const coordinator = cluster.ring.node(session.coordinatorId()).address;
  const steps = [{ activity: `Parses ${excerpt(statement)}`, source: coordinator }, ...traceEvents(cluster, trace)];
  const events = steps.map((step, i) => ({ ...step, id: timeUuid(startedMicros + i, cluster.random) }));
  const filed = {
    id: timeUuid(startedMicros, cluster.random),
    statement,
    consistency,
    startedMicros,
    coordinator,
    events,
  };
  cluster.traces.add(filed);
  return filed;
}

export function printTrace({ id, startedMicros, coordinator, events }: TraceSession): string {
  const timestamp = formatTimestamp(Math.floor(startedMicros / 1000)).replace(/T(.*)Z/, ' $1000');
  const rows = [
    { activity: 'Execute CQL3 query', source: coordinator },
    ...events,
    { activity: 'Request complete', source: coordinator },
  ].map(({ activity, source }) => [showControls(activity), timestamp, source, '--', '127.0.0.1']);
  const table = tableLines(['activity', 'timestamp', 'source', 'source_elapsed', 'client'], rows);
  return [`Tracing session: ${id}`, '', ...table].join('\n');
}
