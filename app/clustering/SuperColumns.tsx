import { type ReactNode, useEffect } from 'react';
import type { CellPicture, Line, Paging, RowLine, RowList, StampPicture } from '../../engine/index.ts';
import { hasExpired, Tombstone, Ttl, useNowSeconds } from '../cells/Lifetime.tsx';
import { showView } from '../state/layout.ts';
import { select, useSelection } from '../state/selection.ts';
import { isRow } from './RowGrid.tsx';
import { Pager, pageAround } from './WideRow.tsx';
import './super-columns.css';

const PAGE_ROWS = 60;

interface Subcolumn {
  readonly name: string;
  readonly cell: CellPicture;
  /** Where the table keeps it. */
  readonly line: RowLine;
  readonly column: string;
}

interface SuperColumn {
  readonly name: string;
  readonly subcolumns: Subcolumn[];
  readonly deletion: StampPicture | undefined;
  readonly more: number;
}

function nameOf(parts: readonly string[]): string {
  return parts.filter((part) => part !== 'null').join(':');
}

/** A stored row is one subcolumn. In a family with column_metadata it is a whole super column instead. */
function superColumnsOf(lines: readonly Line[], { columns, superWidth }: RowList): SuperColumn[] {
  const supers = new Map<string, SuperColumn>();
  for (const line of lines.filter(isRow)) {
    const name = nameOf(line.clustering.slice(0, superWidth));
    const more = line.columns.reduce((sum, each) => sum + (each?.moreCells ?? 0), 0);
    const own = supers.get(name) ?? {
      name,
      subcolumns: [],
      deletion: line.subcolumns ? line.deletion : undefined,
      more,
    };
    supers.set(name, own);
    for (const place of line.subcolumns ?? [{ name: nameOf(line.clustering.slice(superWidth)), column: 0, cell: 0 }]) {
      const cell = line.columns[place.column]?.cells[place.cell];
      if (cell)
        own.subcolumns.push({
          name: place.name,
          cell: { ...cell, value: place.value ?? cell.value },
          line,
          column: columns[place.column].name,
        });
    }
  }
  return [...supers.values()];
}

function Entry({ name, cell, line, column, partition }: Subcolumn & { readonly partition: string }): ReactNode {
  const chosen = useSelection((selection) => selection.row === line.row && selection.column === column);
  const dead = hasExpired(cell, useNowSeconds()) || cell.hidden || cell.value === null;
  return (
    <button
      type="button"
      className={line.touched ? 'touched' : undefined}
      aria-pressed={chosen}
      onClick={() => select({ partition, row: line.row, column })}
      onDoubleClick={() => showView('Cell versions')}
    >
      <span className={dead ? 'truncate struck' : 'truncate clustering-value'} title={name}>
        {name}
      </span>{' '}
      <span>
        {cell.value === null ? (
          <Tombstone>tombstone</Tombstone>
        ) : (
          <span className={dead ? 'truncate struck' : 'truncate'} title={cell.value}>
            {cell.value}
          </span>
        )}
        {cell.value !== null && !cell.hidden && <Ttl stamp={cell} />}
      </span>
    </button>
  );
}

/** A row of a super column family: a sorted map from names to super columns, each a sorted map of subcolumns. */
export function SuperColumns({
  list,
  onPaging,
}: {
  readonly list: RowList;
  readonly onPaging: (paging: Paging) => void;
}): ReactNode {
  const { selected } = list;
  useEffect(() => onPaging(pageAround(selected, PAGE_ROWS)), [onPaging, selected]);
  const lines = list.items.slice(0, PAGE_ROWS);
  return (
    <>
      <div className="super-columns mono">
        {lines.map(
          (line) =>
            !isRow(line) && (
              <p key={line.covers}>
                <Tombstone stamp={line.deletion}>
                  {line.kind === 'partition tombstone' ? 'row tombstone' : `super column tombstone · ${line.covers}`}
                </Tombstone>
              </p>
            ),
        )}
        {superColumnsOf(lines, list).map(({ name, subcolumns, deletion, more }) => (
          <fieldset key={name} aria-label={`Super column ${name}`}>
            <header>
              <b className="truncate" title={name}>
                {name}
              </b>
              {deletion && <Tombstone>tombstone</Tombstone>}
            </header>
            {subcolumns.map((subcolumn) => (
              <Entry key={`${subcolumn.column} ${subcolumn.name}`} partition={list.partition} {...subcolumn} />
            ))}
            {more > 0 && <small className="remark">and {more.toLocaleString('en')} more</small>}
          </fieldset>
        ))}
      </div>
      <div className="view-note">
        <span className="wide-words">Each box is a super column: a map of subcolumns, with no value of its own.</span>
        <Pager list={list} size={PAGE_ROWS} onPaging={onPaging} />
      </div>
    </>
  );
}
