import { type ReactNode, useEffect, useState } from 'react';
import type { GridColumn, GridRow, GridShape, Outcome, Paging } from '../../engine/index.ts';
import { client } from '../client/client.ts';
import { awaitingResult } from '../page/later.ts';
import { useOutcome } from '../state/outcome.ts';
import { orToast } from '../state/run.ts';
import { select, useSelection } from '../state/selection.ts';
import { KeyBadge } from '../ui/KeyBadge.tsx';
import { FIRST_PAGE, PagedGrid, widthFor } from '../ui/PagedGrid.tsx';

const BADGE_CHARACTERS = 4;
const TOKEN_CHARACTERS = 20;
const ROW_LEVELS = ['keyspace', 'table', 'partition', 'row'] as const;

interface Held {
  readonly offset: number;
  readonly items: readonly GridRow[];
}

/** The rows that the grid asks for. Nearing the end of those fetched makes the engine fetch the query's next page. */
function useHeldRows({ run, index }: Outcome, { offset, limit }: Paging): Held {
  const [held, setHeld] = useState<Held>({ offset: 0, items: [] });
  const [answered, setAnswered] = useState(false);
  useEffect(() => (answered ? undefined : awaitingResult()), [answered]);
  useEffect(() => {
    let wanted = true;
    void orToast(client.rows({ run, index }, offset, offset + limit)).then((reply) => {
      setAnswered(true);
      if (!reply || !wanted) return;
      const { rows, grid, summary } = reply;
      setHeld({ offset, items: rows });
      const { outcome } = useOutcome.getState();
      const grew = outcome?.run === run && outcome.index === index && outcome.grid?.pages !== grid.pages;
      if (grew) useOutcome.setState({ outcome: { ...outcome, grid, summary } });
    });
    return () => {
      wanted = false;
    };
  }, [run, index, offset, limit]);
  return held;
}

function heading({ name, type, source }: GridColumn): ReactNode {
  return (
    <>
      <span className="truncate" title={`${name} ${type}`}>
        {name}
      </span>
      <KeyBadge kind={source?.kind} descending={source?.descending} />
    </>
  );
}

function value(cell: string | null): ReactNode {
  if (cell === null) return <i className="muted">null</i>;
  return (
    <span className="value" title={cell}>
      {cell}
    </span>
  );
}

/** The rows of a result, banded by partition. Picking a cell picks it in every view. */
export function Grid({ outcome, grid }: { readonly outcome: Outcome; readonly grid: GridShape }): ReactNode {
  const [paging, setPaging] = useState(FIRST_PAGE);
  const held = useHeldRows(outcome, paging);
  const selection = useSelection();
  const selected = held.items.findIndex(
    ({ selection: own }) => own && ROW_LEVELS.every((at) => own[at] === selection[at]),
  );

  const columns = grid.columns.map((column, at) => ({
    key: String(at),
    head: heading(column),
    width: widthFor([
      column.characters,
      column.name.length + (column.source?.kind === 'regular' ? 0 : BADGE_CHARACTERS),
    ]),
    className: column.numeric ? 'numeric' : undefined,
    tight: true,
  }));
  // Tokens explain the order of partitions, so they are shown once there are two. They are no part of the result.
  const tokens = grid.partitions > 1;
  const tokenColumn = { key: 'token', head: '(token)', width: TOKEN_CHARACTERS, className: 'numeric token' };

  const pick = (row: GridRow, column: number): void => {
    const source = grid.columns[column]?.source;
    const hasCells = source?.kind === 'regular' || source?.kind === 'static';
    if (row.selection) select(hasCells ? { ...row.selection, column: source.name } : row.selection);
  };
  return (
    <PagedGrid
      label="Rows"
      page={{ ...held, total: grid.rows, selected: selected < 0 ? undefined : held.offset + selected }}
      columns={tokens ? [...columns, tokenColumn] : columns}
      selectedColumn={grid.columns.findIndex(({ source }) => source && source.name === selection.column)}
      opensAtLeft
      row={({ cells, band, token, selection: origin }) => ({
        className: origin && (band % 2 === 0 ? 'band' : 'band odd'),
        cells: [...cells.map(value), ...(tokens ? [token] : [])],
      })}
      onPaging={setPaging}
      onPick={pick}
    />
  );
}
