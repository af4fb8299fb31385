import { useVirtualizer } from '@tanstack/react-virtual';
import { Pause, Play, SkipBack, SkipForward } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import type { RunTrace } from '../../engine/index.ts';
import { NodeTag } from '../cluster/NodeTag.tsx';
import { useNodes } from '../cluster/useCluster.ts';
import { showStep, useOutcome } from '../state/outcome.ts';
import { select } from '../state/selection.ts';
import { Button } from '../ui/Button.tsx';
import { count } from '../ui/format.ts';
import { Panel } from '../ui/Panel.tsx';
import { Empty } from '../ui/states.tsx';
import './trace.css';

const STEP_MILLIS = 1100;

export function TraceView(): ReactNode {
  const outcome = useOutcome((state) => state.outcome);
  if (outcome?.trace?.steps.length) return <Steps trace={outcome.trace} />;
  if (!outcome)
    return <Empty title="Nothing has run yet">Run a SELECT or a write to follow it from node to node.</Empty>;
  if (outcome.touched?.hbase) {
    return (
      <Empty title="No rows were read or written">
        Run a get, scan or put to follow it to its regions and their files.
      </Empty>
    );
  }
  if (/^copy\b/i.test(outcome.statement)) {
    return <Empty title="COPY is not traced">It is a command of the shell, which sends many requests.</Empty>;
  }
  return (
    <Empty title="No replica was asked">
      {outcome.error
        ? 'The statement was refused before it reached one.'
        : 'Read or write one of your tables to follow the request from node to node.'}
    </Empty>
  );
}

function Steps({ trace }: { readonly trace: RunTrace }): ReactNode {
  const { steps } = trace;
  const current = useOutcome(({ step }) => step);
  const nodes = useNodes();
  const [played, setPlayed] = useState<RunTrace>();
  const playing = played === trace;
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: steps.length,
    getScrollElement: () => list.current,
    estimateSize: () => 26,
    overscan: 12,
    paddingStart: 4,
    paddingEnd: 4,
  });

  useEffect(() => {
    rows.scrollToIndex(current ?? 0);
    const subject = current === undefined ? undefined : steps[current].selection;
    if (subject) select(subject);
  }, [current, rows, steps]);

  useEffect(() => {
    if (!playing) return;
    const next = (current ?? -1) + 1;
    const timer = setTimeout(
      () => {
        showStep(next < steps.length ? next : undefined);
        if (next === steps.length) setPlayed(undefined);
      },
      next === 0 ? 0 : STEP_MILLIS,
    );
    return () => clearTimeout(timer);
  }, [playing, current, steps]);

  /** Stepping off either end shows the request as a whole again. */
  const goTo = (step: number | undefined): void => {
    setPlayed(undefined);
    showStep(step !== undefined && step >= 0 && step < steps.length ? step : undefined);
  };
  const back = (): void => goTo((current ?? steps.length) - 1);
  const forward = (): void => goTo((current ?? -1) + 1);
  const toggle = (): void => setPlayed(playing ? undefined : trace);
  const keys: Readonly<Record<string, () => void>> = {
    ArrowUp: back,
    ArrowDown: forward,
    Home: () => goTo(0),
    End: () => goTo(steps.length - 1),
    Escape: () => goTo(undefined),
    ' ': toggle,
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  };
  const visible = rows.getVirtualItems();
  return (
    <Panel
      subtitle={
        current === undefined
          ? count(steps.length + trace.omittedSteps, 'step')
          : `step ${current + 1} of ${steps.length}`
      }
      actions={
        <>
          <Button icon={SkipBack} label="Previous step" onClick={back} />
          <Button className="play" icon={playing ? Pause : Play} onClick={toggle}>
            {playing ? 'Pause' : 'Play'}
          </Button>
          <Button icon={SkipForward} label="Next step" onClick={forward} />
        </>
      }
    >
      <div
        ref={list}
        className="steps"
        role="listbox"
        aria-label="Steps"
        aria-activedescendant={visible.some(({ index }) => index === current) ? `${id}-${current}` : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: rows.getTotalSize() }}>
          {visible.map(({ index, start }) => {
            const { node: name, text, trouble } = steps[index];
            const node = nodes.find((each) => each.name === name);
            return (
              // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list holds the focus and takes the keys
              <div
                key={index}
                id={`${id}-${index}`}
                ref={rows.measureElement}
                data-index={index}
                role="option"
                aria-selected={index === current}
                aria-posinset={index + 1}
                aria-setsize={steps.length}
                className={trouble ? 'trouble' : undefined}
                style={{ translate: `0 ${start}px` }}
                onClick={() => goTo(index === current ? undefined : index)}
              >
                <span className="step-number">{index + 1}</span>
                {node ? <NodeTag node={{ ...node, state: 'up' }} /> : <b>{name}</b>}
                <span>{text}</span>
              </div>
            );
          })}
        </div>
      </div>
      {trace.omittedSteps > 0 && (
        <p className="view-note">
          {count(trace.omittedSteps, 'later step')} went unrecorded. In all it touched{' '}
          {count(trace.partitions, 'partition')} on {count(trace.nodes.length, 'node')}.
        </p>
      )}
    </Panel>
  );
}
