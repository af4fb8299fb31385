import type { Cluster } from '../../cluster/cluster.ts';
import type { Consistency } from '../../cluster/request.ts';
import type { Trace } from '../../cluster/trace.ts';
import type { TraceSession } from '../../cluster/trace-log.ts';
import type { CqlSession } from '../../cql/session.ts';
import { formatTimestamp, timeUuid } from '../../values/index.ts';
import { excerpt } from '../../values/quoting.ts';
import { describeStep } from '../describe-step.ts';
import { count } from '../words.ts';
import { showControls } from './display.ts';
import { tableLines } from './table.ts';

/** The lines of a trace as TRACING ON and `system_traces` give them. A source is an address, so the activity names the node. */
function traceEvents({ ring }: Cluster, { steps, omittedSteps }: Trace): { activity: string; source: string }[] {
  const addresses = new Map(ring.nodes.map(({ name, address }) => [name, address]));
  const events = steps.map((step) => ({
    activity: `${describeStep(step)} [${step.node}]`,
    source: addresses.get(step.node) ?? step.node,
  }));
  if (omittedSteps > 0)
    events.push({ activity: `The trace leaves out ${count(omittedSteps, 'more step')}`, source: events[0].source });
  return events;
}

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
