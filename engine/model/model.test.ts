import { describe, expect, it } from 'vitest';
import { READINGS, sessionWith } from '../../test/model-session.ts';
import type { RowsResult } from '../cql/statement.ts';
import { Shell, splitScript } from '../shells/index.ts';
import { advisors, type Trial } from './index.ts';

const { compareKeys, judgeQueries, reviewSchema, sizeTable } = advisors;

import { partitionSize } from './projection.ts';

const REF = { keyspace: 'k', table: 'readings' };

describe('judging a query', () => {
  const session = sessionWith(READINGS, "CREATE INDEX ON readings (sky) USING 'sai'");
  const judge = (query: string) => judgeQueries(session.cluster, { keyspace: 'k', queries: [query] })[0];

  it('tells one partition, several, an index and a scan apart, by what each touches', () => {
    expect(judge('SELECT * FROM readings WHERE city = ? LIMIT ?')).toMatchObject({
      kind: 'partition',
      pattern: 'given city',
      cost: { partitions: 1, rowsRead: 10, rowsReturned: 10, nodes: 1 },
      risks: [{ kind: 'unbounded partition' }],
      derivable: false,
    });
    expect(judge("SELECT * FROM readings WHERE city IN ('a', 'b', 'c', 'd') AND at > ?")).toMatchObject({
      kind: 'partitions',
      cost: { partitions: 4 },
    });
    const index = judge('SELECT * FROM readings WHERE sky = :sky');
    expect(index).toMatchObject({ kind: 'index', derivable: true });
    expect(index.cost?.nodes).toBeGreaterThan(1);
    const { kind, cost } = judge('SELECT * FROM readings WHERE temp = 3 ALLOW FILTERING');
    expect([kind, cost?.rowsRead]).toEqual(['scan', cost?.sampleRows]);
    expect(cost?.rowsReturned).toBeLessThan(100);
  });

  it('gives the planner’s reason for a refusal, and offers a table only where one would help', () => {
    expect(judge('SELECT * FROM readings WHERE temp = 3')).toMatchObject({
      kind: 'refused',
      table: 'readings',
      derivable: true,
    });
    expect(judge('SELECT * FROM readings WHERE temp > 3')).toMatchObject({ kind: 'refused', derivable: false });
    expect(judge('SELECT * FROM readings ORDER BY at DESC').why).toContain('Add a field that the query knows');
    expect(judge('SELECT * FROM reading').rewordings).toMatchObject([{ statement: 'SELECT * FROM readings' }]);
    for (const text of ['', 'DROP TABLE readings', 'SELECT * FROM system.local', 'SELECT']) {
      expect(judge(text).kind).toBe('refused');
    }
  });

  it.each([
    'tags CONTAINS ?',
    'notes CONTAINS KEY ?',
    'notes CONTAINS ?',
    'notes[?] = ?',
    'k = ? AND (a, b) > (?, ?)',
    'k = ? AND (a, b) IN ?',
    'k = ? AND (a, b) = (1, 2)',
    'token(k) > -9000000000000000000',
    'k IN ? AND a = ? AND b <= ?',
  ])('finds rows for WHERE %s', (where) => {
    const { cluster } = sessionWith(
      'CREATE TABLE t (k uuid, a int, b int, tags list<text>, notes map<text, int>, PRIMARY KEY (k, a, b))',
    );
    const [{ cost }] = judgeQueries(cluster, {
      keyspace: 'k',
      queries: [`SELECT * FROM t WHERE ${where} ALLOW FILTERING`],
    });
    expect(cost?.rowsReturned).toBeGreaterThan(0);
  });

  it('measures a view through its base table', () => {
    const { cluster } = sessionWith(
      'CREATE TABLE users (id uuid PRIMARY KEY, email text)',
      'CREATE MATERIALIZED VIEW v AS SELECT * FROM users WHERE email IS NOT NULL AND id IS NOT NULL PRIMARY KEY (email, id)',
    );
    const [{ cost }] = judgeQueries(cluster, { keyspace: 'k', queries: ['SELECT * FROM v WHERE email = ?'] });
    expect(cost).toMatchObject({ partitions: 1, rowsReturned: 1 });
  });
});

it('changes nothing of the user’s: no effect, no tick of the clock, no random number', () => {
  const [used, untouched] = [sessionWith(READINGS).cluster, sessionWith(READINGS).cluster];
  const queries = ['SELECT uuid(), now() FROM readings WHERE city = ?', 'SELECT * FROM readings WHERE sky = ?'];
  judgeQueries(used, { keyspace: 'k', queries });
  compareKeys(used, { ...REF, keys: ['(sky), at'], queries });
  sizeTable(used, REF);
  advisors.proposeForQuery(used, { keyspace: 'k', query: queries[1] });
  reviewSchema(used, { script: 'DROP KEYSPACE k; CREATE TABLE k.other (id int PRIMARY KEY);' });
  const state = ({ version, clock, random }: typeof used) => [version, clock.lastMicros, random()];
  expect(state(used)).toEqual(state(untouched));
});

describe('a projection', () => {
  it('follows the formula for cells and bytes', () => {
    const columns = [
      { name: 'hotel', kind: 'partition_key', bytes: 5 },
      { name: 'room_and_date', kind: 'clustering', bytes: 6 },
      { name: 'free', kind: 'regular', bytes: 1 },
    ] as const;
    expect(partitionSize(columns, 73_000)).toEqual({
      rows: 73_000,
      cells: 73_000,
      entries: 73_000,
      bytes: 1_095_005,
      standing: 'within',
    });
    expect(partitionSize([...columns, { name: 's', kind: 'static', bytes: 9 }], 100_000)).toMatchObject({
      cells: 100_001,
      bytes: 5 + 9 + 700_000 + 800_008,
      standing: 'over',
    });
    expect(partitionSize(columns, 2e9 + 1).standing).toBe('impossible');
    expect(partitionSize(columns.slice(0, 2), 5e6)).toMatchObject({ cells: 0, standing: 'over' });
  });

  it('shrinks with buckets and shards, and stops at the table’s TTL', () => {
    const { cluster } = sessionWith(READINGS);
    const whole = sizeTable(cluster, REF);
    expect(whole).toMatchObject({ largest: { rows: 6_307_200 }, unbounded: true, hot: false, writesPerSecond: 40 });
    expect(whole.nodes.reduce((sum, node) => sum + node.writesPerSecond, 0)).toBeCloseTo(120);
    expect(sizeTable(cluster, { ...REF, bucket: 'day' })).toMatchObject({
      key: '(city, day), at DESC',
      largest: { rows: 8640, standing: 'within' },
      totalRows: whole.totalRows,
      unbounded: false,
    });
    expect(sizeTable(cluster, { ...REF, bucket: 'day', shards: 4 }).largest.rows).toBe(2160);
    const expiring = sessionWith(`${READINGS} AND default_time_to_live = 3600`).cluster;
    expect(sizeTable(expiring, REF)).toMatchObject({ largest: { rows: 360 }, unbounded: false });
  });

  it.each(['series', 'skewed', 'uniform'] as const)('foretells the largest partition of %s data', (distribution) => {
    const session = sessionWith(READINGS);
    new Shell(session).run(splitScript(`:generate readings 14400 ${distribution} --partitions 10 --every 1m`)[0]);
    const { rows } = session.execute('SELECT count(*) FROM readings GROUP BY city').result as RowsResult;
    const workload = { subjects: 10, everySeconds: 60, keepDays: 1, distribution };
    const { largest } = sizeTable(session.cluster, { ...REF, workload });
    expect(Math.max(...rows.map(([count]) => Number(count))) / largest.rows).toBeCloseTo(1, 0.8);
  });

  it('knows that rows of one moment overwrite each other under a timestamp, and not under a timeuuid', () => {
    const rowsUnder = (type: string) => {
      const { cluster } = sessionWith(`CREATE TABLE t (day date, at ${type}, PRIMARY KEY (day, at))`);
      return sizeTable(cluster, { keyspace: 'k', table: 't', workload: { distribution: 'series' } }).largest.rows;
    };
    expect([rowsUnder('timestamp'), rowsUnder('timeuuid')]).toEqual([8640, 400 * 8640]);
  });

  it('does not call a key hot for holding the exact time', () => {
    const { cluster } = sessionWith('CREATE TABLE t (at timestamp PRIMARY KEY, v int)');
    expect(sizeTable(cluster, { keyspace: 'k', table: 't' })).toMatchObject({ hot: false, largest: { rows: 1 } });
  });

  it('refuses rates that make no sense', () => {
    const { cluster } = sessionWith(READINGS);
    for (const workload of [{ subjects: 0 }, { everySeconds: Number.NaN }, { keepDays: -1 }, { subjects: 1.5 }]) {
      expect(() => sizeTable(cluster, { ...REF, workload })).toThrow('must be a');
    }
  });
});

describe('comparing keys', () => {
  const { cluster } = sessionWith(READINGS);
  const queries = ['SELECT * FROM readings WHERE city = ? AND at > ? ORDER BY at DESC'];
  const compare = (...keys: string[]) => compareKeys(cluster, { ...REF, keys, queries }).candidates as Trial[];

  it('suggests a bounded key, and shows what is wrong with the others', () => {
    const { candidates } = advisors.expectationOf(cluster, REF);
    expect(candidates).toEqual(['(city), at DESC', '(city, day), at DESC', '(day), at DESC, city']);
    const [plain, bucketed, byDay] = compare(...candidates);
    expect([plain.flaws, bucketed.flaws, byDay.flaws]).toEqual([['unbounded'], [], ['hot', 'large', 'scans']]);
    expect(byDay.projection.nodes.filter((node) => node.writesPerSecond > 0)).toHaveLength(3);
    const returned = [plain, bucketed, byDay].map(({ costs: [cost] }) => 'rowsReturned' in cost && cost.rowsReturned);
    expect(returned).toEqual([5, 5, 5]);
    expect(plain.creation).toBeUndefined();
    sessionWith(READINGS, bucketed.creation?.statement as string).plan('SELECT day FROM readings_by_city_day');
  });

  it('counts the rows that a key loses, and the partitions that shards make a query read', () => {
    const [lossy, sharded] = compare('(day), at', '(city, shard), at');
    expect(lossy.overwritten).toBe(9600 - 9600 / 400);
    expect(sharded).toMatchObject({ overwritten: 0, costs: [{ kind: 'partitions', rowsReturned: 5 }] });
  });

  it.each([
    ['video_id uuid, user_id uuid, PRIMARY KEY (video_id, user_id)', '(user_id)', ['video_id']],
    ['shop text, at timestamp, id uuid, PRIMARY KEY (shop, at, id)', '(shop, day), at', ['id']],
    ['shop text, day date, at timestamp, PRIMARY KEY ((shop, day), at)', '(shop), at', []],
    ['room text, id timeuuid, PRIMARY KEY (room, id)', '(id)', []],
  ])('says what real rows of (%s) could clash on under %s, though no generated ones do', (columns, key, dropped) => {
    const { cluster } = sessionWith(`CREATE TABLE orders (${columns})`);
    const request = { keyspace: 'k', table: 'orders', keys: [key], queries: [] };
    const [trial] = compareKeys(cluster, request).candidates as Trial[];
    expect(trial).toMatchObject({ overwritten: 0, dropped });
    expect(trial.flaws.includes('ambiguous')).toBe(dropped.length > 0);
  });

  it.each([
    ['tides (port text, year int, day int, height float, PRIMARY KEY ((port, year), day))', false],
    ['tides (port text, month int, hour int, height float, PRIMARY KEY ((port, month), hour))', false],
    ['totals (shop text, day date, total decimal, PRIMARY KEY (shop, day))', false],
    ['totals (shop text, month int, total decimal, PRIMARY KEY ((shop, month)))', false],
    ['orders (shop text, day date, order_id uuid, PRIMARY KEY (shop, day))', true],
    ['readings (sensor text, day date, value float, PRIMARY KEY (sensor, day))', true],
  ])('says of %s, whose key ends in a period, that it loses rows: %s', (definition, loses) => {
    const { cluster } = sessionWith(`CREATE TABLE ${definition}`);
    const ref = { keyspace: 'k', table: definition.split(' ')[0] };
    const keys = advisors.expectationOf(cluster, ref).candidates.slice(0, 1);
    const request = { ...ref, keys, queries: [], workload: { subjects: 10 } };
    const [trial] = compareKeys(cluster, request).candidates as Trial[];
    expect(trial.flaws.includes('overwrites')).toBe(loses);
  });

  it('asks for the same rows by time when a key has no bucket', () => {
    const { cluster } = sessionWith(
      'CREATE TABLE t (sensor int, day date, at timeuuid, v int, PRIMARY KEY ((sensor, day), at))',
    );
    const keys = ['(sensor, day), at', '(sensor), at', '(sensor, minute), at'];
    const request = { keyspace: 'k', table: 't', keys, queries: ['SELECT * FROM t WHERE sensor = ? AND day = ?'] };
    for (const { costs } of compareKeys(cluster, request).candidates as Trial[]) {
      expect(costs).toMatchObject([{ rowsRead: 6, rowsReturned: 6, filtered: false }]);
    }
  });

  it('holds a query against a key only if another of the keys serves it', () => {
    const flawsOf = (...keys: string[]) =>
      (
        compareKeys(cluster, { ...REF, keys, queries: ['SELECT * FROM readings WHERE temp = ?'] }).candidates as Trial[]
      ).map(({ flaws }) => flaws.includes('scans'));
    expect(flawsOf('(city, day), at', '(city, hour), at')).toEqual([false, false]);
    expect(flawsOf('(city, day), at', '(temp, day), at, city')).toEqual([true, false]);
    expect(flawsOf('(city, day), at')).toEqual([true]);
  });

  it('refuses a bad key by itself', () => {
    expect(compare('(cty), at', '(tags)', '(city')).toMatchObject([
      { refusal: expect.stringContaining('Did you mean city?') },
      { refusal: expect.stringContaining('cannot be in a key') },
      { refusal: expect.stringContaining('in parentheses') },
    ]);
  });
});

describe('comparing HBase row keys', () => {
  const { cluster } = sessionWith();

  it.each([2, 4, 8, 16])('shows rising keys on one of %i regions, and what spreading them costs a scan', (regions) => {
    const { trials, newRows, oldRows } = advisors.compareRowKeys(cluster, { regions, salts: regions });
    const [plain, padded, reversed, salted] = trials;
    for (const trial of trials) expect([trial.regions.length, trial.scan.rowsWanted]).toEqual([regions, 100]);
    expect(padded.regions.at(-1)?.newRows).toBe(newRows);
    expect(trials.map(({ hot }) => hot)).toEqual([true, true, false, false]);
    expect(plain.examples).toEqual(['10', '11', '9']);
    expect([padded.scan.rowsRead, reversed.scan.rowsRead, salted.scan.rowsRead]).toEqual([100, oldRows, 100]);
    expect(plain.scan.rowsRead).toBeGreaterThan(1000);
    expect(cluster.state.hbase.tables.size).toBe(0);
  });

  it('spreads new rows over no more regions than there are salts', () => {
    const { regions } = advisors.compareRowKeys(cluster, { regions: 16, salts: 2 }).trials[3];
    expect(regions.filter(({ newRows }) => newRows > 0)).toHaveLength(2);
  });
});

describe('a review', () => {
  const { cluster } = sessionWith();
  const alarms = (script: string) => {
    const { tables, refusals } = reviewSchema(cluster, { script });
    expect(refusals).toEqual([]);
    return tables.flatMap(({ risks }) => risks.filter(({ level }) => level === 'risk').map(({ kind }) => kind));
  };
  const USERS =
    'CREATE TABLE users (id uuid PRIMARY KEY, email text, active boolean, phones set<text>, prefs map<text, text>);';

  it.each([
    ['unbounded partition', 'CREATE TABLE m (sensor_id uuid, ts timestamp, v double, PRIMARY KEY (sensor_id, ts));'],
    [
      'unbounded partition',
      'CREATE TABLE events_by_user (user_id uuid, event_id uuid, PRIMARY KEY (user_id, event_id));',
    ],
    ['unbounded partition', 'CREATE TABLE chat (room text, seq bigint, PRIMARY KEY (room, seq));'],
    ['unbounded partition', 'CREATE TABLE t (station text, event_time text, PRIMARY KEY (station, event_time));'],
    ['unbounded partition', 'CREATE TABLE sensor_data (id text, date date, time time, PRIMARY KEY (id, date, time));'],
    [
      'unbounded partition',
      'CREATE TABLE t (id int, hour_of_day int, ts timestamp, PRIMARY KEY ((id, hour_of_day), ts));',
    ],
    ['unbounded partition', 'CREATE TABLE t (owner text, ts timestamp, humidity float, PRIMARY KEY (owner, ts));'],
    ['few distinct keys', 'CREATE TABLE t (is_active int, id uuid, PRIMARY KEY (is_active, id));'],
    ['few distinct keys', 'CREATE TABLE t (state text, id uuid, PRIMARY KEY (state, id));'],
    ['few distinct keys', 'CREATE TABLE t (status text, id uuid, PRIMARY KEY (status, id));'],
    [
      'few distinct keys',
      'CREATE TABLE t (active boolean, country text, id uuid, PRIMARY KEY ((active, country), id));',
    ],
    ['hot partition', 'CREATE TABLE t (day date, id timeuuid, PRIMARY KEY (day, id));'],
    ['costly index', `${USERS} CREATE INDEX ON users (email);`],
    ['costly index', `${USERS} CREATE INDEX ON users (active);`],
    ['growing collection', 'CREATE TABLE t (id uuid PRIMARY KEY, followers set<uuid>);'],
    ['growing collection', 'CREATE TABLE t (id uuid PRIMARY KEY, temps map<timestamp, double>);'],
  ])('finds %s in %s', (kind, script) => expect(alarms(script)).toEqual([kind]));

  it('raises no alarm on a sound schema', () => {
    const script = `
      CREATE KEYSPACE shop WITH replication = {'class': 'NetworkTopologyStrategy', 'paris': 3}; USE shop;
      ${USERS} CREATE INDEX ON users (active) USING 'sai';
      CREATE TABLE countries (country text PRIMARY KEY, name text);
      CREATE TABLE orders_by_customer (customer_id uuid, at timestamp, id uuid, items frozen<list<text>>, PRIMARY KEY (customer_id, at, id));
      CREATE TABLE readings (sensor_id uuid, day date, at timestamp, v double, PRIMARY KEY ((sensor_id, day), at));
      CREATE TABLE messages (channel_id bigint, bucket int, id timeuuid, body text, PRIMARY KEY ((channel_id, bucket), id));
      CREATE TABLE other.recent (device text, at timestamp, PRIMARY KEY (device, at)) WITH default_time_to_live = 86400;
      CREATE TABLE alerts (day date, shard int, id timeuuid, PRIMARY KEY ((day, shard), id));
      CREATE TABLE films (release_year int, title text, tags set<text>, PRIMARY KEY (release_year, title));
      CREATE TABLE rooms (hotel_id text, date date, room smallint, free boolean, PRIMARY KEY (hotel_id, date, room));
      CREATE TABLE messages_by_channel (channel_id bigint, bucket int, message_id bigint, PRIMARY KEY ((channel_id, bucket), message_id));
      CREATE TABLE chat_members (chat_id uuid, user_id uuid, PRIMARY KEY (chat_id, user_id));
      CREATE TABLE users_by_location (location text, user_id uuid, PRIMARY KEY (location, user_id));
      CREATE TABLE movies_by_year (year int, title text, PRIMARY KEY (year, title));
      CREATE TABLE albums_by_genre (genre text, year int, title text, PRIMARY KEY (genre, year, title));
      CREATE TABLE episodes_by_show (show_id uuid, aired timestamp, PRIMARY KEY (show_id, aired));
      CREATE TABLE samples (id int, month text, day_of_month int, ts timestamp, PRIMARY KEY ((id, month, day_of_month), ts));
      INSERT INTO countries (country) VALUES ('NO');`;
    expect(alarms(script)).toEqual([]);
    expect(reviewSchema(cluster, { script })).toMatchObject({ tables: { length: 16 }, skipped: 1 });
  });

  it('lists what it cannot read by line, and reviews the rest', () => {
    const review = reviewSchema(cluster, { script: `CREATE TABLE a (id int);\nCREATE TABEL b;\n${USERS}` });
    expect(review).toMatchObject({ refusals: [{ line: 1 }, { line: 2 }], tables: [{ name: 'users', key: '(id)' }] });
  });

  it('reads the script that a keyspace is exported as', () => {
    const script = advisors.schemaScript(sessionWith(READINGS).cluster, { keyspace: 'k' });
    expect(alarms(script)).toEqual(['unbounded partition']);
  });
});
