import { storedColumns } from '../../schema/lookup.ts';
import type { Column, Table } from '../../schema/model.ts';
import { pathType } from '../../values/index.ts';
import type { CqlType, Integer, Value } from '../../values/type.ts';
import type { Bound, Slice } from './row.ts';

export type Compare = (a: Value, b: Value) => number;

/** All that it takes to keep packed rows in order. */
export type KeyOrder = Pick<Layout, 'orders' | 'directions'>;

/** What storage needs to know of a table's definition, worked out once: above all, the order of its rows. */
export class Layout {
  /** The ascending order of each clustering column. Only a COMPACT STORAGE table has nulls there. */
  readonly orders: readonly Compare[];
  /** 1 for an ascending clustering column, -1 for a descending one. */
  readonly directions: readonly number[];
  /** The static and regular columns by slot, dropped ones included. */
  readonly columns: readonly Column[];
  /** By slot, the type of an unfrozen column's paths. */
  readonly paths: readonly (CqlType | undefined)[];
  /** By slot, the timestamp up to which a dropped column's cells are hidden. */
  readonly hiddenUpTo: readonly Integer[];
  /** No cell written after this is hidden by a drop. */
  readonly lastDropMicros: number;
  /** The slots of columns that are dropped and not added again. A cell dated after the drop is kept, and is not read. */
  readonly vacantSlots: readonly number[];
  /** Whether any live cell is enough to make a row live. */
  readonly livesByCells: boolean;

  /** With `needsMarker`, a row lives only while its marker does, as in a view that is keyed by a regular column. */
  constructor(
    readonly table: Table,
    readonly needsMarker = false,
  ) {
    this.orders = table.clustering.map(({ type }) => nullsFirst(type.compare));
    this.directions = table.clustering.map(({ descending }) => (descending ? -1 : 1));
    const columns: Column[] = [];
    const live = storedColumns(table).filter(({ kind }) => kind === 'static' || kind === 'regular');
    for (const column of [...table.dropped.map((dropped) => dropped.column), ...live]) columns[column.slot] = column;
    this.columns = columns;
    this.paths = columns.map(({ type }) => (type.multiCell ? pathType(type) : undefined));
    const hiddenUpTo: Integer[] = columns.map(() => -Infinity);
    for (const { column, droppedAtMicros } of table.dropped) hiddenUpTo[column.slot] = droppedAtMicros;
    this.hiddenUpTo = hiddenUpTo;
    this.vacantSlots = columns.filter((column) => !live.includes(column)).map(({ slot }) => slot);
    this.livesByCells = !needsMarker && this.vacantSlots.length === 0;
    this.lastDropMicros = Math.max(...table.dropped.map(({ droppedAtMicros }) => Number(droppedAtMicros)));
  }

  /** Stored order, over as many columns as both have. */
  compare(a: readonly Value[], b: readonly Value[]): number {
    const shared = Math.min(a.length, b.length);
    for (let i = 0; i < shared; i++) {
      const order = this.orders[i](a[i], b[i]);
      if (order !== 0) return order * this.directions[i];
    }
    return 0;
  }

  /** Negative if the row comes before the bound. A bound lies between rows, so this is never 0. */
  compareToBound(clustering: readonly Value[], bound: Bound): number {
    return this.compare(clustering, bound.prefix) || -bound.side;
  }

  compareBounds(a: Bound, b: Bound): number {
    const order = this.compare(a.prefix, b.prefix);
    if (order !== 0) return order;
    if (a.prefix.length === b.prefix.length) return a.side - b.side;
    return a.prefix.length < b.prefix.length ? a.side : -b.side;
  }

  contains(slice: Slice, clustering: readonly Value[]): boolean {
    return this.compareToBound(clustering, slice.start) > 0 && this.compareToBound(clustering, slice.end) < 0;
  }

  containsAny(slices: readonly Slice[], clustering: readonly Value[]): boolean {
    for (let i = 0; i < slices.length; i++) if (this.contains(slices[i], clustering)) return true;
    return false;
  }

  /** The part that two slices share, if any. */
  overlap(a: Slice, b: Slice): Slice | undefined {
    const start = this.compareBounds(a.start, b.start) >= 0 ? a.start : b.start;
    const end = this.compareBounds(a.end, b.end) <= 0 ? a.end : b.end;
    return this.compareBounds(start, end) < 0 ? { start, end } : undefined;
  }

  /** The parts of `slices` that lie within `window`. */
  clip(slices: readonly Slice[], window: Slice): Slice[] {
    return slices.flatMap((slice) => this.overlap(slice, window) ?? []);
  }

  /** Whether a slice names one row by its whole clustering key. */
  isOneRow({ start, end }: Slice): boolean {
    const width = this.orders.length;
    if (start.prefix.length !== width || end.prefix.length !== width || start.side > end.side) return false;
    return start.side !== end.side && (start.prefix === end.prefix || this.compare(start.prefix, end.prefix) === 0);
  }
}

function nullsFirst(compare: Compare): Compare {
  return (a, b) => (a === null || b === null ? Number(b === null) - Number(a === null) : compare(a, b));
}
