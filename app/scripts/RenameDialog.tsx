import { type ReactNode, useId, useState } from 'react';
import { closeDialog } from '../state/overlay.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { currentScript, editScript, freeName } from './scripts.ts';

export function RenameDialog(): ReactNode {
  const [name, setName] = useState(currentScript()?.name ?? '');
  const form = useId();
  const rename = (): void => {
    editScript({ name: freeName(name.trim(), currentScript()?.id) });
    closeDialog();
  };
  return (
    <Dialog
      title="Rename script"
      onClose={closeDialog}
      footer={
        <Button variant="primary" type="submit" form={form} disabled={name.trim() === ''}>
          Rename
        </Button>
      }
    >
      <form id={form} action={rename}>
        <label className="field">
          Name
          <input value={name} maxLength={80} onChange={(event) => setName(event.target.value)} />
        </label>
      </form>
    </Dialog>
  );
}
