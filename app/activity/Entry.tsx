import '../model/model.css';
import { memo, type ReactNode } from 'react';
import { type Arrival, type Cost, quoteName, type Tally, type Work } from '../../engine/index.ts';
import { appendToScript } from '../editor/handle.ts';
import { REACH, rowsOf, type Tone, Verdict } from '../model/verdicts.tsx';
import { useDatabase } from '../state/database.ts';
import { select } from '../state/selection.ts';
import { Button } from '../ui/Button.tsx';
import { Code } from '../ui/Code.tsx';
import { count } from '../ui/format.ts';

const StillCode = memo(Code);

const FAILURES: Partial<Record<NonNullable<Arrival['failure']>['code'], string>> = {
  unavailable: 'unavailable',
  read_timeout: 'timed out',
  write_timeout: 'timed out',
  read_failure: 'failed',
  write_failure: 'failed',
  server: 'failed',
};

function verdictOf({ failure, reach, trouble, warnings }: Arrival): readonly [Tone, string] {
  if (failure) return ['bad', FAILURES[failure.code] ?? 'refused'];
  if (!reach || reach.kind === 'other') return ['muted', 'done'];
  if (reach.kind === 'schema') return ['muted', 'schema change'];
  const [tone, words] = REACH[reach.kind];
  const worries = [
    reach.whyFiltering && 'filtered',
    trouble.length > 0 && 'replica trouble',
    warnings.length > 0 && 'warned',
  ].filter(Boolean);
  const all = [words, reach.conditional && 'conditional', ...worries].filter(Boolean);
  return [tone === 'good' && worries.length > 0 ? 'warning' : tone, all.join(', ')];
}

function costOf({ partitions, rowsRead, rowsReturned, tombstones, nodes }: Work): string {
  return [
    rowsReturned !== undefined && rowsOf({ rowsRead, rowsReturned } as Cost),
    tombstones > 0 && count(tombstones, 'tombstone'),
    partitions > 1 && count(partitions, 'partition'),
    count(nodes, 'node'),
  ]
    .filter(Boolean)
    .join(' · ');
}

function timeOf({ atMillis }: Arrival): string {
  return new Date(atMillis).toLocaleTimeString('en-GB');
}

function addToScript({ text, keyspace }: Arrival): void {
  const elsewhere = keyspace !== undefined && keyspace !== useDatabase.getState().status?.keyspace;
  appendToScript(`${elsewhere ? `USE ${quoteName(keyspace)};\n` : ''}${text};`);
}

function Run({ title, arrival }: { readonly title: string; readonly arrival: Arrival }): ReactNode {
  const { text, keyspace, consistency, reach, work, failure, warnings, trouble, selection, whole } = arrival;
  const facts = [timeOf(arrival), keyspace && `in ${keyspace}`, consistency, work && costOf(work)];
  return (
    <div className="activity-run">
      <p className="muted">
        <strong>{title}</strong> {facts.filter(Boolean).join(' · ')}
      </p>
      <StillCode text={text} />
      {failure && (
        <p className="note bad">
          <strong>{failure.message}</strong> {failure.why}
        </p>
      )}
      {failure?.fixes.map((fix) => (
        <details key={fix.title}>
          <summary>{fix.title}</summary>
          <StillCode text={fix.statement} />
        </details>
      ))}
      {reach && <p>{[reach.reason, reach.whyFiltering].join(' ')}</p>}
      {[...trouble, ...warnings].map((remark) => (
        <p key={remark} className="note warning">
          {remark}
        </p>
      ))}
      <div className="activity-buttons">
        {selection && <Button onClick={() => select(selection)}>Show its data</Button>}
        {whole && <Button onClick={() => addToScript(arrival)}>Add to the script</Button>}
      </div>
    </div>
  );
}

interface EntryProps {
  readonly arrival: Arrival;
  /** Present if the entry stands for all the runs of a statement, of which `arrival` is the last that was traced. */
  readonly tally?: Tally;
  readonly open: boolean;
  readonly toggle: () => void;
}

export function Entry({ arrival, tally, open, toggle }: EntryProps): ReactNode {
  const [tone, words] = verdictOf(arrival);
  const { form, work } = arrival;
  const { latestFailure, dearest, failures = 0 } = tally ?? {};
  const cost = work && costOf(work);
  return (
    <li className="activity-entry">
      <button type="button" aria-expanded={open} onClick={toggle}>
        <StillCode text={tally?.text ?? arrival.text} />
        <span className="activity-count">{tally ? `× ${tally.runs.toLocaleString('en')}` : timeOf(arrival)}</span>
        <span className="activity-facts">
          <Verdict tone={tone}>{words}</Verdict>
          <span>{[cost, form === 'prepared' && 'prepared'].filter(Boolean).join(' · ')}</span>
        </span>
        {failures > 0 && <span className="activity-count failing">{failures.toLocaleString('en')} failed</span>}
      </button>
      {open && (
        <>
          <Run title={tally ? 'Latest' : 'Arrived'} arrival={arrival} />
          {latestFailure && latestFailure.id !== arrival.id && <Run title="Latest failure" arrival={latestFailure} />}
          {dearest?.work && costOf(dearest.work) !== cost && <Run title="Costliest traced" arrival={dearest} />}
        </>
      )}
    </li>
  );
}
