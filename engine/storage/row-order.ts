import type { Value } from '../values/type.ts';
import type { KeyOrder } from './layout.ts';
import type { PackedRows } from './packed-rows.ts';

/**
 * A partition's rows in clustering order. Each has a position; positions rise with the order, but may leave gaps.
 * `end` is past the last row, and anything below `start` is before the first.
 */
export interface RowOrder {
  readonly start: number;
  readonly end: number;
  readonly count: number;
  /** The row's number in its `PackedRows`. */
  idAt(position: number): number;
  /** The row numbers around a position, to be read at `position & OFFSET_MASK`. Undefined if positions are row numbers. */
  chunkAt(position: number): readonly number[] | undefined;
  next(position: number): number;
  previous(position: number): number;
  /** The position of the first row past the bound that `prefix` and `side` make. */
  seek(layout: KeyOrder, rows: PackedRows, prefix: readonly Value[], side: number): number;
}

/** The order in an SSTable, where rows were written sorted and a position is simply the row's number. */
export class WrittenOrder implements RowOrder {
  constructor(
    readonly start: number,
    readonly end: number,
  ) {}

  get count(): number {
    return this.end - this.start;
  }

  idAt(position: number): number {
    return position;
  }

  chunkAt(): undefined {
    return undefined;
  }

  next(position: number): number {
    return position + 1;
  }

  previous(position: number): number {
    return position - 1;
  }

  seek(layout: KeyOrder, rows: PackedRows, prefix: readonly Value[], side: number): number {
    if (prefix.length === 0) return side < 0 ? this.start : this.end;
    let low = this.start;
    for (let high = this.end; low < high; ) {
      const middle = (low + high) >>> 1;
      if ((rows.compareTo(layout, middle, prefix) || -side) > 0) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}

const CHUNK_BITS = 8;
const CHUNK_ROWS = 1 << CHUNK_BITS;
export const OFFSET_MASK = CHUNK_ROWS - 1;
const NO_CHUNKS: number[][] = [];

/**
 * The order in a memtable, where rows arrive in any order. Their numbers are kept sorted in short chunks, so an insert
 * moves a few hundred at most, however large the partition. A position is a chunk and an offset within it.
 */
export class GrowingOrder implements RowOrder {
  readonly start = 0;
  count = 0;
  private chunks = NO_CHUNKS;

  get end(): number {
    return this.chunks.length << CHUNK_BITS;
  }

  idAt(position: number): number {
    return this.chunks[position >> CHUNK_BITS][position & OFFSET_MASK];
  }

  chunkAt(position: number): readonly number[] {
    return this.chunks[position >> CHUNK_BITS];
  }

  next(position: number): number {
    const chunk = position >> CHUNK_BITS;
    return (position & OFFSET_MASK) + 1 < this.chunks[chunk].length ? position + 1 : (chunk + 1) << CHUNK_BITS;
  }

  previous(position: number): number {
    if (position === 0 || position & OFFSET_MASK) return position - 1;
    return position - CHUNK_ROWS + this.chunks[(position >> CHUNK_BITS) - 1].length - 1;
  }

  seek(layout: KeyOrder, rows: PackedRows, prefix: readonly Value[], side: number): number {
    const { chunks } = this;
    if (prefix.length === 0) return side < 0 ? this.start : this.end;
    // First the chunk, by its last row. Data that arrives in order, as a time series does, is placed by this alone.
    let chunk = 0;
    for (let high = chunks.length; chunk < high; ) {
      const middle = (chunk + high) >>> 1;
      const ids = chunks[middle];
      if ((rows.compareTo(layout, ids[ids.length - 1], prefix) || -side) > 0) high = middle;
      else chunk = middle + 1;
    }
    let offset = 0;
    if (chunk < chunks.length) {
      const ids = chunks[chunk];
      for (let high = ids.length - 1; offset < high; ) {
        const middle = (offset + high) >>> 1;
        if ((rows.compareTo(layout, ids[middle], prefix) || -side) > 0) high = middle;
        else offset = middle + 1;
      }
    }
    return (chunk << CHUNK_BITS) + offset;
  }

  replace(position: number, id: number): void {
    this.chunks[position >> CHUNK_BITS][position & OFFSET_MASK] = id;
  }

  /** Puts a row before the one at `position`. */
  insert(position: number, id: number): void {
    if (this.count++ === 0) {
      this.chunks = [[id]];
      return;
    }
    const chunk = Math.min(position >> CHUNK_BITS, this.chunks.length - 1);
    const ids = this.chunks[chunk];
    const offset = position === this.end ? ids.length : position & OFFSET_MASK;
    ids.push(id);
    for (let i = ids.length - 1; i > offset; i--) ids[i] = ids[i - 1];
    ids[offset] = id;
    if (ids.length === CHUNK_ROWS) this.chunks.splice(chunk + 1, 0, ids.splice(CHUNK_ROWS / 2));
  }

  /** The same order, with each row's number passed through `renumber`. */
  copy(renumber: (id: number) => number): GrowingOrder {
    const copy = new GrowingOrder();
    copy.chunks = this.chunks.map((ids) => ids.map(renumber));
    copy.count = this.count;
    return copy;
  }
}
