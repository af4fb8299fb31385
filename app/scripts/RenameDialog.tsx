import type { ReactNode } from 'react';
import { closeDialog } from '../state/overlay.ts';
import { NameDialog } from '../ui/NameDialog.tsx';
import { currentScript, editScript, freeName } from './scripts.ts';

export function RenameDialog(): ReactNode {
  const rename = (name: string): void => editScript({ name: freeName(name, currentScript()?.id) });
  return (
    <NameDialog title="Rename script" name={currentScript()?.name ?? ''} onRename={rename} onClose={closeDialog} />
  );
}
