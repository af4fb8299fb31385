import type { Cluster } from '../../cluster/cluster.ts';
import type { Trace } from '../../cluster/trace.ts';
import { describeStep } from '../describe-step.ts';
import { count } from '../words.ts';

/** The lines of a trace as TRACING ON and `system_traces` give them. A source is an address, so the activity names the node. */
export function traceEvents({ ring }: Cluster, { steps, omittedSteps }: Trace): { activity: string; source: string }[] {
  const addresses = new Map(ring.nodes.map(({ name, address }) => [name, address]));
  const events = steps.map((step) => ({
    activity: `${describeStep(step)} [${step.node}]`,
    source: addresses.get(step.node) ?? step.node,
  }));
  if (omittedSteps > 0)
    events.push({ activity: `The trace leaves out ${count(omittedSteps, 'more step')}`, source: events[0].source });
  return events;
}
