import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readCases } from '../../test/case-file.ts';
import { play } from '../../test/fixture/workspace.ts';
import { Database, MAX_UNDO_STEPS } from '../database.ts';
import { Shell, splitScript } from '../shells/index.ts';
import { MergedRows, storedRows } from '../storage/read/merge.ts';
import { FORMAT_VERSION } from './archive.ts';
import { pack, unpack } from './file.ts';
import { openIndexedDbStore } from './indexeddb.ts';
import { MemoryStore } from './store.ts';

const OPTIONS = { seed: 1, now: () => Date.UTC(2027, 0, 1) };
const KEYSPACE = "CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3}; USE ks;";
const TABLE = `${KEYSPACE} CREATE TABLE t (k int, c int, v text, s set<int>, PRIMARY KEY (k, c)); CREATE INDEX ON t (v);`;

class FillingStore extends MemoryStore {
  full = false;
  override async write(changes) {
    if (this.full) throw new Error('The disk is full.');
    return super.write(changes);
  }
}

async function open(store, seed = OPTIONS.seed) {
  const database = await Database.open(store, { ...OPTIONS, seed });
  const shell = new Shell(database.session());
  const run = (script) =>
    splitScript(script).map((statement) => database.step(statement.text, () => shell.run(statement)));
  const rows = (query) => run(query)[0].result.rows;
  return { database, run, rows };
}

/** Everything that is stored, node by node, with every version and tombstone. */
function contents(database) {
  const { state } = database.cluster;
  const lasting = (stamp) => (stamp?.ttlSeconds === 0 ? stamp.timestampMicros : stamp);
  const tidyCell = (cell) => (cell.stamp && cell.value !== null ? { ...cell, stamp: lasting(cell.stamp) } : cell);
  const tidy = ({ cells, marker, ...row }) => ({
    ...row,
    marker: lasting(marker),
    cells: cells.flatMap((cell, slot) => (cell ? [[slot, tidyCell(cell)]] : [])),
  });
  const tables = [...state.stores]
    .toSorted(([a], [b]) => a.localeCompare(b))
    .map(([, store]) =>
      [...state.nodes.keys()].map((node) => ({
        sstables: store.replica(node).sstables.map(({ generation, level, tally }) => ({ generation, level, tally })),
        unflushedBytes: store.replica(node).unflushedBytes,
        fragments: store.directory.inTokenOrder().flatMap((partition) =>
          partition
            .heldBy(node)
            .map((fragment) => ({
              key: partition.key,
              generation: fragment.sstableOn(node)?.generation ?? 0,
              header: { ...fragment.header, staticRow: fragment.header.staticRow && tidy(fragment.header.staticRow) },
              rows: [...storedRows(new MergedRows(store.layout, [fragment], 0))].map(tidy),
            }))
            .sort((a, b) => a.generation - b.generation),
        ),
      })),
    );
  const schema = [...state.schema.keyspaces.values()]
    .filter(({ system }) => !system)
    .map(({ name }) => name)
    .sort();
  const described =
    [...state.nodes.values()].some(({ status }) => status === 'up') &&
    database.session().execute('DESCRIBE SCHEMA WITH INTERNALS').result.rows;
  const { ring, nodes, settings, clock, hints, nextNodeId } = state;
  return {
    schema,
    described,
    topology: ring.topology,
    nodes: new Map(nodes),
    settings,
    clock: clock.state,
    hints: hints.flatMap((queue) => queue.hints),
    nextNodeId,
    tables,
  };
}

async function throughFile(database) {
  const file = await pack({ entries: await database.toEntries(), page: null }, 'file');
  return Database.fromEntries((await unpack(new Blob([file]), 'file')).entries, OPTIONS);
}

const small = fc.nat(3);
const anyNode = fc.constantFrom('n2', 'n3', 'n4');
const anyCommand = fc.oneof(
  {
    weight: 6,
    arbitrary: fc
      .tuple(small, small, small)
      .map(([k, c, v]) => `INSERT INTO t (k, c, v) VALUES (${k}, ${c}, 'v${v}') USING TTL ${v * 100};`),
  },
  {
    weight: 2,
    arbitrary: fc
      .tuple(small, small)
      .map(([k, c]) => `UPDATE t SET s = s + {${c}} WHERE k = ${k} AND c = ${c} IF EXISTS;`),
  },
  {
    weight: 2,
    arbitrary: fc
      .tuple(small, fc.constantFrom('', 'AND c = 1', 'AND c > 1'))
      .map(([k, rows]) => `DELETE FROM t WHERE k = ${k} ${rows};`),
  },
  {
    weight: 3,
    arbitrary: fc
      .tuple(fc.constantFrom(':stop %', ':start %', 'nodetool -h % flush', 'nodetool -h % compact'), anyNode)
      .map(([text, node]) => text.replace('%', node)),
  },
  {
    weight: 3,
    arbitrary: fc.constantFrom(
      'nodetool flush',
      'nodetool compact',
      'nodetool repair',
      'nodetool cleanup',
      ':skip 5d',
      ':add n7 datacenter1 rack1',
      'TRUNCATE t;',
      'ALTER TABLE t DROP s;',
      'ALTER TABLE t ADD s set<int>;',
    ),
  },
);
/** Enough writes to make the journal take a snapshot. */
const BULK = Array.from({ length: 25_000 }, (_, i) => `INSERT INTO ks.bulk (k, v) VALUES (${i % 50}, ${i});`);

function forceSnapshot({ database, run }) {
  run('CREATE TABLE IF NOT EXISTS ks.bulk (k int PRIMARY KEY, v int);');
  const session = database.session();
  database.step('bulk', () => {
    for (const text of BULK) session.execute(text, { consistency: 'ANY' });
  });
  run('DROP TABLE ks.bulk;');
}

describe('a saved database', () => {
  it('comes back from IndexedDB', async () => {
    const first = await open(await openIndexedDbStore('test'));
    first.run(`${TABLE} INSERT INTO t (k, c, v, s) VALUES (1, 2, 'kept', {3});`);
    await first.database.commit();
    const second = await open(await openIndexedDbStore('test'));
    expect(second.rows("SELECT * FROM ks.t WHERE v = 'kept';")).toEqual([[1, 2, [3], 'kept']]);
  });

  it.each(['types', 'user-types', 'collections', 'counters', 'views', 'vectors', 'masking', 'timestamps', 'tables'])(
    'keeps all that the %s cases store, and so does its file',
    async (topic) => {
      for (const [i, { steps }] of readCases(`cases/cql/${topic}.cases`).entries()) {
        const store = new MemoryStore();
        const { database, run } = await open(store);
        run(KEYSPACE);
        for (const { text = '' } of steps) run(text);
        if (i % 2) run('nodetool flush');
        await database.commit();
        expect(contents((await open(store)).database)).toEqual(contents(database));
        expect(contents(await throughFile(database))).toEqual(contents(database));
      }
    },
  );

  it('has every replica as it was, from the journal and from a snapshot', async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.array(anyCommand, { minLength: 30, maxLength: 50 }),
        fc.nat(60),
        async (commands, snapshotAt) => {
          const store = new MemoryStore();
          const opened = await open(store);
          opened.run(TABLE);
          for (const [i, command] of commands.entries()) {
            opened.run(command);
            if (i === snapshotAt) forceSnapshot(opened);
            await opened.database.commit();
          }
          expect(contents((await open(store)).database)).toEqual(contents(opened.database));
          expect(contents(await throughFile(opened.database))).toEqual(contents(opened.database));
        },
      ),
      { seed: 3, numRuns: 20 },
    );
  });

  it('keeps a change to the replication of a system keyspace', async () => {
    const store = new MemoryStore();
    const { database, run } = await open(store);
    run("ALTER KEYSPACE system_auth WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 2};");
    await database.commit();
    expect((await open(store)).database.cluster.schema.keyspaces.get('system_auth').replication.factor).toBe(2);
  });

  it('takes room for its live data only', async () => {
    const store = new MemoryStore();
    const opened = await open(store);
    opened.run(TABLE);
    await opened.database.commit();
    forceSnapshot(opened);
    await opened.database.commit();
    expect([...store.entries.keys()].map((key) => key.split('/')[0]).sort()).toEqual(['head', 'image']);
  });

  it('does not pile up HBase compactions to replay, though each is made in a visit of its own', async () => {
    const store = new MemoryStore();
    const visit = async (text) => {
      const { database } = await open(store);
      await play(database, [{ language: 'hbase', text }]);
      await database.commit();
      return [...store.entries.keys()].filter((key) => key.startsWith('record/')).length;
    };
    await visit("create 't', 'f'\n(1..20).each { |i| put 't', \"r#{i}\", 'f:q', 'x' * 50000 }\nflush 't'");
    const records = [];
    for (let i = 0; i < 20; i++) records.push(await visit("major_compact 't'"));
    expect(records).toContain(0);
  });

  it('stamps later writes later, even if the clock has stood still', async () => {
    const store = new MemoryStore();
    const first = await open(store);
    first.run(`${TABLE} INSERT INTO t (k, c, v) VALUES (1, 1, 'z');`);
    await first.database.commit();
    const second = await open(store);
    second.run("INSERT INTO ks.t (k, c, v) VALUES (1, 1, 'a');");
    expect(second.rows('SELECT v FROM ks.t;')).toEqual([['a']]);
  });

  it('reports a failed commit, and loses nothing once the store works again', async () => {
    const store = new FillingStore();
    const { database, run } = await open(store);
    run(TABLE);
    store.full = true;
    await expect(database.commit()).rejects.toThrow('full');
    store.full = false;
    run("INSERT INTO t (k, c, v) VALUES (1, 1, 'a');");
    await database.commit();
    expect((await open(store)).rows('SELECT v FROM ks.t;')).toEqual([['a']]);
  });

  it.each([
    ['newer', (entries) => entries.set('head', { format: FORMAT_VERSION + 1 })],
    ['damaged', (entries) => entries.delete(`record/${entries.get('head').value.records[0][0]}`)],
    ['damaged', (entries) => entries.get('head').value.position--],
    ['damaged', (entries) => entries.get('image/0').value.topology.nodes.pop()],
    ['damaged', (entries) => entries.set('record/1', entries.get('image/0'))],
    ['damaged', (entries) => entries.set('record/1', 'text')],
    ['damaged', (entries) => entries.set('head', null)],
    ['damaged', (entries) => entries.delete('head')],
  ])('that is %s is refused and left untouched', async (word, spoil) => {
    const store = new MemoryStore();
    const { database, run } = await open(store);
    run(TABLE);
    await database.commit();
    spoil(store.entries);
    const before = structuredClone(store.entries);
    await expect(open(store)).rejects.toThrow(word);
    expect(store.entries).toEqual(before);
  });
});

describe('undo', () => {
  it('goes back through every state and forward again, and is saved', async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.array(anyCommand, { minLength: 10, maxLength: 25 }),
        fc.nat(40),
        async (commands, snapshotAt) => {
          const store = new MemoryStore();
          const opened = await open(store);
          const { database, run } = opened;
          run(TABLE);
          const states = [];
          for (const [i, command] of commands.entries()) {
            if (i === snapshotAt) forceSnapshot(opened);
            database.catchUp();
            if (i === snapshotAt) states.length = 0;
            const [before, version] = [contents(database), database.cluster.version];
            run(command);
            await database.commit();
            if (database.cluster.version !== version) states.push(before);
          }
          for (const state of states.toReversed()) {
            expect(database.undo()).toBe(true);
            expect(contents(database)).toEqual(state);
          }
          await database.commit();
          expect(contents((await open(store)).database)).toEqual(contents(database));
        },
      ),
      { seed: 5, numRuns: 15 },
    );
  });

  it('brings back a dropped table from before a snapshot, and redo drops it again', async () => {
    const opened = await open(new MemoryStore());
    const { database, run } = opened;
    run(KEYSPACE);
    forceSnapshot(opened);
    await database.commit();
    expect(database.history).toEqual({ undo: 'DROP TABLE ks.bulk;', redo: undefined });
    database.undo();
    expect(opened.rows('SELECT count(*) FROM ks.bulk;')).toEqual([[50]]);
    database.redo();
    expect(run('SELECT * FROM ks.bulk;')[0].error.code).toBe('invalid');
  });

  it('has nothing to redo once something else has been written', async () => {
    const store = new MemoryStore();
    const { database, run } = await open(store);
    run(`${TABLE} INSERT INTO t (k, c) VALUES (1, 1); INSERT INTO t (k, c) VALUES (1, 2);`);
    await database.commit();
    database.undo();
    run('INSERT INTO t (k, c) VALUES (1, 3);');
    expect(database.redo()).toBe(false);
    await database.commit();
    expect((await open(store)).rows('SELECT c FROM ks.t;')).toEqual([[1], [3]]);
  });

  it('never lets later writes reach into rows that a record shares with a commit log', async () => {
    const WIDE = `${KEYSPACE} CREATE TYPE u (a text, b double);
      CREATE TABLE w (k int, c int, st text STATIC, ss set<text> STATIC, v text, d double, n varint, l list<int>,
        m map<text, int>, u u, PRIMARY KEY (k, c));
      CREATE INDEX ON w (v);`;
    const rowWrites = [
      (c) => `INSERT INTO ks.w (k, c, v, d) VALUES (#, ${c}, '${'🌊é'.repeat(c % 3)}', ${['NaN', '-0.0', c][c % 3]})`,
      (c) => `INSERT INTO ks.w (k, c, v, n) VALUES (#, ${c}, ${c % 4 ? `'v${c}'` : null}, ${10n ** BigInt(c % 25)})`,
      (c) => `INSERT INTO ks.w (k, c, l, m, u) VALUES (#, ${c}, [${c}, 1], {'a': ${c}}, {b: 1}) USING TTL ${c % 2}00`,
      (c) => `UPDATE ks.w SET l = l + [${c}], m['k${c % 3}'] = ${c % 2 ? c : null} WHERE k = # AND c = ${c % 5}`,
      (c) => `INSERT INTO ks.w (k, c, st, ss, d) VALUES (#, ${c}, 's${c}', {'x', '${c}'}, 1)`,
      (c) => `DELETE ${['', 'v', 'm', 'u.a'][c % 4]} FROM ks.w WHERE k = # AND c = ${c}`,
    ];
    // Runs are long enough to be shared, and some for their texts to be joined.
    const writes = fc
      .tuple(fc.constantFrom(...rowWrites), fc.constantFrom(1, 9, 20, 70), fc.nat(20), fc.constantFrom(1, 2))
      .map(([write, length, first, keys]) => Array.from({ length }, (_, i) => write(first + i).replace('#', i % keys)));
    const SNAPSHOT = ['CREATE TABLE ks.bulk (k int PRIMARY KEY, v int)', ...BULK, 'DROP TABLE ks.bulk'];
    const chore = fc.constantFrom(
      'nodetool flush',
      'nodetool -h n2 flush',
      'nodetool compact',
      ':stop n3',
      ':start n3',
    );
    const move = fc.oneof(
      { weight: 4, arbitrary: writes },
      { weight: 2, arbitrary: fc.oneof(chore, fc.constant('snapshot')) },
      { weight: 3, arbitrary: fc.constantFrom('undo', 'redo', 'reopen', 'reopen a snapshot') },
    );
    const property = fc.asyncProperty(fc.array(fc.tuple(move, fc.boolean()), { minLength: 20 }), async (moves) => {
      let store = new MemoryStore();
      let { database, run } = await open(store);
      run(WIDE);
      let [past, future] = [[], []];
      let { seed } = OPTIONS;
      let present = contents(database);
      for (const [what, commits] of moves) {
        const { version } = database.cluster;
        if (what === 'undo' || what === 'redo') {
          const [from, to] = what === 'undo' ? [past, future] : [future, past];
          if (from.length === 0) continue;
          expect(database[what]()).toBe(true);
          to.push(present);
          present = from.pop();
          expect(contents(database)).toEqual(present);
        } else if (what === 'reopen' || what === 'reopen a snapshot') {
          await database.commit();
          if (what !== 'reopen') store = new MemoryStore(new Map(await database.toEntries()));
          ({ database, run } = await open(store, ++seed));
          [past, future] = [[], []];
          expect(contents(database)).toEqual(present);
        } else {
          const session = database.session();
          const texts = what === 'snapshot' ? SNAPSHOT : what;
          if (typeof texts === 'string') run(texts);
          else database.step('writes', () => texts.map((text) => session.execute(text)));
          if (database.cluster.version === version) continue;
          [past, future, present] = [[...past, present], [], contents(database)];
        }
        if (commits) await database.commit();
      }
      await database.commit();
      expect(contents((await open(store)).database)).toEqual(present);
      expect(contents(await throughFile(database))).toEqual(present);
    });
    await fc.assert(property, { seed: 7, numRuns: 4, endOnFailure: true });
  });

  it('passes over reads, and keeps a limited number of steps', async () => {
    const { database, run, rows } = await open(new MemoryStore());
    run(TABLE);
    for (let c = 0; c < MAX_UNDO_STEPS + 5; c++) run(`INSERT INTO t (k, c) VALUES (1, ${c}); SELECT * FROM t;`);
    while (database.undo());
    expect(rows('SELECT count(*) FROM t;')).toEqual([[5]]);
  });
});

it('gives a new table a store of its own, though it is opened again with the same seed', async () => {
  const store = new MemoryStore();
  const first = await open(store);
  first.run(`CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
    CREATE TABLE k.a (k int PRIMARY KEY); INSERT INTO k.a (k) VALUES (1);`);
  await first.database.commit();
  const second = await open(store);
  second.run('CREATE TABLE k.b (k int PRIMARY KEY);');
  expect([second.rows('SELECT * FROM k.a;'), second.rows('SELECT * FROM k.b;')]).toEqual([[[1]], []]);
});
