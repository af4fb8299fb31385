import { Fragment, type ReactNode } from 'react';
import type { CellPicture, ColumnHead, ColumnPicture, RowLine } from '../../engine/index.ts';
import { hasExpired, Tombstone, Ttl, useNowSeconds } from '../cells/Lifetime.tsx';

/** A list's paths are timeuuids that only keep its order, and a set's cells have nothing but their paths. */
function textOf({ path, value }: CellPicture, type: ColumnHead['type']): string {
  if (path === undefined) return value ?? '';
  if (type === 'list') return value ?? 'element';
  return value ? `${path}: ${value}` : path;
}

/** Elements that all expire together share one countdown, after the last of them. */
function showsTtl(cells: readonly CellPicture[], at: number): boolean {
  return at === cells.length - 1 || cells.some((cell) => cell.expiresAtSeconds !== cells[at].expiresAtSeconds);
}

/** About how many characters `StoredValue` takes. */
export function lengthOf(column: ColumnPicture | undefined, type: ColumnHead['type']): number {
  if (!column) return 0;
  const cell = (each: CellPicture, at: number): number =>
    textOf(each, type).length +
    (each.path === undefined ? 0 : 2.5) +
    (each.expiresAtSeconds !== undefined && showsTtl(column.cells, at) ? 12 : 0) +
    (each.value === null ? 12 : 0);
  return (
    column.cells.reduce((sum, each, at) => sum + cell(each, at), 0) +
    (column.versions > 1 ? 9 : 0) +
    (column.deletion ? (column.cells.length > 0 ? 2 : 18) : 0)
  );
}

/** One column of one row: its cell, or its elements, dead or alive. */
export function StoredValue({
  column,
  type,
}: {
  readonly column: ColumnPicture;
  readonly type: ColumnHead['type'];
}): ReactNode {
  const now = useNowSeconds();
  const { cells, moreCells, deletion, versions } = column;
  return (
    <>
      {deletion && cells.length === 0 && <Tombstone>collection tombstone</Tombstone>}
      {deletion && cells.length > 0 && (
        <small
          className="remark dead"
          role="img"
          aria-label="collection tombstone"
          title="Writing a whole collection first deletes the old one, which leaves a tombstone"
        >
          ×
        </small>
      )}
      {cells.map((cell, at) => {
        const dead = cell.hidden || cell.value === null || hasExpired(cell, now);
        const text = textOf(cell, type);
        return (
          <Fragment key={cell.path ?? ''}>
            {text && (
              <span
                className={`${cell.path === undefined ? 'truncate' : 'element'}${dead ? ' struck' : ''}`}
                title={text}
              >
                {text}
              </span>
            )}
            {cell.value === null ? (
              <Tombstone>{cell.path === undefined && 'cell '}tombstone</Tombstone>
            ) : (
              !cell.hidden && showsTtl(cells, at) && <Ttl stamp={cell} />
            )}
          </Fragment>
        );
      })}
      {moreCells > 0 && <small className="remark">and {moreCells.toLocaleString('en')} more</small>}
      {versions > 1 && (
        <small className="remark yielding truncate">
          {versions}
          {column.uncounted && '+'} versions
        </small>
      )}
    </>
  );
}

/** One part of a row's clustering key, struck out once nothing of the row is alive. */
export function ClusteringValue({ line, text }: { readonly line: RowLine; readonly text: string }): ReactNode {
  const dead = hasExpired({ expiresAtSeconds: line.diesAtSeconds }, useNowSeconds());
  return (
    <span className={dead ? 'truncate struck' : 'truncate clustering-value'} title={text}>
      {text}
    </span>
  );
}
