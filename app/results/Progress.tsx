import type { ReactNode } from 'react';
import { ActionButton } from '../actions/ActionButton.tsx';
import { ACTIONS } from '../actions/actions.ts';
import { restartable } from '../client/client.ts';
import { useDatabase } from '../state/database.ts';
import { stopRun, useRun } from '../state/run.ts';
import { Button } from '../ui/Button.tsx';
import { count } from '../ui/format.ts';

/** A statement cannot be interrupted, so the only way out of one that will not end is a new engine. */
function Stuck(): ReactNode {
  const safe = restartable() !== undefined;
  const served = useDatabase((database) => database.served !== undefined);
  const otherwise = served
    ? 'It runs in the server, so only stopping the server would end it.'
    : 'This database is not saved, so reloading the page would stop it and lose your changes.';
  return (
    <div className="progress" role="alert">
      <p>
        This statement is still running.{' '}
        {safe ? 'Stopping it keeps all that is saved, and empties the undo history.' : otherwise}
      </p>
      {safe && <Button onClick={() => void stopRun()}>Stop it</Button>}
    </div>
  );
}

export function Progress(): ReactNode {
  const progress = useRun((run) => run.progress);
  const stuck = useRun((run) => run.stuck);
  if (!progress) return null;
  if (stuck) return <Stuck />;
  const { done, total, unit = 'statement' } = progress;
  const uncounted = unit === 'row' ? count(done, unit) : 'Running…';
  return (
    <div className="progress">
      <progress
        aria-label={unit === 'row' ? 'Rows written' : 'Statements run'}
        value={total > 1 ? done : undefined}
        max={Math.max(total, 1)}
      />
      {total > 1 ? `${done.toLocaleString('en')} of ${count(total, unit)}` : uncounted}
      <ActionButton action={ACTIONS.cancel} variant="plain">
        Cancel
      </ActionButton>
    </div>
  );
}
