/**
 * Packed rows and their vectors, from their saved parts. Their readers loop up to lengths and counts without looking, so
 * each is held here against what is really there: a few forged bytes must not stand for a billion rows.
 */
import { CollectionVector } from '../storage/packed/collection-vector.ts';
import { ColumnVector } from '../storage/packed/column-vector.ts';
import { PackedRows } from '../storage/packed/packed-rows.ts';
import type { Value } from '../values/type.ts';
import { separated } from './joined-texts.ts';
import { damaged } from './unreadable.ts';

function requireShape(fits: boolean, what: string): asserts fits {
  if (!fits) throw damaged(`${what} has the wrong shape`);
}

function areColumns(parts: unknown): boolean {
  return Array.isArray(parts) && parts.every((part) => part instanceof ColumnVector);
}

export function textsFrom(saved: unknown): (Value | undefined)[] {
  const [text, lengths] = saved as unknown[];
  requireShape(typeof text === 'string' && lengths instanceof Int32Array, 'a column of text');
  return separated([text, lengths]);
}

export function columnFrom(saved: unknown): ColumnVector {
  const [numbers, others] = saved as unknown[];
  requireShape(numbers instanceof Float64Array && Array.isArray(others), 'a column');
  return new ColumnVector(numbers, others);
}

/** Whether each row's elements start where those of the row before it end. */
function liesEndToEnd({ starts, counts, paths }: CollectionVector): boolean {
  let end = 0;
  for (let row = 0; row < counts.length; row++) {
    const count = counts.get(row);
    if (count === undefined) continue;
    if (typeof count !== 'number' || starts.get(row) !== end) return false;
    end += count < 0 ? ~count : count;
  }
  return end === paths.length;
}

export function collectionFrom(saved: unknown): CollectionVector {
  const { starts, counts, paths, values } = saved as CollectionVector;
  const collection = Object.assign(new CollectionVector(), { starts, counts, paths, values });
  requireShape(areColumns([starts, counts, paths, values]) && liesEndToEnd(collection), 'a collection');
  return collection;
}

/** What is saved of packed rows. Their length is that of `flags`. */
export function partsOfRows(rows: PackedRows): Partial<PackedRows> {
  const { flags, timestamps, sizes, clustering, cells, collections, writtenAt, ttls, loose } = rows;
  return { flags, timestamps, sizes, clustering, cells, collections, writtenAt, ttls, loose };
}

export function rowsFrom(saved: unknown): PackedRows {
  const rows = Object.assign(new PackedRows(0), partsOfRows(saved as PackedRows));
  const { flags, timestamps, sizes, clustering, cells, collections, writtenAt, ttls, loose } = rows;
  requireShape(
    flags instanceof Uint8Array &&
      timestamps instanceof Float64Array &&
      sizes instanceof Uint32Array &&
      [timestamps, sizes].every(({ length }) => length === flags.length) &&
      [clustering, cells, [writtenAt, ttls]].every(areColumns) &&
      [collections, loose].every(Array.isArray) &&
      collections.every((each) => each === undefined || each instanceof CollectionVector),
    'a run of rows',
  );
  rows.length = flags.length;
  return rows;
}
