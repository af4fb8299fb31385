import { type ReactNode, useState } from 'react';
import type { Outcome, RealTrace as Traced } from '../../engine/index.ts';
import { server } from '../client/client.ts';
import { useAnswer } from '../client/useInspect.ts';
import { NodeTag } from '../cluster/NodeTag.tsx';
import '../model/model.css';
import { REACH, Verdict } from '../model/verdicts.tsx';
import { useOutcome } from '../state/outcome.ts';
import { Button } from '../ui/Button.tsx';
import { count } from '../ui/format.ts';
import { Panel } from '../ui/Panel.tsx';
import { Empty, Failure, Loading } from '../ui/states.tsx';

/** Nodes write their parts of a trace after they have answered. It is read after each of these waits, until it settles. */
const WAITS_MILLIS = [100, 300, 600, 1000, 2000];

async function settledTrace({ run, index }: Outcome): ReturnType<typeof server.trace> {
  let latest: Awaited<ReturnType<typeof server.trace>> = { data: null };
  for (const millis of WAITS_MILLIS) {
    await new Promise((resume) => setTimeout(resume, millis));
    const before = latest.data;
    latest = await server.trace({ run, index });
    const { data } = latest;
    if (!data || (data.durationMicros !== undefined && data.events.length === before?.events.length)) break;
  }
  return latest;
}

function inMillis(micros: number): string {
  return `${(micros / 1000).toFixed(2)} ms`;
}

function Events({ trace: { events, cut, durationMicros } }: { readonly trace: Traced }): ReactNode {
  return (
    <>
      <ol aria-label="The cluster’s trace">
        {events.map(({ node, address, activity, elapsedMicros }, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: events never move
          <li key={at}>
            <span title={address}>{node ? <NodeTag node={{ ...node, state: 'up' }} /> : address}</span>
            <span>{activity}</span>
            <small className="muted" title="Since this node began its part">
              {elapsedMicros !== undefined && inMillis(elapsedMicros)}
            </small>
          </li>
        ))}
      </ol>
      {cut && <p className="real-remark">These are the first {count(events.length, 'event')}.</p>}
      {durationMicros === undefined && <p className="real-remark">The cluster has not finished writing this trace.</p>}
    </>
  );
}

function Passage({ outcome }: { readonly outcome: Outcome }): ReactNode {
  const { run, index, error } = outcome;
  const [attempt, setAttempt] = useState(0);
  const passage = useAnswer('passage', () => server.passage({ run, index }), 0);
  const { sent, traceId, verdict } = passage?.data ?? {};
  const traced = useAnswer(traceId, () => settledTrace(outcome), attempt);
  if (!passage) return <Loading />;
  if (passage.error) return <Failure title="The trace could not be read">{passage.error.message}</Failure>;
  if (!sent) return <Empty title="This did not go to the cluster" />;
  const trace = traced?.data;
  const why = error
    ? 'A driver is not given the trace of a statement that fails.'
    : 'Ringside asks for none under --no-trace, for DESCRIBE or roles, or before the last 20 statements of a script.';
  if (!traceId && !verdict) return <Empty title="No trace">{why}</Empty>;
  const took = trace?.durationMicros ? ` · ${inMillis(trace.durationMicros)}` : '';
  const paged = outcome.grid?.more || (outcome.grid?.pages ?? 0) > 1 ? ' · first page' : '';
  const unfinished = traced && (!trace || trace.durationMicros === undefined);
  return (
    <Panel
      subtitle={trace && `${count(trace.events.length, 'event')}${took}${paged}`}
      actions={unfinished && <Button onClick={() => setAttempt(attempt + 1)}>Read again</Button>}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it */}
      <div className="real-trace" tabIndex={0}>
        {verdict && (
          <p className="real-verdict">
            <Verdict tone={REACH[verdict.kind][0]}>{REACH[verdict.kind][1]}</Verdict> {verdict.reason}{' '}
            {verdict.whyFiltering}
          </p>
        )}
        {!traceId && <p className="real-remark">{why}</p>}
        {traceId && !traced && <p className="real-remark">Reading the trace…</p>}
        {traced?.error && <p className="note bad">The trace could not be read. {traced.error.message}</p>}
        {trace && <Events trace={trace} />}
      </div>
    </Panel>
  );
}

/** The planner's verdict on a statement, and the trace that the cluster kept of it. */
export function RealTrace(): ReactNode {
  const outcome = useOutcome((state) => state.outcome);
  if (outcome) return <Passage key={`${outcome.run} ${outcome.index}`} outcome={outcome} />;
  return <Empty title="Nothing has run yet">Run a statement to see the cluster’s own trace of it.</Empty>;
}
