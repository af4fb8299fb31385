import type { ReactNode } from 'react';
import { ActionButton } from '../actions/ActionButton.tsx';
import { ACTIONS } from '../actions/actions.ts';
import { useRun } from '../state/run.ts';
import { count } from '../ui/format.ts';

export function Progress(): ReactNode {
  const progress = useRun((run) => run.progress);
  if (!progress) return null;
  const { done, total, unit = 'statement' } = progress;
  return (
    <div className="progress">
      <progress
        aria-label={unit === 'row' ? 'Rows written' : 'Statements run'}
        value={total > 1 ? done : undefined}
        max={total}
      />
      {total > 1 ? `${done.toLocaleString('en')} of ${count(total, unit)}` : 'Running…'}
      {total > 1 && (
        <ActionButton action={ACTIONS.cancel} variant="plain">
          Cancel
        </ActionButton>
      )}
    </div>
  );
}
