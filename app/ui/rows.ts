import { useVirtualizer, type Virtualizer } from '@tanstack/react-virtual';
import { type RefObject, useEffect, useMemo } from 'react';
import { usePreferences } from '../state/preferences.ts';

const ROW_REMS = 1.5;
const OVERSCAN_ROWS = 8;

/** In pixels. Presenter mode changes it. */
export function useRowHeight(): number {
  const presenter = usePreferences((preferences) => preferences.presenter);
  // biome-ignore lint/correctness/useExhaustiveDependencies: presenter mode is what changes the font size
  return useMemo(() => Math.round(ROW_REMS * Number.parseFloat(getComputedStyle(document.documentElement).fontSize)), [presenter]);
}

/** Draws only the rows of a long list that are in sight. `headers` rows stick to its top. */
export function useRows(
  count: number,
  scroller: RefObject<HTMLElement | null>,
  headers = 0,
): Virtualizer<HTMLElement, Element> {
  const height = useRowHeight();
  const rows = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => height,
    overscan: OVERSCAN_ROWS,
    paddingStart: headers * height,
    scrollPaddingStart: headers * height,
    useFlushSync: false,
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: rows are measured afresh when presenter mode resizes them
  useEffect(() => rows.measure(), [rows, height]);
  return rows;
}

/** Where a key takes the cursor in a list, if it is one of those that move it. */
export function rowAfterKey(key: string, row: number, count: number): number | undefined {
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Home: -count, End: count }[key];
  return step === undefined || count === 0 ? undefined : Math.max(0, Math.min(count - 1, row + step));
}
