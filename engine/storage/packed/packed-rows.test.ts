import fc from 'fast-check';
import { expect, it } from 'vitest';
import { EMPTY } from '../../values/type.ts';
import { PackedRows } from './packed-rows.ts';
import { WrittenOrder } from './row-order.ts';

const value = fc.constantFrom(1, -0, Number.NaN, 'text', null, EMPTY, 2n ** 60n);
const collection = fc.record({ replaces: fc.boolean(), values: fc.array(value, { maxLength: 3 }) });

/** A row as one statement writes it, or with a cell of another age. */
const row = fc
  .tuple(fc.nat(), fc.option(value, { nil: undefined }), fc.option(collection), fc.nat(1), fc.nat(9))
  .map(([key, plain, elements, ttlSeconds, age]) => {
    const writtenAtSeconds = ttlSeconds > 0 || elements || plain === null ? 50 : 0;
    const stamp = { timestampMicros: 100, writtenAtSeconds, ttlSeconds };
    const complex = elements && {
      deletion: elements.replaces ? { timestampMicros: 99, writtenAtSeconds, ttlSeconds: 0 } : undefined,
      elements: elements.values.map((each, path) => ({ stamp, path, value: each })),
    };
    const cell =
      plain === undefined ? undefined : { stamp: age ? stamp : { ...stamp, timestampMicros: 7 }, value: plain };
    return { clustering: [key], marker: stamp, deletion: undefined, cells: [cell, complex ?? undefined] };
  });

it('gives rows back as they came, however they were copied and added to', () => {
  const read = (rows) =>
    Array.from({ length: rows.length }, (_, id) => rows.row(id)).map((each) => ({
      ...each,
      cells: [each.cells[0], each.cells[1]],
    }));
  const property = fc.property(fc.array(row, { maxLength: 40, size: 'max' }), fc.nat(40), row, (given, at, more) => {
    const cut = Math.min(at, given.length);
    const [source, copy] = [new PackedRows(1), new PackedRows(1)];
    for (const each of given) source.append(each, 1);
    copy.appendRange(source, 0, cut);
    copy.append(more, 1);
    copy.appendRange(source, cut, given.length);
    source.append(more, 1);
    expect(read(source)).toEqual([...given, more]);
    expect(read(copy)).toEqual(given.toSpliced(cut, 0, more));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it('finds a place among numbers that are spread in any way', () => {
  const numbers = fc.array(fc.oneof(fc.nat(20), fc.double({ noNaN: true })), { maxLength: 600, size: 'max' });
  const property = fc.property(numbers, fc.constantFrom(1, -1), fc.constantFrom(1, -1), (given, direction, side) => {
    const compare = (a, b) => (a < b ? -1 : Number(a > b));
    const sorted = given.toSorted((a, b) => direction * compare(a, b));
    const rows = new PackedRows(1);
    for (const number of sorted) rows.appendPlain([number], 1, 1);
    for (const sought of [...sorted.filter((_, i) => i % 7 === 0), 10.5, -Infinity, Infinity]) {
      const before = sorted.filter((number) => (direction * compare(number, sought) || -side) < 0).length;
      const layout = { orders: [compare], directions: [direction] };
      expect(new WrittenOrder(0, rows.length).seek(layout, rows, [sought], side)).toBe(before);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
