import { create } from 'zustand';

export type DialogName =
  | 'palette'
  | 'share'
  | 'samples'
  | 'renameWorkspace'
  | 'deleteWorkspace'
  | 'shortcuts'
  | 'history'
  | 'files'
  | 'import'
  | 'export'
  | 'rename';

export interface Toast {
  /** The command that ran, if one did. */
  readonly command?: string;
  readonly message: string;
  readonly bad?: boolean;
  /** It tells of work in hand, and stays until another takes its place. */
  readonly lasting?: boolean;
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
