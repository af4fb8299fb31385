import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { TestShell } from '../../test/test-shell.ts';
import { inspectors, inspectTrace, STATIC_ROW } from './index.ts';

const T = { keyspace: 'k', table: 't' };
const PAGE = { offset: 0, limit: 500 };

/** Three nodes, each a replica of everything. */
function stage(script = '', order = 'ASC') {
  const test = TestShell.with(`
    :cluster 3
    CREATE TABLE t (k int, c int, s text STATIC, v text, m map<text, int>, PRIMARY KEY (k, c)) WITH CLUSTERING ORDER BY (c ${order});
    ${script}`);
  const { cluster } = test.shell.session;
  const run = (more) => expect(test.runAll(more).flatMap(({ error }) => error?.message ?? [])).toEqual([]);
  const trace = (statement) => inspectTrace(cluster, test.run(statement, { trace: true }).trace);
  const look = (name, question = {}) => inspectors[name](cluster, { ...T, ...PAGE, ...question });
  return { test, cluster, run, trace, look };
}

const put = (c, v, using = '') => `INSERT INTO t (k, c, v) VALUES (1, ${c}, '${v}') ${using};`;
const puts = (count) => Array.from({ length: count }, (_, c) => put(c, 'x')).join('');

/** A line of the rows' view in a few words. Brackets mark what a tombstone hides. */
function brief(line) {
  if (!line.columns) return `${line.kind} ${line.covers}`;
  const cells = line.columns.flatMap((column) => [
    ...(column?.deletion ? ['×all'] : []),
    ...(column?.cells ?? []).map(
      ({ path, value, hidden }) => `${path ? `${path}=` : ''}${hidden ? `[${value}]` : (value ?? '×')}`,
    ),
  ]);
  return [line.kind === 'static' ? 'static' : line.clustering[0], line.deletion && '×row', ...cells]
    .filter(Boolean)
    .join(' ');
}

/** A version, then for each node by name where it has it. A star marks a winner. */
function versions({ holders, contests }, contest = 0) {
  const byName = holders.map(({ node }, i) => [node.name, i]).sort();
  const place = ({ kind, generation, keeper }) =>
    kind === 'sstable' ? generation : kind === 'hint' ? `hint@${keeper}` : kind;
  return contests[contest].versions.map(({ kind, value, wins, copies }) =>
    [
      `${value || kind}${wins ? '*' : ''}`,
      ...byName.map(([, i]) => `${copies[i].places.map(place).join('+') || '-'}${copies[i].wins ? '*' : ''}`),
    ].join(' | '),
  );
}

describe('the rows of a partition', () => {
  it('include every kind of tombstone, and what they hide until it is compacted away', () => {
    const { run, look } = stage(`
      ${put(0, 'gone')}
      nodetool flush
      DELETE FROM t WHERE k = 1;
      ${[1, 2, 3, 4].map((c) => put(c, `v${c}`)).join('')}
      INSERT INTO t (k, c, s, m) VALUES (1, 5, 'shared', {'a': 1, 'b': 2});
      nodetool flush
      DELETE FROM t WHERE k = 1 AND c = 1;
      DELETE v FROM t WHERE k = 1 AND c = 2;
      DELETE FROM t WHERE k = 1 AND c > 2 AND c <= 3;
      DELETE m['a'] FROM t WHERE k = 1 AND c = 5;`);
    const lines = [
      'partition tombstone every row',
      'static shared',
      '0 [gone]',
      '1 ×row [v1]',
      '2 ×',
      'range tombstone c > 2 and c <= 3',
      '3 [v3]',
      '4 v4',
      "5 ×all 'a'=× 'b'=2",
    ];
    expect(look('rows').items.map(brief)).toEqual(lines);
    run('nodetool flush\nnodetool compact');
    expect(look('rows').items.map(brief)).toEqual(lines.with(3, '1 ×row').filter((line) => !line.includes('[')));
    run(':skip 11d\nnodetool compact');
    expect(look('rows').items.map(brief)).toEqual(['static shared', '2', '4 v4', "5 'b'=2"]);
  });

  it.each(['ASC', 'DESC'])('come the same in any page, and each knows its place, in %s order', (order) => {
    const ranges = Array.from(
      { length: 90 },
      (_, i) => `DELETE FROM t WHERE k = 1 AND c >= ${4 * i} AND c <= ${4 * i + 1};`,
    ).join('');
    const { look } = stage(`${puts(380)}\nnodetool flush\n${ranges} UPDATE t SET s = 's' WHERE k = 1;`, order);
    const all = look('rows').items;
    expect(all).toHaveLength(380 + 90 + 1);
    fc.assert(
      fc.property(fc.nat(all.length - 1), fc.integer({ min: 1, max: 140 }), (offset, limit) => {
        const page = look('rows', { offset, limit, row: all[offset].row });
        expect(page.items).toEqual(all.slice(offset, offset + limit));
        expect(page.selected).toBe(all[offset].row && offset);
      }),
      { seed: 1, numRuns: 120, examples: [128, 129, 256, 257].map((offset) => [offset, 3]) },
    );
  });

  it('name a range tombstone by the conditions that made it, whichever way the rows sort', () => {
    const conditions = ["a = 1 and b < 'x'", 'a = 2', "a = 3 and b <= 'z' and b > 'c'", 'a >= 4'];
    const deletes = conditions.map((where) => `DELETE FROM r WHERE k = 1 AND ${where};`).join('');
    const { look } = stage(
      `CREATE TABLE r (k int, a int, b text, PRIMARY KEY (k, a, b)) WITH CLUSTERING ORDER BY (a ASC, b DESC); ${deletes}`,
    );
    expect(look('rows', { table: 'r' }).items.map(({ covers }) => covers)).toEqual(conditions);
  });

  it('mark the slice that a read asked for, and the rows that it got to', () => {
    const { trace, look } = stage(puts(8));
    const { touched, selection } = trace('SELECT v FROM t WHERE k = 1 AND c > 1 AND c < 6 ORDER BY c DESC LIMIT 2;');
    const { items, selected } = look('rows', { ...selection, touched });
    expect(items.map(({ inSlice, touched }) => (touched ? 'R' : inSlice ? 's' : '.')).join('')).toBe('..ssRR..');
    expect(selected).toBe(5);
  });

  it('show a conditional write as a write to one partition, though it read first', () => {
    const { partitions, touched, selection } = stage(put(1, 'a')).trace(
      "UPDATE t SET v = 'b' WHERE k = 1 AND c = 1 IF v = 'a';",
    );
    expect([partitions, touched.map(({ slices }) => slices), selection.column]).toEqual([1, [[]], 'v']);
  });

  it('differ on a replica that missed a write, until its hint arrives', () => {
    const { cluster, run, look } = stage(`${put(1, 'old')}\n:stop n3\n${put(1, 'new')}`);
    const seen = () => [
      look('rows', { node: 'n3' }).items.map(brief),
      look('partitions', { order: 'token' }).items[0].replicas.find(({ node }) => node.name === 'n3').copy,
    ];
    expect(seen()).toEqual([['1 old'], 'stale']);
    expect(look('rows').items.map(brief)).toEqual(['1 new']);
    run(':start n3\n:skip 1m');
    cluster.catchUp();
    expect(seen()).toEqual([['1 new'], 'current']);
  });

  it('are not called stale on a replica that merely flushed alone', () => {
    const { look } = stage(`${puts(3)}\nnodetool -h n2 flush`);
    expect(look('rows').holders.map(({ copy }) => copy)).toEqual(['current', 'current', 'current']);
  });

  it('spell out a mark that would reverse the words after it', () => {
    expect(stage(put(1, 'a\u202eb')).look('rows').items.map(brief)).toEqual(['1 a\\u202eb']);
  });

  it('are marked as written when a batch wrote them, and not when they lie between', () => {
    const { trace, look } = stage(puts(6));
    const { touched } = trace(`BEGIN BATCH ${put(4, 'a')} ${put(1, 'a')} ${put(2, 'a')} APPLY BATCH;`);
    expect(
      look('rows', { touched })
        .items.map((row) => (row.touched ? 'W' : '.'))
        .join(''),
    ).toBe('.WW.W.');
  });

  it('of a very wide table keep to the first columns and the selected one', () => {
    const { look } = stage(
      `CREATE TABLE w (k int PRIMARY KEY, ${Array.from({ length: 90 }, (_, i) => `c${i + 10} int`)}); INSERT INTO w (k, c99) VALUES (1, 7);`,
    );
    const { columns, moreColumns, items } = look('rows', { table: 'w', column: 'c99' });
    expect([columns.at(-1).name, moreColumns, brief(items[0])]).toEqual(['c99', 49, '7']);
  });

  it('outlive a selection that was made for an older table of the same name', () => {
    const { run, trace, look } = stage();
    const { selection } = trace(put(1, 'x'));
    run(
      "DROP TABLE t; CREATE TABLE t (k uuid, c date, d int, PRIMARY KEY (k, c, d)); INSERT INTO t (k, c, d) VALUES (uuid(), '2026-01-01', 1);",
    );
    expect(look('rows', selection).rows).toBe(1);
    expect(look('cell', selection).answer).toBe('a row');
    run('DROP TABLE t;');
    expect(['rows', 'cell', 'partitions', 'inside', 'index'].map((name) => look(name, selection))).toEqual([
      null,
      null,
      null,
      null,
      null,
    ]);
  });
});

describe('the versions of a cell', () => {
  it('are found where they lie, and go when a flush or a compaction drops them', () => {
    const { run, look } = stage(`${put(1, 'a')}\nnodetool flush\n${put(1, 'b')}\n:stop n3\n${put(1, 'c')}`);
    expect(versions(look('cell'))).toEqual([
      'c* | memtable+commit log* | memtable+commit log* | hint@n1',
      'b | commit log | commit log | memtable+commit log*',
      'a | 1 | 1 | 1',
    ]);
    run('nodetool flush\nnodetool -h n1 compact');
    expect(versions(look('cell'))).toEqual([
      'c* | 3* | 2* | hint@n1',
      'b | - | - | memtable+commit log*',
      'a | - | 1 | 1',
    ]);
    expect(
      look('cell')
        .holders.map(({ node, answer }) => `${node.name} ${answer}`)
        .sort(),
    ).toEqual(['n1 c', 'n2 c', 'n3 b']);
  });

  it.each([
    ['timestamp', 'a', put(1, 'a', 'USING TIMESTAMP 6')],
    ['value', 'z', put(1, 'z', 'USING TIMESTAMP 5')],
    ['expiry', 'a', put(1, 'a', 'USING TIMESTAMP 5 AND TTL 60')],
    ['tombstone', 'cell tombstone', 'DELETE v FROM t USING TIMESTAMP 5 WHERE k = 1 AND c = 1;'],
    ['tombstone', 'range tombstone', 'DELETE FROM t USING TIMESTAMP 5 WHERE k = 1 AND c > 0;'],
    ['timestamp', 'm', 'DELETE FROM t USING TIMESTAMP 4 WHERE k = 1;'],
  ])('name the rule of the %s when %s wins', (rule, winner, rival) => {
    const [contest] = stage(`${put(1, 'm', 'USING TIMESTAMP 5')} ${rival}`).look('cell', { column: 'v' }).contests;
    expect([
      contest.rule,
      ...contest.versions.filter(({ wins }) => wins).map(({ kind, value }) => value || kind),
    ]).toEqual([rule, winner]);
  });

  it('have the winner that a read returns, whatever happened', () => {
    const timestamp = fc.integer({ min: 1, max: 4 });
    const step = fc.oneof(
      fc
        .tuple(fc.constantFrom('a', 'b', 'c'), timestamp, fc.constantFrom(0, 50, 90))
        .map(([v, at, ttl]) => put(1, v, `USING TIMESTAMP ${at} AND TTL ${ttl}`)),
      fc
        .tuple(fc.constantFrom('', 'v'), timestamp)
        .map(([v, at]) => `DELETE ${v} FROM t USING TIMESTAMP ${at} WHERE k = 1 AND c = 1;`),
      fc
        .tuple(fc.constantFrom('', 'AND c >= 1'), timestamp)
        .map(([range, at]) => `DELETE FROM t USING TIMESTAMP ${at} WHERE k = 1 ${range};`),
      fc.constantFrom('nodetool flush', 'nodetool -h n2 flush', 'nodetool compact', ':stop n3', ':start n3'),
    );
    fc.assert(
      fc.property(fc.array(step, { maxLength: 10 }), (steps) => {
        const { test, trace, look } = stage();
        const { selection } = trace(put(1, 'first', 'USING TIMESTAMP 1'));
        test.run(`${steps.join('\n')}\n:start n3`);
        const { contests, answer } = look('cell', selection);
        const { output } = test.run('CONSISTENCY ALL; SELECT v FROM t WHERE k = 1 AND c = 1;');
        const read = output.includes('(0 rows)') ? 'no row' : /-\n\s*(\S+)/.exec(output)[1];
        expect(answer).toBe(read);
        expect(contests[0].versions.find(({ wins }) => wins).value).toBe(['no row', 'null'].includes(read) ? '' : read);
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  it('are cut short, and say so, when one cell is written over and over', () => {
    const { look } = stage(Array.from({ length: 300 }, (_, i) => put(1, i)).join('') + put(2, 'once'));
    const [contest] = look('cell').contests;
    expect([contest.versions.length, contest.versions[0].value, contest.moreVersions > 0]).toEqual([40, '299', true]);
    expect(look('rows').items.map(({ columns }) => columns.at(-1))).toMatchObject([
      { uncounted: true },
      { versions: 1, uncounted: false },
    ]);
  });

  it('compete element by element in a collection', () => {
    const { look } = stage(
      "UPDATE t SET m = m + {'a': 1, 'b': 1} WHERE k = 1 AND c = 1;\nnodetool flush\nUPDATE t SET m = {'b': 2} WHERE k = 1 AND c = 1;",
    );
    expect(
      look('cell').contests.map(({ path, versions }) => [path, ...versions.map(({ kind, value }) => value || kind)]),
    ).toEqual([
      ["'a'", 'collection tombstone', '1'],
      ["'b'", '2', 'collection tombstone', '1'],
    ]);
  });

  it("are the row marker's for a key column, and the partition's for a static one", () => {
    const { trace, look } = stage(put(1, 'x'));
    expect(look('cell', { column: 'c' }).contests[0].versions.map(({ kind }) => kind)).toEqual(['row marker']);
    const { selection } = trace("UPDATE t SET s = 'shared' WHERE k = 1;");
    expect(selection).toMatchObject({ row: STATIC_ROW, column: 's' });
    expect(look('cell', selection).answer).toBe('shared');
  });

  it('lose to the drop of their column, when it is added again', () => {
    const { look } = stage(`${put(1, 'x')} ALTER TABLE t DROP v; ALTER TABLE t ADD v text;`);
    expect(look('cell', { column: 'v' })).toMatchObject({
      answer: 'null',
      contests: [{ versions: [{ kind: 'column dropped', wins: true }, { value: 'x' }] }],
    });
  });

  it('of a counter end in its sum', () => {
    const add = (amount) => `UPDATE n SET c = c + ${amount} WHERE k = 1;`;
    const { look } = stage(
      `CREATE TABLE n (k int PRIMARY KEY, c counter); ${add(5)}\nnodetool flush\n:coordinator n2\n${add(2)}`,
    );
    const cell = look('cell', { table: 'n' });
    expect(cell).toMatchObject({ answer: '7', contests: [{ rule: 'counter' }] });
    expect(
      cell.contests[0].versions
        .filter(({ wins }) => wins)
        .map(({ value }) => value)
        .reduce((sum, value) => sum + Number(value), 0),
    ).toBe(7);
  });
});

describe('the other views', () => {
  it('list partitions in the order of a scan, or the largest first', () => {
    const { test, look } = stage(
      [1, 2, 3, 4]
        .flatMap((k) => Array.from({ length: k }, (_, c) => `INSERT INTO t (k, c) VALUES (${k}, ${c});`))
        .join(''),
    );
    const byToken = look('partitions', { order: 'token' }).items;
    expect(byToken.map(({ label }) => label)).toEqual(
      test.run('SELECT DISTINCT k FROM t;').output.match(/(?<=^ +)\d$/gm),
    );
    const bySize = look('partitions', {
      order: 'size',
      partition: byToken.find(({ label }) => label === '3').partition,
    });
    expect([bySize.items.map(({ rows }) => rows), bySize.selected]).toEqual([[4, 3, 2, 1], 1]);
  });

  it("mark an index's entry as stale once its row has changed", () => {
    const { look } = stage(
      `CREATE INDEX by_v ON t (v); ${put(1, 'b')} ${put(2, 'c')}\nnodetool flush\n${put(1, 'a')} DELETE FROM t WHERE k = 1 AND c = 2;`,
    );
    expect(
      look('index', { index: 'by_v' }).items.map(({ term, clustering, stale }) => [term, clustering, stale]),
    ).toEqual([
      ['a', '1', false],
      ['b', '1', true],
      ['c', '2', true],
    ]);
  });

  it.each([
    ['', ['new', 'stale row']],
    ["USING 'sai'", ['new', 'stale old', 'stale row']],
  ])('keep the entry of a value overwritten in the memtable only in SAI: CREATE INDEX %s', (using, expected) => {
    const writes = `${put(1, 'old')} ${put(1, 'new')} ${put(2, 'row')} DELETE FROM t WHERE k = 1 AND c = 2;`;
    const { items } = stage(`CREATE INDEX by_v ON t (v) ${using}; ${writes}`).look('index', { index: 'by_v' });
    expect(items.map(({ term, stale }) => (stale ? `stale ${term}` : term))).toEqual(expected);
  });

  it('follow a write from the commit log to an SSTable, and say what the flush dropped', () => {
    const { run, look } = stage(put(1, 'a') + put(1, 'b'));
    expect(look('inside')).toMatchObject({
      commitLog: { writes: 2 },
      memtable: { rows: 1, holds: true },
      sstables: [],
    });
    run('nodetool flush');
    expect(look('inside')).toMatchObject({
      commitLog: { writes: 0 },
      sstables: [{ generation: 1, rows: 1, lookup: 'holds' }],
      history: [{ kind: 'flush', before: { cells: 2 }, after: { cells: 1 } }],
    });
  });

  it('give plain data, and change no state, counter or cache', () => {
    const { test, cluster, trace, look } =
      stage(`CREATE INDEX by_v ON t (v); ALTER TABLE t WITH caching = {'keys': 'ALL', 'rows_per_partition': 'ALL'};
      ${puts(5)}\nnodetool flush\n:stop n3\n${put(1, 'new')}`);
    const run = trace('SELECT * FROM t WHERE k = 1;');
    const state = () => [
      cluster.version,
      cluster.clock.lastMicros,
      test.runAll('nodetool tablestats k\nnodetool info').map(({ output, error }) => error ?? output),
    ];
    const before = state();
    const question = {
      ...run.selection,
      index: 'by_v',
      order: 'size',
      window: { start: 0, span: 1 },
      parts: ['9'],
      plan: look('shape'),
      availability: { consistency: 'ALL' },
    };
    const answers = [run, ...Object.keys(inspectors).map((name) => look(name, question))];
    expect(structuredClone(answers)).toStrictEqual(answers);
    expect(state()).toEqual(before);
  });
});

it('keeps the list of partitions right while it follows the writes', () => {
  const write = fc
    .tuple(fc.nat(12), fc.nat(3), fc.nat(3))
    .chain(([k, c, length]) =>
      fc.constantFrom(
        `INSERT INTO t (k, c, v) VALUES (${k}, ${c}, '${'x'.repeat(length)}');`,
        `DELETE FROM t WHERE k = ${k};`,
      ),
    );
  const other = fc.constantFrom(
    'nodetool -h n1 flush',
    ':stop n3',
    ':start n3',
    ':generate t 50 --partitions 50 --seed 1',
  );
  const steps = fc.array(fc.oneof({ arbitrary: write, weight: 8 }, { arbitrary: other, weight: 1 }), {
    size: 'medium',
    maxLength: 40,
  });
  fc.assert(
    fc.property(steps, fc.constantFrom('token', 'size'), (statements, watched) => {
      const [followed, fresh] = [stage(), stage()];
      for (const statement of statements) {
        for (const { test } of [followed, fresh]) test.run(statement);
        followed.look('partitions', { order: watched });
      }
      const partition = fresh.look('partitions', { order: 'token' }).items.at(-1)?.partition;
      for (const order of ['token', 'size'])
        expect(followed.look('partitions', { order, partition })).toEqual(
          fresh.look('partitions', { order, partition }),
        );
    }),
    { numRuns: 30, seed: 1 },
  );
});
