import type { ReactNode } from 'react';
import { CommandButton } from '../cluster/CommandButton.tsx';
import { word } from '../cluster/nodes.ts';

interface StorageButtonsProps {
  readonly target: { readonly keyspace: string; readonly table: string };
  /** Without a node, they act on every running one. */
  readonly node?: string;
}

export function StorageButtons({ target: { keyspace, table }, node }: StorageButtonsProps): ReactNode {
  const host = node === undefined ? '' : `-h ${word(node)} `;
  return ['Flush', 'Compact', 'Repair'].map((verb) => (
    <CommandButton key={verb} command={`nodetool ${host}${verb.toLowerCase()} ${keyspace} ${table}`}>
      {verb}
    </CommandButton>
  ));
}
