import { Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import { closeDialog } from '../state/overlay.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { chooseAttachments, useFiles } from './open.ts';

export function AttachDialog(): ReactNode {
  const { names } = useFiles();
  return (
    <Dialog
      title="Files for SOURCE and COPY"
      onClose={closeDialog}
      footer={
        <Button variant="primary" icon={Paperclip} onClick={chooseAttachments}>
          Attach files
        </Button>
      }
    >
      <p>
        A page cannot read your disk. Attach a file, then name it in <code>SOURCE 'schema.cql'</code> or{' '}
        <code>COPY users FROM 'users.csv'</code>. It stays in this tab until you reload, and is sent nowhere.{' '}
        <code>COPY … TO</code> saves a download.
      </p>
      {names.length === 0 ? (
        <p className="muted">No files are attached.</p>
      ) : (
        <ul className="note mono" aria-label="Attached files">
          {names.map((name) => (
            <li key={name}>{name}</li>
          ))}
        </ul>
      )}
    </Dialog>
  );
}
