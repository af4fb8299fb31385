/** The HBase shell and cassandra-cli beside cqlsh, on the same data. All are timed from a script's text to the lines that they print. */
import { median } from 'd3-array';
import { Database, type LanguageName, loadLanguage } from '../engine/index.ts';
import { seededRandom } from '../engine/random.ts';
import { NATIVE, toHex } from '../engine/values/index.ts';
import { shuffled } from './datasets.ts';

const READINGS_A_STATION = 200;
const SCAN_ROWS = 50;
const LIST_ROWS = 1000;
const LISTS = 200;

type Reading = readonly [station: string, minute: number, value: string];

interface Dialect {
  readonly setUp: string;
  put(reading: Reading): string;
  get(reading: Reading): string;
  scan(reading: Reading): string;
  /** The first rows of the whole table. */
  readonly list: string;
}

const DIALECTS = {
  cql: {
    setUp: `CREATE KEYSPACE b WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3}; USE b;
      CREATE TABLE t (station text, minute int, value text, PRIMARY KEY (station, minute));`,
    put: ([station, minute, value]) =>
      `INSERT INTO t (station, minute, value) VALUES ('${station}', ${minute}, '${value}');`,
    get: ([station, minute]) =>
      `SELECT value, writetime(value) FROM t WHERE station = '${station}' AND minute = ${minute};`,
    scan: ([station, minute]) =>
      `SELECT station, minute, value, writetime(value) FROM t WHERE station = '${station}' AND minute >= ${minute} LIMIT ${SCAN_ROWS};`,
    list: `SELECT station, minute, value, writetime(value) FROM t LIMIT ${LIST_ROWS};`,
  },
  hbase: {
    setUp: "create 't', 'f'",
    put: ([station, minute, value]) => `put 't', '${station}#${minute}', 'f:value', '${value}'`,
    get: ([station, minute]) => `get 't', '${station}#${minute}'`,
    scan: ([station, minute]) => `scan 't', {STARTROW => '${station}#${minute}', LIMIT => ${SCAN_ROWS}}`,
    list: `scan 't', {LIMIT => ${LIST_ROWS}}`,
  },
  cli: {
    setUp: `create keyspace b with replication_factor = 3; use b; create column family t with comparator = Int32Type
      and key_validation_class = UTF8Type and default_validation_class = UTF8Type;`,
    put: ([station, minute, value]) => `set t['${station}'][${minute}] = '${value}';`,
    get: ([station, minute]) => `get t['${station}'][${minute}];`,
    scan: ([station]) => `list t['${toHex(NATIVE.text.encode(station))}':] limit 1 columns ${SCAN_ROWS};`,
    list: `list t limit ${LIST_ROWS / READINGS_A_STATION} columns ${READINGS_A_STATION};`,
  },
} satisfies Record<LanguageName, Dialect>;

/** Statements a second, for each workload. A read must print the value that was written, or as many as it asked for. */
async function round(name: keyof typeof DIALECTS, readings: readonly Reading[]): Promise<number[]> {
  const dialect = DIALECTS[name];
  const language = await loadLanguage(name);
  const shell = language.open(Database.inMemory().session());
  for (const statement of language.statementsOf(dialect.setUp)) shell.run(statement);
  const rate = (statements: readonly string[], isRight: (output: string, index: number) => boolean): number => {
    const script = statements.join('\n');
    const started = performance.now();
    let done = 0;
    for (const statement of language.statementsOf(script)) {
      const { output, error } = shell.run(statement);
      if (error || !isRight(output, done++)) throw new Error(`Wrong answer to ${statement.text}`);
    }
    return (1000 * done) / (performance.now() - started);
  };
  // cassandra-cli cannot start in the middle of a row, so each scan looks for a reading near the start.
  const starts = readings.filter(([, minute]) => minute % 1000 < SCAN_ROWS).slice(0, 5000);
  const listed = Math.min(LIST_ROWS, readings.length);
  return [
    rate(readings.map(dialect.put), () => true),
    rate(readings.map(dialect.get), (output, i) => output.includes(readings[i][2])),
    rate(starts.map(dialect.scan), (output, i) => output.includes(starts[i][2])),
    rate(Array(LISTS).fill(dialect.list), (output) => output.match(/v\d+\./g)?.length === listed),
  ];
}

export async function compareShells(
  other: 'hbase' | 'cli',
  rows: number,
  rounds: number,
  seed: number,
): Promise<[string, other: number, cql: number][]> {
  const inOrder = Array.from(
    { length: rows },
    (_, i): Reading => [`s${Math.floor(i / READINGS_A_STATION)}`, 1000 + (i % READINGS_A_STATION), `v${i}.`],
  );
  const readings = shuffled(inOrder, seededRandom(seed));
  const rates: Record<keyof typeof DIALECTS, number[][]> = { hbase: [], cli: [], cql: [] };
  for (let i = 0; i < rounds; i++)
    for (const name of [other, 'cql'] as const) rates[name].push(await round(name, readings));
  return ['Put, shuffled', 'Get', `Scan of ${SCAN_ROWS} rows`, `List of the first ${LIST_ROWS} rows`].map(
    (workload, i) => [
      workload,
      median(rates[other], (each) => each[i]) as number,
      median(rates.cql, (each) => each[i]) as number,
    ],
  );
}
