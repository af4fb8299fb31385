/** The selected partition of a real table, and the cells of its selected row. */
import { ChevronLeft, ChevronRight, RefreshCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { create } from 'zustand';
import {
  type RealCell,
  type RealPartition,
  type RealRow,
  type Reply,
  type Selection,
  STATIC_ROW,
} from '../../engine/index.ts';
import '../cells/cells.css';
import { Timestamp } from '../cells/Lifetime.tsx';
import { server } from '../client/client.ts';
import { useAnswer } from '../client/useInspect.ts';
import { useDatabase } from '../state/database.ts';
import { select, useSelection } from '../state/selection.ts';
import { Button } from '../ui/Button.tsx';
import { count, duration } from '../ui/format.ts';
import { KeyBadge } from '../ui/KeyBadge.tsx';
import { PagedGrid, widthFor } from '../ui/PagedGrid.tsx';
import { Panel } from '../ui/Panel.tsx';
import { Empty, Failure, Loading } from '../ui/states.tsx';
import { useRevision } from './real.ts';

/** A key that is being typed is not read at every letter. */
const PAUSE_MILLIS = 200;
const BADGE_CHARACTERS = 4;
const TTL_CHARACTERS = 12;
const TIMESTAMP_CHARACTERS = 26;

/** Other clients write unseen, so the user can ask for another read. */
const useRereads = create(() => 0);

function usePartition(
  question: Parameters<typeof server.partition>[0] | undefined,
): Reply<RealPartition | null> | undefined {
  const consistency = useDatabase(({ status }) => status?.consistency);
  const ask = async (): ReturnType<typeof server.partition> => {
    await new Promise((resume) => setTimeout(resume, PAUSE_MILLIS));
    const isStale = useSelection.getState().partition !== question?.partition;
    return isStale || !question ? { data: null } : server.partition(question);
  };
  return useAnswer(question && JSON.stringify([question, consistency]), ask, useRevision() + useRereads());
}

function ReadAgain(): ReactNode {
  return (
    <Button
      variant="quiet"
      icon={RefreshCw}
      label="Read again"
      onClick={() => useRereads.setState((n) => n + 1, true)}
    />
  );
}

function Unread({ message }: { readonly message: string }): ReactNode {
  return (
    <Panel actions={<ReadAgain />}>
      <Failure title="The partition could not be read">{message}</Failure>
    </Panel>
  );
}

function soonestTtl(cells: readonly RealCell[]): number | undefined {
  const left = cells.flatMap(({ ttlSeconds }) => ttlSeconds ?? []);
  return left.length > 0 ? Math.min(...left) : undefined;
}

/** A static cell is the partition's, so it counts only where there is no other row. */
function lastWrite({ ref, columns }: RealRow, { heads }: RealPartition): string | undefined {
  const own = columns.filter((_, at) => heads[at].kind === 'regular' || ref === STATIC_ROW);
  const times = own.flatMap((column) => column?.cells.flatMap(({ writtenMicros }) => writtenMicros ?? []) ?? []);
  return times.sort((a, b) => Number(BigInt(b) - BigInt(a)))[0];
}

function Stored({ column }: { readonly column: RealRow['columns'][number] }): ReactNode {
  if (!column) return null;
  const ttl = soonestTtl(column.cells);
  return (
    <span className="real-value">
      <span className="truncate" title={column.value}>
        {column.value}
      </span>
      {ttl !== undefined && (
        <small className="remark ttl">
          {column.cells.some(({ ttlSeconds }) => ttlSeconds === undefined) && 'in part '}TTL {duration(ttl)}
        </small>
      )}
    </span>
  );
}

function Rows({ place }: { readonly place: Selection }): ReactNode {
  const selection = useSelection();
  /** The paging states that led to the page on show. */
  const [trail, setTrail] = useState<readonly string[]>([]);
  const after = trail.at(-1);
  const answer = usePartition({ ...place, after });
  if (answer?.error) return <Unread message={answer.error.message} />;
  const partition = answer?.data;
  if (!answer) return <Loading />;
  if (!partition)
    return <Empty title="Nothing to show for this key">Its table is one of Cassandra’s own, or has changed.</Empty>;

  const { label, heads, rows, next, consistency } = partition;
  const columns = heads.map(({ name, type, kind, descending }, at) => ({
    key: name,
    head: (
      <>
        <span className="truncate" title={`${name} ${type}`}>
          {name}
        </span>
        <KeyBadge kind={kind} descending={descending} />
      </>
    ),
    width: widthFor([
      name.length + BADGE_CHARACTERS,
      ...rows.map(({ columns: { [at]: own } }) =>
        own ? own.value.length + (soonestTtl(own.cells) === undefined ? 0 : TTL_CHARACTERS) : 0,
      ),
    ]),
    tight: true,
  }));
  // The time of writing follows the key, where it is in sight however wide the row is.
  const timeAt = heads.filter(({ kind }) => kind === 'clustering').length;
  const names = heads.map(({ name }): string | undefined => name).toSpliced(timeAt, 0, undefined);
  const selected = rows.findIndex(({ ref }) => ref === selection.row);
  const paged = next !== undefined || trail.length > 0;
  const turn = (to: readonly string[]): void => setTrail([...new Set(to)]);
  return (
    <Panel
      subtitle={
        <>
          <b className="partition-key mono">{label}</b> · {count(rows.length, 'row')}
          {paged && ` on page ${trail.length + 1}`}
        </>
      }
      actions={
        <>
          {paged && (
            <>
              <Button
                variant="quiet"
                icon={ChevronLeft}
                label="Earlier rows"
                disabled={!after}
                onClick={() => turn(trail.slice(0, -1))}
              />
              <Button
                variant="quiet"
                icon={ChevronRight}
                label="Later rows"
                disabled={!next}
                onClick={() => next && turn([...trail, next])}
              />
            </>
          )}
          <ReadAgain />
        </>
      }
    >
      {rows.length === 0 ? (
        <Empty title={after ? 'No more rows' : 'This partition has no live rows'} />
      ) : (
        <PagedGrid
          key={rows[0].ref}
          label="Rows of the partition"
          page={{ items: rows, offset: 0, total: rows.length, selected: selected < 0 ? undefined : selected }}
          columns={columns.toSpliced(timeAt, 0, {
            key: '',
            head: <i>last written (UTC)</i>,
            width: TIMESTAMP_CHARACTERS,
            tight: true,
          })}
          selectedColumn={selection.column === undefined ? -1 : names.indexOf(selection.column)}
          opensAtLeft
          row={(row) => {
            const micros = lastWrite(row, partition);
            const values: ReactNode[] = row.columns.map((column, at) => (
              <Stored key={heads[at].name} column={column} />
            ));
            return { cells: values.toSpliced(timeAt, 0, micros && <Timestamp key="" micros={micros} />) };
          }}
          onPaging={() => {}}
          onPick={({ ref }, at) => select({ row: ref, column: names[at] })}
        />
      )}
      <p className="view-note">Live rows as read at {consistency}. Tombstones are not revealed.</p>
    </Panel>
  );
}

function NothingPicked(): ReactNode {
  return (
    <Empty title="No partition is picked">
      Ringside does not scan a real table for one. Use Find a key on the ring, or pick a row of a result.
    </Empty>
  );
}

export function RealRows(): ReactNode {
  const { keyspace, table, partition } = useSelection();
  const place = { keyspace, table, partition };
  return partition === undefined ? <NothingPicked /> : <Rows key={JSON.stringify(place)} place={place} />;
}

function Cells({ place }: { readonly place: Selection }): ReactNode {
  const picked = useSelection(({ column }) => column);
  const answer = usePartition(place);
  if (!answer) return <Loading />;
  if (answer.error) return <Unread message={answer.error.message} />;
  const { heads = [], rows: [row] = [] } = answer.data ?? {};
  if (!row) return <Empty title={answer.data ? 'This row has no live cells' : 'Nothing to show for this key'} />;
  const key = row.columns.flatMap((column, at) => (heads[at].kind === 'clustering' && column ? column.value : []));
  const lines = row.columns.flatMap((column, at) => {
    if (!column || heads[at].kind === 'clustering') return [];
    const rest: RealCell[] =
      column.moreCells > 0 ? [{ value: `… and ${count(column.moreCells, 'more element')}` }] : [];
    return [...column.cells, ...rest].map((cell, n) => ({
      ...cell,
      name: heads[at].name,
      n,
      isRest: n === column.cells.length,
    }));
  });
  return (
    <Panel
      subtitle={
        key.length > 0 && (
          <>
            row <span className="mono">{key.join(', ')}</span>
          </>
        )
      }
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it */}
      <div className="versions real-cells" tabIndex={0}>
        <table aria-label="Cells of the row">
          <thead>
            <tr>
              <th scope="col">Column</th>
              <th scope="col">Value</th>
              <th scope="col">Written (UTC)</th>
              <th scope="col">TTL when read</th>
            </tr>
          </thead>
          <tbody>
            {lines.map(({ name, n, value, writtenMicros, ttlSeconds, isRest }) => (
              <tr key={`${n} ${name}`} className={name === picked ? 'picked' : undefined}>
                <th scope="row" className="mono">
                  <span className={n > 0 ? 'visually-hidden' : undefined}>{name}</span>
                </th>
                <td className="mono">
                  <div className="truncate" title={value}>
                    {value}
                  </div>
                </td>
                <td>
                  {writtenMicros ? (
                    <Timestamp micros={writtenMicros} />
                  ) : (
                    !isRest && <span className="muted">not revealed</span>
                  )}
                </td>
                <td>{ttlSeconds !== undefined && <small className="remark ttl">{duration(ttlSeconds)}</small>}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="view-note">A real cluster gives only the version that wins. Older ones may still be on disk.</p>
    </Panel>
  );
}

export function RealCells(): ReactNode {
  const { keyspace, table, partition, row } = useSelection();
  const place = { keyspace, table, partition, row };
  if (partition !== undefined && row !== undefined) return <Cells key={JSON.stringify(place)} place={place} />;
  return <Empty title="No row is picked">Pick one to see its cells’ write times and TTLs.</Empty>;
}
