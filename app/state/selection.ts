import { create } from 'zustand';
import type { Selection } from '../../engine/index.ts';

/** The one selection, which every view reads and any view may change. */
export const useSelection = create<Selection>(() => ({}));

/** What stops making sense when each level changes. The column outlives the row, so that one can follow it down a table. */
const INSIDE: Partial<Record<keyof Selection, readonly (keyof Selection)[]>> = {
  keyspace: ['table', 'partition', 'row', 'column', 'index'],
  table: ['partition', 'row', 'column', 'index'],
  partition: ['row', 'index'],
};

/** Picking a keyspace leaves HBase. Naming again the table that is on show, as a flush does, keeps its row and cell. */
function hbaseAfter(change: Selection, { hbase }: Selection): Selection['hbase'] {
  if (!change.hbase) return 'keyspace' in change || 'hbase' in change ? undefined : hbase;
  return change.hbase.table === hbase?.table && change.hbase.row === undefined ? hbase : change.hbase;
}

/** Picks something, and forgets whatever lay inside what was picked before, unless `change` names that too. */
export function select(change: Selection): void {
  useSelection.setState((current) => {
    const moved = (Object.keys(change) as (keyof Selection)[]).filter((level) => change[level] !== current[level]);
    const forgotten = moved.flatMap((level) => INSIDE[level] ?? []);
    const hbase = hbaseAfter(change, current);
    return { ...Object.fromEntries(forgotten.map((level) => [level, undefined])), ...change, hbase };
  });
}
