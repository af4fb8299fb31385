import type { ReactNode } from 'react';
import { select } from '../state/selection.ts';
import { Menu, type MenuItem } from '../ui/Menu.tsx';

interface NodeMenuProps {
  readonly chosen: string | undefined;
  readonly choices: readonly { readonly name: string; readonly hint?: string }[];
  /** What it is called to choose no node, where that is a choice. */
  readonly all?: string;
}

/** Chooses the node whose data a view shows, which selects it everywhere. */
export function NodeMenu({ chosen, choices, all }: NodeMenuProps): ReactNode {
  const item = (label: string, node?: string, hint?: string): MenuItem => ({
    label,
    hint,
    checked: node === chosen,
    run: () => select({ node }),
  });
  return (
    <Menu
      title="Whose data to show"
      items={[...(all ? [item(all)] : []), ...choices.map(({ name, hint }) => item(name, name, hint))]}
    >
      {chosen === undefined ? all : `On ${chosen}`}
    </Menu>
  );
}
