import { Check, ChevronRight, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useRef, useState } from 'react';
import { type FinishedRun, showStatement } from '../state/run.ts';
import { Button } from '../ui/Button.tsx';
import { count } from '../ui/format.ts';
import { rowAfterKey, useRows } from '../ui/rows.ts';

interface StatementsProps {
  readonly run: FinishedRun;
  readonly current: number;
}

/** How a script went, and the way to each statement's own result. */
export function Statements({ run, current }: StatementsProps): ReactNode {
  const { briefs, total } = run;
  const [open, setOpen] = useState(false);
  const refusals = useMemo(() => briefs.flatMap((brief, index) => (brief.refused ? index : [])), [briefs]);
  const ran = count(total, 'statement');
  return (
    <div className="statements">
      <div className="statements-bar">
        <Button variant="quiet" icon={ChevronRight} aria-expanded={open} onClick={() => setOpen(!open)}>
          {briefs.length < total ? `Cancelled after ${briefs.length.toLocaleString('en')} of ${ran}` : `Ran ${ran}`}
        </Button>
        {!open && <code className="truncate muted">{briefs[current].label}</code>}
        {refusals.length > 0 && (
          <Button
            variant="quiet"
            title="Go to the next refused statement"
            onClick={() => void showStatement(refusals.find((index) => index > current) ?? refusals[0])}
          >
            <span className="refused">{refusals.length.toLocaleString('en')} refused</span>
          </Button>
        )}
      </div>
      {open && <List run={run} current={current} />}
    </div>
  );
}

function List({ run: { briefs }, current }: StatementsProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useRows(briefs.length, scroller);
  const id = useId();
  useEffect(() => rows.scrollToIndex(current), [rows, current]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = rowAfterKey(event.key, current, briefs.length);
    if (next === undefined) return;
    event.preventDefault();
    void showStatement(next);
  };
  const visible = rows.getVirtualItems();
  return (
    <div
      ref={scroller}
      className="statements-list"
      role="listbox"
      aria-label="Statements"
      aria-activedescendant={visible.some(({ index }) => index === current) ? `${id}-${current}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: rows.getTotalSize() }} />
      {visible.map(({ index, start }) => {
        const { line, label, summary, refused } = briefs[index];
        return (
          <button
            key={index}
            id={`${id}-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === current}
            style={{ top: start }}
            onClick={() => void showStatement(index)}
          >
            {refused ? <X className="refused" aria-hidden /> : <Check aria-hidden />}
            <small>{line}</small>
            <code className="truncate">{label}</code>
            <small className="truncate">{summary}</small>
          </button>
        );
      })}
    </div>
  );
}
