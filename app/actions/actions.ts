/** Each action is defined here once, so that its button, its shortcut and its palette entry cannot drift apart. */

import { CircleHelp, History, type LucideIcon, Play, Presentation, Redo2, Search, Undo2 } from 'lucide-react';
import { focusEditor, runFromEditor } from '../editor/handle.ts';
import { chooseData, chooseScripts } from '../files/open.ts';
import { LANGUAGES, languageOf } from '../scripts/languages.ts';
import { addScript, currentScript, deleteScript, restoreScript, useScripts } from '../scripts/scripts.ts';
import { useDatabase } from '../state/database.ts';
import { useLayout } from '../state/layout.ts';
import { openDialog, showToast } from '../state/overlay.ts';
import { type Theme, usePreferences } from '../state/preferences.ts';
import { cancelRun, travel, useRun } from '../state/run.ts';
import { download } from '../ui/download.ts';
import { shortcutLabel } from '../ui/keys.ts';
import type { MenuItem } from '../ui/Menu.tsx';
import { WORKSPACE_ACTIONS } from '../workspaces/actions.ts';
import { isSimulated } from '../workspaces/current.ts';

export interface Action {
  readonly title: string;
  readonly icon?: LucideIcon;
  readonly shortcut?: string;
  /** The shortcut means something else in a text box, which keeps it. */
  readonly outsideText?: boolean;
  readonly enabled?: () => boolean;
  readonly run: () => void;
}

function themeAction(title: string, theme: Theme): Action {
  return { title, run: () => usePreferences.setState({ theme }) };
}

function saveScriptFile(): void {
  const script = currentScript();
  const { extension } = LANGUAGES[languageOf(script)];
  if (script)
    download(script.name.endsWith(extension) ? script.name : script.name + extension, new Blob([script.text]));
}

export const ACTIONS = {
  run: {
    title: 'Run the selection, or the statement at the cursor',
    icon: Play,
    shortcut: 'Mod+Enter',
    run: () => runFromEditor('cursor'),
  },
  runAll: { title: 'Run the whole script', shortcut: 'Mod+Shift+Enter', run: () => runFromEditor('all') },
  cancel: {
    title: 'Cancel the running script',
    shortcut: 'Mod+.',
    enabled: () => useRun.getState().progress !== undefined,
    run: cancelRun,
  },
  undo: {
    title: 'Undo',
    icon: Undo2,
    shortcut: 'Mod+Z',
    outsideText: true,
    enabled: () => useDatabase.getState().status?.undo !== undefined,
    run: () => void travel('undo'),
  },
  redo: {
    title: 'Redo',
    icon: Redo2,
    shortcut: 'Mod+Shift+Z',
    outsideText: true,
    enabled: () => useDatabase.getState().status?.redo !== undefined,
    run: () => void travel('redo'),
  },
  palette: { title: 'Command palette', icon: Search, shortcut: 'Mod+K', run: () => openDialog('palette') },
  history: { title: 'History', icon: History, shortcut: 'Mod+Shift+H', run: () => openDialog('history') },
  editor: { title: 'Go to the editor', shortcut: 'E', outsideText: true, run: focusEditor },
  newScript: { title: 'New script', run: () => addScript() },
  renameScript: { title: 'Rename script…', run: () => openDialog('rename') },
  deleteScript: {
    title: 'Delete script',
    run: () => {
      deleteScript();
      showToast({ message: 'Script deleted. The script menu can bring it back until you reload.' });
    },
  },
  restoreScript: {
    title: 'Bring back the deleted script',
    enabled: () => useScripts.getState().deleted !== undefined,
    run: restoreScript,
  },
  openScript: { title: 'Open a script file…', run: chooseScripts },
  importData: { title: 'Import CSV or JSON…', enabled: isSimulated, run: chooseData },
  exportData: { title: 'Export data…', enabled: isSimulated, run: () => openDialog('export') },
  saveScript: { title: 'Save script as a file', run: saveScriptFile },
  files: { title: 'Files for SOURCE and COPY…', enabled: isSimulated, run: () => openDialog('files') },
  ...WORKSPACE_ACTIONS,
  presenter: {
    title: 'Presenter mode',
    icon: Presentation,
    shortcut: 'P',
    outsideText: true,
    run: () => usePreferences.setState(({ presenter }) => ({ presenter: !presenter })),
  },
  leaveFullScreen: {
    title: 'Leave full screen',
    shortcut: 'Escape',
    enabled: () => useLayout.getState().fullScreen !== undefined,
    run: () => useLayout.setState({ fullScreen: undefined }),
  },
  light: themeAction('Light theme', 'light'),
  dark: themeAction('Dark theme', 'dark'),
  system: themeAction('System theme', 'system'),
  shortcuts: {
    title: 'Keyboard shortcuts',
    icon: CircleHelp,
    shortcut: '?',
    outsideText: true,
    run: () => openDialog('shortcuts'),
  },
  tour: { title: 'Take the tour', enabled: isSimulated, run: () => usePreferences.setState({ tourStep: 0 }) },
} satisfies Record<string, Action>;

export const ALL_ACTIONS: readonly Action[] = Object.values(ACTIONS);

export function menuItem({ title, shortcut, enabled, run }: Action): MenuItem {
  return { label: title, hint: shortcut && shortcutLabel(shortcut), disabled: enabled?.() === false, run };
}
