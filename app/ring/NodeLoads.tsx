import { max, sum } from 'd3-array';
import { Ellipsis, Power } from 'lucide-react';
import { memo, type ReactNode, type RefObject, startTransition, useEffect, useRef, useState } from 'react';
import type { NodeLoad } from '../../engine/index.ts';
import { CommandButton } from '../cluster/CommandButton.tsx';
import { NodeButton } from '../cluster/NodeTag.tsx';
import { nodeColour, nodeCommands, word } from '../cluster/nodes.ts';
import { showView } from '../state/layout.ts';
import { select } from '../state/selection.ts';
import { bytes, count, duration, percent } from '../ui/format.ts';
import { Menu } from '../ui/Menu.tsx';

/** A hundred rows with their menus are too many to add to the page at once. */
const ROWS_A_FRAME = 20;

interface ControlsProps {
  readonly name: string;
  readonly up: boolean;
  /** Read only when the menu opens, so that new figures do not draw every row's menu again. */
  readonly nodes: RefObject<readonly NodeLoad[]>;
}

const Controls = memo(function Controls({ name, up, nodes }: ControlsProps): ReactNode {
  const lookInside = (): void => {
    select({ node: name });
    showView('Inside a node');
  };
  return (
    <td className="controls">
      <CommandButton
        variant="quiet"
        icon={Power}
        label={`${up ? 'Stop' : 'Start'} ${name}`}
        command={`${up ? ':stop' : ':start'} ${word(name)}`}
      />
      <Menu
        variant="quiet"
        icon={Ellipsis}
        label={`More for ${name}`}
        items={() => [
          { label: 'Look inside', run: lookInside },
          ...nodes.current.flatMap((node) => (node.name === name ? nodeCommands(node, nodes.current) : [])),
        ]}
      />
    </td>
  );
});

/** Each node's real load as a bar, with a tick where its share of the ring would put it. */
export const NodeLoads = memo(function NodeLoads({ nodes }: { readonly nodes: readonly NodeLoad[] }): ReactNode {
  const latest = useRef(nodes);
  useEffect(() => {
    latest.current = nodes;
  }, [nodes]);
  const [shown, setShown] = useState(ROWS_A_FRAME);
  useEffect(() => {
    if (shown >= nodes.length) return;
    const frame = requestAnimationFrame(() => startTransition(() => setShown(shown + ROWS_A_FRAME)));
    return () => cancelAnimationFrame(frame);
  }, [shown, nodes.length]);
  const bytesPerShare = sum(nodes, (node) => node.bytes) / (sum(nodes, (node) => node.owns) || 1);
  const widest = max(nodes, (node) => Math.max(node.bytes, node.owns * bytesPerShare)) || 1;
  return (
    <table className="side-table loads" aria-label="Nodes">
      <thead>
        <tr>
          <th scope="col" colSpan={2}>
            Node
          </th>
          <th scope="col" className="number" title="The share of the ring that the node is a replica for">
            Owns
          </th>
          <th
            scope="col"
            colSpan={2}
            title="What the node stores. The tick marks what its share of the ring would give it."
          >
            Holds
          </th>
          <th scope="col">
            <span className="visually-hidden">Actions</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {nodes.slice(0, shown).map((node) => (
          <tr key={node.name}>
            <th scope="row">
              <NodeButton node={node} />
            </th>
            <td className="place">
              <span className="truncate" title={node.place}>
                {node.place}
              </span>
              {node.hintsOwed > 0 && <mark className="flag">{count(node.hintsOwed, 'hint')}</mark>}
              {node.skewMillis !== 0 && (
                <mark className="flag">
                  clock {node.skewMillis < 0 ? '−' : '+'}
                  {Math.abs(node.skewMillis) < 1000
                    ? `${Math.abs(node.skewMillis)} ms`
                    : duration(Math.abs(node.skewMillis) / 1000)}
                </mark>
              )}
            </td>
            <td className="number">{percent(node.owns)}</td>
            <td className="load">
              <div>
                <i style={{ width: `${(100 * node.bytes) / widest}%`, background: nodeColour(node) }} />
                {bytesPerShare > 0 && <b style={{ left: `${(100 * node.owns * bytesPerShare) / widest}%` }} />}
              </div>
            </td>
            <td className="number">{bytes(node.bytes)}</td>
            <Controls name={node.name} up={node.state === 'up'} nodes={latest} />
          </tr>
        ))}
      </tbody>
    </table>
  );
});
