import { type ReactNode, useState } from 'react';
import { closeDialog } from '../state/overlay.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { NameDialog } from '../ui/NameDialog.tsx';
import { createWorkspace, currentListing, deleteWorkspace, renameWorkspace } from './manage.ts';
import { SAMPLES } from './samples.ts';
import { exportWorkspace } from './transfer.ts';

function andClose(work: () => unknown): () => void {
  return () => {
    closeDialog();
    work();
  };
}

export function SamplesDialog(): ReactNode {
  return (
    <Dialog title="New from sample" onClose={closeDialog}>
      <ul className="samples" aria-label="Samples">
        {SAMPLES.map((sample) => (
          <li key={sample.name}>
            <button type="button" onClick={andClose(() => createWorkspace(sample))}>
              <strong>{sample.name}</strong>
              <span className="muted">{sample.about}</span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

export function RenameWorkspaceDialog(): ReactNode {
  const [listing] = useState(currentListing);
  if (!listing) return null;
  const rename = (name: string): void => renameWorkspace(listing.id, name);
  return <NameDialog title="Rename workspace" name={listing.name} onRename={rename} onClose={closeDialog} />;
}

export function DeleteWorkspaceDialog(): ReactNode {
  const [listing] = useState(currentListing);
  if (!listing) return null;
  const footer = (
    <>
      <Button onClick={() => void exportWorkspace()}>Export it first</Button>
      <Button className="danger" onClick={andClose(() => deleteWorkspace(listing.id))}>
        Delete
      </Button>
    </>
  );
  return (
    <Dialog title="Delete workspace" onClose={closeDialog} footer={footer}>
      <p className="breakable">
        <strong>{listing.name}</strong> will go from this browser, with its data, scripts and history. This cannot be
        undone.
      </p>
    </Dialog>
  );
}
