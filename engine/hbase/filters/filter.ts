/** A filter runs on the region server, and sees each row that a read walks. It saves sending cells, not reading them. */
import type { Bytes, KeyValue } from '../../regions/cell.ts';

/** `next-row` passes over the rest of the row's cells in this family. */
export type Verdict = 'keep' | 'skip' | 'next-row';

/** For each row, its methods are called in this order. */
export interface Filter {
  /** Whether nothing more in this region can pass. It is asked before each row and each cell. */
  done(): boolean;
  /** Starts on a row. */
  skipsRow(row: Bytes): boolean;
  judge(cell: KeyValue): Verdict;
  /** The cell that was just kept, as it is returned. */
  shape(cell: KeyValue): KeyValue;
  trim(cells: KeyValue[]): KeyValue[];
  /** Asked only if some cells are left. */
  dropsRow(): boolean;
}

/** Filters keep count as they go, so each region makes its own. */
export type FilterMaker = (reversed: boolean) => Filter;

/** A filter that lets everything through, but for the methods given. */
export function filter(own: Partial<Filter>): Filter {
  return {
    done: () => false,
    skipsRow: () => false,
    judge: () => 'keep',
    shape: (cell) => cell,
    trim: (cells) => cells,
    dropsRow: () => false,
    ...own,
  };
}

/** AND. It asks from left to right and stops at the first refusal, which matters to a filter that counts. */
export function allOf(makers: readonly FilterMaker[]): FilterMaker {
  return (reversed) => {
    const parts = makers.map((make) => make(reversed));
    return {
      done: () => parts.some((part) => part.done()),
      skipsRow: (row) => parts.filter((part) => part.skipsRow(row)).length > 0,
      judge(cell) {
        for (const part of parts) {
          const verdict = part.judge(cell);
          if (verdict !== 'keep') return verdict;
        }
        return 'keep';
      },
      shape: (cell) => parts.reduce((shaped, part) => part.shape(shaped), cell),
      trim: (cells) => parts.reduce((kept, part) => part.trim(kept), cells),
      dropsRow: () => parts.some((part) => part.dropsRow()),
    };
  };
}

/** OR. */
export function anyOf(makers: readonly FilterMaker[]): FilterMaker {
  return (reversed) => {
    const parts = makers.map((make) => make(reversed));
    let willing = parts;
    let keeping = parts;
    return {
      done: () => parts.every((part) => part.done()),
      skipsRow(row) {
        willing = parts.filter((part) => !part.skipsRow(row) && !part.done());
        return willing.length === 0;
      },
      judge(cell) {
        keeping = willing.filter((part) => !part.done() && part.judge(cell) === 'keep');
        return keeping.length > 0 ? 'keep' : 'skip';
      },
      shape: (cell) => keeping.reduce((shaped, part) => part.shape(shaped), cell),
      trim: (cells) => parts.reduce((kept, part) => part.trim(kept), cells),
      dropsRow: () => willing.every((part) => part.dropsRow()),
    };
  };
}

/** SKIP drops a whole row as soon as one of its cells fails. */
export function skipping(make: FilterMaker): FilterMaker {
  return (reversed) => {
    const inner = make(reversed);
    let failed = false;
    return filter({
      skipsRow(row) {
        failed = inner.skipsRow(row);
        return failed;
      },
      judge(cell) {
        const verdict = inner.judge(cell);
        failed ||= verdict !== 'keep';
        return verdict;
      },
      shape: inner.shape,
      dropsRow: () => failed,
    });
  };
}

/** WHILE ends the region's scan at the first thing that fails. */
export function asLongAs(make: FilterMaker): FilterMaker {
  return (reversed) => {
    const inner = make(reversed);
    let failed = false;
    const noting = (fails: boolean): boolean => {
      failed ||= fails;
      return fails;
    };
    return filter({
      done: () => failed || inner.done(),
      skipsRow: (row) => noting(inner.skipsRow(row)),
      judge: (cell) => (noting(inner.judge(cell) !== 'keep') ? 'skip' : 'keep'),
      shape: inner.shape,
      dropsRow: () => noting(inner.dropsRow()),
    });
  };
}
