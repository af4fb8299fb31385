import type { ReactNode } from 'react';
import { useInspect } from '../client/useInspect.ts';
import { NodeButton } from '../cluster/NodeTag.tsx';
import { useSelection } from '../state/selection.ts';
import { percent } from '../ui/format.ts';
import { useOverview } from './real.ts';

/** The nodes beside the ring. What each stores is not revealed, and nothing can be done to them from here. */
export function RealNodes(): ReactNode {
  const { keyspace } = useSelection();
  const nodes = useInspect('loads', { keyspace }).data?.nodes ?? [];
  const facts = useOverview()?.nodes ?? [];
  return (
    <div>
      <table className="side-table" aria-label="Nodes">
        <thead>
          <tr>
            <th scope="col">Node</th>
            <th scope="col">Address</th>
            <th scope="col">Rack</th>
            <th scope="col" className="number" title="The share of the ring that the node is a replica for">
              Owns
            </th>
          </tr>
        </thead>
        <tbody>
          {nodes.map((node) => (
            <tr key={node.name}>
              <th scope="row">
                <NodeButton node={node} />
              </th>
              <td className="mono">{facts.find(({ name }) => name === node.name)?.address}</td>
              <td className="place">{node.place}</td>
              <td className="number">{percent(node.owns)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="real-remark">
        A driver is not told what each node stores.
        {facts.some(({ reached }) => reached === false) && ' “Down” means that this computer cannot reach the node.'}
        {facts.some(({ reached }) => reached === undefined) &&
          ' Nodes of other data centres are not contacted, and count as running.'}
      </p>
    </div>
  );
}
