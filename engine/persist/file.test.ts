import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { stringify } from 'devalue';
import { describe, expect, it } from 'vitest';
import { Database } from '../database.ts';
import { seededRandom } from '../random.ts';
import { Shell, splitScript } from '../shells/index.ts';
import { NATIVE } from '../values/index.ts';
import { FORMAT_VERSION } from './archive.ts';
import { checksum } from './checksum.ts';
import { pack, unpack } from './file.ts';
import { MemoryStore } from './store.ts';
import { Unreadable } from './unreadable.ts';

const NEW_YEAR = Date.UTC(2027, 0, 1);
const FIXTURES = 'engine/persist/fixtures';
const KEYSPACE = "CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3}; USE ks;";

function run(database, script) {
  const shell = new Shell(database.session());
  return splitScript(script).flatMap((statement) => {
    const { error, result } = database.step('', () => shell.run(statement));
    if (error) throw new Error(error.message);
    return result?.kind === 'rows' ? result.rows : [];
  });
}

function made(script) {
  const database = Database.inMemory({ seed: 1, now: () => NEW_YEAR });
  run(database, script);
  return database;
}

const zoo = () => made(readFileSync(`${FIXTURES}/setup.cql`, 'utf8'));
const fileOf = async (database, options?) => pack({ entries: await database.toEntries(options), page: null }, 'file');
const wrapped = (contents) => gzipSync(stringify({ application: 'ringside', format: FORMAT_VERSION, ...contents }));

async function read(bytes, now = NEW_YEAR) {
  return Database.fromEntries((await unpack(new Blob([bytes]), 'link')).entries, { now: () => now });
}

/** Every value in some data that holds no others, with what holds it. */
function* leaves(data, seen = new Set()) {
  if (seen.has(data)) return;
  seen.add(data);
  for (const [key, part] of data instanceof Map ? data : Object.entries(data)) {
    if (typeof part === 'object' && part !== null) yield* leaves(part, seen);
    else yield { part, set: (value) => (data instanceof Map ? data.set(key, value) : Reflect.set(data, key, value)) };
  }
}

function* parts(data) {
  yield data;
  if (typeof data !== 'object' || data === null || ArrayBuffer.isView(data)) return;
  for (const part of data instanceof Map ? data.values() : Object.values(data)) yield* parts(part);
}

function forged(entries) {
  for (const [key, entry] of entries) entry.checksum = checksum(key, entry.value);
  return entries;
}

describe('a workspace file', () => {
  it.each(['', 'nodetool flush'])('gives every value back exactly, after %j', async (chore) => {
    const database = made(`${KEYSPACE}
      CREATE TABLE t (k int PRIMARY KEY, d double, l frozen<list<double>>, n varint, b blob, e int, x decimal, s text);
      INSERT INTO t (k, d, l, n) VALUES (1, -0.0, [NaN, -0.0, -Infinity], -123456789012345678901234567890);
      INSERT INTO t (k, d, b, e, x, s) VALUES (2, NaN, 0x00ff, blobAsInt(0x), 1.10, '</script>\u2028🌊');
      ${chore}`);
    const query = 'SELECT k, d, l, n, b, e, x, s, writetime(d) FROM ks.t;';
    expect(run(await read(await fileOf(database)), query)).toEqual(run(database, query));
  });

  it('holds a blob’s own bytes, and nothing of the buffer that it came in', async () => {
    const database = made(`${KEYSPACE} CREATE TABLE t (k int PRIMARY KEY, b blob);`);
    const values = [NATIVE.blob.decode(Buffer.from('a secret and more').subarray(13))];
    database.session().execute('INSERT INTO ks.t (k, b) VALUES (1, ?)', { values });
    const [[blob]] = run(await read(await fileOf(database)), 'SELECT b FROM ks.t;');
    expect(Buffer.from(blob.buffer).toString()).toBe('more');
  });

  it('keeps an option named __proto__', async () => {
    const database = made(`${KEYSPACE} CREATE TABLE t (k int PRIMARY KEY, v text); CREATE INDEX ON t (v);`);
    const indexOf = ({ cluster }) => cluster.schema.keyspaces.get('ks').tables.get('t').indexes[0];
    indexOf(database).options = Object.fromEntries([['__proto__', 'x']]);
    expect(Object.entries(indexOf(await read(await fileOf(database))).options)).toEqual([['__proto__', 'x']]);
  });

  it('can stop the clock, so that a TTL has not run out a year later', async () => {
    const database = made(`${KEYSPACE} CREATE TABLE t (k int PRIMARY KEY, v int);
      INSERT INTO t (k, v) VALUES (1, 1) USING TTL 60;`);
    const later = async (pauseClock) =>
      run(await read(await fileOf(database, { pauseClock }), Date.UTC(2028, 0, 1)), 'SELECT ttl(v) FROM ks.t;');
    expect([await later(true), await later(false)]).toEqual([[[60]], []]);
    expect(database.cluster.clock.state.pausedAtMillis).toBeUndefined();
  });

  it('holds nothing that was undone', async () => {
    const database = made(`${KEYSPACE} CREATE TABLE t (k text PRIMARY KEY);
      INSERT INTO t (k) VALUES ('public'); INSERT INTO t (k) VALUES ('secret');`);
    database.undo();
    expect(
      gunzipSync(await fileOf(database))
        .toString()
        .match(/public|secret/g),
    ).toEqual(['public']);
  });

  const cycle: unknown[] = [];
  cycle.push(cycle);
  const doubled = (times) => (times === 0 ? 'ha' : Array(2).fill(doubled(times - 1)));
  it.each([
    ['empty', '', 'not a Ringside workspace'],
    ['a script', 'SELECT * FROM t;', 'not a Ringside workspace'],
    ['some other archive', gzipSync('a,b\n1,2'), 'not a Ringside workspace'],
    ['newer', wrapped({ format: FORMAT_VERSION + 1 }), 'newer Ringside'],
    ['without a database', wrapped({ entries: new Map(), page: null }), 'holds no database'],
    ['huge once unpacked', gzipSync(Buffer.alloc(21e6)), 'more than 20 MB'],
    ['huge through shared parts', wrapped({ page: doubled(60) }), 'more than 20 MB'],
    ['huge through an array of holes', wrapped({ page: Object.assign([], { length: 4e9 }) }), 'more than 20 MB'],
    ['endless', wrapped({ page: cycle }), 'nested'],
    ['full of foreign objects', wrapped({ page: /a/ }), 'never saves'],
  ])('that is %s is refused', async (_, bytes, message) => {
    await expect(read(bytes)).rejects.toThrow(message);
  });

  it('that is cut or changed anywhere is refused', async () => {
    const file = await fileOf(zoo());
    const GZIP_HEADER_BYTES = 10;
    for (let at = GZIP_HEADER_BYTES; at < file.length; at += 97) {
      await expect(read(file.slice(0, at))).rejects.toThrow('cut short or changed');
      await expect(read(file.with(at, ~file[at]))).rejects.toThrow('cut short or changed');
    }
  });

  it.each([
    ['a value of another type', 'Okapi', 7, 'does not suit the columns of zoo.'],
    ['a node in no known state', 'up', 'asleep', 'status has the wrong shape'],
    ['a name that is no text', 'rack2', {}, 'rack has the wrong shape'],
  ])('with %s is refused, though its checksums are right', async (_, before, after, message) => {
    const entries = await zoo().toEntries();
    for (const { part, set } of [...leaves(entries)]) if (part === before) set(after);
    await expect(read(wrapped({ entries: forged(entries), page: null }))).rejects.toThrow(message);
  });

  const contentsOf = (entries, tag) =>
    [...parts(entries)].flatMap((part) => (part instanceof Map && part.has(tag) ? [part.get(tag)] : []));
  const numbersOf = (column) => column.get('column')[0];
  it.each([
    ['more texts than it holds', (entries) => contentsOf(entries, 'texts')[0].splice(1, 1, { length: 1e6 })],
    ['more rows than it holds', (entries) => Object.assign(contentsOf(entries, 'rows')[0], { flags: { length: 1e6 } })],
    ['the same elements for many rows', (entries) => numbersOf(contentsOf(entries, 'collection')[0].starts).fill(0)],
    [
      'more elements than it holds',
      (entries) => contentsOf(entries, 'collection')[0].paths.get('column').splice(1, 1, { length: 1e6 }),
    ],
    [
      'one record many times',
      (entries) => entries.get('head').value.records.push(entries.get('head').value.records[0]),
    ],
    ['one block many times', (entries) => entries.get('head').value.blocks.push(entries.get('head').value.blocks[0])],
  ])('that asks for memory by naming %s is refused', async (_, forge) => {
    const entries = await made(`${KEYSPACE} CREATE TABLE t (k int, c int, v text, s set<int>, PRIMARY KEY (k, c));
      :generate t 100
      nodetool flush`).toEntries();
    forge(entries);
    expect(() => Database.fromEntries(forged(entries))).toThrow(/wrong shape|twice/);
  });

  it('that is forged at random is refused as unreadable, or opens', async () => {
    const original = await zoo().toEntries();
    const random = seededRandom(7);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const verdicts = new Set();
    for (let round = 0; round < 300; round++) {
      const entries = structuredClone(original);
      const { set } = pick([...leaves(entries)]);
      set(pick([undefined, null, -1, 2 ** 31, 1e18, Number.NaN, 'x', [], {}, true]));
      try {
        Database.fromEntries(forged(entries));
        verdicts.add('opened');
      } catch (error) {
        verdicts.add(error instanceof Unreadable ? 'refused' : error);
      }
    }
    expect(verdicts).toEqual(new Set(['opened', 'refused']));
  });
});

it('a change to any one stored value is noticed on opening', async () => {
  const entries = new Map(await zoo().toEntries());
  const all = [...leaves(entries)].filter(({ part }) => !Number.isNaN(part));
  expect(all.length).toBeGreaterThan(1000);
  for (const { part, set } of all.filter((_, at) => at % 7 === 0)) {
    set(typeof part === 'number' ? Number(part === 0) : `${part}.`);
    await expect(Database.open(new MemoryStore(entries))).rejects.toThrow('damaged');
    set(part);
  }
  await Database.open(new MemoryStore(entries));
});
