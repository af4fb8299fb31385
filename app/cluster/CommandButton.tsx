import type { ReactNode } from 'react';
import { runCommand } from '../state/run.ts';
import { Button, type ButtonProps } from '../ui/Button.tsx';

/** A button that runs a command which the user could have typed. Its tooltip is that command. */
export function CommandButton({ command, ...button }: ButtonProps & { readonly command: string }): ReactNode {
  return <Button title={command} onClick={() => void runCommand(command)} {...button} />;
}
