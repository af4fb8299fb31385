import type { Value } from '../values/type.ts';
import type { Compare } from './layout.ts';

const NO_NUMBERS = new Float64Array(0);
const FIRST_CAPACITY = 8;

/**
 * One column's values for many rows. Numbers lie side by side in a typed array, where they cost the garbage collector
 * nothing. NaN there means "look among the others", which hold everything else, and `undefined` for no value at all.
 */
export class ColumnVector {
  constructor(
    public numbers: Float64Array = NO_NUMBERS,
    readonly others: (Value | undefined)[] = [],
  ) {}

  get(index: number): Value | undefined {
    if (index < this.numbers.length) {
      const number = this.numbers[index];
      if (!Number.isNaN(number)) return number;
    }
    return index < this.others.length ? this.others[index] : undefined;
  }

  /** Indexes must rise from call to call. */
  set(index: number, value: Value | undefined): void {
    if (typeof value === 'number' && !Number.isNaN(value)) {
      if (index >= this.numbers.length) this.resize(Math.max(FIRST_CAPACITY, 2 * index));
      this.numbers[index] = value;
    } else if (value !== undefined) {
      while (this.others.length < index) this.others.push(undefined);
      this.others.push(value);
    }
  }

  /** Compares the value at `index` with another. Every type that is held as a number sorts as one, but for ±0. */
  compareTo(index: number, value: Value, compare: Compare): number {
    if (typeof value === 'number' && index < this.numbers.length) {
      const number = this.numbers[index];
      if (number < value) return -1;
      if (number > value) return 1;
      if (number === value && number !== 0) return 0;
    }
    return compare(this.get(index) as Value, value);
  }

  /** Gives back the room past the last of `length` rows. */
  trim(length: number): void {
    if (this.numbers.length > length) this.numbers = this.numbers.slice(0, length);
  }

  private resize(capacity: number): void {
    const numbers = new Float64Array(capacity).fill(Number.NaN, this.numbers.length);
    numbers.set(this.numbers);
    this.numbers = numbers;
  }
}
