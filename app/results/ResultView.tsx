import './results.css';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CopyFormat, GridShape, Outcome } from '../../engine/index.ts';
import { ACTIONS } from '../actions/actions.ts';
import { client } from '../client/client.ts';
import { useOutcome } from '../state/outcome.ts';
import { showToast } from '../state/overlay.ts';
import { orToast, useRun } from '../state/run.ts';
import { count } from '../ui/format.ts';
import { shortcutLabel } from '../ui/keys.ts';
import { Menu } from '../ui/Menu.tsx';
import { Panel } from '../ui/Panel.tsx';
import { Empty } from '../ui/states.tsx';
import { Grid } from './Grid.tsx';
import { Progress } from './Progress.tsx';
import { Refusal } from './Refusal.tsx';
import { Statements } from './Statements.tsx';

/** A read that goes through this many rows for each one it returns is worth a warning colour. */
const WASTEFUL_RATIO = 3;

async function copy(outcome: Outcome, format: CopyFormat): Promise<void> {
  const copied = await orToast(client.copy({ run: outcome.run, index: outcome.index }, format));
  if (!copied) return;
  const which = `${copied.complete ? '' : 'the first '}${count(copied.rows, 'row')}`;
  await navigator.clipboard.writeText(copied.text);
  showToast({ message: `Copied ${which} as ${format}.${copied.complete ? '' : ' COPY … TO saves a whole table.'}` });
}

function CopyMenu({ outcome, grid }: { readonly outcome: Outcome; readonly grid: GridShape }): ReactNode {
  const refused = (): void => showToast({ message: 'The browser did not allow the copy.', bad: true });
  return (
    <Menu
      variant="quiet"
      items={(['CSV', 'JSON', 'CQL'] as const).map((format) => ({
        label: `Copy as ${format}`,
        disabled: !grid.formats.includes(format),
        run: () => void copy(outcome, format).catch(refused),
      }))}
    >
      Copy
    </Menu>
  );
}

/** Rows read against rows returned: the plainest measure of how well a query fits its table. */
function Cost({ outcome: { trace, grid } }: { readonly outcome: Outcome }): ReactNode {
  if (!trace || !grid || trace.rowsRead + trace.tombstones === 0) return null;
  const tombstones = trace.tombstones > 0 ? ` and ${count(trace.tombstones, 'tombstone')}` : '';
  const wasteful = trace.rowsRead + trace.tombstones > WASTEFUL_RATIO * Math.max(grid.rows, 1);
  return (
    <p className={wasteful ? 'cost wasteful' : 'cost'}>
      {grid.more || grid.pages > 1 ? 'The first page read' : 'Read'} {count(trace.rowsRead, 'row')}
      {tombstones} in {count(trace.partitions, 'partition')} to return {grid.firstPageRows.toLocaleString('en')}.
    </p>
  );
}

/** An HBase cell's value comes last in a long line, so that line wraps within its column, as in the real shell. */
function wrapCells(text: string): ReactNode {
  return text.split(/^( .*timestamp=.*\n)/m).map((part, at) =>
    at % 2 === 0 ? (
      part
    ) : (
      // biome-ignore lint/suspicious/noArrayIndexKey: the lines never move
      <span key={at} className="cell-line">
        {part.split(/(timestamp=\S+)/).map((piece, i) => (i === 1 ? <span key={piece}>{piece}</span> : piece))}
      </span>
    ),
  );
}

function Output({ text, children }: { readonly text: ReactNode; readonly children?: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it
    <div className="answer" tabIndex={0}>
      {text && <pre className="output">{text}</pre>}
      {children}
    </div>
  );
}

function Answer({ outcome }: { readonly outcome: Outcome }): ReactNode {
  const { error, grid, output, notices, summary } = outcome;
  const remarks = (
    <div className="remarks">
      {[...new Set(notices)].map((notice) => (
        <p key={notice} className="note">
          {notice}
        </p>
      ))}
    </div>
  );
  if (grid) {
    return (
      <>
        <Grid key={`${outcome.run} ${outcome.index}`} outcome={outcome} grid={grid} />
        {grid.rows === 0 && !grid.more && !output && <Empty title="No rows match" />}
        {output && <Output text={output} />}
        {remarks}
        <Cost outcome={outcome} />
      </>
    );
  }
  return (
    <Output text={output && outcome.touched?.hbase ? wrapCells(output) : output}>
      {error && <Refusal outcome={outcome} error={error} />}
      {!error && !output && (
        <p className="done">
          <Check aria-hidden />
          {summary}
        </p>
      )}
      {remarks}
    </Output>
  );
}

function elapsed(millis: number): string {
  return millis < 1000 ? `${Math.max(millis, 0.1).toFixed(millis < 10 ? 1 : 0)} ms` : `${(millis / 1000).toFixed(1)} s`;
}

export function ResultView(): ReactNode {
  const outcome = useOutcome((state) => state.outcome);
  const run = useRun(({ shown }) => shown);
  return (
    <Panel
      subtitle={<span role="status">{outcome && `${outcome.summary} · ${elapsed(outcome.millis)}`}</span>}
      actions={outcome?.grid && <CopyMenu outcome={outcome} grid={outcome.grid} />}
    >
      <Progress />
      {run && outcome && run.total > 1 && <Statements key={run.run} run={run} current={outcome.index} />}
      {outcome ? (
        <Answer outcome={outcome} />
      ) : (
        <Empty title="No result to show">
          <p>
            Put the cursor in a statement and press <kbd>{shortcutLabel(ACTIONS.run.shortcut)}</kbd>.
          </p>
        </Empty>
      )}
    </Panel>
  );
}
