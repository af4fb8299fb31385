import { expect, it } from 'vitest';
import { TestShell } from '../../../test/test-shell.ts';
import { loadLanguage } from '../languages.ts';
import SCRIPT from './every-kind.cql?raw';

const QUESTIONS = `
  DESCRIBE KEYSPACE dumped;
  SELECT * FROM dumped.cells;
  SELECT writetime(s), ttl(s), writetime(a), ttl("B b"), writetime(l), writetime(st), ttl(m['j']), ttl(m['k']), ttl(st[3]), writetime(p) FROM dumped.cells;
  SELECT k, v, ttl(v) FROM dumped.fleeting;
  SELECT * FROM dumped.by_v;
  SELECT * FROM dumped.counts;
  SELECT * FROM dumped.compact;
  SELECT * FROM dumped.bare;
  SELECT * FROM dumped.kinds;
  DELETE a FROM dumped.cells WHERE k = 'marker' AND c IN (2, 3);
  SELECT c FROM dumped.cells WHERE k = 'marker';`;

function outputs(test, script) {
  return test.runAll(script).map(({ error, output }) => {
    expect(error).toBeNull();
    return output;
  });
}

it('makes the same schema, values, timestamps, TTLs and row markers again', () => {
  const [original, copy] = [new TestShell(), new TestShell()];
  outputs(original, `${SCRIPT}\nnodetool flush\n:skip 1h\n:dump --to all.cql`);
  outputs(copy, `:skip 1h\n${original.files.get('all.cql')}`);
  expect(outputs(copy, QUESTIONS)).toEqual(outputs(original, QUESTIONS));
  expect(original.files.get('all.cql')).toMatch(/TTL 46400 .*/);
  expect(original.files.get('all.cql')).not.toContain('1E+400');
  expect(original.files.get('all.cql')).toContain("(1.5, '0:0:0:0:0:0:0:1', 7, 'plain')");
  expect(original.files.get('all.cql')).toContain('materialized_views_enabled');
});

it('takes the newest value that any replica has, running or not', () => {
  const test = TestShell.with("CREATE TABLE t (k int PRIMARY KEY, v text); INSERT INTO t (k, v) VALUES (1, 'old');");
  const [first, ...others] = test.run('nodetool getendpoints k t 1').output.split('\n');
  outputs(test, `:stop ${others.join(' ')}\nUPDATE t SET v = 'new' WHERE k = 1;\n:stop ${first}`);
  expect(test.run(':dump k.t').output).toMatch(/\(k\) VALUES \(1\).*\nUPDATE .* SET v = 'new' WHERE k = 1;$/);
});

it('leaves out what has expired, other tables, and with --schema all data', () => {
  const test = TestShell.with(`CREATE TABLE t (k int PRIMARY KEY); CREATE TABLE other (k int PRIMARY KEY);
    INSERT INTO t (k) VALUES (1) USING TTL 5; INSERT INTO t (k) VALUES (2);\n:skip 5s`);
  expect(test.run(':dump k.t').output.match(/^(?:INSERT.*?\(\d\)|CREATE TABLE \S+)/gm)).toEqual([
    'CREATE TABLE k.t',
    'INSERT INTO k.t (k) VALUES (2)',
  ]);
  expect(test.run(':dump --schema').output).not.toContain('INSERT');
});

it('names a column family that CQL cannot define, and leaves it out', async () => {
  const test = TestShell.with('');
  const { statementsOf, open } = await loadLanguage('cli');
  const shell = open(test.shell.session);
  const script = `use k; create column family mixed with column_type = Super and subcomparator = LongType and column_metadata =
    [{column_name: 1, validation_class: UTF8Type}, {column_name: 2, validation_class: UTF8Type}];`;
  for (const statement of statementsOf(script)) shell.run(statement);
  const { output } = test.run(':dump');
  expect(output).toContain('k.mixed is left out');
  outputs(new TestShell(), output);
});
