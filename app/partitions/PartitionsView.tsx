import { type ReactNode, useState } from 'react';
import { useInspect } from '../client/useInspect.ts';
import { NoTable } from '../cluster/NoTable.tsx';
import { ReplicaTag } from '../cluster/ReplicaTag.tsx';
import { showView } from '../state/layout.ts';
import { select, useSelection } from '../state/selection.ts';
import { bytes, count, percent } from '../ui/format.ts';
import { KeyBadge } from '../ui/KeyBadge.tsx';
import { Menu } from '../ui/Menu.tsx';
import { useMedia } from '../ui/media.ts';
import { FIRST_PAGE, PagedGrid, widthFor } from '../ui/PagedGrid.tsx';
import { Panel } from '../ui/Panel.tsx';
import { Pending } from '../ui/Pending.tsx';
import './partitions.css';

const ORDERS = { token: 'Token order', size: 'Largest first' } as const;

/** A partition this many times the median is called out. */
const SKEWED = 10;

export function PartitionsView(): ReactNode {
  const { keyspace, table, partition } = useSelection();
  const [order, setOrder] = useState<keyof typeof ORDERS>('token');
  const [paging, setPaging] = useState(FIRST_PAGE);
  const answer = useInspect('partitions', { keyspace, table, partition, order, ...paging });
  const list = answer.data;
  const narrow = useMedia('(width < 40rem)');
  if (list === undefined) return <Pending error={answer.error} />;
  if (!list?.total) return <NoTable>its partitions</NoTable>;

  const { items, largestBytes, medianBytes } = list;
  const key = list.keyColumns.join(', ');
  const skew = largestBytes / (medianBytes || 1);
  return (
    <Panel
      picture
      subtitle={`${count(list.total, 'partition')} · ${bytes(list.bytes)}`}
      actions={
        <Menu
          items={(['token', 'size'] as const).map((each) => ({
            label: ORDERS[each],
            checked: each === order,
            run: () => setOrder(each),
          }))}
        >
          {ORDERS[order]}
        </Menu>
      }
    >
      <PagedGrid
        key={`${keyspace}.${table}`}
        label={`Partitions of ${table}`}
        page={list}
        columns={[
          {
            key: 'key',
            head: (
              <>
                <span className="truncate">{key}</span>
                <KeyBadge kind="partition_key" />
              </>
            ),
            width: widthFor([key.length + 3, ...items.map(({ label }) => label.length)], 28),
          },
          {
            key: 'token',
            head: 'Token',
            width: widthFor(
              items.map(({ token }) => token.length),
              narrow ? 6 : 20,
            ),
            className: 'numeric',
          },
          {
            key: 'rows',
            head: 'Rows',
            width: widthFor(items.map(({ rows }) => rows.toLocaleString('en').length)),
            className: 'numeric',
          },
          { key: 'size', head: 'Size', width: narrow ? 12 : 17 },
          {
            key: 'replicas',
            head: 'Replicas',
            width: widthFor(
              items.map(({ replicas }) =>
                replicas.reduce(
                  (sum, { node, copy }) =>
                    sum + node.name.length + 4 + (copy === 'current' ? 0 : 8) + (node.state === 'up' ? 0 : 5),
                  0,
                ),
              ),
              90,
            ),
          },
        ]}
        row={(line) => ({
          cells: [
            <span key="key" className="partition-key truncate" title={line.label}>
              {line.label}
            </span>,
            <span key="token" className="muted truncate" title={line.token}>
              {line.token}
            </span>,
            line.rows.toLocaleString('en'),
            <span key="size" className="size-bar">
              <span>{bytes(line.bytes)}</span>
              <i style={{ scale: `${Math.max(0.01, line.bytes / (largestBytes || 1))} 1` }} />
            </span>,
            line.replicas.map((replica) => <ReplicaTag key={replica.node.name} {...replica} />),
          ],
        })}
        onPaging={setPaging}
        onPick={(line) => select({ partition: line.partition, index: undefined })}
        onOpen={() => showView('Clustering order')}
      />
      <p className="view-note">
        {skew >= SKEWED && <mark className="flag">Skewed</mark>}
        <span>
          The median partition is {bytes(medianBytes)}. The largest is {bytes(largestBytes)}
          {skew >= 2 && `, ${Math.round(skew).toLocaleString('en')} times that`}, and holds{' '}
          {percent(largestBytes / (list.bytes || 1))} of the table.
        </span>
      </p>
    </Panel>
  );
}
