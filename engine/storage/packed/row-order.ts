import type { Value } from '../../values/type.ts';
import type { KeyOrder } from '../rows/layout.ts';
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

const FEW_ROWS = 16;
const MAX_STRIDE = 256;

/**
 * The order of rows that were written sorted and back to back, so that a position is simply the row's number. So it is in an
 * SSTable, and in a memtable until a row comes out of turn.
 */
export class WrittenOrder implements RowOrder {
  constructor(
    public start: number,
    public end: number,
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
    let high = this.end;
    // Times and serial numbers are spread evenly, so the search starts at a guess and strides out until it has passed the row.
    let probe = high - low > FEW_ROWS ? rows.clustering[0].guess(prefix[0], low, high - 1) : -1;
    for (let stride = 1; low < high; ) {
      const striding = probe >= low && probe < high;
      const middle = striding ? probe : (low + high) >>> 1;
      const isPast = (rows.compareTo(layout, middle, prefix) || -side) > 0;
      if (isPast) high = middle;
      else low = middle + 1;
      probe = striding && stride < MAX_STRIDE ? middle + (isPast ? -stride : stride) : -1;
      if (striding) stride *= 4;
    }
    return low;
  }
}

const CHUNK_BITS = 8;
const CHUNK_ROWS = 1 << CHUNK_BITS;
export const OFFSET_MASK = CHUNK_ROWS - 1;
const NO_IDS: number[] = [];

/**
 * The order in a memtable, where rows arrive in any order. Their numbers are kept sorted in short chunks, so an insert
 * moves a few hundred at most, however large the partition. A position is a chunk and an offset within it.
 */
export class GrowingOrder implements RowOrder {
  readonly start = 0;
  end = 0;
  count = 0;
  private first = NO_IDS;
  /** Every chunk, once there is more than the first. Most partitions never need it. */
  private chunks: number[][] | undefined = undefined;

  idAt(position: number): number {
    return this.chunkAt(position)[position & OFFSET_MASK];
  }

  chunkAt(position: number): number[] {
    return this.chunks ? this.chunks[position >> CHUNK_BITS] : this.first;
  }

  next(position: number): number {
    return (position & OFFSET_MASK) + 1 < this.chunkAt(position).length ? position + 1 : (position | OFFSET_MASK) + 1;
  }

  previous(position: number): number {
    if (position === 0 || position & OFFSET_MASK) return position - 1;
    return position - CHUNK_ROWS + this.chunkAt(position - CHUNK_ROWS).length - 1;
  }

  seek(layout: KeyOrder, rows: PackedRows, prefix: readonly Value[], side: number): number {
    if (prefix.length === 0) return side < 0 ? this.start : this.end;
    // First the chunk, by its last row. Data that arrives in order, as a time series does, is placed by this alone.
    let chunk = 0;
    for (let high = this.end >> CHUNK_BITS; chunk < high; ) {
      const middle = (chunk + high) >>> 1;
      const ids = this.chunkAt(middle << CHUNK_BITS);
      if ((rows.compareTo(layout, ids[ids.length - 1], prefix) || -side) > 0) high = middle;
      else chunk = middle + 1;
    }
    const position = chunk << CHUNK_BITS;
    if (position === this.end) return position;
    const ids = this.chunkAt(position);
    let offset = 0;
    for (let high = ids.length - 1; offset < high; ) {
      const middle = (offset + high) >>> 1;
      if ((rows.compareTo(layout, ids[middle], prefix) || -side) > 0) high = middle;
      else offset = middle + 1;
    }
    return position + offset;
  }

  replace(position: number, id: number): void {
    this.chunkAt(position)[position & OFFSET_MASK] = id;
  }

  /** Puts a row before the one at `position`. */
  insert(position: number, id: number): void {
    if (this.count++ === 0) {
      this.first = [id];
      this.end = CHUNK_ROWS;
      return;
    }
    const within = Math.min(position, this.end - 1);
    const ids = this.chunkAt(within);
    const offset = position === this.end ? ids.length : position & OFFSET_MASK;
    ids.push(id);
    for (let i = ids.length - 1; i > offset; i--) ids[i] = ids[i - 1];
    ids[offset] = id;
    if (ids.length < CHUNK_ROWS) return;
    this.chunks ??= [this.first];
    this.chunks.splice((within >> CHUNK_BITS) + 1, 0, ids.splice(CHUNK_ROWS / 2));
    this.end += CHUNK_ROWS;
  }

  /** The same rows as another order has, each with its number passed through `renumber`. */
  static from(order: RowOrder, renumber = (id: number): number => id): GrowingOrder {
    const copy = new GrowingOrder();
    for (let position = order.start; position < order.end; position = order.next(position))
      copy.insert(copy.end, renumber(order.idAt(position)));
    return copy;
  }
}
