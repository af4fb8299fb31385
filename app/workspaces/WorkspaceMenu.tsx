import './workspaces.css';
import type { ReactNode } from 'react';
import { ACTIONS, menuItem } from '../actions/actions.ts';
import { HAS_SERVER } from '../client/token.ts';
import { useDatabase } from '../state/database.ts';
import { Menu } from '../ui/Menu.tsx';
import { SERVED_ID, useWorkspace } from './current.ts';
import { useList } from './list.ts';
import { openWorkspace } from './manage.ts';
import { enterServed, switchTo } from './open.ts';

export function WorkspaceMenu(): ReactNode {
  const { current } = useWorkspace();
  const { all } = useList();
  const served = useDatabase((database) => database.served);
  const name = served?.name ?? current?.name ?? 'Opening…';
  const choices = all.map((listing) => ({
    label: listing.name,
    checked: listing.id === current?.id,
    run: () => openWorkspace(listing),
  }));
  if (HAS_SERVER) {
    const checked = current?.id === SERVED_ID;
    choices.unshift({ label: 'Local server', checked, run: () => void (checked || switchTo(enterServed)) });
  }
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
