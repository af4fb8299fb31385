import { assert } from '../../errors.ts';
import { EMPTY, type Value } from '../../values/type.ts';
import type { ComplexCell, ElementCell, Stamp } from '../rows/row.ts';
import { ColumnVector } from './column-vector.ts';

/** The tombstone that writing a whole collection leaves, given the stamp of its elements. */
function clearing({ timestampMicros, writtenAtSeconds }: Stamp): Stamp {
  return { timestampMicros: (timestampMicros as number) - 1, writtenAtSeconds, ttlSeconds: 0 };
}

/** Whether all of a collection follows from one stamp, as it does if one statement wrote it. */
export function hasOnlyStamp({ deletion, elements }: ComplexCell, stamp: Stamp): boolean {
  for (let i = 0; i < elements.length; i++) if (elements[i].stamp !== stamp) return false;
  if (!deletion) return true;
  const { timestampMicros, writtenAtSeconds } = clearing(stamp);
  return deletion.timestampMicros === timestampMicros && deletion.writtenAtSeconds === writtenAtSeconds;
}

/** One unfrozen column of many packed rows. The elements of all the rows lie end to end, without their stamps. */
export class CollectionVector {
  /** By row: where its elements start, and how many it has, or the complement of that if they replaced the collection. */
  starts = new ColumnVector();
  counts = new ColumnVector();
  /** By element. A set's elements have no value. */
  paths = new ColumnVector();
  values = new ColumnVector();

  /** Rows must rise from call to call. */
  set(row: number, { deletion, elements }: ComplexCell): void {
    const start = this.begin(row, deletion ? ~elements.length : elements.length);
    for (let i = 0; i < elements.length; i++) {
      const { path, value } = elements[i];
      this.paths.set(start + i, path);
      if (value !== EMPTY) this.values.set(start + i, value);
    }
  }

  setFrom(row: number, source: CollectionVector, sourceRow: number): void {
    const count = source.counts.get(sourceRow) as number | undefined;
    if (count === undefined) return;
    const start = this.begin(row, count);
    for (let i = 0, from = source.startOf(sourceRow, count); i < unsigned(count); i++) {
      this.paths.set(start + i, source.paths.get(from + i));
      this.values.set(start + i, source.values.get(from + i));
    }
  }

  get(row: number, stamp: Stamp): ComplexCell | undefined {
    const count = this.counts.get(row) as number | undefined;
    if (count === undefined) return undefined;
    const start = this.startOf(row, count);
    const elements = new Array<ElementCell>(unsigned(count));
    for (let i = 0; i < elements.length; i++) {
      const value = this.values.get(start + i);
      elements[i] = { stamp, path: this.paths.get(start + i) as Value, value: value === undefined ? EMPTY : value };
    }
    return { deletion: count < 0 ? clearing(stamp) : undefined, elements };
  }

  trim(): void {
    for (const column of [this.starts, this.counts, this.paths, this.values]) column.trim();
  }

  private begin(row: number, count: number): number {
    this.starts.set(row, this.paths.length);
    this.counts.set(row, count);
    return this.paths.length;
  }

  private startOf(row: number, count: number): number {
    const start = this.starts.get(row) as number;
    assert(start >= 0 && start + unsigned(count) <= this.paths.length, 'a row’s elements are stored');
    return start;
  }
}

function unsigned(count: number): number {
  return count < 0 ? ~count : count;
}
