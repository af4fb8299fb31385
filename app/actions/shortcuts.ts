import { matchesShortcut } from '../ui/keys.ts';
import { ALL_ACTIONS } from './actions.ts';

/** Runs the action whose shortcut was pressed, unless something nearer the focus has a use for the key. */
function handleShortcut(event: KeyboardEvent): void {
  const within = (selector: string): boolean => event.target instanceof Element && !!event.target.closest(selector);
  if (event.defaultPrevented || within('[role="dialog"], [role="menu"]')) return;
  const action = ALL_ACTIONS.find(({ shortcut }) => shortcut && matchesShortcut(event, shortcut));
  if (!action || action.enabled?.() === false) return;
  if (action.outsideText && within('input, textarea, select, [contenteditable]')) return;
  event.preventDefault();
  event.stopPropagation();
  action.run();
}

/** With Ctrl or Cmd the page goes first, or a focused control would take Ctrl+Enter for Enter. Without, it goes last. */
export function listenForShortcuts(): void {
  addEventListener('keydown', (event) => (event.ctrlKey || event.metaKey) && handleShortcut(event), { capture: true });
  addEventListener('keydown', handleShortcut);
}
