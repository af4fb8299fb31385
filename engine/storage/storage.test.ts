import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Database } from '../database.ts';
import { seededRandom } from '../random.ts';
import { NATIVE } from '../values/index.ts';
import { Cache } from './cache.ts';
import { BloomFilter, keyHash } from './lsm/bloom-filter.ts';
import { compact } from './lsm/compaction.ts';
import { flush } from './lsm/flush.ts';
import { NodeSet } from './node-set.ts';
import { coveringDeletion, mergeHeaders } from './rows/header.ts';
import { reconcile } from './rows/reconcile.ts';
import { EMPTY_HEADER } from './rows/row.ts';
import { rowBytes } from './rows/size.ts';

const SEEDED = { seed: 7, numRuns: 200 };

function threeReplicas(definition = 'k int, c int, v int, w int, PRIMARY KEY (k, c)') {
  const session = Database.inMemory({ seed: 1, now: () => 1e12 }).session();
  const { cluster } = session;
  session.execute("CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3}");
  session.execute('USE ks');
  session.execute(`CREATE TABLE t (${definition})`);
  const table = cluster.schema.keyspaces.get('ks').tables.get('t');
  const store = cluster.store(table);
  const run = (text, options?) => session.execute(text, options).result.rows;
  return { run, store, replicasOf: (key) => cluster.state.replicasOf(table, store.directory.find([key])) };
}

describe('reconciling cells', () => {
  const anyCell = fc
    .record({
      at: fc.integer({ min: 1, max: 2 }),
      written: fc.nat(1),
      ttl: fc.nat(2),
      value: fc.option(fc.integer({ min: -1, max: 1 })),
    })
    .map(({ at, written, ttl, value }) => {
      const ttlSeconds = value === null ? 0 : ttl;
      return {
        stamp: { timestampMicros: at, writtenAtSeconds: value === null || ttl ? written : 0, ttlSeconds },
        value,
      };
    });
  const winner = (a, b) => reconcile(a, b, NATIVE.int);

  it('picks the same winner in whatever order the versions arrive', () => {
    fc.assert(
      fc.property(anyCell, anyCell, anyCell, (a, b, c) => {
        expect(winner(a, b)).toEqual(winner(b, a));
        expect(winner(winner(a, b), c)).toEqual(winner(a, winner(b, c)));
      }),
      { ...SEEDED, numRuns: 2000 },
    );
  });
});

describe('range tombstones', () => {
  const { layout } = threeReplicas().store;
  const anyBound = fc.record({ prefix: fc.array(fc.nat(6), { maxLength: 1 }), side: fc.constantFrom(-1, 1) });
  const anyRange = fc.record({
    start: anyBound,
    end: anyBound,
    deletion: fc.nat(4).map((at) => ({ timestampMicros: at, writtenAtSeconds: 0, ttlSeconds: 0 })),
  });

  it('cover each row with the newest range that holds it, however they overlap', () => {
    fc.assert(
      fc.property(fc.array(anyRange, { maxLength: 8 }), (ranges) => {
        const header = ranges.reduce(
          (stored, range) => mergeHeaders(layout, stored, { ...EMPTY_HEADER, ranges: [range] }),
          EMPTY_HEADER,
        );
        for (let c = -0.5; c < 7; c += 0.5) {
          const over = ranges
            .filter((range) => layout.contains(range, [c]))
            .map(({ deletion }) => deletion.timestampMicros);
          expect(coveringDeletion(layout, header, [c])?.timestampMicros ?? -Infinity).toBe(Math.max(...over));
        }
      }),
      SEEDED,
    );
  });

  it('hide rows from the next read on, when many lie in an SSTable and in the memtable', () => {
    const { run, store, replicasOf } = threeReplicas();
    for (let c = 0; c < 60; c++) run(`INSERT INTO t (k, c) VALUES (0, ${c})`);
    for (let c = 0; c < 60; c++) {
      run(`DELETE FROM t WHERE k = 0 AND c >= ${c} AND c < ${c + 1}`);
      if (c % 25 === 24) flush(store, NodeSet.of(replicasOf(0)), 'test', 0);
      for (const _ of [1, 2]) expect(run('SELECT c FROM t WHERE k = 0')).toHaveLength(59 - c);
    }
  });
});

describe('a large partition', () => {
  it('reads in order, both ways, whatever order it was written and flushed in', () => {
    fc.assert(
      fc.property(
        fc.array(fc.nat(2000), { minLength: 700, maxLength: 1500 }),
        fc.nat(1500),
        fc.nat(2000),
        (keys, flushAt, from) => {
          const { run, store, replicasOf } = threeReplicas();
          const latest = new Map();
          keys.forEach((c, i) => {
            run(`INSERT INTO t (k, c, v) VALUES (1, ${c}, ${i})`);
            latest.set(c, i);
            if (i === flushAt) flush(store, NodeSet.of(replicasOf(1)), '', 0);
          });
          const expected = [...latest].filter(([c]) => c > from).sort(([a], [b]) => a - b);
          expect(run(`SELECT c, v FROM t WHERE k = 1 AND c > ${from}`)).toEqual(expected);
          expect(run(`SELECT c, v FROM t WHERE k = 1 AND c > ${from} ORDER BY c DESC`)).toEqual(expected.toReversed());
        },
      ),
      { ...SEEDED, numRuns: 12 },
    );
  });
});

describe('an index', () => {
  it('finds each row once and in scan order, however writes and look-ups take turns', () => {
    const { run } = threeReplicas();
    run("CREATE INDEX ON t (v) USING 'sai'");
    run("CREATE INDEX ON t (w) USING 'sai'");
    const random = seededRandom(3);
    const pick = (bound) => Math.floor(random() * bound);
    for (const writes of [1, 1, 5, 900, 1, 3, 40, 900, 2]) {
      for (let i = 0; i < writes; i++)
        run(`INSERT INTO t (k, c, v, w) VALUES (${pick(60)}, ${pick(20)}, ${pick(3)}, ${pick(200)})`);
      const all = run('SELECT v, w, k, c FROM t');
      const found = (where) => run(`SELECT v, w, k, c FROM t WHERE ${where}`);
      expect(found('w >= 50 AND w < 150')).toEqual(all.filter(([, w]) => w >= 50 && w < 150));
      expect(found('v = 1')).toEqual(all.filter(([v]) => v === 1));
      expect(found('v = 2 AND w < 90')).toEqual(all.filter(([v, w]) => v === 2 && w < 90));
      expect(found('w >= 50 AND w < 150')).toEqual(all.filter(([, w]) => w >= 50 && w < 150));
    }
  });
});

describe('a row that is written again and again', () => {
  it('has the size that measuring it afresh gives', () => {
    const anyWrite = fc
      .tuple(fc.nat(6), fc.nat(9), fc.stringMatching(/^a{0,4}$/))
      .map(([kind, key, text]) =>
        [
          `UPDATE t SET m[${key}] = '${text}'`,
          `UPDATE t SET m = m + {${key}: '${text}', ${key + 3}: 'b'}`,
          `UPDATE t SET m = {${key}: '${text}'}`,
          `UPDATE t SET v = '${text}'`,
          `DELETE m[${key}] FROM t`,
          'DELETE m FROM t',
          'DELETE FROM t',
        ].at(kind),
      );
    const { run, store } = threeReplicas('k int, c int, v text, m map<int, text>, PRIMARY KEY (k, c)');
    for (const write of fc.sample(anyWrite, SEEDED)) {
      run(`${write} WHERE k = 0 AND c = 0`);
      const [{ rows, order }] = store.memtables.fragments;
      const id = order.idAt(order.start);
      expect(rows.sizes[id]).toBe(rowBytes(store.layout, rows.row(id)));
    }
  });
});

describe('replicas', () => {
  it('have something to flush after a write of nothing but a key', () => {
    const { run, store, replicasOf } = threeReplicas('k int PRIMARY KEY');
    run('INSERT INTO t (k) VALUES (1)');
    expect(store.replica(replicasOf(1)[0]).unflushedBytes).toBeGreaterThan(0);
  });

  it('share one fragment while they agree, through a flush and a compaction', () => {
    const { run, store, replicasOf } = threeReplicas();
    const nodes = replicasOf(1);
    for (const c of [1, 2]) {
      run(`INSERT INTO t (k, c, v) VALUES (1, ${c}, 0)`);
      flush(store, NodeSet.of(nodes), '', 0);
    }
    compact(
      store,
      nodes.map((node) => ({ node, inputs: [1, 2], level: 0, reason: '', nowSeconds: 1e9 })),
      0,
    );
    expect(store.directory.find([1]).fragments.map(({ holders, order }) => [holders, order.count])).toEqual([
      [NodeSet.of(nodes), 2],
    ]);
  });

  it('part ways when one flushes alone, and still give the same answer', () => {
    const { run, store, replicasOf } = threeReplicas();
    const [first, second] = replicasOf(1);
    run('INSERT INTO t (k, c, v) VALUES (1, 1, 1)');
    flush(store, NodeSet.of([first]), '', 0);
    run('UPDATE t SET w = 2 WHERE k = 1 AND c = 1');
    const places = (node) =>
      store.directory
        .find([1])
        .heldBy(node)
        .map((fragment) => fragment.sstableOn(node)?.generation ?? 'memtable')
        .sort();
    expect([places(first), places(second)]).toEqual([[1, 'memtable'], ['memtable']]);
    expect(run('SELECT v, w FROM t WHERE k = 1', { consistency: 'ALL' })).toEqual([[1, 2]]);
  });
});

describe('a Bloom filter', () => {
  it('never denies a key that it holds, and admits others at about the chosen rate', () => {
    const hashes = Array.from({ length: 25_000 }, (_, i) => keyHash(i.toString(16).padStart(8, '0')));
    const filter = new BloomFilter(hashes.slice(0, 5000), 0.01);
    expect(hashes.slice(0, 5000).every((hash) => filter.mightContain(hash))).toBe(true);
    const rate = hashes.slice(5000).filter((hash) => filter.mightContain(hash)).length / 20_000;
    expect(rate).toBeGreaterThan(0.004);
    expect(rate).toBeLessThan(0.015);
  });
});

describe('a cache', () => {
  it('forgets the entry that was used longest ago', () => {
    const cache = new Cache();
    cache.set('a', 1, 2);
    cache.set('b', 2, 2);
    cache.get('a', 2);
    cache.set('c', 3, 2);
    expect([cache.get('a', 2), cache.get('b', 2), cache.hits, cache.requests]).toEqual([1, undefined, 2, 3]);
  });
});
