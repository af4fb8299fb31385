import type { ReactNode } from 'react';
import { useInspect } from '../client/useInspect.ts';
import { openScript, useScripts } from '../scripts/scripts.ts';
import { MODEL_VIEW_NAMES, showView, useLayout, VIEW_NAMES } from '../state/layout.ts';
import { closeDialog } from '../state/overlay.ts';
import { runCommand } from '../state/run.ts';
import { useScreen } from '../state/screen.ts';
import { select } from '../state/selection.ts';
import type { MenuItem } from '../ui/Menu.tsx';
import { Picker } from '../ui/Picker.tsx';
import { isSimulated } from '../workspaces/current.ts';
import { ACTIONS, ALL_ACTIONS, menuItem } from './actions.ts';

const COMMANDS = {
  'Flush memtables to SSTables': 'nodetool flush',
  'Compact SSTables': 'nodetool compact',
  'Repair replicas': 'nodetool repair',
  'Show the status of the nodes': 'nodetool status',
  'Skip an hour': ':skip 1h',
  'List the commands for nodes and the clock': ':help',
};

export function Palette(): ReactNode {
  const { scripts } = useScripts();
  const screen = useScreen();
  const keyspaces = useInspect('catalog', {}).data ?? [];
  const choices: MenuItem[] = [
    ...ALL_ACTIONS.filter((action) => action !== ACTIONS.palette).map(menuItem),
    ...Object.entries(isSimulated() ? COMMANDS : {}).map(([label, hint]) => ({
      label,
      hint,
      run: () => void runCommand(hint),
    })),
    ...(screen === 'model' ? MODEL_VIEW_NAMES : VIEW_NAMES).map((name) => ({
      label: `Full screen: ${name}`,
      run: () => {
        showView(name);
        useLayout.setState({ fullScreen: name });
      },
    })),
    ...scripts.map(({ id, name }) => ({ label: `Script: ${name}`, run: () => openScript(id) })),
    ...keyspaces
      .filter(({ system }) => !system)
      .flatMap(({ name: keyspace, tables }) =>
        tables.map(({ name: table, cql }) => ({ label: `Table: ${cql}`, run: () => select({ keyspace, table }) })),
      ),
  ];
  return (
    <Picker
      title="Command palette"
      prompt="Find an action, a view, a script or a table"
      empty="Try fewer words."
      choices={choices}
      onClose={closeDialog}
    />
  );
}
