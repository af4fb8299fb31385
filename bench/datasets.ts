import { type Random, seededRandom } from '../engine/random.ts';

export type Field = string | number;

/** Every table here has a partition key, a clustering column, a measure, a small number and some text. */
export type Row = readonly [key: Field, order: Field, measure: number, small: number, text: string];

export interface Dataset {
  readonly names: readonly string[];
  readonly cqlTypes: readonly string[];
  readonly sqlTypes: readonly string[];
  key(partition: number): Field;
  /** Rises with `place`. */
  order(place: number): Field;
}

export const DATASETS: Readonly<Record<string, Dataset>> = {
  readings: {
    names: ['sensor', 'at', 'temp', 'hum', 'note'],
    cqlTypes: ['text', 'timestamp', 'double', 'int', 'text'],
    sqlTypes: ['text', 'bigint', 'double precision', 'integer', 'text'],
    key: (partition) => `sensor-${partition}`,
    order: (place) => 1_700_000_000_000 + place * 60_000,
  },
  orders: {
    names: ['customer', 'ref', 'total', 'depot', 'item'],
    cqlTypes: ['bigint', 'text', 'double', 'int', 'text'],
    sqlTypes: ['bigint', 'text', 'double precision', 'integer', 'text'],
    key: (partition) => 5_000_000_000 + partition * 7919,
    order: (place) => `R${String(place * 13).padStart(9, '0')}`,
  },
  // Kept out of profiling, to show what tuning for the others is worth elsewhere.
  parcels: {
    names: ['route', 'stop', 'weight', 'van', 'remark'],
    cqlTypes: ['text', 'int', 'double', 'bigint', 'ascii'],
    sqlTypes: ['text', 'integer', 'double precision', 'bigint', 'text'],
    key: (partition) => `${(partition * 40_503).toString(36)}/north/${partition % 97}`,
    order: (place) => place * 3 + (place % 2),
  },
};

export const ROWS_A_PARTITION = 100;
export const ROWS_A_TERM = 20;
const WORDS = ['calm', 'gusty', 'dry', 'humid', 'clear', 'hazy', 'frost', 'mild'];

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const result = [...items];
  for (let i = result.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [result[i], result[j]] = [result[j], result[i]];
  }
  return result;
}

/** Rows in key order. Measures are multiples of 1/4, so that their sums are exact in any order. */
export function generate(dataset: Dataset, count: number, seed: number, rowsAPartition = ROWS_A_PARTITION): Row[] {
  const random = seededRandom(seed);
  const smalls = shuffled(
    Array.from({ length: count }, (_, i) => Math.floor(i / ROWS_A_TERM)),
    random,
  );
  const word = (): string => WORDS[Math.floor(random() * WORDS.length)];
  const rows = smalls.map(
    (small, i): Row => [
      dataset.key(Math.floor(i / rowsAPartition)),
      dataset.order(i % rowsAPartition),
      Math.floor(random() * 4000) / 4,
      small,
      `${word()} ${word()}`,
    ],
  );
  // As data from a file would be: flat strings, each of its own.
  return structuredClone(rows);
}

/** Folds every value of a result into a number that does not depend on the order of the rows. */
export function checksum(rows: readonly (readonly unknown[])[]): number {
  let sum = rows.length;
  for (const row of rows) {
    for (const value of row)
      sum +=
        typeof value === 'string'
          ? value.length + value.charCodeAt(value.length - 1)
          : Math.round(Number(value) * 400) % 9973;
  }
  return sum;
}
