import './workspaces.css';
import type { ReactNode } from 'react';
import { ACTIONS, menuItem } from '../actions/actions.ts';
import { Menu } from '../ui/Menu.tsx';
import { useWorkspace } from './current.ts';
import { useList } from './list.ts';
import { openWorkspace } from './manage.ts';

export function WorkspaceMenu(): ReactNode {
  const { current } = useWorkspace();
  const { all } = useList();
  const name = current?.name ?? 'Opening…';
  const choices = all.map((listing) => ({
    label: listing.name,
    checked: listing.id === current?.id,
    run: () => openWorkspace(listing),
  }));
  return (
    <Menu
      className="workspace-menu"
      aria-label={`Workspace ${name}`}
      align="start"
      items={[
        ...choices,
        ...(choices.length > 0 ? ['separator' as const] : []),
        ...[ACTIONS.newWorkspace, ACTIONS.samples, ACTIONS.importWorkspace].map(menuItem),
        'separator',
        ...[ACTIONS.renameWorkspace, ACTIONS.duplicateWorkspace, ACTIONS.exportWorkspace].map(menuItem),
        menuItem(ACTIONS.deleteWorkspace),
      ]}
    >
      <span className="truncate">{name}</span>
    </Menu>
  );
}
