import { create } from 'zustand';
import type { Selection } from '../../engine/index.ts';

/** The one selection, which every view reads and any view may change. */
export const useSelection = create<Selection>(() => ({}));

const LEVELS = ['keyspace', 'table', 'partition', 'row', 'column'] as const;

function identity(level: Selection[(typeof LEVELS)[number]]): string | undefined {
  return typeof level === 'object' ? level.id : level;
}

/**
 * Picks something. Picking another partition forgets the row inside the old one, and so on down, unless `change` names
 * those levels too. The column is kept within a table, so that one can follow it from row to row.
 */
export function select(change: Selection): void {
  useSelection.setState((current) => {
    const moved = LEVELS.findIndex((level) => level in change && identity(change[level]) !== identity(current[level]));
    const sameTable = moved > LEVELS.indexOf('table');
    const forgotten = moved < 0 ? [] : LEVELS.slice(moved + 1, sameTable ? -1 : undefined);
    return { ...Object.fromEntries(forgotten.map((level) => [level, undefined])), ...change };
  });
}
