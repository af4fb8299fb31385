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
  const [listed, setListed] = useState<'all' | 'refused'>();
  const [refusals, noticed] = useMemo(
    () => [
      briefs.flatMap((brief, at) => (brief.refused ? at : [])),
      briefs.flatMap((brief, at) => (brief.hasNotices ? at : [])),
    ],
    [briefs],
  );
  const next = (among: readonly number[]): void => void showStatement(among.find((at) => at > current) ?? among[0]);
  const showRefusals = (): void => {
    setListed('refused');
    next(refusals);
  };
  const ran = count(total, 'statement');
  return (
    <div className="statements">
      <div className="statements-bar">
        <Button
          variant="quiet"
          icon={ChevronRight}
          aria-expanded={listed !== undefined}
          onClick={() => setListed(listed ? undefined : 'all')}
        >
          {briefs.length < total ? `Cancelled after ${briefs.length.toLocaleString('en')} of ${ran}` : `Ran ${ran}`}
        </Button>
        {!listed && <code className="truncate muted">{briefs[current].label}</code>}
        {noticed.length > 0 && (
          <Button variant="quiet" title="Go to the next statement with a notice" onClick={() => next(noticed)}>
            {count(noticed.length, 'notice')}
          </Button>
        )}
        {refusals.length > 0 && (
          <Button variant="quiet" title="List the refused statements, and go to the next" onClick={showRefusals}>
            <span className="refused">{refusals.length.toLocaleString('en')} refused</span>
          </Button>
        )}
      </div>
      {listed && <List key={listed} run={run} current={current} only={listed === 'refused' ? refusals : undefined} />}
    </div>
  );
}

const COLUMNS = [
  { key: 'line', head: 'Line', width: 7 },
  { key: 'statement', head: 'Statement', width: 24 },
  { key: 'outcome', head: 'Outcome', width: 12 },
];

function List({ run: { briefs }, current, only }: StatementsProps & { readonly only?: readonly number[] }): ReactNode {
  const indexes = useMemo(() => only ?? [...briefs.keys()], [only, briefs]);
  const [{ offset, limit }, setPaging] = useState(FIRST_PAGE);
  const items = indexes.slice(offset, offset + limit).map((index) => ({ ...briefs[index], index }));
  return (
    <PagedGrid
      label="Statements"
      page={{ total: indexes.length, offset, items, selected: Math.max(0, indexes.indexOf(current)) }}
      columns={COLUMNS}
      row={({ line, label, summary, refused, reason }) => ({
        cells: [
          <>
            {refused ? <X className="refused" aria-hidden /> : <Check className="succeeded" aria-hidden />}
            {line}
          </>,
          ...[label, reason ?? summary].map((text) => (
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
