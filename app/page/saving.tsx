import { Check, Hourglass, LoaderCircle, TriangleAlert } from 'lucide-react';
import { type ReactNode, Suspense, useEffect } from 'react';
import type { Storage } from '../../engine/index.ts';
import { client } from '../client/client.ts';
import { saveNotebook, useNotebook } from '../scripts/notebook.ts';
import { useScripts } from '../scripts/scripts.ts';
import { useDatabase } from '../state/database.ts';
import { useRun } from '../state/run.ts';
import { Button } from '../ui/Button.tsx';
import { storageTrouble, useServed, useWorkspace } from '../workspaces/current.ts';
import { exportWorkspace } from '../workspaces/transfer.ts';
import { later } from './later.ts';

const ServerIndicator = later(async () => (await import('../client/ServerState.tsx')).ServerIndicator);
const ServerWarning = later(async () => (await import('../client/ServerState.tsx')).ServerWarning);

export function SavedIndicator(): ReactNode {
  return <Suspense>{useServed() ? <ServerIndicator /> : <BrowserIndicator />}</Suspense>;
}

export function StorageWarning(): ReactNode {
  return <Suspense>{useServed() ? <ServerWarning /> : <BrowserWarning />}</Suspense>;
}

/** The worse of the database's state and the scripts'. Absent until both have been read. */
export function useStorage(): Storage | { readonly state: 'temporary' | 'closed' } | undefined {
  const { current } = useWorkspace();
  const database = useDatabase(({ status }) => status?.storage);
  const closed = useDatabase(({ failure }) => failure !== undefined);
  const running = useRun(({ progress }) => progress !== undefined);
  const loaded = useScripts(({ scripts }) => scripts.length > 0);
  const typing = useNotebook(({ unsaved }) => unsaved.size > 0);
  const failure = useNotebook((notebook) => notebook.failure);
  if (closed) return { state: 'closed' };
  if (!current || !database || !loaded) return undefined;
  const trouble = storageTrouble(current, database, failure);
  if (trouble) return trouble;
  if (current.id === undefined) return { state: 'temporary' };
  return running || typing ? { state: 'saving' } : database;
}

const LOOKS = {
  opening: [LoaderCircle, 'Opening…'],
  saving: [LoaderCircle, 'Saving…'],
  saved: [Check, 'Saved'],
  temporary: [Hourglass, 'Not kept'],
  closed: [TriangleAlert, 'Not open'],
  failed: [TriangleAlert, 'Not saved'],
  unavailable: [TriangleAlert, 'Not saved'],
} as const;

function BrowserIndicator(): ReactNode {
  const state = useStorage()?.state ?? 'opening';
  const [Icon, text] = LOOKS[state];

  useEffect(() => {
    if (state !== 'failed' && state !== 'unavailable') return;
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

function BrowserWarning(): ReactNode {
  const storage = useStorage();
  if (!storage || !('reason' in storage)) return null;
  const failed = storage.state === 'failed';
  return (
    <div className="note bad banner" role="alert">
      <p>
        <strong>{failed ? 'Your latest changes are not saved.' : 'This browser does not let Ringside save.'}</strong>{' '}
        {failed
          ? 'Export the workspace, or keep this tab open, free some disk space and try again.'
          : 'Your work lasts until this tab closes, unless you export it.'}{' '}
        <span className="muted">{storage.reason}</span>
      </p>
      <Button onClick={() => void exportWorkspace()}>Export workspace</Button>
      {failed && <Button onClick={() => void Promise.all([client.save(), saveNotebook()])}>Try again</Button>}
    </div>
  );
}
