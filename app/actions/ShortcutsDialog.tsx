import type { ReactNode } from 'react';
import { closeDialog } from '../state/overlay.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { shortcutLabel } from '../ui/keys.ts';
import { type Action, ALL_ACTIONS } from './actions.ts';

type Entry = Pick<Action, 'title' | 'shortcut'>;

/** These are CodeMirror's own. */
const EDITOR_KEYS: readonly Entry[] = [
  { title: 'Suggest what can come next', shortcut: 'Ctrl+Space' },
  { title: 'Go to the next problem', shortcut: 'F8' },
  { title: 'Comment lines out, or back in', shortcut: 'Mod+/' },
  { title: 'Move on to the next control', shortcut: 'Tab' },
];

export function ShortcutsDialog(): ReactNode {
  const groups: Record<string, readonly Entry[]> = {
    Anywhere: ALL_ACTIONS.filter((action) => !action.outsideText),
    'Outside the editor': ALL_ACTIONS.filter((action) => action.outsideText),
    'In the editor': EDITOR_KEYS,
  };
  return (
    <Dialog title="Keyboard shortcuts" onClose={closeDialog}>
      {Object.entries(groups).map(([heading, entries]) => (
        <div key={heading} className="shortcuts">
          <h3>{heading}</h3>
          <dl>
            {entries.map(
              ({ title, shortcut }) =>
                shortcut && (
                  <div key={title}>
                    <dt>{title}</dt>
                    <dd>
                      <kbd>{shortcutLabel(shortcut)}</kbd>
                    </dd>
                  </div>
                ),
            )}
          </dl>
        </div>
      ))}
    </Dialog>
  );
}
