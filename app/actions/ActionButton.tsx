import type { ReactNode } from 'react';
import { Button, type ButtonProps } from '../ui/Button.tsx';
import { shortcutLabel } from '../ui/keys.ts';
import type { Action } from './actions.ts';

interface ActionButtonProps extends ButtonProps {
  readonly action: Action;
  /** What the action would act on, for the tooltip. */
  readonly detail?: string;
}

/** Without children it shows only the action's icon. */
export function ActionButton({ action, detail, ...button }: ActionButtonProps): ReactNode {
  const shortcut = action.shortcut ? ` (${shortcutLabel(action.shortcut)})` : '';
  return (
    <Button
      variant="quiet"
      icon={action.icon}
      label={button.children ? undefined : action.title}
      title={`${action.title}${shortcut}${detail ? `\n${detail}` : ''}`}
      disabled={action.enabled?.() === false}
      onClick={action.run}
      {...button}
    />
  );
}
