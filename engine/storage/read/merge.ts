import type { PackedRows } from '../packed/packed-rows.ts';
import { OFFSET_MASK, type RowOrder } from '../packed/row-order.ts';
import type { Fragment } from '../partition.ts';
import { coveringDeletion, mergeStoredHeaders } from '../rows/header.ts';
import type { Layout } from '../rows/layout.ts';
import { isEmptyRow, mergeRows, timestampOf } from '../rows/reconcile.ts';
import { EMPTY_HEADER, type PartitionHeader, type Row, type Slice, WHOLE_PARTITION } from '../rows/row.ts';

/** One partition's rows, in order, each merged from all its versions. Reads, flushes, compactions and repairs walk one. */
export interface RowSource {
  readonly header: PartitionHeader;
  /** Starts on a slice. `next` then moves to its first row, or its last if `reversed`. */
  seek(slice: Slice, reversed: boolean): void;
  next(): boolean;
  /** Where the current row lies, if all of it is alive and it needs no merging. Otherwise undefined: ask for `row`. */
  readonly packed: PackedRows | undefined;
  readonly id: number;
  /** Passes over the rows that follow the current one in `packed`, whole and back to back, and says how many there were. */
  skipRun(): number;
  /** The current row, less what tombstones hide. It may be empty. */
  row(): Row;
}

/** A place in one fragment, moving through one slice. */
class Cursor {
  id = 0;
  /** The chunk of row numbers that it is in, if the order has chunks, and the last position to visit there. */
  private ids: readonly number[] | undefined = undefined;
  private chunkLast = 0;

  constructor(
    readonly rows: PackedRows,
    private readonly order: RowOrder,
    private position: number,
    private readonly last: number,
    private readonly step: 1 | -1,
    /** Whether it is known already that each of its rows is whole. */
    readonly allWhole: boolean,
  ) {
    this.enterChunk();
  }

  advance(): boolean {
    if (this.position !== this.chunkLast) {
      this.position += this.step;
      this.id = this.ids ? this.ids[this.position & OFFSET_MASK] : this.position;
      return true;
    }
    if (this.position === this.last) return false;
    this.position = this.step < 0 ? this.order.previous(this.position) : this.order.next(this.position);
    this.enterChunk();
    return true;
  }

  /** Moves to its last row, if the rest lie back to back. Returns how far that was. */
  skipRun(): number {
    if (this.ids || this.step < 0) return 0;
    const rows = this.last - this.position;
    this.id = this.position = this.last;
    return rows;
  }

  private enterChunk(): void {
    const { position, last } = this;
    const ids = this.order.chunkAt(position);
    const first = position & ~OFFSET_MASK;
    this.ids = ids;
    this.id = ids ? ids[position & OFFSET_MASK] : position;
    this.chunkLast = ids ? Math.max(first, Math.min(first + ids.length - 1, last)) : last;
  }
}

const NO_CURSORS: Cursor[] = [];

/** Merges fragments, each already sorted, by always taking the earliest of their next rows. */
export class MergedRows implements RowSource {
  readonly header: PartitionHeader;
  packed: PackedRows | undefined = undefined;
  id = 0;
  /** Sorted by the row that each is at. The first `tied` of them are at the current row. */
  private cursors = NO_CURSORS;
  private tied = 0;
  /** The only cursor left, if all its rows are whole. There is then nothing to merge, and nothing to check. */
  private alone: Cursor | undefined = undefined;
  private reversed = false;
  /** Whatever was written after this is hidden by no partition tombstone and no dropped column. */
  private readonly clearAfterMicros: number;

  constructor(
    private readonly layout: Layout,
    private readonly fragments: readonly Fragment[],
    private readonly nowSeconds: number,
  ) {
    let header = EMPTY_HEADER;
    for (const fragment of fragments) {
      if (fragment.header === EMPTY_HEADER) continue;
      const asStored = header === EMPTY_HEADER && layout.table.dropped.length === 0;
      header = asStored ? fragment.header : mergeStoredHeaders(layout, header, fragment.header);
    }
    this.header = header;
    this.clearAfterMicros = Math.max(
      layout.lastDropMicros,
      header.deletion ? Number(header.deletion.timestampMicros) : -Infinity,
    );
  }

  seek(slice: Slice, reversed: boolean): void {
    const { layout } = this;
    const { start, end } = slice;
    const oneRow = layout.isOneRow(slice);
    const nothingHidden = this.clearAfterMicros === -Infinity && this.header.ranges.length === 0;
    this.cursors = NO_CURSORS;
    this.tied = 0;
    this.alone = undefined;
    this.reversed = reversed;
    for (const { rows, order } of this.fragments) {
      const first = order.seek(layout, rows, start.prefix, start.side);
      if (first === order.end || (oneRow && rows.compareTo(layout, order.idAt(first), start.prefix) !== 0)) continue;
      const last = oneRow ? first : order.previous(order.seek(layout, rows, end.prefix, end.side));
      if (last < first) continue;
      const cursor = reversed
        ? new Cursor(rows, order, last, first, -1, nothingHidden && rows.isPlain)
        : new Cursor(rows, order, first, last, 1, nothingHidden && rows.isPlain);
      if (this.cursors.length === 0) this.cursors = [cursor];
      else {
        this.cursors.unshift(cursor);
        this.settle(0);
      }
    }
  }

  next(): boolean {
    const { alone } = this;
    if (!alone) return this.mergeNext();
    if (!alone.advance()) return false;
    this.id = alone.id;
    return true;
  }

  skipRun(): number {
    return this.alone ? this.alone.skipRun() : 0;
  }

  private mergeNext(): boolean {
    const { cursors } = this;
    for (let i = this.tied - 1; i >= 0; i--) {
      if (cursors[i].advance()) this.settle(i);
      else cursors.splice(i, 1);
    }
    this.tied = Math.min(cursors.length, 1);
    if (this.tied === 0) return false;
    if (cursors.length === 1 && cursors[0].allWhole) this.alone = cursors[0];
    let newest: Cursor | undefined = cursors[0];
    while (this.tied < cursors.length && this.compare(cursors[0], cursors[this.tied]) === 0) {
      newest = newest && replacing(newest, cursors[this.tied]);
      this.tied++;
    }
    return this.arriveAt(newest);
  }

  row(): Row {
    if (this.packed) return this.packed.row(this.id);
    const { layout } = this;
    const versions = this.cursors.slice(0, this.tied).map(({ rows, id }) => rows.row(id));
    const covering = coveringDeletion(layout, this.header, versions[0].clustering);
    const asStored = versions.length === 1 && !covering && layout.table.dropped.length === 0;
    return asStored ? versions[0] : mergeRows(layout, versions, covering);
  }

  private arriveAt(cursor: Cursor | undefined): true {
    const whole =
      cursor && (cursor.allWhole || cursor.rows.isWhole(cursor.id, this.clearAfter(cursor), this.nowSeconds));
    this.packed = whole ? cursor?.rows : undefined;
    this.id = cursor ? cursor.id : 0;
    return true;
  }

  private clearAfter({ rows, id }: Cursor): number {
    if (this.header.ranges.length === 0) return this.clearAfterMicros;
    const covering = coveringDeletion(this.layout, this.header, rows.clusteringOf(id));
    return Math.max(this.clearAfterMicros, Number(timestampOf(covering)));
  }

  private compare(a: Cursor, b: Cursor): number {
    const order = a.rows.compareRows(this.layout, a.id, b.rows, b.id);
    return this.reversed ? -order : order;
  }

  /** Moves a cursor back to its place among the sorted ones that follow it. */
  private settle(index: number): void {
    const { cursors } = this;
    const moved = cursors[index];
    let place = index;
    for (; place + 1 < cursors.length && this.compare(moved, cursors[place + 1]) > 0; place++)
      cursors[place] = cursors[place + 1];
    cursors[place] = moved;
  }
}

/** Of two versions of a row, the one that makes the other needless, if either does. */
function replacing(a: Cursor, b: Cursor): Cursor | undefined {
  if (a.rows.replaces(a.id, b.rows, b.id)) return a;
  return b.rows.replaces(b.id, a.rows, a.id) ? b : undefined;
}

/** The stored rows of a slice, tombstones and expired cells included. */
export function* storedRows(source: RowSource, slice: Slice = WHOLE_PARTITION, reversed = false): Generator<Row> {
  for (source.seek(slice, reversed); source.next(); ) {
    const row = source.row();
    if (!isEmptyRow(row)) yield row;
  }
}
