/** What the recorded cases cannot show: warnings, notices, and a cluster of several nodes. */
import { expect, it } from 'vitest';
import { Database } from '../../database.ts';

function open(strict = false) {
  const session = Database.inMemory({ seed: 1 }).session({ strict });
  session.execute("CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
  session.execute('USE ks');
  session.execute('CREATE TABLE t (k int PRIMARY KEY, v text, e vector<float, 2>)');
  return session;
}

function rows(session, text) {
  return session.execute(text).result.rows;
}

it.each([
  [
    "CREATE KEYSPACE a WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 7}",
    /only 6 nodes/,
    undefined,
  ],
  [
    "CREATE KEYSPACE a WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 7}",
    /datacenter1/,
    undefined,
  ],
  [
    "CREATE KEYSPACE a WITH replication = {'class': 'OldNetworkTopologyStrategy'}",
    undefined,
    /removed in Cassandra 4.0/,
  ],
  ["ALTER KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 2}", /repair/, undefined],
  ["ALTER KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 0}", undefined, undefined],
  ['CREATE MATERIALIZED VIEW m AS SELECT * FROM t WHERE k IS NOT NULL PRIMARY KEY (k)', /experimental/, /switched off/],
  ["CREATE CUSTOM INDEX ON t (v) USING 'org.apache.cassandra.index.sasi.SASIIndex'", /experimental/, /switched off/],
  ["CREATE INDEX ON t (e) USING 'sai'", /Vector search/, undefined],
  ['ALTER TABLE t ADD (a int MASKED WITH DEFAULT, b int MASKED WITH DEFAULT)', undefined, /switched off/],
  ["ALTER TABLE t WITH compaction = {'class': 'UnifiedCompactionStrategy'}", undefined, /size-tiered/],
  ['SELECT * FROM system.size_estimates', undefined, /does not fill/],
])('warns and remarks once, or not at all: %s', (text, warning, notice) => {
  const { warnings, notices } = open().execute(text);
  expect(warnings).toEqual(warning ? [expect.stringMatching(warning)] : []);
  expect(notices).toEqual(notice ? [expect.stringMatching(notice)] : []);
});

it('changes nothing by planning, and shares what a change left alone', () => {
  const session = open();
  const before = session.cluster.schema;
  session.plan('DROP TABLE t');
  expect(session.cluster.schema).toBe(before);
  session.execute('CREATE TABLE u (k int PRIMARY KEY)');
  const tableT = (schema) => schema.keyspaces.get('ks').tables.get('t');
  expect(tableT(session.cluster.schema)).toBe(tableT(before));
});

it('shows the other nodes as peers, except to a strict session', () => {
  expect(rows(open(), 'SELECT peer FROM system.peers_v2')).toHaveLength(5);
  expect(rows(open(true), 'SELECT peer FROM system.peers')).toEqual([]);
});

it('gives each schema its own version', () => {
  const session = open();
  const version = () => rows(session, 'SELECT schema_version FROM system.local')[0][0];
  const before = version();
  expect(version()).toBe(before);
  session.execute('CREATE INDEX ON t (v)');
  expect(version()).not.toBe(before);
});

it('describes a schema in statements that make it again', () => {
  const session = open();
  for (const text of [
    'CREATE TYPE z ("__proto__" int)',
    'CREATE TYPE "A" (z list<frozen<z>>)',
    `CREATE TABLE "Odd" ("a""b" int, c frozen<"A">, s text STATIC MASKED WITH mask_replace('it''s'), m map<int, text>,
      PRIMARY KEY ("a""b", c)) WITH CLUSTERING ORDER BY (c DESC) AND comment = '''; --' AND bloom_filter_fp_chance = 0.0001`,
    'CREATE TABLE old (k int, c int, v int, PRIMARY KEY (k, c)) WITH COMPACT STORAGE',
    `CREATE INDEX ON "Odd" (m) USING 'sai' WITH OPTIONS = {'ascii': true}`,
    'CREATE MATERIALIZED VIEW m AS SELECT k, v FROM t WHERE k IN (1, 2) AND v IS NOT NULL PRIMARY KEY (v, k)',
  ]) {
    session.execute(text);
  }
  const described = rows(session, 'DESCRIBE SCHEMA');
  session.execute('DROP KEYSPACE ks');
  for (const row of described) session.execute(row[3]);
  expect(rows(session, 'DESCRIBE SCHEMA')).toEqual(described);
  expect(described).toHaveLength(8);
});

it('refuses user types that double in size with each statement', () => {
  const session = open();
  session.execute('CREATE TYPE t0 (a int)');
  expect(() => {
    for (let n = 1; n < 40; n++) session.execute(`CREATE TYPE t${n} (a frozen<t${n - 1}>, b frozen<t${n - 1}>)`);
  }).toThrow(/written out/);
});
