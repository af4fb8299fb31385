import { group } from 'd3-array';
import { seededRandom } from '../engine/random.ts';
import { checksum, type Field, generate, ROWS_A_PARTITION, ROWS_A_TERM, type Row, shuffled } from './datasets.ts';
import { each, inlined, type Table } from './table.ts';

/** One timed run. `check` gives the checksum that `expected` must equal, which a model in plain arrays worked out. */
export interface Trial {
  readonly operations: number;
  run(): Promise<number>;
  check(returned: number): number | Promise<number>;
  readonly expected: number;
}

export interface Setting {
  readonly table: Table;
  readonly rows: readonly Row[];
  readonly seed: number;
}

export interface Workload {
  /** Runs once, before the rounds. */
  setUp?(setting: Setting): Promise<void>;
  trial(setting: Setting, round: number): Promise<Trial>;
}

function share<T>({ engine }: Table, items: readonly T[]): readonly T[] {
  return items.slice(0, Math.max(2, Math.ceil(items.length * engine.effort)));
}

async function fill({ table, rows }: Setting): Promise<void> {
  await table.create();
  await table.load(rows);
}

function bound(
  table: Table,
  text: string,
  inputs: readonly (readonly Field[])[],
  from: 'text' | 'prepared',
): () => Promise<number> {
  const { engine } = table;
  if (from === 'prepared') {
    const prepared = engine.prepare(text);
    return () => table.together(() => each(inputs, prepared));
  }
  const texts = inputs.map((values) => inlined(text, values));
  return () => table.together(() => each(texts, engine.run));
}

function inserting(from: 'text' | 'prepared', arrange: (setting: Setting) => readonly Row[]): Workload {
  return {
    async trial(setting) {
      const { table } = setting;
      const rows = share(table, arrange(setting));
      await table.create();
      return {
        operations: rows.length,
        run: bound(table, table.insert, rows, from),
        check: () => table.contents(),
        expected: checksum(rows),
      };
    },
  };
}

/** A query, its values, and the rows that it must return. */
type Question = readonly [values: readonly Field[], answer: readonly (readonly Field[])[]];

function reading(
  from: 'text' | 'prepared',
  text: (names: readonly string[], table: Table) => string,
  ask: (setting: Setting, pick: (limit: number) => number) => Question[],
): Workload {
  return {
    setUp: fill,
    async trial(setting, round) {
      const { table, seed } = setting;
      const random = seededRandom(seed + round);
      const questions = share(
        table,
        ask(setting, (limit) => Math.floor(random() * limit)),
      );
      return {
        operations: questions.length,
        run: bound(
          table,
          text(table.dataset.names, table),
          questions.map(([values]) => values),
          from,
        ),
        check: (returned) => returned,
        expected: questions.reduce((sum, [, answer]) => sum + checksum(answer), 0),
      };
    },
  };
}

function times<T>(count: number, make: () => T): T[] {
  return Array.from({ length: count }, make);
}

function pointRead(from: 'text' | 'prepared'): Workload {
  return reading(
    from,
    ([key, order, ...others]) => `SELECT ${others.join(', ')} FROM t WHERE ${key} = ? AND ${order} = ?`,
    ({ rows }, pick) => times(100_000, () => rows[pick(rows.length)]).map((row) => [row.slice(0, 2), [row.slice(2)]]),
  );
}

const SLICE_ROWS = 50;

export const WORKLOADS: Readonly<Record<string, Workload>> = {
  'Insert from text': inserting('text', ({ rows }) => rows),
  'Prepared insert, in order': inserting('prepared', ({ rows }) => rows),
  'Prepared insert, shuffled': inserting('prepared', ({ rows, seed }) => shuffled(rows, seededRandom(seed))),
  Overwrite: {
    async trial(setting) {
      const { table, rows, seed } = setting;
      const all = shuffled(
        generate(table.dataset, rows.length, seed + 1).map((row, i) => ({ row, old: rows[i] })),
        seededRandom(seed),
      );
      const changes = share(table, all);
      await fill(setting);
      const expected = checksum(all.map(({ row, old }, i) => (i < changes.length ? row : old)));
      return {
        operations: changes.length,
        run: bound(
          table,
          table.upsert,
          changes.map(({ row }) => row),
          'prepared',
        ),
        check: () => table.contents(),
        expected,
      };
    },
  },
  'Insert, one row a partition': inserting('prepared', ({ table, rows, seed }) =>
    generate(table.dataset, rows.length, seed, 1),
  ),
  'Point read, prepared': pointRead('prepared'),
  'Point read from text': pointRead('text'),
  'Slice of 50 rows': reading(
    'prepared',
    ([key, order, ...others]) =>
      `SELECT ${order}, ${others.join(', ')} FROM t WHERE ${key} = ? AND ${order} >= ? ORDER BY ${order} LIMIT ${SLICE_ROWS}`,
    ({ rows }, pick) =>
      times(
        5000,
        () => pick(rows.length / ROWS_A_PARTITION) * ROWS_A_PARTITION + pick(ROWS_A_PARTITION - SLICE_ROWS),
      ).map((first) => [rows[first].slice(0, 2), rows.slice(first, first + SLICE_ROWS).map((row) => row.slice(1))]),
  ),
  'Filtered scan of the table': reading(
    'prepared',
    ([, , measure], table) =>
      `SELECT ${table.columns} FROM t WHERE ${measure} > ?${table.isSql ? '' : ' ALLOW FILTERING'}`,
    ({ rows }, pick) => times(20, () => 990 + pick(8)).map((least) => [[least], rows.filter((row) => row[2] > least)]),
  ),
  'Count and average by partition': reading(
    'prepared',
    ([key, , measure]) => `SELECT ${key}, count(*), avg(${measure}) FROM t GROUP BY ${key}`,
    ({ rows }) => {
      const answer = [...group(rows, ([key]) => key)].map(([key, own]) => [
        key,
        own.length,
        own.reduce((sum, row) => sum + row[2], 0) / own.length,
      ]);
      return times(10, () => [[], answer]);
    },
  ),
  'Index look-up, 20 rows': {
    ...reading(
      'prepared',
      ([, , , small], table) => `SELECT ${table.columns} FROM t WHERE ${small} = ?`,
      ({ rows }, pick) => {
        const byTerm = group(rows, (row) => row[3]);
        return times(5000, () => pick(rows.length / ROWS_A_TERM)).map((term) => [[term], byTerm.get(term) ?? []]);
      },
    ),
    async setUp(setting) {
      await fill(setting);
      await setting.table.engine.run(`CREATE INDEX small ON t (${setting.table.dataset.names[3]})`);
    },
  },
};

/** With the one that only the comparison of sizes runs. */
export const EVERY_WORKLOAD: Readonly<Record<string, Workload>> = {
  ...WORKLOADS,
  'Prepared insert, backwards': inserting('prepared', ({ rows }) => rows.toReversed()),
};
