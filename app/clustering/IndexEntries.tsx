import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useInspect } from '../client/useInspect.ts';
import { NodeMenu } from '../cluster/NodeMenu.tsx';
import { ReplicaTag } from '../cluster/ReplicaTag.tsx';
import { select, useSelection } from '../state/selection.ts';
import { Button } from '../ui/Button.tsx';
import { count } from '../ui/format.ts';
import { FIRST_PAGE, PagedGrid, widthFor } from '../ui/PagedGrid.tsx';
import { Panel } from '../ui/Panel.tsx';
import { Pending } from '../ui/Pending.tsx';
import { Empty } from '../ui/states.tsx';

/** An index as what it is: values in order, each pointing at a row. `children` stand in if the index is gone. */
export function IndexEntries({ children }: { readonly children: ReactNode }): ReactNode {
  const { keyspace, table, index, node } = useSelection();
  const [paging, setPaging] = useState(FIRST_PAGE);
  const { data: list, error } = useInspect('index', { keyspace, table, index, node, ...paging });
  if (list === undefined) return <Pending error={error} />;
  if (list === null) return children;
  const { items } = list;
  return (
    <Panel
      picture
      subtitle={`index ${index} · ${count(list.total, 'entry', 'entries')}`}
      actions={
        <>
          <NodeMenu all="All nodes" chosen={list.node} choices={list.nodes.map(({ name }) => ({ name }))} />
          <Button variant="quiet" icon={X} label="Back to the rows" onClick={() => select({ index: undefined })} />
        </>
      }
    >
      {list.total === 0 ? (
        <Empty title="No entries here">Write a value to {list.column}, or look at another node.</Empty>
      ) : (
        <PagedGrid
          label={`Entries of ${index}`}
          page={list}
          columns={[
            {
              key: 'term',
              head: list.column,
              width: widthFor(
                [list.column.length, ...items.map(({ term, stale }) => term.length + (stale ? 6 : 0))],
                30,
              ),
            },
            {
              key: 'key',
              head: 'Points at',
              width: widthFor([9, ...items.map(({ key, clustering }) => key.length + clustering.length + 1)], 50),
            },
            {
              key: 'replicas',
              head: 'Kept on',
              width: widthFor(
                items.map(({ replicas }) => 7 * replicas.length),
                90,
              ),
            },
          ]}
          row={({ term, stale, key, clustering, replicas }) => ({
            cells: [
              <>
                <span className={stale ? 'truncate struck' : 'truncate'}>{term}</span>
                {stale && <mark className="flag">stale</mark>}
              </>,
              <>
                <span className="partition-key truncate">{key}</span>
                <span className="clustering-value truncate">{clustering}</span>
              </>,
              replicas.map((replica) => <ReplicaTag key={replica.name} node={replica} />),
            ],
          })}
          onPaging={setPaging}
          onPick={({ partition, row }) => select({ partition, row, column: list.column, index })}
          onOpen={() => select({ index: undefined })}
        />
      )}
      <p className="view-note">
        Each node indexes only its own rows, so a look-up without the partition key goes round the ring.
      </p>
    </Panel>
  );
}
