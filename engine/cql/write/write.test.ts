import { describe, expect, it } from 'vitest';
import { Sandbox } from '../../../test/run-case.ts';
import { Trace } from '../../cluster/trace.ts';
import { Refusal } from '../../errors.ts';
import { UNSET } from '../statement.ts';

function sandbox() {
  const box = new Sandbox();
  box.ask('CREATE TYPE spot (x int, y int)');
  box.ask('CREATE TABLE t (k int PRIMARY KEY, v text, l list<int>, m map<int, int>, s set<int>, u spot)');
  box.ask('CREATE TABLE tasks (owner text, status text, title text, PRIMARY KEY (owner, status))');
  box.ask('CREATE TABLE hits (page text PRIMARY KEY, n counter)');
  box.ask("INSERT INTO t (k, v, l, m, s, u) VALUES (1, 'a', [7, 8], {1: 2}, {3}, {x: 4, y: 5})");
  box.ask("INSERT INTO tasks (owner, status, title) VALUES ('ann', 'open', 'Paint')");
  return box;
}

function refusalOf(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
  throw new Error('It was not refused');
}

const rowsOf = (box, table) => box.ask(`SELECT * FROM ${table}`).slice(1);
const ANN = "WHERE owner = 'ann' AND status = 'open'";

describe('a refusal', () => {
  it.each([
    ["INSERT INTO tasks (owner, title) VALUES ('bo', 'x')", '(owner, title)', /sorted by status/],
    ["INSERT INTO t (v) VALUES ('x');", '(v)', /token of k/],
    ["INSERT INTO t (k, v, l) VALUES (2, 'x')", 'l', /paired in order/],
    ["INSERT INTO t (k) VALUES (2, 'x', 3)", "'x', 3", /paired in order/],
    [`UPDATE tasks SET status = 'done' ${ANN}`, 'status', /another row/],
    [`UPDATE tasks SET owner = 'ann', title = 'x' ${ANN}`, 'owner', /another row/],
    ["UPDATE tasks SET title = 'x' WHERE owner = 'ann'", "owner = 'ann'", /does not look/],
    ["DELETE FROM tasks WHERE title = 'Paint'", "title = 'Paint'", /does not search/],
    ["DELETE title FROM tasks WHERE owner = 'ann'", "WHERE owner = 'ann'", /whole rows/],
    ["UPDATE t SET v = v + 'x' WHERE k = 1", "v = v + 'x'", /does not read/],
    ["INSERT INTO hits (page, n) VALUES ('a', 5)", 'hits', /starts from zero/],
    ["UPDATE hits SET n = 5 WHERE page = 'a'", 'n = 5', /sum/],
    ["UPDATE hits USING TTL 5 SET n += 1 WHERE page = 'a'", 'USING TTL 5', /sum/],
    ["UPDATE hits SET n += 1 WHERE page = 'a' IF EXISTS", 'IF EXISTS', /no moment/],
    ["BEGIN BATCH\n  UPDATE hits SET n += 1 WHERE page = 'a';\nAPPLY BATCH", 'hits', /count twice/],
    ["UPDATE t USING TTL 9 AND TIMESTAMP 1 SET v = 'b' WHERE k = 1 IF EXISTS", 'USING TTL 9 AND TIMESTAMP 1', /order/],
  ])('of %s points at the fault, says why, and has fixes that run', (text, words, why) => {
    const { span, why: reason, fixes } = refusalOf(() => sandbox().ask(text)).lesson;
    expect(text.slice(span.start, span.end)).toBe(words);
    expect(reason).toMatch(why);
    expect(fixes.length).toBeGreaterThan(0);
    for (const { statement } of fixes) expect(() => sandbox().ask(statement)).not.toThrow();
  });

  it('offers to move a row only when the statement gives all of its values', () => {
    const box = sandbox();
    const fixesOf = (text) => refusalOf(() => box.ask(text)).lesson.fixes.map(({ statement }) => statement);
    expect(fixesOf(`UPDATE tasks SET status = 'done' ${ANN}`).join()).not.toContain('DELETE');
    const [move] = fixesOf(`UPDATE tasks SET status = 'done', title = 'Dry' ${ANN}`);
    for (const statement of move.split('\n')) box.ask(statement);
    expect(rowsOf(box, 'tasks')).toEqual(["'ann' | 'done' | 'Dry'"]);
  });

  it('does not cut off a column when the missing value is an earlier one', () => {
    expect(refusalOf(() => sandbox().ask('INSERT INTO t (k, v, l) VALUES (2, [1])')).lesson.fixes).toEqual([]);
  });

  it('keeps writes out of the system tables', () => {
    expect(refusalOf(() => sandbox().ask("DELETE FROM system.local WHERE key = 'local'")).code).toBe('unauthorized');
  });
});

describe('an unset value', () => {
  it.each([
    'INSERT INTO t (k, v, l, m, s, u) VALUES (1, ?, ?, ?, ?, ?)',
    'UPDATE t SET l = l + ?, l = ? + l, l = l - ?, l[0] = ?, m[1] = ?, m = m - ?, s = s + ?, u.x = ? WHERE k = 1',
    'DELETE l[?] FROM t WHERE k = 1',
  ])('leaves everything as it was in %s', (text) => {
    const box = sandbox();
    const before = rowsOf(box, 't');
    box.session.execute(text, { values: text.match(/\?/g).map(() => UNSET) });
    expect(rowsOf(box, 't')).toEqual(before);
  });

  it.each([
    'INSERT INTO t (k) VALUES (?)',
    'UPDATE t SET m[?] = 1 WHERE k = 1',
    'UPDATE t SET l[?] = 1 WHERE k = 1',
    'DELETE m[?] FROM t WHERE k = 1',
    "UPDATE t SET v = 'b' WHERE k = 1 IF v = ?",
  ])('is refused in %s', (text) => {
    expect(refusalOf(() => sandbox().session.execute(text, { values: [UNSET] })).code).toBe('invalid');
  });

  it("takes the table's TTL, which null turns off", () => {
    const box = sandbox();
    box.ask('ALTER TABLE t WITH default_time_to_live = 50');
    const ttlAfter = (ttl) => {
      box.session.execute("UPDATE t USING TTL ? SET v = 'b' WHERE k = 1", { values: [ttl] });
      return box.ask('SELECT ttl(v) FROM t')[1];
    };
    expect([ttlAfter(UNSET), ttlAfter(null), ttlAfter(7)]).toEqual(['50', 'null', '7']);
  });
});

describe('a batch of separately prepared statements', () => {
  const append = (value) => ({ statement: 'UPDATE t SET l = l + ? WHERE k = 1', values: [[value]] });

  it('gives each its own values, and all one timestamp', () => {
    const box = sandbox();
    box.session.executeBatch('logged', [append(2), append(1)], { timestampMicros: 4e15 });
    expect(box.ask('SELECT l, maxwritetime(l) FROM t')[1]).toBe('[7, 8, 2, 1] | 4000000000000000');
  });

  it('answers as a conditional batch does', () => {
    const box = sandbox();
    const guarded = { statement: "UPDATE t SET v = 'c' WHERE k = 1 IF v IN ?", values: [['b']] };
    expect(box.session.executeBatch('logged', [append(2), guarded]).result.rows).toEqual([[false, 1, 'a']]);
  });

  it.each(['SELECT * FROM t', "UPDATE hits SET n += 1 WHERE page = 'a'", 'UPDATE t SET l[5] = 1 WHERE k = 1'])(
    'writes nothing when it holds %s',
    (statement) => {
      const box = sandbox();
      const refusal = refusalOf(() => box.session.executeBatch('unlogged', [append(2), { statement, values: [] }]));
      expect([refusal.code, box.ask('SELECT l FROM t')[1]]).toEqual(['invalid', '[7, 8]']);
    },
  );
});

it('names bind markers as drivers expect', () => {
  const { variables } = sandbox().session.prepare(
    'UPDATE t USING TTL ? SET l[?] = ?, m[?] = ?, u.x = ? WHERE k = ? IF v IN ? AND s CONTAINS ?',
  );
  expect(variables.map(({ name }) => name).join(' ')).toBe(
    '[ttl] idx(l) value(l) key(m) value(m) u.x k in(v) value(s)',
  );
});

it('keeps a long list in order at both ends', () => {
  const box = sandbox();
  const run = (from) => Array.from({ length: 1000 }, (_, i) => from + i);
  for (const [front, back] of [
    [1000, 2000],
    [0, 3000],
  ]) {
    box.session.execute('UPDATE t SET l = ? + l, l = l + ? WHERE k = 2', { values: [run(front), run(back)] });
  }
  expect(box.session.execute('SELECT l FROM t WHERE k = 2').result.rows).toEqual([
    [[0, 1000, 2000, 3000].flatMap(run)],
  ]);
});

describe('a key', () => {
  const text = (length) => 'x'.repeat(length);

  it('takes 65,535 bytes over all its clustering columns, and no more', () => {
    const box = sandbox();
    box.ask('CREATE TABLE wide (k int, a text, b text, PRIMARY KEY (k, a, b))');
    const insert = (length) =>
      box.session.execute('INSERT INTO wide (k, a, b) VALUES (1, ?, ?)', { values: [text(40_000), text(length)] });
    insert(25_535);
    expect(refusalOf(() => insert(25_536)).message).toContain('65536 bytes');
  });

  it('limits a value that a legacy index uses as one', () => {
    const box = sandbox();
    box.ask('CREATE INDEX ON t (v)');
    const set = (statement, length) => () => box.session.execute(statement, { values: [text(length)] });
    set('UPDATE t SET v = ? WHERE k = 1', 65_534)();
    expect(refusalOf(set('UPDATE t SET v = ? WHERE k = 1', 65_535)).code).toBe('invalid');
  });
});

// The sizes are those in the warnings of Cassandra 5.0.9.
it.each([
  ['INSERT INTO b (k, c) VALUES (2, 1)', 6128],
  ["INSERT INTO b (k, c, v) VALUES (2, 1, 'abc')", 6151],
  ["INSERT INTO b (k, c, v) VALUES (2, 1, 'abc') USING TTL 99", 6163],
  ["UPDATE b USING TTL 99 SET v = 'abc' WHERE k = 2 AND c = 1", 6151],
  ['UPDATE b SET v = null WHERE k = 2 AND c = 1', 6148],
  ['UPDATE b SET s = 1 WHERE k = 2', 6127],
  ["UPDATE b SET m = {1:'a', 2:'b'} WHERE k = 2 AND c = 1", 6190],
  ['UPDATE b SET z += {1, 2} WHERE k = 2 AND c = 1', 6188],
  ['UPDATE b SET l += [1, 2] WHERE k = 2 AND c = 1', 6220],
  ['DELETE FROM b WHERE k = 2 AND c = 1', 6128],
  ['DELETE FROM b WHERE k = 2', 6103],
  ['DELETE FROM b WHERE k = 2 AND c > 1', 6123],
  ['DELETE m FROM b WHERE k = 2 AND c = 1', 6140],
])('measures a batch with %s as Cassandra does', (statement, bytes) => {
  const box = new Sandbox();
  box.ask(
    'CREATE TABLE b (k int, c int, s int STATIC, v text, m map<int, text>, z set<int>, l list<int>, PRIMARY KEY (k, c))',
  );
  const large = `INSERT INTO b (k, c, v) VALUES (1, 1, '${'x'.repeat(6000)}')`;
  expect(box.session.execute(`BEGIN BATCH ${large}; ${statement}; APPLY BATCH`).warnings[0]).toContain(
    `${bytes} bytes`,
  );
});

it('offers the columns for an INSERT that names none, if the values suit them', () => {
  const box = sandbox();
  const fixesOf = (text) => refusalOf(() => box.ask(text)).lesson.fixes.map(({ statement }) => statement);
  expect(fixesOf("INSERT INTO tasks VALUES ('bo', 'open', 'Mow')")).toEqual([
    "INSERT INTO tasks (owner, status, title) VALUES ('bo', 'open', 'Mow')",
  ]);
  for (const rest of ["tasks VALUES ('bo', 'open')", "tasks VALUES ('bo', 1, 'Mow')", 'nowhere VALUES (1)'])
    expect(fixesOf(`INSERT INTO ${rest}`)).toEqual([]);
});

it('points at the first bind marker that has no value', () => {
  const text = 'INSERT INTO t (k, v) VALUES (?, :name)';
  const { span } = refusalOf(() => sandbox().session.execute(text, { values: [1] })).lesson;
  expect(text.slice(span.start, span.end)).toBe(':name');
});

it.each(["UPDATE t SET v = 'b' WHERE k = 1 IF v = 'a'", 'UPDATE t SET l[0] = 1 WHERE k = 1'])(
  'traces one partition for %s, which reads before it writes',
  (text) => {
    const trace = new Trace();
    sandbox().session.execute(text, { trace });
    expect([trace.partitions, trace.touched.map(({ slots }) => slots.length)]).toEqual([1, [1]]);
  },
);

it.each(['[0, 0]', '[NaN, 1]', '[1, -Infinity]', '[2e17, 1]'])('keeps %s out of a vector index', (vector) => {
  const box = sandbox();
  box.ask('CREATE TABLE docs (k int PRIMARY KEY, v vector<float, 2>)');
  box.ask(`INSERT INTO docs (k, v) VALUES (1, ${vector})`);
  box.ask("CREATE INDEX ON docs (v) USING 'sai'");
  expect(refusalOf(() => box.ask(`INSERT INTO docs (k, v) VALUES (2, ${vector})`)).code).toBe('invalid');
  expect(rowsOf(box, 'docs')).toHaveLength(1);
  expect(rowsOf(box, 'docs ORDER BY v ANN OF [1, 1] LIMIT 5')).toEqual([]);
});
