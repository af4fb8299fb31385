import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import type { Page, Paging } from '../../engine/index.ts';
import { rowAfterKey, useRowHeight } from './rows.ts';
import './paged-grid.css';

/** Browsers cap an element's height. A longer list scrolls by more than a pixel for each pixel of the scroll bar. */
const MAX_SCROLL_PIXELS = 8_000_000;
const OVERSCAN_ROWS = 5;
const BLOCK_ROWS = 40;
/** A newer question cancels an older, so asking on every frame would never get an answer. */
const ASK_EVERY_MILLIS = 80;

export const FIRST_PAGE: Paging = { offset: 0, limit: 3 * BLOCK_ROWS };

export interface GridColumn {
  readonly key: string;
  readonly head: ReactNode;
  /** In characters. Room to spare is shared out in proportion. */
  readonly width: number;
  /** Takes no share of that room. */
  readonly tight?: boolean;
  readonly className?: string;
}

export interface GridRow {
  readonly className?: string;
  /** With fewer cells than there are columns, the last takes up the rest. */
  readonly cells: readonly ReactNode[];
}

interface PagedGridProps<Item> {
  readonly label: string;
  readonly page: Page<Item>;
  readonly columns: readonly GridColumn[];
  /** Makes single cells selectable, and says which is. -1 for none. */
  readonly selectedColumn?: number;
  /** Opens on its first columns, and not on one that was selected before it was drawn. */
  readonly opensAtLeft?: boolean;
  readonly row: (item: Item) => GridRow;
  readonly onPaging: (paging: Paging) => void;
  readonly onPick: (item: Item, column: number) => void;
  /** A double click, or Enter. */
  readonly onOpen?: () => void;
}

/** A table of any length that stays in the engine. It asks for the rows near those in sight, and draws only the latter. */
export function PagedGrid<Item>({
  label,
  page,
  columns,
  selectedColumn,
  opensAtLeft,
  row,
  onPaging,
  onPick,
  onOpen,
}: PagedGridProps<Item>): ReactNode {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const rowHeight = useRowHeight();
  const [height, setHeight] = useState(0);
  const [scrollTop, setScrollTop] = useState(0);
  const [cursor, setCursor] = useState<{ index: number; column: number; picking?: boolean }>();

  const { total } = page;
  const fit = Math.max(1, height / rowHeight - 1);
  const scrollHeight = Math.min(total * rowHeight, MAX_SCROLL_PIXELS);
  const pixelsPerRow = total > fit ? (scrollHeight - fit * rowHeight) / (total - fit) : rowHeight;
  const top = Math.max(0, Math.min(scrollTop / pixelsPerRow, total - fit));
  // Scrolling can outrun the engine. The nearest rows that have arrived then stand in, so that the grid is never blank.
  const loadedTo = page.offset + page.items.length;
  const shownTop = Math.max(page.offset, Math.min(top, loadedTo - fit));
  const from = Math.max(page.offset, Math.floor(shownTop) - OVERSCAN_ROWS);
  const to = Math.min(loadedTo, Math.ceil(shownTop + fit) + OVERSCAN_ROWS);

  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    const observer = new ResizeObserver(() => setHeight(element.clientHeight));
    observer.observe(element);
    setHeight(element.clientHeight);
    return () => observer.disconnect();
  }, []);

  const offset = Math.max(0, Math.floor(top / BLOCK_ROWS) - 1) * BLOCK_ROWS;
  const limit = (3 + Math.floor(fit / BLOCK_ROWS)) * BLOCK_ROWS + OVERSCAN_ROWS;
  const askedAt = useRef(0);
  useEffect(() => {
    const timer = setTimeout(
      () => {
        askedAt.current = performance.now();
        onPaging({ offset, limit });
      },
      askedAt.current + ASK_EVERY_MILLIS - performance.now(),
    );
    return () => clearTimeout(timer);
  }, [onPaging, offset, limit]);

  // The cursor follows the selection. The row comes from the engine, later than the column, so each is followed apart.
  const [followed, setFollowed] = useState<{ row?: number; column?: number }>({});
  if (followed.row !== page.selected || followed.column !== selectedColumn) {
    setFollowed({ row: page.selected, column: selectedColumn });
    const index = followed.row === page.selected ? cursor?.index : page.selected;
    if (index !== undefined && !cursor?.picking) setCursor({ index, column: selectedColumn ?? -1 });
  }

  const ignoredColumn = useRef(opensAtLeft ? selectedColumn : undefined);
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a move of the cursor brings it into sight, not scrolling
  useEffect(() => {
    if (!cursor || !scroller.current || height === 0) return;
    const { index } = cursor;
    const far = index < top - 1 || index > top + fit + 1;
    const wanted = far ? index - Math.floor(fit / 3) : Math.min(index, Math.max(top, index + 1 - fit));
    if (wanted !== top) scroller.current.scrollTop = wanted * pixelsPerRow;
    const head = scroller.current.querySelectorAll('th')[cursor.column];
    if (cursor.column !== ignoredColumn.current) ignoredColumn.current = undefined;
    if (!head || selectedColumn === undefined || ignoredColumn.current !== undefined) return;
    const { scrollLeft, clientWidth } = scroller.current;
    const pinnedWidth = scroller.current.querySelector('th.pinned')?.clientWidth ?? 0;
    scroller.current.scrollLeft = Math.min(
      head.offsetLeft - pinnedWidth,
      Math.max(scrollLeft, head.offsetLeft + head.offsetWidth - clientWidth),
    );
  }, [cursor?.index, cursor?.column, height === 0]);

  // The cursor can get ahead of the rows that have arrived.
  const atCursor = cursor && page.items[cursor.index - page.offset];
  useEffect(() => {
    if (!cursor?.picking || atCursor === undefined) return;
    onPick(atCursor, cursor.column);
    setCursor((latest) => (latest === cursor ? { ...cursor, picking: false } : latest));
  }, [cursor, atCursor, onPick]);

  const byCell = selectedColumn !== undefined;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget) return;
    if (event.key === 'Enter') onOpen?.();
    const step = byCell ? { ArrowLeft: -1, ArrowRight: 1 }[event.key] : undefined;
    const index = step ? (cursor?.index ?? 0) : rowAfterKey(event.key, cursor?.index ?? -1, total);
    if (index === undefined) return;
    event.preventDefault();
    setCursor({
      index,
      column: Math.max(0, Math.min(columns.length - 1, (cursor?.column ?? 0) + (step ?? 0))),
      picking: true,
    });
  };
  const onClick = ({ target }: MouseEvent): void => {
    const cell = (target as Element).closest('td');
    const index = Number(cell?.parentElement?.ariaRowIndex) - 2;
    if (cell && index >= 0) setCursor({ index, column: cell.cellIndex, picking: true });
  };

  const gridTemplateColumns = columns
    .map(({ width, tight }) => `minmax(calc(${width}ch + 1rem), ${tight ? 0 : width}fr)`)
    .join(' ');
  const minWidth = `calc(${columns.reduce((sum, { width }) => sum + width, 0)}ch + ${columns.length}rem)`;
  const cursorShown = cursor && cursor.index >= from && cursor.index < to;
  // biome-ignore lint/correctness/useExhaustiveDependencies: what was drawn is forgotten when the rows or the way to draw them change
  const drawn = useMemo(() => new Map<number, GridRow>(), [page, row]);
  return (
    <div
      ref={scroller}
      className="paged-grid mono"
      onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
    >
      <table
        // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: ARIA makes a grid of a table in just this way
        role="grid"
        aria-label={label}
        aria-rowcount={total + 1}
        aria-activedescendant={cursorShown ? `${id}-cursor` : undefined}
        tabIndex={0}
        style={{ minWidth }}
        onKeyDown={onKeyDown}
        onClick={onClick}
        onDoubleClick={onOpen}
      >
        <thead>
          <tr aria-rowindex={1} style={{ gridTemplateColumns, height: rowHeight }}>
            {columns.map(({ key, head, className }) => (
              <th key={key} scope="col" className={className}>
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody style={{ height: scrollHeight }}>
          {Array.from({ length: Math.max(0, to - from) }, (_, n) => from + n).map((index) => {
            const content = drawn.get(index) ?? row(page.items[index - page.offset]);
            drawn.set(index, content);
            const { className, cells } = content;
            const cursorColumn =
              cursor?.index === index ? Math.max(0, Math.min(byCell ? cursor.column : 0, cells.length - 1)) : -1;
            return (
              <tr
                key={index}
                className={className}
                aria-rowindex={index + 2}
                aria-selected={index === page.selected}
                style={{
                  gridTemplateColumns,
                  height: rowHeight,
                  top: top * pixelsPerRow + (index - shownTop) * rowHeight,
                }}
              >
                {cells.map((cell, at) => (
                  <td
                    key={columns[at].key}
                    id={at === cursorColumn ? `${id}-cursor` : undefined}
                    className={columns[at].className}
                    style={at === cells.length - 1 ? { gridColumn: `${at + 1} / -1` } : undefined}
                    data-picked={(index === page.selected && at === selectedColumn) || undefined}
                  >
                    {cell}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

/** A column's width: enough for its longest text, within reason. */
export function widthFor(lengths: readonly number[], most = 40): number {
  return Math.min(most, Math.max(4, ...lengths));
}
