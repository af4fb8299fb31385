import './page.css';
import { type ReactNode, Suspense } from 'react';
import { realView, useReal } from '../attach/either.tsx';
import { DropZone } from '../files/DropZone.tsx';
import { useDatabase } from '../state/database.ts';
import { useOverlay } from '../state/overlay.ts';
import { useScreen } from '../state/screen.ts';
import { Button } from '../ui/Button.tsx';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { Failure, Loading } from '../ui/states.tsx';
import { useWorkspace } from '../workspaces/current.ts';
import { exportWorkspace } from '../workspaces/transfer.ts';
import { UpdateNotice } from '../workspaces/UpdateNotice.tsx';
import { Explore } from './Explore.tsx';
import { later } from './later.ts';
import { StorageWarning } from './saving.tsx';
import { ToastBar } from './ToastBar.tsx';
import { TopBar } from './TopBar.tsx';
import { Tour } from './Tour.tsx';

const DIALOGS = {
  share: later(async () => (await import('../workspaces/ShareDialog.tsx')).ShareDialog),
  samples: later(async () => (await import('../workspaces/dialogs.tsx')).SamplesDialog),
  renameWorkspace: later(async () => (await import('../workspaces/dialogs.tsx')).RenameWorkspaceDialog),
  deleteWorkspace: later(async () => (await import('../workspaces/dialogs.tsx')).DeleteWorkspaceDialog),
  palette: later(async () => (await import('../actions/Palette.tsx')).Palette),
  shortcuts: later(async () => (await import('../actions/ShortcutsDialog.tsx')).ShortcutsDialog),
  history: later(async () => (await import('../scripts/HistoryDialog.tsx')).HistoryDialog),
  files: later(async () => (await import('../files/AttachDialog.tsx')).AttachDialog),
  import: later(async () => (await import('../files/ImportDialog.tsx')).ImportDialog),
  export: later(async () => (await import('../files/ExportDialog.tsx')).ExportDialog),
  rename: later(async () => (await import('../scripts/RenameDialog.tsx')).RenameDialog),
};

const Model = later(async () => (await import('../model/Model.tsx')).Model);
const Learn = later(async () => (await import('../learn/LearnScreen.tsx')).LearnScreen);
const ClusterNotice = realView('ClusterNotice');

/** A screen starts afresh with each workspace. Learn does not, since it changes workspace itself. */
function Screen(): ReactNode {
  const screen = useScreen();
  const { generation } = useWorkspace();
  const screens = { explore: <Explore key={generation} />, model: <Model key={generation} />, learn: <Learn /> };
  return (
    <ErrorBoundary key={screen}>
      <Suspense fallback={<Loading />}>{screens[screen]}</Suspense>
    </ErrorBoundary>
  );
}

export function OpenDialog(): ReactNode {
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
  const screen = useScreen();
  const real = useReal();
  return (
    <div className="page">
      <TopBar />
      <main>
        <StorageWarning />
        <Suspense>{real && <ClusterNotice />}</Suspense>
        <UpdateNotice />
        {failure === undefined ? (
          <Screen />
        ) : (
          <Failure title="The database could not be opened">
            <p>{failure}</p>
            <p>Nothing that was saved has been changed. An export holds all of it, scripts included.</p>
            <div className="choices">
              <Button onClick={() => void exportWorkspace()}>Export workspace</Button>
              <Button onClick={() => location.reload()}>Reload</Button>
            </div>
          </Failure>
        )}
        {screen === 'explore' && !real && <Tour />}
        <ToastBar />
        <DropZone />
        <OpenDialog />
      </main>
    </div>
  );
}
