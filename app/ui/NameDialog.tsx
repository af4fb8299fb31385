import { type ReactNode, useId, useState } from 'react';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { MAX_NAME_CHARACTERS } from './format.ts';

interface NameDialogProps {
  readonly title: string;
  readonly name: string;
  readonly onRename: (name: string) => void;
  readonly onClose: () => void;
}

export function NameDialog({ title, onRename, onClose, ...first }: NameDialogProps): ReactNode {
  const [name, setName] = useState(first.name);
  const form = useId();
  const rename = (): void => {
    onRename(name.trim());
    onClose();
  };
  return (
    <Dialog
      title={title}
      onClose={onClose}
      footer={
        <Button variant="primary" type="submit" form={form} disabled={name.trim() === ''}>
          Rename
        </Button>
      }
    >
      <form id={form} action={rename}>
        <label className="field">
          Name
          <input value={name} maxLength={MAX_NAME_CHARACTERS} onChange={(event) => setName(event.target.value)} />
        </label>
      </form>
    </Dialog>
  );
}
