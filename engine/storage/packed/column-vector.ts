import type { Value } from '../../values/type.ts';
import type { Compare } from '../rows/layout.ts';

const NO_NUMBERS = new Float64Array(0);

/** The room to make in a typed array that must hold this many. Room that is never written costs next to nothing. */
export function capacityFor(length: number): number {
  return 8 + length * (length < 2 ** 20 ? 4 : 2);
}

/** The start of a typed array, in memory that holds nothing else. */
export function trimmed<Numbers extends Uint8Array | Uint32Array | Float64Array>(
  numbers: Numbers,
  length: number,
): Numbers {
  return numbers.buffer.byteLength > length * numbers.BYTES_PER_ELEMENT
    ? (numbers.slice(0, length) as Numbers)
    : numbers;
}

/**
 * One column's values for many rows. Numbers lie side by side in a typed array, where they cost the garbage collector
 * nothing. NaN there means "look among the others", which hold everything else, and `undefined` for no value at all.
 */
export class ColumnVector {
  /** How much of `numbers` is in use. */
  private filled: number;

  constructor(
    public numbers: Float64Array = NO_NUMBERS,
    public others: (Value | undefined)[] = [],
  ) {
    this.filled = numbers.length;
  }

  /** One past the last index that has a value. */
  get length(): number {
    return Math.max(this.filled, this.others.length);
  }

  get(index: number): Value | undefined {
    if (index < this.filled) {
      const number = this.numbers[index];
      if (!Number.isNaN(number)) return number;
    }
    return index < this.others.length ? this.others[index] : undefined;
  }

  /** Indexes must rise from call to call. */
  set(index: number, value: Value | undefined): void {
    if (typeof value === 'number' && !Number.isNaN(value)) {
      if (index !== this.filled || index === this.numbers.length) this.makeRoom(index, index + 1);
      this.numbers[index] = value;
      this.filled = index + 1;
    } else this.setOther(index, value);
  }

  /**
   * Sets a run of values at once, from `index` on, to those that `source` has from `start` to `end`. A first run shares the
   * source's memory, where nothing is ever overwritten, and leaves no room, so that the next value moves it all.
   */
  setRange(index: number, source: ColumnVector, start: number, end: number): void {
    if (start < source.filled) {
      const numbers = source.numbers.subarray(start, Math.min(end, source.filled));
      if (index === 0) this.numbers = numbers;
      else {
        this.makeRoom(index, index + numbers.length);
        this.numbers.set(numbers, index);
      }
      this.filled = index + numbers.length;
    }
    if (index === 0) this.others = source.others.slice(start, end);
    else for (let i = start; i < end && i < source.others.length; i++) this.setOther(index++, source.others[i]);
  }

  /** Compares the value at `index` with another. Every type that is held as a number sorts as one, but for ±0. */
  compareTo(index: number, value: Value, compare: Compare): number {
    if (typeof value === 'number' && index < this.filled) {
      const number = this.numbers[index];
      if (number < value) return -1;
      if (number > value) return 1;
      if (number === value && number !== 0) return 0;
    }
    return compare(this.get(index) as Value, value);
  }

  /** Where a number would lie if those from `first` to `last` were sorted and evenly spread. -1 for any other value. */
  guess(value: Value, first: number, last: number): number {
    if (typeof value !== 'number' || last >= this.filled) return -1;
    const share = (value - this.numbers[first]) / (this.numbers[last] - this.numbers[first]);
    return Number.isNaN(share) ? -1 : (first + Math.min(1, Math.max(0, share)) * (last - first)) | 0;
  }

  /** Gives back the room that was kept for more numbers. */
  trim(): void {
    this.numbers = trimmed(this.numbers, this.filled);
  }

  private setOther(index: number, value: Value | undefined): void {
    if (value === undefined) return;
    while (this.others.length < index) this.others.push(undefined);
    this.others.push(value);
  }

  /** Readies `numbers` to be written from `start` to `end`. The rows that are skipped have no number. */
  private makeRoom(start: number, end: number): void {
    if (end > this.numbers.length) {
      const numbers = new Float64Array(capacityFor(end));
      numbers.set(this.numbers);
      this.numbers = numbers;
    }
    for (let i = this.filled; i < start; i++) this.numbers[i] = Number.NaN;
  }
}

/** Many keys, as a vector for each column. */
export function keyColumns(keys: readonly (readonly Value[])[]): ColumnVector[] {
  return (keys[0] ?? []).map((_, i) => {
    const column = new ColumnVector();
    for (let index = 0; index < keys.length; index++) column.set(index, keys[index][i]);
    return column;
  });
}

/** The values that these columns have at one index. */
export function valuesAt(columns: readonly ColumnVector[], index: number): Value[] {
  if (columns.length === 1) return [columns[0].get(index) as Value];
  return columns.map((column) => column.get(index) as Value);
}
