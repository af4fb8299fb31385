import { expect, it } from 'vitest';
import { Database } from '../../database.ts';
import { asRefusal } from '../../errors.ts';
import { Activity, LOOKS_PER_SHAPE, MAX_ARRIVALS, MAX_TALLIES } from './activity.ts';
import { shapeOf } from './wording.ts';

it.each([
  ["SELECT * FROM t\n  WHERE k = 'a' /* why */ AND c > -1.5;", 'SELECT * FROM t WHERE k = ? AND c > ?'],
  ['select v from t where k in (1, 2,3)', 'select v from t where k in (?…)'],
  ["INSERT INTO t (k, m, b) VALUES (0x01, {'a': 1, 'b': 2}, true)", 'INSERT INTO t (k, m, b) VALUES (?, {?…}, ?)'],
  [
    'BEGIN BATCH DELETE FROM t WHERE k = 1; DELETE FROM t WHERE k = 2; APPLY BATCH;',
    'BEGIN BATCH DELETE FROM t WHERE k = ?; APPLY BATCH',
  ],
  ['ALTER TABLE t WITH gc_grace_seconds = 5;', 'ALTER TABLE t WITH gc_grace_seconds = 5'],
])('counts %j under %j', (text, shape) => {
  expect(shapeOf(text)).toBe(shape);
});

function watching() {
  const session = Database.inMemory({ seed: 1 }).session({ strict: true });
  session.execute("CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
  session.execute('CREATE TABLE k.t (k int PRIMARY KEY)');
  const clock = { millis: 0 };
  const activity = new Activity(() => clock.millis);
  const send = (statement) => {
    const { trace, finish } = activity.begin({ form: 'plain', parts: [{ statement, values: [] }] }, session);
    try {
      finish(session.execute(statement, { trace }));
    } catch (error) {
      finish(asRefusal(error));
    }
    return trace !== undefined;
  };
  return { activity, clock, send };
}

it('counts every run, traces only so many a second, and misses no turn to failure', () => {
  const { activity, clock, send } = watching();
  const traced = Array.from({ length: 1000 }, (_, k) => send(`INSERT INTO k.t (k) VALUES (${k})`));
  expect(traced.filter(Boolean)).toHaveLength(LOOKS_PER_SHAPE);
  send("INSERT INTO k.t (k) VALUES ('one')");
  clock.millis = 1000;
  expect(send('INSERT INTO k.t (k) VALUES (1)')).toBe(true);
  const { tallies, seconds } = activity.report();
  expect(tallies).toMatchObject([{ runs: 1002, failures: 1, latestFailure: { failure: { code: 'invalid' } } }]);
  expect(seconds.slice(-2)).toEqual([
    { runs: 1001, failures: 1 },
    { runs: 1, failures: 0 },
  ]);
});

it('stays bounded when every statement differs, and keeps the one that is in use', () => {
  const { activity, clock, send } = watching();
  for (let i = 0; i < 1000; i++) {
    clock.millis += 100;
    send(`SELECT k AS name${i} FROM k.t WHERE k = 1`);
    send('SELECT k FROM k.t WHERE k = 1');
  }
  const { tallies, arrivals, dropped, total } = activity.report();
  expect([tallies.length, arrivals.length, dropped, total.runs]).toEqual([MAX_TALLIES, MAX_ARRIVALS, 801, 2000]);
  expect(tallies[0]).toMatchObject({ text: 'SELECT k FROM k.t WHERE k = ?', runs: 1000 });
});

it('sets the drivers’ own queries apart', () => {
  const { activity, send } = watching();
  for (const text of ['SELECT * FROM system.local', 'SELECT * FROM system_schema.tables', 'USE k']) send(text);
  expect(activity.report()).toMatchObject({
    total: { runs: 0 },
    arrivals: [],
    tallies: Array(3).fill({ housekeeping: true }),
  });
});
