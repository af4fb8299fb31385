import { useMemo } from 'react';
import { usePreferences } from '../state/preferences.ts';

const ROW_REMS = 1.5;

/** In pixels. Presenter mode changes it. */
export function useRowHeight(): number {
  const presenter = usePreferences((preferences) => preferences.presenter);
  // biome-ignore lint/correctness/useExhaustiveDependencies: presenter mode is what changes the font size
  return useMemo(
    () => Math.round(ROW_REMS * Number.parseFloat(getComputedStyle(document.documentElement).fontSize)),
    [presenter],
  );
}

/** Where a key takes the cursor in a list, if it is one of those that move it. */
export function rowAfterKey(key: string, row: number, count: number): number | undefined {
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Home: -count, End: count }[key];
  return step === undefined || count === 0 ? undefined : Math.max(0, Math.min(count - 1, row + step));
}
