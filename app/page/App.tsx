import './page.css';
import { type ReactNode, Suspense } from 'react';
import { useDatabase } from '../state/database.ts';
import { useOverlay } from '../state/overlay.ts';
import { Button } from '../ui/Button.tsx';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { Failure } from '../ui/states.tsx';
import { Explore } from './Explore.tsx';
import { later } from './later.ts';
import { StorageWarning } from './saving.tsx';
import { ToastBar } from './ToastBar.tsx';
import { TopBar } from './TopBar.tsx';
import { Tour } from './Tour.tsx';

const DIALOGS = {
  palette: later(async () => (await import('../actions/Palette.tsx')).Palette),
  shortcuts: later(async () => (await import('../actions/ShortcutsDialog.tsx')).ShortcutsDialog),
  history: later(async () => (await import('../scripts/HistoryDialog.tsx')).HistoryDialog),
  files: later(async () => (await import('../scripts/FilesDialog.tsx')).FilesDialog),
  rename: later(async () => (await import('../scripts/RenameDialog.tsx')).RenameDialog),
};

function OpenDialog(): ReactNode {
  const name = useOverlay(({ dialog }) => dialog);
  const Dialog = name && DIALOGS[name];
  return (
    <ErrorBoundary key={name}>
      <Suspense>{Dialog && <Dialog />}</Suspense>
    </ErrorBoundary>
  );
}

export function App(): ReactNode {
  const failure = useDatabase((database) => database.failure);
  return (
    <div className="page">
      <TopBar />
      <main id="explore">
        <StorageWarning />
        {failure === undefined ? (
          <Explore />
        ) : (
          <Failure title="The database could not be opened">
            <p>{failure}</p>
            <p>Nothing that was saved has been changed.</p>
            <Button onClick={() => location.reload()}>Reload</Button>
          </Failure>
        )}
        <Tour />
        <ToastBar />
        <OpenDialog />
      </main>
    </div>
  );
}
