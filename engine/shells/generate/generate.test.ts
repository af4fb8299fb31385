import { describe, expect, it } from 'vitest';
import { Database } from '../../database.ts';
import { Shell, splitScript } from '../index.ts';

function open(...tables: string[]) {
  const database = Database.inMemory({ seed: 1, now: () => Date.UTC(2026, 5, 15, 9) });
  const session = database.session();
  const shell = new Shell(session);
  const run = (text: string, inTurns = false) => shell.run(splitScript(text)[0], { inTurns });
  const rows = (text: string) => {
    const { result } = session.execute(text);
    return result.kind === 'rows' ? result.rows : [];
  };
  const setup = ["CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3}", 'USE k'];
  for (const text of [...setup, ...tables]) session.execute(text);
  const sizes = (table: string, key: string) =>
    rows(`SELECT count(*) FROM ${table} GROUP BY ${key}`)
      .map(([count]) => Number(count))
      .sort((a, b) => b - a);
  return { database, run, rows, sizes };
}

const READINGS = 'CREATE TABLE readings (sensor_id text, at timestamp, temp double, PRIMARY KEY (sensor_id, at))';

describe(':generate', () => {
  it('gives the same rows for the same seed, and others for another', () => {
    const made = (seed: number) => {
      const { run, rows } = open(READINGS);
      run(`:generate readings 200 --seed ${seed}`);
      return rows('SELECT * FROM readings');
    };
    expect(made(7)).toHaveLength(200);
    expect(made(7)).toEqual(made(7));
    expect(made(7)).not.toEqual(made(8));
  });

  it('suits values to the names of their columns', () => {
    const { run, rows } = open(
      'CREATE TABLE users (id uuid PRIMARY KEY, email text, age int, country text, price decimal)',
    );
    run(':generate k.users 1k');
    const users = rows('SELECT email, age, country FROM users');
    expect(new Set(users.map(([email]) => email)).size).toBe(1000);
    for (const [email, age, country] of users) {
      expect(email).toMatch(/^[a-z]+\.[a-z]+\d*@example\.org$/);
      expect(Number(age) >= 18 && Number(age) <= 90).toBe(true);
      expect(country).toMatch(/^[A-Z]{2}$/);
    }
  });

  it('ends a stay after it starts, and gives films titles and years of their own', () => {
    const { run, rows } = open(
      'CREATE TABLE stays (id int PRIMARY KEY, start_date date, end_date date)',
      'CREATE TABLE films (id int PRIMARY KEY, name text, year int)',
      'CREATE TABLE users (id int PRIMARY KEY, name text)',
    );
    for (const table of ['stays', 'films', 'users']) run(`:generate ${table} 200`);
    for (const [start, end] of rows('SELECT start_date, end_date FROM stays'))
      expect(end).toBeGreaterThan(Number(start));
    expect(new Set(rows('SELECT year FROM films').flat()).size).toBeGreaterThan(30);
    const people = new Set(rows('SELECT name FROM users').flat());
    expect(rows('SELECT name FROM films').filter(([name]) => people.has(name))).toEqual([]);
  });

  it('gives an id the same values in every table, so that they can be followed', () => {
    const { run, rows } = open(
      'CREATE TABLE users (user_id uuid PRIMARY KEY)',
      'CREATE TABLE posts (user_id uuid, id timeuuid, PRIMARY KEY (user_id, id))',
    );
    run(':generate users 50');
    run(':generate posts 2000 --partitions 50');
    expect(rows('SELECT DISTINCT user_id FROM posts')).toEqual(rows('SELECT user_id FROM users'));
  });

  it('spreads rows evenly, by Zipf’s law, or tick by tick', () => {
    const spread = (distribution: string) => {
      const { run, sizes } = open(READINGS);
      run(`:generate readings 4000 ${distribution} --partitions 20`);
      return sizes('readings', 'sensor_id');
    };
    expect(spread('series')).toEqual(Array(20).fill(200));
    expect(spread('uniform')[0]).toBeLessThan(260);
    const [first, second] = spread('skewed');
    expect(first).toBeGreaterThan(1100);
    expect(first / second).toBeCloseTo(2 ** 1.1, 0);
  });

  it('keeps buckets in step with the time of the row', () => {
    const { run, rows } = open(
      'CREATE TABLE t (s int, year int, month int, day date, at timeuuid, PRIMARY KEY ((s, year, month, day), at))',
    );
    run(':generate t 300 series --partitions 2 --every 1d --from 2025-12-01');
    const made = rows('SELECT year, month, day, toDate(at), toTimestamp(at) FROM t');
    expect(made).toHaveLength(300);
    for (const [year, month, day, date, millis] of made) {
      const time = new Date(Number(millis));
      expect([year, month, day]).toEqual([time.getUTCFullYear(), time.getUTCMonth() + 1, date]);
    }
  });

  const TYPES = `ascii bigint blob boolean date decimal double float inet int smallint text time timestamp timeuuid tinyint
    uuid varint frozen<list<int>> frozen<set<text>> frozen<map<text,date>> tuple<int,text> frozen<place> vector<float,3>`;
  it.each(TYPES.split(/\s+/))('fills %s in every role, and says so if rows may have been overwritten', (type) => {
    const { run, rows } = open(
      'CREATE TYPE place (city text, lat float)',
      `CREATE TABLE t (k ${type}, c ${type}, s ${type} STATIC, v ${type}, l list<${type}>, m map<${type}, duration>, u place, PRIMARY KEY (k, c))`,
    );
    const { error, notices } = run(':generate t 400 --partitions 2');
    expect(error).toBeNull();
    const stored = rows('SELECT JSON * FROM t');
    expect(stored.join()).not.toContain('null');
    expect(stored.length < 400).toBe(notices.join().includes('overwrite'));
  });

  it('adds to counters, and keeps views in step', () => {
    const { run, rows } = open(
      'CREATE TABLE hits (page text PRIMARY KEY, n counter)',
      READINGS,
      'CREATE MATERIALIZED VIEW by_time AS SELECT * FROM readings WHERE at IS NOT NULL AND sensor_id IS NOT NULL PRIMARY KEY (at, sensor_id)',
    );
    run(':generate hits 100 --partitions 3');
    run(':generate readings 100');
    expect(Number(rows('SELECT sum(n) FROM hits')[0][0])).toBeGreaterThanOrEqual(100);
    expect(rows('SELECT * FROM by_time')).toHaveLength(100);
    expect(run(':generate by_time 5').error?.message).toContain('Generate rows for readings');
  });

  it('works in turns, which one undo takes back together', () => {
    const { database, run, rows } = open(READINGS);
    const first = database.step('generate', () => run(':generate readings 20000', true));
    const second = database.step('generate', () => first.rest?.run(), true);
    expect(second?.rest?.total).toBe(20_000);
    expect(rows('SELECT count(*) FROM readings')).toEqual([[second?.rest?.done]]);
    expect(second?.notices[0]).toMatch(/^Stopped after [\d,]+ of 20,000 rows/);
    database.undo();
    expect(rows('SELECT count(*) FROM readings')).toEqual([[0]]);
  });

  it('stops if the table changes between turns', () => {
    const { run } = open(READINGS);
    const { rest } = run(':generate readings 20000', true);
    run('ALTER TABLE readings DROP temp;');
    expect(rest?.run().error?.message).toMatch(/^Stopped after [\d,]+ rows. k.readings was changed meanwhile/);
  });

  it.each([
    [':generate readings 0', 'whole number from 1'],
    [':generate readings 6m', 'to 5,000,000'],
    [':generate readings lots', 'lots is not'],
    [':generate reading 5', 'Did you mean readings?'],
    [':generate readings 5 skewd', 'Did you mean skewed?'],
    [':generate readings 5 --every 0s', 'at least 1ms'],
    [':generate readings 1m --partitions 1 --every 1d', 'from 1970 to 2099'],
    [':generate readings 5 --from soon', 'soon'],
    [':generate readings 5 --fast', '--fast'],
    [':generate system.local 5', "Cassandra's own"],
    [':generate wide 100k', 'at most'],
    [':generate tagged 5m', 'at most 1,875,000'],
  ])('refuses %s and writes nothing', (command, message) => {
    const { database, run } = open(
      READINGS,
      'CREATE TABLE wide (k int PRIMARY KEY, v vector<float, 1536>)',
      'CREATE TABLE tagged (k int PRIMARY KEY, tags set<text>, steps list<int>)',
    );
    const { version } = database.cluster;
    expect(run(command).error?.message).toContain(message);
    expect(database.cluster.version).toBe(version);
  });
});
