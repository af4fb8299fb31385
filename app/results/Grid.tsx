import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from 'react';
import type { GridColumn, GridRow, GridShape, Outcome } from '../../engine/index.ts';
import { select, useSelection } from '../state/selection.ts';
import { KeyBadge } from '../ui/KeyBadge.tsx';
import { rowAfterKey, useRows } from '../ui/rows.ts';
import { useGridRows } from './useGridRows.ts';

const MAX_COLUMN_CHARACTERS = 48;
const BADGE_CHARACTERS = 4;

function width({ name, characters, source }: GridColumn): string {
  const heading = name.length + (source && source.kind !== 'regular' ? BADGE_CHARACTERS : 0);
  return `calc(${Math.min(MAX_COLUMN_CHARACTERS, Math.max(heading, characters))}ch + 1.375rem)`;
}

/** The rows of a result, banded by partition. Picking a cell picks it in every view. */
export function Grid({ outcome, grid }: { readonly outcome: Outcome; readonly grid: GridShape }): ReactNode {
  const { columns } = grid;
  const scroller = useRef<HTMLTableElement>(null);
  const rows = useRows(grid.rows, scroller, 1);
  const visible = rows.getVirtualItems();
  const rowAt = useGridRows(outcome, visible[0]?.index ?? 0, visible.at(-1)?.index ?? 0);
  const selection = useSelection();
  const [cursor, setCursor] = useState({ row: 0, column: 0 });
  const id = useId();

  const isSelected = ({ selection: own }: GridRow): boolean =>
    own !== undefined &&
    (['keyspace', 'table', 'partition', 'row'] as const).every((level) => own[level] === selection[level]);
  const pick = (row: number, column: number): void => {
    setCursor({ row, column });
    const picked = rowAt(row)?.selection;
    const { source } = columns[column];
    const hasCells = source?.kind === 'regular' || source?.kind === 'static';
    if (picked) select(hasCells ? { ...picked, column: source.name } : picked);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const across = { ArrowRight: 1, ArrowLeft: -1, Enter: 0 }[event.key];
    const down = rowAfterKey(event.key, cursor.row, grid.rows);
    if (across === undefined && down === undefined) return;
    event.preventDefault();
    const row = down ?? cursor.row;
    const column = Math.max(0, Math.min(columns.length - 1, cursor.column + (across ?? 0)));
    pick(row, column);
    document.getElementById(`${id}-${cursor.row}-${column}`)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    rows.scrollToIndex(row);
  };

  const template = { gridTemplateColumns: `${columns.map(width).join(' ')} 1fr` };
  const cursorDrawn = rowAt(cursor.row) && visible.some(({ index }) => index === cursor.row);
  return (
    <table
      ref={scroller}
      className="grid mono"
      // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: a table that takes arrow keys is ARIA's grid
      role="grid"
      aria-label="Rows"
      aria-rowcount={grid.more ? -1 : grid.rows + 1}
      aria-activedescendant={cursorDrawn ? `${id}-${cursor.row}-${cursor.column}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <thead>
        <tr aria-rowindex={1} style={template}>
          {columns.map(({ name, type, numeric, source }, column) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a query may select one column twice
            <th key={column} className={numeric ? 'numeric' : undefined} title={`${name} ${type}`}>
              <span className="truncate">{name}</span>
              <KeyBadge kind={source?.kind} descending={source?.descending} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody style={{ height: rows.getTotalSize() - rows.options.paddingStart }}>
        {visible.map(({ index, start }) => {
          const row = rowAt(index);
          if (!row) return null;
          const selected = isSelected(row);
          return (
            <tr
              key={index}
              aria-rowindex={index + 2}
              aria-selected={selected}
              data-band={row.selection && row.band % 2}
              data-token={grid.partitions > 1 ? row.token : undefined}
              style={{ ...template, top: start - rows.options.paddingStart }}
            >
              {row.cells.map((cell, column) => (
                // biome-ignore lint/a11y/useKeyWithClickEvents: the grid takes the keys for all of its cells
                <td
                  // biome-ignore lint/suspicious/noArrayIndexKey: as for the headings
                  key={column}
                  id={`${id}-${index}-${column}`}
                  className={columns[column].numeric ? 'truncate numeric' : 'truncate'}
                  data-cursor={(index === cursor.row && column === cursor.column) || undefined}
                  data-picked={
                    (selected && !!selection.column && columns[column].source?.name === selection.column) || undefined
                  }
                  title={cell ?? undefined}
                  onClick={() => pick(index, column)}
                >
                  {cell ?? <i className="muted">null</i>}
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
