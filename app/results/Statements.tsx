import { Check, ChevronRight, X } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { type FinishedRun, showStatement } from '../state/run.ts';
import { Button } from '../ui/Button.tsx';
import { count } from '../ui/format.ts';
import { FIRST_PAGE, PagedGrid } from '../ui/PagedGrid.tsx';

interface StatementsProps {
  readonly run: FinishedRun;
  readonly current: number;
}

/** How a script went, and the way to each statement's own result. */
export function Statements({ run, current }: StatementsProps): ReactNode {
  const { briefs, total } = run;
  const [open, setOpen] = useState(false);
  const [refusals, noticed] = useMemo(
    () => [
      briefs.flatMap((brief, at) => (brief.refused ? at : [])),
      briefs.flatMap((brief, at) => (brief.hasNotices ? at : [])),
    ],
    [briefs],
  );
  const next = (among: readonly number[]): void => void showStatement(among.find((at) => at > current) ?? among[0]);
  const ran = count(total, 'statement');
  return (
    <div className="statements">
      <div className="statements-bar">
        <Button variant="quiet" icon={ChevronRight} aria-expanded={open} onClick={() => setOpen(!open)}>
          {briefs.length < total ? `Cancelled after ${briefs.length.toLocaleString('en')} of ${ran}` : `Ran ${ran}`}
        </Button>
        {!open && <code className="truncate muted">{briefs[current].label}</code>}
        {noticed.length > 0 && (
          <Button variant="quiet" title="Go to the next statement with a notice" onClick={() => next(noticed)}>
            {count(noticed.length, 'notice')}
          </Button>
        )}
        {refusals.length > 0 && (
          <Button variant="quiet" title="Go to the next refused statement" onClick={() => next(refusals)}>
            <span className="refused">{refusals.length.toLocaleString('en')} refused</span>
          </Button>
        )}
      </div>
      {open && <List run={run} current={current} />}
    </div>
  );
}

const COLUMNS = [
  { key: 'line', head: 'Line', width: 7 },
  { key: 'statement', head: 'Statement', width: 24 },
  { key: 'outcome', head: 'Outcome', width: 12 },
];

function List({ run: { briefs }, current }: StatementsProps): ReactNode {
  const [{ offset, limit }, setPaging] = useState(FIRST_PAGE);
  const items = briefs.slice(offset, offset + limit).map((brief, at) => ({ ...brief, index: offset + at }));
  return (
    <PagedGrid
      label="Statements"
      page={{ total: briefs.length, offset, items, selected: current }}
      columns={COLUMNS}
      row={({ line, label, summary, refused }) => ({
        cells: [
          <>
            {refused ? <X className="refused" aria-hidden /> : <Check className="succeeded" aria-hidden />}
            {line}
          </>,
          ...[label, summary].map((text) => (
            <span key={text} className="value" title={text}>
              {text}
            </span>
          )),
        ],
      })}
      onPaging={setPaging}
      onPick={({ index }) => void showStatement(index)}
    />
  );
}
