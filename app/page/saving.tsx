import { Check, LoaderCircle, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { Storage } from '../../engine/index.ts';
import { client } from '../client/client.ts';
import { saveScripts, useScripts } from '../scripts/scripts.ts';
import { useDatabase } from '../state/database.ts';
import { useRun } from '../state/run.ts';
import { Button } from '../ui/Button.tsx';

/** The worse of the database's state and the scripts'. Absent until both have been read. */
function useStorage(): Storage | undefined {
  const database = useDatabase(({ status }) => status?.storage);
  const running = useRun(({ progress }) => progress !== undefined);
  const loaded = useScripts(({ scripts }) => scripts.length > 0);
  const typing = useScripts(({ unsaved }) => unsaved.size > 0);
  const reason = useScripts(({ failure }) => failure);
  if (!database || !loaded) return undefined;
  if ('reason' in database) return database;
  if (reason !== undefined) return { state: 'failed', reason };
  return running || typing ? { state: 'saving' } : database;
}

const LOOKS = {
  opening: [LoaderCircle, 'Opening…'],
  saving: [LoaderCircle, 'Saving…'],
  saved: [Check, 'Saved'],
  failed: [TriangleAlert, 'Not saved'],
  unavailable: [TriangleAlert, 'Not saved'],
} as const;

export function SavedIndicator(): ReactNode {
  const state = useStorage()?.state ?? 'opening';
  const [Icon, text] = LOOKS[state];

  useEffect(() => {
    if (state !== 'failed') return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [state]);

  // It changes with every key press, which a screen reader should not read out. A failure has its own alert.
  return (
    <output className={`saved ${state}`} aria-label="Storage" aria-live="off" title={`${text} in this browser`}>
      <Icon aria-hidden />
      <span>{text}</span>
    </output>
  );
}

export function StorageWarning(): ReactNode {
  const storage = useStorage();
  if (!storage || !('reason' in storage)) return null;
  const failed = storage.state === 'failed';
  return (
    <div className="note bad storage-warning" role="alert">
      <p>
        <strong>{failed ? 'Your latest changes are not saved.' : 'This browser does not let Ringside save.'}</strong>{' '}
        {failed ? 'Keep this tab open, free some disk space and try again.' : 'Your work lasts until this tab closes.'}{' '}
        <span className="muted">{storage.reason}</span>
      </p>
      {failed && <Button onClick={() => void Promise.all([client.save(), saveScripts()])}>Try again</Button>}
    </div>
  );
}
