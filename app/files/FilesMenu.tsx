import { ArrowDownUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { ACTIONS, menuItem } from '../actions/actions.ts';
import { Menu } from '../ui/Menu.tsx';
import { useMedia } from '../ui/media.ts';

const TITLE = 'Import / export';

export function FilesMenu(): ReactNode {
  const roomy = useMedia('(width >= 1360px)');
  const items = [
    ...[ACTIONS.importData, ACTIONS.openScript, ACTIONS.importWorkspace, ACTIONS.files].map(menuItem),
    'separator' as const,
    ...[ACTIONS.exportData, ACTIONS.saveScript, ACTIONS.exportWorkspace].map(menuItem),
  ];
  return roomy ? (
    <Menu className="files-menu" items={items}>
      {TITLE}
    </Menu>
  ) : (
    <Menu className="files-menu" variant="quiet" icon={ArrowDownUp} label={TITLE} items={items} />
  );
}
