import { create } from 'zustand';

export type DialogName = 'palette' | 'shortcuts' | 'history' | 'files' | 'rename';

export interface Toast {
  /** The command that ran, if one did. */
  readonly command?: string;
  readonly message: string;
  readonly bad?: boolean;
}

export const useOverlay = create<{ readonly dialog?: DialogName; readonly toast?: Toast }>(() => ({}));

export function openDialog(dialog: DialogName): void {
  useOverlay.setState({ dialog });
}

export function closeDialog(): void {
  useOverlay.setState({ dialog: undefined });
}

export function showToast(toast: Toast | undefined): void {
  useOverlay.setState({ toast });
}
