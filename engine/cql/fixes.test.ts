import { expect, it } from 'vitest';
import { Database } from '../database.ts';
import { Refusal } from '../errors.ts';
import { splitStatements, withRunnableFixes } from './fixes.ts';

const SIMPLE = "{'class': 'SimpleStrategy', 'replication_factor': 1}";
const SCHEMA = `CREATE KEYSPACE shop WITH replication = ${SIMPLE}; USE shop;
  CREATE TYPE address (city text);
  CREATE TABLE books (id int PRIMARY KEY, title text, pages int, tags frozen<set<text>>);
  CREATE TABLE loans (book int, day date, reader text, PRIMARY KEY (book, day));
  CREATE INDEX ON books (pages);
  CREATE MATERIALIZED VIEW by_day AS SELECT * FROM loans WHERE book IS NOT NULL AND day IS NOT NULL PRIMARY KEY (day, book)`;

function run(session, script) {
  for (const statement of splitStatements(script)) session.execute(statement);
}

function open(schema = SCHEMA) {
  const session = Database.inMemory({ seed: 1 }).session({ strict: true });
  if (schema) run(session, schema);
  return session;
}

function refusalOf(session, text): Refusal {
  try {
    session.execute(text);
  } catch (error) {
    if (error instanceof Refusal) return withRunnableFixes(error, (fix) => session.plan(fix));
    throw error;
  }
  throw new Error(`${text} was accepted`);
}

/** The words at fault are marked «so». After the arrow is a part of the first fix. */
const MISTAKES = `
  «SELEC» * FROM books → SELECT * FROM books
  SELECT * «FORM» books → FROM books
  SELECT * FROM books «WERE» id = 1 → WHERE id
  SELECT * FROM «boks» → FROM books
  SELECT «titel» FROM books → SELECT title
  SELECT id «title» FROM books → id, title
  SELECT * FROM books «JOIN» loans ON id = book → FROM loans
  SELECT b.title FROM books b «INNER JOIN» loans l ON b.id = l.book → FROM books;
  SELECT b.title FROM books «b» WHERE b.id = 1 → SELECT title FROM books WHERE id = 1
  SELECT * FROM books WHERE id = 1 «OR» id = 2 → id IN (1, 2)
  SELECT * FROM books WHERE id = 1 «OR» pages = 2 → WHERE pages = 2;
  SELECT * FROM books WHERE id = 1 AND «NOT» pages = 2 → WHERE id = 1
  SELECT * FROM loans WHERE (book = 1 «OR» book = 2) AND day = '2020-01-01' → WHERE book IN (1, 2) AND day
  SELECT * FROM books WHERE title = 'a' «OR» title = 'b' → IN ('a', 'b') ALLOW FILTERING
  SELECT * FROM books ALLOW «FILTER» → ALLOW FILTERING
  INSERT INTO books (id, title) VALUES (1, «Deep Moss») → 'Deep Moss'
  CREATE TABLE t (id int, «PRIMAY» KEY (id)) → PRIMARY KEY (id)
  SELECT * FROM books WHERE title «IS NULL» → SELECT * FROM books
  SELECT * FROM books WHERE id IN («SELECT book FROM loans») → SELECT book FROM loans;
  SELECT * FROM loans WHERE book = 1 AND day «BETWEEN» '2020-01-01' AND '2021-01-01' → AND day <= '2021-01-01'
  SELECT * FROM books LIMIT 5 «OFFSET 10» → LIMIT 5
  SELECT «TOP 3» title FROM books → LIMIT 3
  SELECT * FROM books LIMIT 1 «WHERE» id = 1 → WHERE id = 1 LIMIT 1
  SELECT * FROM «system.schema_keyspaces» → system_schema.keyspaces
  INSERT INTO books (id, title) VALUES (1, «"Moss"») → 'Moss'
  INSERT INTO books (id, title) VALUES (1, «‘Moss’») → 'Moss'
  INSERT INTO books (id, title) VALUES (1, 'Ann«'»s') → 'Ann''s'
  INSERT INTO books (id, title) VALUES (1 «'Moss'») → (1, 'Moss')
  INSERT INTO loans (book, day) VALUES (1, «2024-05-01») → '2024-05-01'
  INSERT INTO books (id) VALUES (1), «(2), (3)» → INSERT INTO books (id) VALUES (3);
  INSERT INTO books (id) VALUES (1) «ON CONFLICT DO NOTHING» → IF NOT EXISTS
  INSERT INTO books (id) VALUES (1) «USING CONSISTENCY QUORUM» AND TTL 5 → USING TTL 5
  UPDATE books SET pages = 1 «AND» title = 'a' WHERE id = 1 → , title
  UPDATE books SET pages = 1 WHERE id = 1 «USING TTL 5» → books USING TTL 5 SET
  «DELETE FROM books» → TRUNCATE books
  «SHOW TABLES» → DESCRIBE TABLES
  CREATE «DATABASE» depot → CREATE KEYSPACE depot WITH replication
  CREATE KEYSPACE depot WITH replication = {'class': «'SimpleStrategie'», 'replication_factor': 1} → 'SimpleStrategy'
  CREATE KEYSPACE depot WITH replication = {'class': 'SimpleStrategy', «'replication-factor'»: 1} → 'replication_factor'
  CREATE KEYSPACE depot WITH replication = {'class': 'NetworkTopologyStrategy', «'dc1'»: 3} → 'datacenter1': 3
  CREATE KEYSPACE depot WITH replication = {'class': 'NetworkTopologyStrategy', «'a'»: 3, 'b': 2} → 'replication_factor': 3
  CREATE KEYSPACE depot WITH replication = {'class': «'OldNetworkTopologyStrategy'», 'replication_factor': 2} → 'NetworkTopologyStrategy'
  CREATE KEYSPACE «shop» WITH replication = ${SIMPLE} → IF NOT EXISTS shop
  CREATE TABLE t (id int PRIMARY KEY, a text «b» text) → a text, b text
  CREATE TABLE t (id int, a text «PRIMARY» KEY (id)) → a text, PRIMARY
  CREATE TABLE t (user_id int, a text, PRIMARY KEY («userid»)) → KEY (user_id)
  CREATE TABLE «t» (id int, a text) → id int PRIMARY KEY
  CREATE TABLE t (a int PRIMARY KEY, b int «PRIMARY KEY») → PRIMARY KEY (a, b)
  CREATE TABLE t (id int PRIMARY KEY, «from» text) → "from" text
  CREATE TABLE t (id int PRIMARY KEY, name «VARCHAR(50)») → name VARCHAR)
  CREATE TABLE t (id int PRIMARY KEY, b int, «FOREIGN KEY (b) REFERENCES books (id)») → b int)
  CREATE TABLE t (id integer «NOT NULL» AUTO_INCREMENT, at datetime DEFAULT now(), PRIMARY KEY (id)) ENGINE=InnoDB → (id int, at timestamp, PRIMARY KEY (id))
  CREATE TABLE t (id «set<int>» PRIMARY KEY) → frozen<set<int>>
  CREATE TABLE t (id int PRIMARY KEY, homes list<«address»>) → list<frozen<address>>
  CREATE TABLE t (k int, a int, b int, PRIMARY KEY (k, a, b)) WITH CLUSTERING ORDER BY («b DESC») → (a ASC, b DESC)
  CREATE TABLE t (id int PRIMARY KEY) WITH «read_repair_chance = 0.1» AND dclocal_read_repair_chance = 0 → KEY)
  CREATE TABLE t (id int PRIMARY KEY) WITH comment = 'a' AND «index_interval = 1» AND cdc = false → 'a' AND cdc
  CREATE TABLE t (id int PRIMARY KEY) WITH caching = «'KEYS_ONLY'» → {'keys'
  CREATE TABLE t (id int PRIMARY KEY) WITH compression = {«'sstable_compression'»: 'LZ4Compressor', 'chunk_length_kb': 64} → 'chunk_length_in_kb': 64
  CREATE TABLE t (id int PRIMARY KEY) WITH compaction = {'class': «'DateTieredCompactionStrategy'»} → TimeWindow
  ALTER TABLE books «ALTER title TYPE blob» → ADD title_v2 blob
  ALTER TABLE books ADD «COLUMN» isbn text → ADD isbn text
  ALTER TABLE books DROP «pages» → DROP INDEX shop.books_pages_idx;
  DROP TABLE «loans» → DROP MATERIALIZED VIEW shop.by_day;
  CREATE INDEX ON books («tags») → FULL(tags)
  CREATE MATERIALIZED VIEW v AS SELECT «title» FROM books PRIMARY KEY (title, id) → WHERE title IS NOT NULL AND id IS NOT NULL
`;

it.each(MISTAKES.trim().split(/\n\s*/))('points at the mistake and offers fixes that run: %s', (line) => {
  const [marked, mended] = line.split(' → ');
  const text = marked.replace(/[«»]/g, '');
  const { span, fixes = [] } = refusalOf(open(), text).lesson;
  expect(span).toEqual({ start: marked.indexOf('«'), end: marked.indexOf('»') - 1 });
  expect(fixes[0]?.statement).toContain(mended);
  for (const fix of fixes) run(open(), fix.statement);
});

it('offers to create a keyspace when there is none', () => {
  const session = open('');
  const [fix] = refusalOf(session, 'CREATE TABLE t (k int PRIMARY KEY)').lesson.fixes ?? [];
  run(session, fix.statement);
  expect(session.cluster.schema.keyspaces.get('demo')?.tables.has('t')).toBe(true);
});

it('names the keyspace that holds a table when none is in use', () => {
  const session = open();
  session.keyspace = undefined;
  expect(refusalOf(session, 'SELECT * FROM books').lesson.fixes?.[0].statement).toBe('SELECT * FROM shop.books');
});

it('leaves out a fix that would be refused in turn', () => {
  const refusal = refusalOf(open(), 'INSERT INTO books (id, pages) VALUES (1, "many")');
  expect(refusal.message).toContain('read as a name');
  expect(refusal.lesson.fixes).toEqual([]);
});

it.each([
  'ALTER TABLE books DROP id',
  'ALTER TABLE books ADD PRIMARY KEY (title)',
  'ALTER TABLE books RENAME title TO name',
])('says why the storage layout forbids %s', (text) => {
  expect(refusalOf(open(), text).lesson.why).toMatch(/stored|nodes/);
});
