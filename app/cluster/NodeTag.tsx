import type { ReactNode } from 'react';
import type { NodeRef } from '../../engine/index.ts';
import { select, useSelection } from '../state/selection.ts';
import { nodeColour } from './nodes.ts';
import './cluster.css';

/** A node's colour and name. The dot is hollow while the node is not answering. */
export function NodeTag({ node, showState }: { readonly node: NodeRef; readonly showState?: boolean }): ReactNode {
  return (
    <span className={`node-tag ${node.state}`}>
      <i style={{ color: nodeColour(node) }} />
      <span className="truncate">{node.name}</span>
      {node.state !== 'up' && <span className={showState ? 'node-state' : 'visually-hidden'}> {node.state}</span>}
    </span>
  );
}

/** A tag that selects its node, or lets go of it. */
export function NodeButton({ node }: { readonly node: NodeRef }): ReactNode {
  const selected = useSelection((selection) => selection.node === node.name);
  return (
    <button
      type="button"
      className="node-button"
      aria-pressed={selected}
      onClick={() => select({ node: selected ? undefined : node.name })}
    >
      <NodeTag node={node} showState />
    </button>
  );
}
