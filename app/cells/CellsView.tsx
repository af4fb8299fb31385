import { Fragment, type ReactNode, useEffect, useState } from 'react';
import type { CellHistory, Contest, Place, Version } from '../../engine/index.ts';
import { useInspect } from '../client/useInspect.ts';
import { NodeButton } from '../cluster/NodeTag.tsx';
import { NoTable } from '../cluster/NoTable.tsx';
import { StorageButtons } from '../node/StorageButtons.tsx';
import { select, useSelection } from '../state/selection.ts';
import { count } from '../ui/format.ts';
import { Menu } from '../ui/Menu.tsx';
import { Panel } from '../ui/Panel.tsx';
import { Pending } from '../ui/Pending.tsx';
import { Empty } from '../ui/states.tsx';
import { Ticking, Timestamp, Tombstone, Ttl } from './Lifetime.tsx';
import './cells.css';

const RULES: Readonly<Record<NonNullable<Contest['rule']>, string>> = {
  timestamp: 'The highest timestamp wins.',
  tombstone: 'The timestamps tie, so the tombstone wins.',
  expiry: 'The timestamps tie, so the version with a TTL wins, or the one that expires later.',
  value: 'The timestamps tie, so the greater value wins, compared as bytes.',
  counter: "A counter adds up each node's newest count, and a tombstone beats them all.",
};

/** What a read gives changes when a TTL runs out, with no statement to announce it. */
const REFRESH_MILLIS = 1000;

export function CellsView(): ReactNode {
  const { keyspace, table, partition, row, column } = useSelection();
  const [expiring, setExpiring] = useState(false);
  const { data: cell, error } = useInspect(
    'cell',
    { keyspace, table, partition, row, column },
    expiring ? REFRESH_MILLIS : undefined,
  );
  useEffect(() => setExpiring(cell?.expiring ?? false), [cell]);
  if (cell === undefined) return <Pending error={error} />;
  if (cell === null) return <NoTable>the versions of a cell</NoTable>;
  const name = cell.column ?? 'row marker';
  return (
    <Panel
      picture
      subtitle={
        <>
          row <span className="mono">{cell.row}</span>
        </>
      }
      actions={
        <>
          <Menu
            title="Which cell of the row to show"
            items={[
              ...cell.columns.map((each) => ({
                label: each,
                checked: each === cell.column,
                run: () => select({ column: each }),
              })),
              {
                label: 'The row marker',
                checked: cell.column === undefined,
                run: () => select({ column: cell.keyColumn }),
              },
            ]}
          >
            <span className="cell-name mono truncate">{name}</span>
          </Menu>
          <StorageButtons target={cell.target} />
        </>
      }
    >
      {cell.contests[0].versions.length === 0 ? (
        <Empty title={`No node holds ${cell.column === undefined ? 'a row marker' : `a version of ${name}`} here`}>
          {cell.column === undefined
            ? 'INSERT leaves one, and UPDATE does not.'
            : 'A cell that was never written takes no room. Write it, or pick another.'}
        </Empty>
      ) : (
        <Ticking>
          <VersionTable cell={cell} name={name} />
          <p className="view-note">
            <span>{verdict(cell)}</span>
          </p>
        </Ticking>
      )}
    </Panel>
  );
}

function verdict({ contests, holders, answer, column }: CellHistory): ReactNode {
  const rules = new Set(contests.flatMap(({ rule }) => (rule ? RULES[rule] : [])));
  const dissenters = holders.filter((holder) => holder.replica && holder.answer !== answer);
  return (
    <>
      {column === undefined && 'Key columns have no cells. The marker keeps the row alive. '}
      {contests[0].path !== undefined && 'Each element is a cell of its own. '}
      {[...rules].join(' ')} Merging all replicas gives <code>{answer}</code>.
      {dissenters.map((holder) => (
        <span key={holder.node.name} className="dissent">
          {' '}
          {holder.node.name} alone would give <code>{holder.answer}</code>.
        </span>
      ))}
    </>
  );
}

function VersionTable({
  cell: { holders, contests, moreContests },
  name,
}: {
  readonly cell: CellHistory;
  readonly name: string;
}): ReactNode {
  const elements = contests[0].path !== undefined;
  const more = (amount: number, noun: string): ReactNode =>
    amount > 0 && (
      <tr>
        <td className="muted" colSpan={holders.length + 3}>
          and at least {count(amount, noun)}
        </td>
      </tr>
    );
  return (
    <div className="versions">
      <table aria-label={`Versions of ${name}`}>
        <thead>
          <tr>
            {elements && <th scope="col">Element</th>}
            <th scope="col">Version</th>
            <th scope="col">Timestamp</th>
            {holders.map(({ node, replica }) => (
              <th key={node.name} scope="col" className="holder">
                <NodeButton node={node} />
                {!replica && <mark className="flag">former replica</mark>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {contests.map(({ path, versions, moreVersions }) => (
            <Fragment key={path ?? ''}>
              {versions.map((version, at) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: a version is known by its rank
                <tr key={at} className={version.wins ? 'winner' : undefined}>
                  {elements && (
                    <td className="mono">
                      <div className="truncate" title={path}>
                        {at === 0 && path}
                      </div>
                    </td>
                  )}
                  <th scope="row">
                    <What version={version} />
                  </th>
                  <td>
                    <Timestamp micros={version.timestampMicros} />
                  </td>
                  {version.copies.map((copy, i) => (
                    <td key={holders[i].node.name}>
                      <Places {...copy} />
                    </td>
                  ))}
                </tr>
              ))}
              {more(moreVersions, 'older version')}
            </Fragment>
          ))}
          {more(moreContests, 'more element')}
        </tbody>
      </table>
    </div>
  );
}

function What({ version }: { readonly version: Version }): ReactNode {
  const { kind, value, wins, copies } = version;
  const counts = wins || copies.some((copy) => copy.wins || copy.places.some((place) => place.kind === 'hint'));
  const text = kind === 'row marker' ? kind : value || 'present';
  return (
    <div>
      {kind === 'value' || kind === 'row marker' ? (
        <>
          <span className={counts ? 'mono truncate' : 'mono truncate struck'} title={text}>
            {text}
          </span>
          <Ttl stamp={version} />
        </>
      ) : (
        <Tombstone stamp={wins && kind !== 'column dropped' ? version : undefined}>{kind}</Tombstone>
      )}
      {wins && <small className="remark wins">wins</small>}
    </div>
  );
}

function placeName(place: Place): string {
  if (place.kind === 'sstable') return `SSTable ${place.generation}`;
  return place.kind === 'hint' ? `hint on ${place.keeper}` : place.kind;
}

/** Where one node has a version. It is in bold if it wins there, and struck out if something newer there hides it. */
function Places({ places, wins }: Version['copies'][number]): ReactNode {
  if (places.length === 0)
    return (
      <span className="muted" role="img" aria-label="not here">
        ·
      </span>
    );
  return (
    <div className="places">
      {places.map((place) => (
        <span
          key={placeName(place)}
          className={place.kind === 'hint' ? 'flag' : !wins ? 'struck' : place.kind === 'commit log' ? 'muted' : 'held'}
        >
          {placeName(place)}
        </span>
      ))}
      {!wins && places.some(({ kind }) => kind !== 'hint') && <span className="visually-hidden">loses here</span>}
    </div>
  );
}
