import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { CellPicture, Line, Paging, RowList, Selection, StampPicture } from '../../engine/index.ts';
import { Timestamp, Tombstone, Ttl } from '../cells/Lifetime.tsx';
import { select, useSelection } from '../state/selection.ts';
import { Button } from '../ui/Button.tsx';
import { isRow } from './RowGrid.tsx';

const WIDE_PAGE_ROWS = 10;

/** One column of the wide row. */
interface WideCell {
  readonly prefix: string;
  readonly name: string;
  readonly value: ReactNode;
  readonly stamp: StampPicture;
  readonly selects?: Pick<Selection, 'row' | 'column'>;
}

function contentsOf(cell: CellPicture): ReactNode {
  if (cell.value === null) return <Tombstone>tombstone</Tombstone>;
  return (
    <span className={cell.hidden ? 'truncate struck' : 'truncate'}>
      {cell.value || <small className="remark">empty</small>}
    </span>
  );
}

function cellsOf(line: Line, list: RowList): WideCell[] {
  const tombstone = (kind: string): ReactNode => <Tombstone>{kind}</Tombstone>;
  if (!isRow(line)) return [{ prefix: '', name: line.covers, value: tombstone(line.kind), stamp: line.deletion }];
  const prefix = line.clustering.map((part) => `${part}:`).join('');
  const cells: WideCell[] = [];
  const add = (column: string, name: string, value: ReactNode, stamp: StampPicture | undefined): void => {
    if (stamp) cells.push({ prefix, name, value, stamp, selects: { row: line.row, column } });
  };
  add(list.keyColumn, '*', tombstone('row tombstone'), line.deletion);
  add(list.keyColumn, '', <small className="remark">row marker</small>, line.marker);
  list.columns.forEach(({ name }, i) => {
    const column = line.columns[i];
    add(name, `${name}:*`, tombstone('collection tombstone'), column?.deletion);
    for (const cell of column?.cells ?? [])
      add(name, cell.path === undefined ? name : `${name}:${cell.path}`, contentsOf(cell), cell);
    if (column?.moreCells)
      add(name, `${name}:…`, `${column.moreCells.toLocaleString('en')} more cells`, column.cells.at(-1));
  });
  return cells;
}

/** The same partition as one row of named cells, which is where "wide-column" comes from. */
export function WideRow({
  list,
  onPaging,
}: {
  readonly list: RowList;
  readonly onPaging: (paging: Paging) => void;
}): ReactNode {
  const { row, column } = useSelection();
  const strip = useRef<HTMLElement>(null);
  const { offset, selected } = list;
  useEffect(() => {
    onPaging(pageAround(selected, WIDE_PAGE_ROWS));
  }, [onPaging, selected]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: another page or another selection moves the strip
  useEffect(() => {
    const element = strip.current as HTMLElement;
    const left = element.querySelector<HTMLElement>('[aria-current="true"]')?.offsetLeft ?? 0;
    if (left < element.scrollLeft || left > element.scrollLeft + element.clientWidth * 0.8)
      element.scrollLeft = left - element.clientWidth / 3;
  }, [offset, selected]);

  const lines = list.items.slice(0, WIDE_PAGE_ROWS);
  return (
    <>
      <div className="wide-row">
        <div className="wide-key">
          <span className="partition-key mono truncate">{list.label}</span>
          <small className="remark">name</small>
          <small className="remark">value</small>
          <small className="remark">timestamp</small>
        </div>
        <section ref={strip} className="wide-cells mono" aria-label={`Cells of partition ${list.label}`}>
          {lines.map((line, at) => (
            <div
              key={isRow(line) ? line.row : line.covers}
              className={isRow(line) && line.touched ? 'touched' : undefined}
              aria-current={offset + at === selected}
            >
              {cellsOf(line, list).map(({ prefix, name, value, stamp, selects }) => (
                <button
                  key={name}
                  type="button"
                  aria-pressed={selects !== undefined && selects.row === row && selects.column === column}
                  onClick={() => select({ partition: list.partition, ...selects })}
                >
                  <span title={prefix + name}>
                    <small className="clustering-value truncate">{prefix}</small>
                    <b className="truncate">{name}</b>
                  </span>
                  <span>
                    {value}
                    <Ttl stamp={stamp} />
                  </span>
                  <Timestamp micros={stamp.timestampMicros} />
                </button>
              ))}
            </div>
          ))}
        </section>
      </div>
      <div className="view-note">
        <span className="wide-words">
          {list.clustering.length > 0
            ? "Each cell's name starts with its row's clustering key, so sorting the names sorts the rows."
            : "With no clustering columns, a cell's name is just its column's."}
        </span>
        <Pager list={list} size={WIDE_PAGE_ROWS} onPaging={onPaging} />
      </div>
    </>
  );
}

/** The page of this size that holds a line. */
export function pageAround(line: number | undefined, size: number): Paging {
  return { offset: Math.floor((line ?? 0) / size) * size, limit: size };
}

interface PagerProps {
  readonly list: RowList;
  readonly size: number;
  readonly onPaging: (paging: Paging) => void;
}

export function Pager({ list: { offset, total }, size, onPaging }: PagerProps): ReactNode {
  if (total <= size) return null;
  return (
    <span className="wide-pager">
      <Button
        variant="quiet"
        icon={ChevronLeft}
        label="Earlier cells"
        disabled={offset === 0}
        onClick={() => onPaging({ offset: Math.max(0, offset - size), limit: size })}
      />
      {(offset + 1).toLocaleString('en')}–{Math.min(total, offset + size).toLocaleString('en')} of{' '}
      {total.toLocaleString('en')}
      <Button
        variant="quiet"
        icon={ChevronRight}
        label="Later cells"
        disabled={offset + size >= total}
        onClick={() => onPaging({ offset: offset + size, limit: size })}
      />
    </span>
  );
}
