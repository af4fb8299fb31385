import { type ReactNode, useState } from 'react';
import { Ticking } from '../cells/Lifetime.tsx';
import { useInspect } from '../client/useInspect.ts';
import { NodeMenu } from '../cluster/NodeMenu.tsx';
import { NoTable } from '../cluster/NoTable.tsx';
import { COPY_WORDS } from '../cluster/ReplicaTag.tsx';
import { useOutcome } from '../state/outcome.ts';
import { useSelection } from '../state/selection.ts';
import { Button } from '../ui/Button.tsx';
import { count } from '../ui/format.ts';
import { FIRST_PAGE } from '../ui/PagedGrid.tsx';
import { Panel } from '../ui/Panel.tsx';
import { Pending } from '../ui/Pending.tsx';
import { Empty } from '../ui/states.tsx';
import { IndexEntries } from './IndexEntries.tsx';
import { isRow, RowGrid } from './RowGrid.tsx';
import { SuperColumns } from './SuperColumns.tsx';
import { WideRow } from './WideRow.tsx';
import './clustering.css';

export function ClusteringView(): ReactNode {
  const index = useSelection((selection) => selection.index);
  const partition = (
    <Ticking>
      <StoredPartition />
    </Ticking>
  );
  return index === undefined ? partition : <IndexEntries>{partition}</IndexEntries>;
}

function StoredPartition(): ReactNode {
  const { keyspace, table, partition, row, column, node } = useSelection();
  const trace = useOutcome(({ outcome }) => outcome?.trace);
  const step = useOutcome((state) => (state.step === undefined ? undefined : trace?.steps[state.step]));
  const [asWide, setWide] = useState(false);
  const [asTable, setAsTable] = useState(false);
  const [paging, setPaging] = useState(FIRST_PAGE);
  const touched = trace?.touched.filter((touch) => touch.partition === partition);
  const { data: list, error } = useInspect('rows', {
    keyspace,
    table,
    partition,
    row,
    column,
    node,
    touched,
    ...paging,
  });
  if (list === undefined) return <Pending error={error} />;
  if (list === null) return <NoTable>the rows of a partition</NoTable>;

  const supers = list.superWidth !== undefined && !asTable;
  const wide = list.superWidth === undefined && asWide;
  const unit = !supers ? 'row' : list.clustering.length === list.superWidth ? 'super column' : 'subcolumn';
  const read = touched?.find(({ slices }) => slices.length > 0);
  const behind = list.holders
    .filter(({ copy }) => copy === 'stale' || copy === 'missing')
    .map((holder) => holder.node.name);
  const notes = [
    list.moreColumns > 0 && `${count(list.moreColumns, 'more column')} not shown: pick one in the schema to see it.`,
    list.baseTable && `A view: the cluster writes these rows whenever ${list.baseTable} changes.`,
    !wide &&
      !supers &&
      read &&
      list.items.some((line) => isRow(line) && line.inSlice) &&
      `The shaded slice was asked for, and read ${read.reversed ? 'upwards' : 'downwards'}.`,
  ].filter(Boolean);
  const lit =
    step?.kind === 'merge' || step?.kind === 'apply' || (step?.kind === 'row-cache' && step.outcome === 'hit');
  return (
    <Panel
      picture
      subtitle={
        <>
          <span className="partition-key mono">{list.label}</span> · {count(list.rows, `stored ${unit}`)}
        </>
      }
      actions={
        <>
          {list.superWidth === undefined ? (
            <Button aria-pressed={wide} onClick={() => setWide(!wide)}>
              Wide row
            </Button>
          ) : (
            <Button aria-pressed={asTable} onClick={() => setAsTable(!asTable)}>
              As CQL rows
            </Button>
          )}
          <NodeMenu
            all="All replicas"
            chosen={list.node}
            choices={list.holders.map(({ node: { name, state }, copy }) => ({
              name,
              hint: [state !== 'up' && state, copy ? COPY_WORDS[copy] : 'no longer a replica']
                .filter(Boolean)
                .join(', '),
            }))}
          />
        </>
      }
    >
      <div className="stored-rows" data-phase={step && (lit ? 'lit' : 'waiting')}>
        {list.total === 0 ? (
          <Empty title={`Nothing is stored under ${list.label}${list.node ? ` on ${list.node}` : ''}`}>
            {list.node && behind.includes(list.node)
              ? 'A hint, a read repair or nodetool repair would bring it.'
              : 'Insert a row with this key, or pick another partition on the ring.'}
          </Empty>
        ) : supers ? (
          <SuperColumns list={list} onPaging={setPaging} />
        ) : wide ? (
          <WideRow list={list} onPaging={setPaging} />
        ) : (
          <RowGrid key={list.partition} list={list} verb={read ? 'read' : 'written'} onPaging={setPaging} />
        )}
      </div>
      {(notes.length > 0 || behind.length > 0) && (
        <p className="view-note">
          {behind.length > 0 && (
            <mark className="flag">
              Replicas disagree: {behind.join(', ')} {behind.length > 1 ? 'are' : 'is'} behind
            </mark>
          )}
          <span>{notes.join(' ')}</span>
        </p>
      )}
    </Panel>
  );
}
