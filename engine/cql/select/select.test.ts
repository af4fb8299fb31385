import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Sandbox } from '../../../test/run-case.ts';
import { Trace } from '../../cluster/trace.ts';
import { UNSET } from '../statement.ts';
import { MAX_IN_COMBINATIONS } from '../where/combinations.ts';
import { verdictOf } from './index.ts';

/** Three partitions of four rows. */
function grid(replicas = 1) {
  const { session } = new Sandbox(replicas);
  session.execute('CREATE TABLE t (k int, a int, b int, v int, w int, m map<text, int>, PRIMARY KEY (k, a, b))');
  session.execute('UPDATE t SET v = 7, w = 8 WHERE k IN (1, 2, 3) AND a IN (1, 2) AND b IN (1, 2)');
  return session;
}

const refused = (code) => expect.objectContaining({ code });

describe('bind markers', () => {
  it.each([
    ['k = ? AND a > :since LIMIT ?', 'k int, since int, [limit] int'],
    ['k IN ? PER PARTITION LIMIT ?', 'in(k) frozen<list<int>>, [per_partition_limit] int'],
    ['token(k) > ?', 'partition key token bigint'],
    ['k = 1 AND (a, b) > ? AND (a, b) < (?, ?)', '(a,b) frozen<tuple<int, int>>, a int, b int'],
    ['m[?] = ? AND m CONTAINS ? ALLOW FILTERING', 'key(m) text, value(m) int, value(m) int'],
  ])('in %s are named and typed as drivers expect', (where, expected) => {
    const { variables } = grid().prepare(`SELECT * FROM t WHERE ${where}`);
    expect(variables.map(({ name, type }) => `${name} ${type.name}`).join(', ')).toBe(expected);
  });

  it('tell a driver how to route only when they give the one partition', () => {
    const markers = (where) => grid().prepare(`SELECT * FROM t WHERE ${where}`).partitionKeyMarkers;
    expect(markers('a = ? AND k = ?')).toEqual([1]);
    expect(markers('k IN ?')).toBeUndefined();
    expect(markers('k = 1 AND a = ?')).toBeUndefined();
  });

  it('take whole lists and tuples', () => {
    const values = [
      [3, 1, 3],
      [
        [2, 1],
        [1, 2],
      ],
    ];
    const { result } = grid().execute('SELECT k, a, b FROM t WHERE k IN ? AND (a, b) IN ?', { values });
    expect(result.rows.join(' ')).toBe('1,1,2 1,2,1 3,1,2 3,2,1');
  });

  it.each([
    ['k = ?', null],
    ['k = ?', UNSET],
    ['k IN ?', null],
    ['k IN ?', [1, null]],
    ['k = 1 AND (a, b) > ?', [1]],
    ['k = 1 AND (a, b) IN ?', [[1, null]]],
    ['v = ? ALLOW FILTERING', UNSET],
    ['k = 1 LIMIT ?', null],
    ['k = 1 LIMIT ?', 0],
  ])('in %s refuse a value that names nothing (%#)', (where, value) => {
    expect(() => grid().execute(`SELECT * FROM t WHERE ${where}`, { values: [value] })).toThrow(refused('invalid'));
  });

  it('take an unset limit for no limit', () => {
    expect(grid().execute('SELECT * FROM t LIMIT ?', { values: [UNSET] }).result.rows).toHaveLength(12);
  });
});

describe('IN', () => {
  const upTo = (length) => Array.from({ length }, (_, i) => i);

  it('may make as many combinations as the limit, and no more', () => {
    const session = grid();
    const count = (text, keys) => session.execute(text, { values: [upTo(keys), upTo(MAX_IN_COMBINATIONS / 10)] });
    expect(count('SELECT count(*) FROM t WHERE k IN ? AND a IN ?', 10).result.rows).toEqual([[12]]);
    expect(() => count('SELECT count(*) FROM t WHERE k IN ? AND a IN ?', 11)).toThrow(/combinations/);
    expect(() => count('DELETE FROM t WHERE k IN ? AND a IN ?', 11)).toThrow(/combinations/);
  });
});

describe('a range of tuples', () => {
  it('reads exactly the rows that lie between its ends, however each column is stored', () => {
    const tuple = fc.array(fc.integer({ min: 0, max: 4 }), { minLength: 1, maxLength: 3 });
    const side = (values, row) => Math.sign(values.map((value, i) => row[i] - value).find(Boolean) ?? 0);
    const relation = (operator, values) => `(${['a', 'b', 'c'].slice(0, values.length)}) ${operator} (${values})`;
    for (let directions = 0; directions < 8; directions++) {
      const { session } = new Sandbox();
      const order = ['a', 'b', 'c'].map((name, i) => `${name} ${directions & (1 << i) ? 'DESC' : 'ASC'}`);
      session.execute(
        `CREATE TABLE t (k int, a int, b int, c int, v int, PRIMARY KEY (k, a, b, c)) WITH CLUSTERING ORDER BY (${order})`,
      );
      session.execute('UPDATE t SET v = 0 WHERE k = 0 AND a IN (1, 2, 3) AND b IN (1, 2, 3) AND c IN (1, 2, 3)');
      const rows = (more) => session.execute(`SELECT a, b, c FROM t WHERE k = 0 ${more}`).result.rows;
      fc.assert(
        fc.property(tuple, fc.constantFrom('>', '>='), tuple, fc.constantFrom('<', '<='), (low, above, high, below) => {
          const between = (row) =>
            side(low, row) >= (above === '>' ? 1 : 0) && side(high, row) <= (below === '<' ? -1 : 0);
          expect(rows(`AND ${relation(above, low)} AND ${relation(below, high)}`)).toEqual(rows('').filter(between));
        }),
        { seed: directions, numRuns: 150 },
      );
    }
  });
});

describe('paging', () => {
  it('follows a full page with another, unless the limit has been reached', () => {
    const session = grid();
    const page = (text, pagingState) => session.execute(text, { pageSize: 4, pagingState }).result;
    const all = 'SELECT * FROM t WHERE k = 1';
    expect(page(all, page(all).pagingState)).toMatchObject({ rows: [], pagingState: undefined });
    expect(page(`${all} LIMIT 4`).pagingState).toBeUndefined();
  });

  it('goes on after the last row, even if that row has gone and others have come', () => {
    const session = grid();
    const text = 'SELECT a, b FROM t WHERE k = 1';
    const { pagingState } = session.execute(text, { pageSize: 2 }).result;
    session.execute('DELETE FROM t WHERE k = 1 AND a = 1');
    session.execute('INSERT INTO t (k, a, b) VALUES (1, 1, 3)');
    expect(session.execute(text, { pageSize: 2, pagingState }).result.rows.join(' ')).toBe('1,3 2,1');
  });

  it('refuses a state that is cut short, altered or from another table, as a fault of protocol', () => {
    const session = grid();
    session.execute('CREATE TABLE u (k int, a int, b int, PRIMARY KEY (k, a, b))');
    const state = session.execute('SELECT * FROM t', { pageSize: 1 }).result.pagingState;
    const resume = (table, pagingState) => () =>
      session.execute(`SELECT * FROM ${table}`, { pageSize: 1, pagingState });
    expect(resume('t', state)().result.rows).toHaveLength(1);
    expect(resume('u', state)).toThrow(refused('protocol'));
    for (const [i, byte] of state.entries()) {
      expect(resume('t', state.subarray(0, i))).toThrow(refused('protocol'));
      expect(resume('t', state.with(i, byte ^ 1))).toThrow(refused('protocol'));
    }
  });
});

describe('warnings', () => {
  it('go with an aggregate over the ring or over several partitions, and with nothing else', () => {
    const warnings = (text) => grid().execute(`SELECT ${text}`).warnings;
    expect(warnings('count(*) FROM t')).toEqual([expect.stringContaining('no partition key')]);
    expect(warnings('k FROM t GROUP BY k')).toEqual([expect.stringContaining('no partition key')]);
    expect(warnings('count(*) FROM t WHERE k IN (1, 2)')).toEqual([expect.stringContaining('IN')]);
    expect(warnings('count(*) FROM t WHERE k = 1')).toEqual([]);
    expect(warnings('* FROM t WHERE v = 7 ALLOW FILTERING')).toEqual([]);
  });

  it('say that a nearest-neighbour search ran at ONE and was not paged', () => {
    const session = grid(3);
    session.execute('CREATE TABLE docs (id int PRIMARY KEY, v vector<float, 2>)');
    session.execute("CREATE INDEX ON docs (v) USING 'sai'");
    session.execute('UPDATE docs SET v = [1, 1] WHERE id IN (1, 2, 3)');
    const trace = new Trace();
    const options = { consistency: 'QUORUM', pageSize: 1, trace };
    const { result, warnings } = session.execute('SELECT id FROM docs ORDER BY v ANN OF [1, 0] LIMIT 2', options);
    expect(result.rows).toHaveLength(2);
    expect(warnings).toEqual([expect.stringContaining('ran at ONE'), expect.stringContaining('not paged')]);
    expect(trace.steps).toContainEqual(expect.objectContaining({ kind: 'need', consistency: 'ONE' }));
  });
});

describe('a traced query', () => {
  const traced = (text) => {
    const trace = new Trace();
    const { origins } = grid().execute(text, { trace }).result;
    return { origins: origins.map(({ key, clustering }) => `${key}:${clustering ?? ''}`), rowsRead: trace.rowsRead };
  };

  it('says which stored row each result came from, after sorting and grouping too', () => {
    expect(traced('SELECT v FROM t WHERE k IN (1, 2) ORDER BY a DESC, b DESC LIMIT 2').origins).toEqual([
      '1:2,2',
      '2:2,2',
    ]);
    expect(traced('SELECT count(*) FROM t WHERE k = 3 GROUP BY a').origins).toEqual(['3:1,1', '3:2,1']);
    expect(traced('SELECT DISTINCT k FROM t WHERE k = 2').origins).toEqual(['2:']);
  });

  it('reads no further than its limits need', () => {
    expect(traced('SELECT * FROM t LIMIT 5').rowsRead).toBe(5);
    expect(traced('SELECT * FROM t PER PARTITION LIMIT 1').rowsRead).toBe(3);
    expect(traced('SELECT * FROM t WHERE v = 0 LIMIT 1 ALLOW FILTERING').rowsRead).toBe(12);
  });
});

describe('the verdict', () => {
  it.each([
    ['k = 1 AND a > 1 ORDER BY a DESC', { kind: 'partition', slice: ['a > 1'], reversed: true, filters: [] }],
    ['k IN (1, 2) AND (a, b) = (1, 1)', { kind: 'partitions', slice: ['(a, b) = (1, 1)'], whyFiltering: undefined }],
    ['k = 1 AND v = 7', { kind: 'partition', indexes: ['by_v'], filters: [] }],
    ['v = 7 AND w = 8 ALLOW FILTERING', { kind: 'index', indexes: ['by_v'], filters: ['w = 8'] }],
    [
      'b = 1 ALLOW FILTERING',
      { kind: 'scan', filters: ['b = 1'], whyFiltering: expect.stringContaining('partition key') },
    ],
    ['token(k) > 0', { kind: 'scan', reason: expect.stringContaining('range of tokens'), whyFiltering: undefined }],
  ])('on WHERE %s says how far the read reaches', (where, expected) => {
    const session = grid();
    session.execute('CREATE INDEX by_v ON t (v)');
    const text = `SELECT * FROM t WHERE ${where}`;
    expect(verdictOf(session.plan(text).plan, text)).toMatchObject(expected);
  });
});
