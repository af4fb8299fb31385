/** What the wide benchmark times. `n` counts a workload's units, so a cost per unit that grows with `n` is a fault. */
import { sum } from 'd3-array';
import type { Client, InspectArgs, InspectName, InspectResult, LanguageName, Reply } from '../../engine/index.ts';

export interface Workload {
  readonly name: string;
  readonly unit: string;
  /** The small `n`. */
  readonly size: number;
  readonly language?: LanguageName;
  /** A script that is not timed. It starts in an empty keyspace. */
  setUp(n: number): string;
  /** The statements that are timed. */
  work?(n: number): string[];
  /** In their place, calls that only a page can make. They give their own answer. */
  calls?(client: Client, n: number, keyspace: string): Promise<unknown>;
  /** What is run afterwards, if the last timed one does not show that the work was done. */
  readonly check?: string;
  /** Words of the last answer: of its last row, its count of rows, its output or its notices. */
  expected(n: number): string | number;
}

export async function dataOf<Data>(reply: Promise<Reply<Data>>): Promise<Data> {
  const { data, error } = await reply;
  if (error) throw new Error(error.message);
  return data as Data;
}

const times = <Item>(n: number, item: (i: number) => Item): Item[] => Array.from({ length: n }, (_, i) => item(i));
const lines = (n: number, line: (i: number) => string): string => times(n, line).join('\n');
/** Each number below `n` once, out of order. */
const mixed = (i: number, n: number): number => (i * 7919) % n;
const rows = (n: number): string => `${n} rows`;
const all = (n: number): number => n;

const TABLE = 'CREATE TABLE t (k int, c int, v int, PRIMARY KEY (k, c));';
const COUNT = 'SELECT count(*) FROM t;';
const INDEX = 'CREATE INDEX i ON t (v);';
const SAI = "CREATE INDEX i ON t (v) USING 'sai';";
const SASI = "CREATE CUSTOM INDEX i ON t (v) USING 'org.apache.cassandra.index.sasi.SASIIndex';";
const VIEW = `CREATE MATERIALIZED VIEW m AS SELECT * FROM t
  WHERE k IS NOT NULL AND c IS NOT NULL AND v IS NOT NULL PRIMARY KEY (v, k, c);`;
const insert = (k: number, c: number, v: number): string => `INSERT INTO t (k, c, v) VALUES (${k}, ${c}, ${v});`;
const onePartition = (n: number): string => lines(n, (i) => insert(0, i, i));
const manyPartitions = (n: number, v: (i: number) => number = all): string => lines(n, (i) => insert(i, 0, v(i)));
const NARROW = 'CREATE TABLE t (k uuid PRIMARY KEY, name text, v int);';
const WIDE = 'CREATE TABLE t (k uuid, at timestamp, name text, v int, PRIMARY KEY (k, at));';
const generate = (n: number, seed = 1): string => `\n:generate t ${n} --seed ${seed}\n`;
const FLUSH = '\nnodetool flush\n';

/** `n` steps, each of one statement or a few. */
function each(
  name: string,
  setUp: string | Workload['setUp'],
  statement: (i: number, n: number) => string | string[],
  expected: Workload['expected'],
  check?: string,
): Workload {
  return {
    name,
    unit: 'step',
    size: 500,
    setUp: typeof setUp === 'string' ? () => setUp : setUp,
    work: (n) => times(n, (i) => statement(i, n)).flat(),
    expected,
    check,
  };
}

/** One statement over `n` rows. */
function once(
  name: string,
  setUp: Workload['setUp'],
  statement: string | ((n: number) => string),
  expected: Workload['expected'],
  check?: string,
): Workload {
  const work = (n: number): string[] => [typeof statement === 'string' ? statement : statement(n)];
  return { name, unit: 'row', size: 2000, setUp, work, expected, check };
}

function growing(type: string, addition: (i: number) => string): Workload {
  return each(
    `Add to one ${type}`,
    `CREATE TABLE t (k int PRIMARY KEY, v ${type});`,
    (i, n) => `UPDATE t SET v = v + ${addition(mixed(i, n))} WHERE k = 0;`,
    all,
    'SELECT collection_count(v) FROM t;',
  );
}

function indexed(kind: string, index: string): Workload[] {
  return [
    each(
      `${kind}: write`,
      TABLE + index,
      (i) => insert(i, 0, i % 10),
      (n) => n / 10,
      'SELECT count(*) FROM t WHERE v = 3;',
    ),
    each(
      `${kind}: read`,
      (n) => TABLE + index + manyPartitions(n),
      (i) => `SELECT k FROM t WHERE v = ${i};`,
      (n) => n - 1,
    ),
    each(
      `${kind}: write, read, in turn`,
      TABLE + index,
      (i) => [insert(i, 0, 7), 'SELECT v FROM t WHERE v = 7 LIMIT 5;'],
      () => rows(5),
    ),
    once(
      `${kind}: page through`,
      (n) => TABLE + index + manyPartitions(n, () => 7),
      'SELECT * FROM t WHERE v = 7;',
      rows,
    ),
    once(
      `${kind}: build`,
      (n) => TABLE + manyPartitions(n, (i) => i % 10),
      index,
      (n) => n / 10,
      'SELECT count(*) FROM t WHERE v = 3;',
    ),
  ];
}

const STATEMENTS: Workload[] = [
  each('Insert', TABLE, (i) => insert(i, 0, i), all, COUNT),
  each(
    'Read a row',
    (n) => TABLE + manyPartitions(n),
    (i) => `SELECT v FROM t WHERE k = ${i};`,
    (n) => n - 1,
  ),
  each(
    'Insert, scan, in turn',
    TABLE,
    (i) => [insert(i, 0, i), 'SELECT v FROM t LIMIT 5;'],
    () => rows(5),
  ),
  each(
    'Collections',
    'CREATE TABLE t (k int PRIMARY KEY, l list<int>, s set<text>, m map<text, int>);',
    (i) => [
      `INSERT INTO t (k, l, s, m) VALUES (${i}, [1, ${i}], {'a', 'b'}, {'a': ${i}});`,
      `SELECT * FROM t WHERE k = ${i};`,
    ],
    (n) => n - 1,
  ),
  growing('list<int>', (i) => `[${i}]`),
  growing('set<int>', (i) => `{${i}}`),
  growing('map<int, text>', (i) => `{${i}: 'v'}`),
  each(
    'User types',
    'CREATE TYPE p (x int, y text); CREATE TABLE t (k int PRIMARY KEY, a p, b frozen<p>);',
    (i) => [
      `INSERT INTO t (k, a, b) VALUES (${i}, {x: ${i}, y: 'a'}, {x: 1, y: 'b'});`,
      `SELECT a.x, b FROM t WHERE k = ${i};`,
    ],
    (n) => n - 1,
  ),
  each(
    'Counters',
    'CREATE TABLE t (k int PRIMARY KEY, v counter);',
    (i) => `UPDATE t SET v = v + 1 WHERE k = ${i % 10};`,
    all,
    'SELECT sum(v) FROM t;',
  ),
  each(
    'Delete rows',
    (n) => TABLE + onePartition(2 * n),
    (i, n) => `DELETE FROM t WHERE k = 0 AND c = ${mixed(i, n)};`,
    all,
    COUNT,
  ),
  each(
    'Delete ranges of one partition',
    (n) => TABLE + onePartition(2 * n),
    (i, n) => `DELETE FROM t WHERE k = 0 AND c >= ${2 * mixed(i, n)} AND c < ${2 * mixed(i, n) + 1};`,
    all,
    COUNT,
  ),
  each(
    'Read among range tombstones',
    (n) =>
      TABLE +
      onePartition(n) +
      lines(n, (i) => `DELETE FROM t WHERE k = 0 AND c > ${i} AND c < ${i + 1};${i === n / 2 ? FLUSH : ''}`),
    (i) => `SELECT v FROM t WHERE k = 0 AND c = ${i};`,
    (n) => n - 1,
  ),
  once(
    'Read over row tombstones',
    (n) => TABLE + onePartition(n) + FLUSH + lines(n / 2, (i) => `DELETE FROM t WHERE k = 0 AND c = ${2 * i};`),
    COUNT,
    (n) => n / 2,
  ),
  ...indexed('Index', INDEX),
  ...indexed('SAI', SAI),
  ...indexed('SASI', SASI),
  each(
    'SAI: write, read a range, in turn',
    TABLE + SAI,
    (i, n) => [insert(i, 0, mixed(i, n)), `SELECT v FROM t WHERE v >= ${mixed(i, n)} AND v < ${mixed(i, n) + 1};`],
    (n) => mixed(n - 1, n),
  ),
  once('SAI: page through a range', (n) => TABLE + SAI + manyPartitions(n), 'SELECT * FROM t WHERE v >= 0;', rows),
  each('View: write', TABLE + VIEW, (i) => [insert(i, 0, 1), insert(i, 0, i)], all, 'SELECT count(*) FROM m;'),
  once('View: build', (n) => TABLE + manyPartitions(n), VIEW, all, 'SELECT count(*) FROM m;'),
  each(
    'Batch of 5 partitions',
    TABLE,
    (i) => `BEGIN BATCH ${lines(5, (k) => insert(k, i, i))} APPLY BATCH;`,
    (n) => 5 * n,
    COUNT,
  ),
  once(
    'One batch of one partition',
    () => TABLE,
    (n) => `BEGIN BATCH ${onePartition(n)} APPLY BATCH;`,
    all,
    COUNT,
  ),
  each(
    'Conditional writes',
    TABLE,
    (i) => [
      `INSERT INTO t (k, c, v) VALUES (${i}, 0, 0) IF NOT EXISTS;`,
      `UPDATE t SET v = 1 WHERE k = ${i} AND c = 0 IF v = 0;`,
    ],
    all,
    'SELECT sum(v) FROM t;',
  ),
  once('Page through a table', (n) => NARROW + generate(n), 'SELECT * FROM t;', rows),
  once('Page through a partition', (n) => TABLE + onePartition(n), 'SELECT * FROM t WHERE k = 0;', rows),
  once(
    'Page through an IN',
    (n) => TABLE + manyPartitions(n),
    (n) => `SELECT * FROM t WHERE k IN (${times(n, all)});`,
    rows,
  ),
  {
    ...each(
      'Create and fill tables',
      '',
      (i) => [
        `CREATE TABLE t${i} (k int PRIMARY KEY);`,
        `INSERT INTO t${i} (k) VALUES (${i});`,
        `SELECT k FROM t${i};`,
      ],
      (n) => n - 1,
    ),
    unit: 'table',
    size: 50,
  },
];

const loaded = (n: number): string => NARROW + generate(n);
const withoutN3 = (hints: string, n: number): string =>
  `${NARROW}\n:clock pause\n:stop n3\nnodetool ${hints}${generate(n)}:start n3\n`;
const countOn = (node: string): string => `:coordinator ${node}\n${COUNT}`;
const twoSSTables = (table: string, n: number): string => table + generate(n / 2) + FLUSH + generate(n / 2, 2) + FLUSH;

/** What a shell can do and a driver cannot. */
const COMMANDS: Workload[] = [
  ...[
    once('Generate', () => NARROW, generate, all, COUNT),
    once('Flush one-row partitions', loaded, FLUSH, () => 'Flushed 6 memtables'),
    once(
      'Flush wide partitions',
      (n) => WIDE + generate(n),
      FLUSH,
      () => 'Flushed 6 memtables',
    ),
    once(
      'Compact one-row partitions',
      (n) => twoSSTables(NARROW, n),
      'nodetool compact',
      () => 'Compacted 12 SSTables',
    ),
    once(
      'Compact wide partitions',
      (n) => twoSSTables(WIDE, n),
      'nodetool compact',
      () => 'Compacted 12 SSTables',
    ),
    once('Repair', (n) => withoutN3('disablehandoff', n), 'nodetool repair --full', all, countOn('n3')),
    once('Deliver hints', (n) => withoutN3('enablehandoff', n), ':skip 1m\n:nodes', all, countOn('n3')),
    once('Add a node', (n) => loaded(n) + FLUSH, ':add n7', all, countOn('n7')),
    once('Clean up', (n) => `${loaded(n)}${FLUSH}:add n7`, 'nodetool cleanup', all, COUNT),
    once('Export', loaded, "COPY t TO 'rows.csv';", (n) => `${n} rows exported`),
    once('Import', (n) => `${loaded(n)}COPY t TO 'rows.csv'; TRUNCATE t;`, "COPY t FROM 'rows.csv';", all, COUNT),
  ].map((workload) => ({ ...workload, size: 4000 })),
  ...dialect('hbase', 'HBase', {
    setUp: "create 't', 'f'\n",
    put: (i) => `put 't', 'r${i}', 'f:v', 'v${i}'`,
    get: (i) => `get 't', 'r${i}'`,
    remove: (i) => `deleteall 't', 'r${i}'`,
    scan: "count 't'",
    nothing: '0 row',
    counted: (n) => `${n} row`,
  }),
  ...dialect('cli', 'cassandra-cli', {
    setUp:
      'create column family t with comparator = UTF8Type and key_validation_class = UTF8Type and default_validation_class = UTF8Type;',
    put: (i) => `set t['r${i}']['v'] = 'v${i}';`,
    get: (i) => `get t['r${i}'];`,
    remove: (i) => `del t['r${i}'];`,
    scan: 'list t limit 1000000;',
    nothing: 'Returned 0 results',
    counted: (n) => `${n} Rows`,
  }),
];

interface Dialect {
  readonly setUp: string;
  /** Reads every row, and prints how many there are. */
  readonly scan: string;
  /** What `get` prints of a row that is gone. */
  readonly nothing: string;
  put(i: number): string;
  get(i: number): string;
  remove(i: number): string;
  counted(n: number): string;
}

function dialect(
  language: LanguageName,
  title: string,
  { setUp, put, get, remove, scan, nothing, counted }: Dialect,
): Workload[] {
  const filled = (n: number): string => setUp + lines(n, put);
  return [
    each(`${title}: put`, setUp, (i, n) => put(mixed(i, n)), counted, scan),
    each(`${title}: get`, filled, get, (n) => `v${n - 1}`),
    each(`${title}: delete`, filled, remove, () => nothing, get(0)),
    once(`${title}: scan`, filled, scan, counted),
  ].map((workload) => ({ ...workload, language }));
}

/** A view's first answer after `n` rows have been written. A 0 is selected wherever one can be. */
function view<Name extends InspectName>(
  name: Name,
  setUp: Workload['setUp'],
  args: Partial<InspectArgs<Name>>,
  isRight: (picture: NonNullable<InspectResult<Name>>, n: number) => boolean,
): Workload {
  const zero = ':00000000';
  const language = setUp === hbaseRows ? 'hbase' : 'cql';
  const calls: Workload['calls'] = async (client, n, keyspace) => {
    const selected = {
      cql: { keyspace, partition: zero, row: zero, column: 'v' },
      hbase: { row: 'r0', family: 'f', qualifier: 'v' },
    };
    const question = { table: 't', offset: 0, limit: 50, ...selected[language], ...args };
    const picture = await dataOf(client.inspect(name, question as unknown as InspectArgs<Name>));
    return picture && isRight(picture, n) ? 'right' : picture;
  };
  return { name: `Explorer: ${name}`, unit: 'row', size: 2000, language, setUp, calls, expected: () => 'right' };
}

/** A call for each of 10 keystrokes at the end of a script of `n` lines. */
function typing(name: string, call: (client: Client, script: string) => Promise<unknown>, expected: string): Workload {
  const calls: Workload['calls'] = async (client, n) => {
    const script = `${manyPartitions(n)}\nSELECT * FROM t WHERE k = `;
    let answer: unknown;
    for (let key = 0; key < 10; key++) answer = await call(client, `${script}${key} AND nothing`);
    return answer;
  };
  return { name, unit: 'line', size: 500, setUp: () => TABLE, calls, expected: () => expected };
}

const partitions = (n: number): string => TABLE + manyPartitions(n);
const hbaseRows = (n: number): string => `create 't', 'f'\n${n}.times { |i| put 't', "r#{i}", 'f:v', "v#{i}" }`;
const listsAll = ({ total }: { total: number }, n: number): boolean => total === n;

/** What only a page does. */
const CALLS: Workload[] = [
  {
    name: 'Undo one write to a large table',
    unit: 'row',
    size: 4000,
    setUp: (n) => `${loaded(n)}INSERT INTO t (k) VALUES (uuid());`,
    calls: (client) => dataOf(client.undo()),
    check: COUNT,
    expected: all,
  },
  typing('Live checks', async (client, script) => (await dataOf(client.review(script))).findings, 'unfinished'),
  typing(
    'Completion',
    (client, script) => dataOf(client.complete(script, script.length - 'nothing'.length)),
    'label":"c',
  ),
  view(
    'ring',
    partitions,
    { window: { start: 0, span: 1 } },
    ({ density, dots }, n) => sum(density) + dots.length === n,
  ),
  view('loads', partitions, {}, ({ nodes }) => nodes.every(({ bytes }) => bytes > 0)),
  view('walk', partitions, {}, ({ token }) => token === '-3485513579396041028'),
  view('partitions', partitions, { order: 'size' }, listsAll),
  view('rows', (n) => TABLE + onePartition(n), {}, listsAll),
  view(
    'cell',
    (n) => TABLE + lines(n, (i) => insert(0, 0, i)),
    {},
    (cell, n) => JSON.stringify(cell).includes(`"${n - 1}"`),
  ),
  view('index', (n) => partitions(n) + INDEX, { index: 'i' }, listsAll),
  view(
    'inside',
    (n) => partitions(n) + FLUSH + manyPartitions(n),
    {},
    ({ sstables }) => sstables.length === 1,
  ),
  view('regions', hbaseRows, {}, ({ regions }, n) => regions[0].writes === n),
  view('stores', hbaseRows, {}, ({ stores }) => stores.length === 1),
  view('sparse', hbaseRows, {}, listsAll),
  view('versions', hbaseRows, {}, (cell) => JSON.stringify(cell).includes('v0')),
];

export const WORKLOADS = {
  page: [...STATEMENTS, ...COMMANDS, ...CALLS],
  run: [...STATEMENTS, ...COMMANDS],
  wire: STATEMENTS,
};
