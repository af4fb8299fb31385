import { describe, expect, it } from 'vitest';
import { READ, threeNodes, write } from './stage.ts';

const onDisk = (stage, generation = stage.files().at(-1)) => stage.output(`sstabledump -h A ks.t ${generation}`);
const at = (timestamp, value, k = 1) =>
  `UPDATE t USING TIMESTAMP ${timestamp} SET v = '${value}' WHERE k = ${k} AND c = 1;`;

describe('a flush', () => {
  it('writes only what survived in the memtable', () => {
    const stage = threeNodes().play(`
      ${at(10, 'ten')}
      ${at(20, 'twenty')}
      ${at(15, 'fifteen')}
      ${[2, 3, 4, 5].map((k) => write('doomed', k)).join('\n')}
      DELETE v FROM t WHERE k = 2 AND c = 1;
      DELETE FROM t WHERE k = 3 AND c = 1;
      DELETE FROM t WHERE k = 4 AND c > 0;
      DELETE FROM t WHERE k = 5;
    `);
    expect(stage.output('nodetool tablestats ks.t')).toContain('Memtable cell count: 11');
    expect(onDisk(stage.play('nodetool flush')).match(/"value" : "\w+"/g)).toEqual(['"value" : "twenty"']);
  });

  it('purges nothing, and writes no file for an empty memtable', () => {
    const stage = threeNodes({ options: 'gc_grace_seconds = 0' }).play(`
      UPDATE t USING TTL 1 SET v = 'expired' WHERE k = 1 AND c = 1;
      DELETE FROM t WHERE k = 2;
      :skip 5s
      nodetool flush
      nodetool flush
    `);
    expect(stage.files()).toEqual([1]);
    expect(onDisk(stage)).toMatch(/"value" : "expired"[\s\S]*marked_deleted/);
  });

  it('happens by itself once the memtable is as full as a class wants', () => {
    const stage = threeNodes().play(':set memtable_bytes 40');
    for (let c = 0; c < 3; c++) stage.play(write('ten bytes!', 1, c));
    expect(stage.files()).toEqual([1]);
  });
});

it('a node flushes when it restarts, and when memtable_flush_period_in_ms has passed', () => {
  const stage = threeNodes({ options: 'memtable_flush_period_in_ms = 60000' }).play(
    `${write('x')}\n:stop C\n:start C\n:skip 59s`,
  );
  expect([stage.files('A'), stage.files('C')]).toEqual([[], [1]]);
  expect(stage.play(':skip 1s').files('A')).toEqual([1]);
});

it('a table without a commit log is flushed when its node stops, since a restart has nothing to replay', () => {
  const stage = threeNodes().play(`ALTER KEYSPACE ks WITH durable_writes = false;\n${write('x')}\n:stop C`);
  expect(stage.files('C')).toEqual([1]);
});

describe('compaction', () => {
  const compacted = (wait) =>
    threeNodes({ options: 'gc_grace_seconds = 30' }).play(`
      ${at(10, 'overwritten')}
      ${at(10, 'deleted', 2)}
      nodetool flush
      ${at(20, 'kept')}
      DELETE FROM t USING TIMESTAMP 20 WHERE k = 2;
      UPDATE t USING TTL 20 AND TIMESTAMP 20 SET v = 'expired' WHERE k = 3 AND c = 1;
      nodetool flush
      :skip ${wait}
      nodetool compact
    `);
  const beneath = `${at(15, 'older', 2)}\n${at(15, 'older', 3)}\nSELECT v FROM t WHERE k IN (2, 3);`;

  it('drops dead values and keeps tombstones within the grace period', () => {
    const stage = compacted('25s');
    expect(onDisk(stage).match(/"value" : "\w+"/g)).toEqual(['"value" : "kept"']);
    stage.play(`${beneath} => nothing`);
  });

  it("drops tombstones after it, counting an expired cell's grace from the write", () => {
    compacted('33s').play(`${beneath} => 'older'; 'older'`);
  });

  it("counts a row marker's grace from its expiry", () => {
    const stage = threeNodes({ options: 'gc_grace_seconds = 8' }).play(`
      INSERT INTO t (k, c, v) VALUES (1, 1, 'x') USING TTL 10;
      nodetool flush
      :skip 12s
      nodetool compact
    `);
    expect(onDisk(stage)).toMatch(/liveness_info/);
    expect(onDisk(stage)).not.toMatch(/"name" : "v"/);
    expect(stage.play(':skip 8s\nnodetool compact').files()).toEqual([]);
  });

  it('keeps an overdue tombstone while an SSTable that was left out has older data under it', () => {
    const stage = threeNodes({ options: 'gc_grace_seconds = 5' }).play(`
      ${at(10, 'hidden')}
      nodetool flush
      DELETE FROM t USING TIMESTAMP 20 WHERE k IN (1, 2);
      nodetool flush
      :skip 7s
      nodetool -h A compact --user-defined data/ks/t/nb-2-big-Data.db
    `);
    expect(onDisk(stage).match(/"key" : .*/g)).toEqual(['"key" : [ "1" ],']);
    expect(stage.play('nodetool compact').files()).toEqual([]);
  });

  it('is started by the fourth small flush', () => {
    const stage = threeNodes();
    const files = [1, 2, 3, 4, 5].map((k) =>
      stage
        .play(`${write('x', k)}\nnodetool flush`)
        .files()
        .join(' '),
    );
    expect(files).toEqual(['1', '1 2', '1 2 3', '5', '5 6']);
  });

  it('builds levels that never overlap, from a few rows', () => {
    const options = "compaction = {'class': 'LeveledCompactionStrategy', 'sstable_size_in_mb': 1, 'fanout_size': 2}";
    const stage = threeNodes({ options }).play(':set megabyte_bytes 100\n:set memtable_bytes 60');
    for (let k = 0; k < 100; k++) stage.play(write('ten bytes!', k));
    const { cluster } = stage.db;
    const { sstables } = cluster
      .store(cluster.schema.keyspaces.get('ks').tables.get('t'))
      .replica(cluster.ring.nodes[0].id);
    expect(Math.max(...sstables.map(({ level }) => level))).toBeGreaterThan(2);
    const overlap = (a, b) =>
      a !== b && a.level > 0 && a.level === b.level && a.firstToken <= b.lastToken && b.firstToken <= a.lastToken;
    expect(sstables.some((a) => sstables.some((b) => overlap(a, b)))).toBe(false);
    stage.play('SELECT k FROM t WHERE k IN (0, 50, 99); => 0; 50; 99');
  });

  it('drops a whole time window once all of it has expired', () => {
    const options =
      "default_time_to_live = 60 AND gc_grace_seconds = 0 AND compaction = {'class': 'TimeWindowCompactionStrategy'}";
    const stage = threeNodes({ options }).play(
      `${write('monday')}\nnodetool flush\n:skip 1d\n${write('tuesday')}\nnodetool flush`,
    );
    expect(stage.files()).toEqual([2]);
  });
});

describe('tombstones in a read', () => {
  const withDeletedRows = (rows) => {
    const stage = threeNodes();
    const session = stage.db.session({});
    const remove = session.prepare('DELETE FROM ks.t WHERE k = 1 AND c = ?');
    for (let c = 0; c < rows; c++) session.execute(remove, { values: [c] });
    return stage;
  };

  it.each([
    [1000, 'nothing'],
    [1001, 'warns'],
    [100_000, 'warns'],
    [100_001, 'read_failure'],
  ])('%i give: %s', (rows, answer) => {
    withDeletedRows(rows).play(`${READ} => ${answer}\nSELECT v FROM t WHERE k = 1 AND c < 10; => nothing`);
  });

  it('are counted a page at a time', () => {
    const session = threeNodes().db.session({});
    for (let c = 0; c < 1500; c++) session.execute(`INSERT INTO ks.t (k, c, v) VALUES (1, ${c}, null)`);
    expect(session.execute('SELECT * FROM ks.t WHERE k = 1').warnings).toHaveLength(1);
    expect(session.execute('SELECT * FROM ks.t WHERE k = 1', { pageSize: 100 }).warnings).toEqual([]);
  });

  it('warn the client only if the coordinator did the read', () => {
    const stage = threeNodes({ factor: 1 });
    const k = stage.keyOn('B');
    stage.play(`
      :set tombstone_warn_threshold 1
      DELETE FROM t WHERE k = ${k} AND c IN (1, 2);
      at B: SELECT v FROM t WHERE k = ${k};  => warns
      at A: SELECT v FROM t WHERE k = ${k};  => nothing
    `);
  });

  it.each([
    [1, 'DELETE FROM t WHERE k = 1 AND c = 1;'],
    [0, `DELETE FROM t WHERE k = 1 AND c = 1;\n${write('x')}`],
    [1, 'DELETE w FROM t WHERE k = 1 AND c = 1;'],
    [1, 'INSERT INTO t (k, c, v) VALUES (1, 1, null);'],
    [0, 'INSERT INTO t (k, c) VALUES (1, 1);'],
    [1, "UPDATE t USING TTL 1 SET v = 'x' WHERE k = 1 AND c = 1;\n:skip 2s"],
    [1, 'UPDATE t SET s = s - {1} WHERE k = 1 AND c = 1;'],
    [2, 'DELETE FROM t WHERE k = 1 AND c > 1;'],
    [1, "INSERT INTO t (k, c, v, w) VALUES (1, 1, 'x', 'x') USING TTL 172800;\n:skip 11d"],
    [0, "INSERT INTO t (k, c, v, w) VALUES (1, 1, 'x', 'x') USING TTL 172800;\n:skip 13d"],
    [0, "UPDATE t USING TTL 172800 SET v = 'x' WHERE k = 1 AND c = 1;\n:skip 11d"],
    [0, 'DELETE FROM t WHERE k = 1 AND c = 1;\nDELETE FROM t WHERE k = 1;'],
    [0, 'UPDATE t SET s = {1} WHERE k = 1 AND c = 1;'],
    [0, 'DELETE FROM t WHERE k = 1 AND c = 1;\nDELETE v FROM t WHERE k = 1 AND c = 2;\n:skip 11d'],
  ])('count as %i after %s', (count, script) => {
    const steps = threeNodes()
      .play(`ALTER TABLE t ADD s set<int>;\n${script}`)
      .steps('SELECT v, s FROM t WHERE k = 1;');
    expect(steps.find(({ kind }) => kind === 'merge').tombstones).toBe(count);
  });
});

describe('the key cache', () => {
  const lookups = (stage, read = READ) =>
    stage
      .steps(read)
      .flatMap((step) => (step.kind === 'sstable' ? `${step.outcome} ${step.generation}` : []))
      .sort()
      .join(', ');

  it('remembers where a key lies in each SSTable', () => {
    const stage = threeNodes().play(`${write('x')}\n${write('x', 2)}`);
    expect(lookups(stage)).toBe('');
    expect(lookups(stage.play('nodetool flush'))).toBe('partition-index 1');
    expect(lookups(stage.play(write('x', 1, 2)))).toBe('key-cache 1');
    expect(lookups(stage.play('nodetool flush'))).toBe('key-cache 1, partition-index 2');
    expect(lookups(stage.play('nodetool compact'))).toBe('key-cache 3');
    expect(lookups(stage, 'SELECT v FROM t WHERE k = 2;')).toBe('partition-index 3');
    expect(lookups(stage.play('nodetool invalidatekeycache'))).toBe('partition-index 3');
    expect(lookups(stage, 'SELECT v FROM t WHERE k = 7;')).toBe('bloom-filter 3');
  });

  it("is off with 'keys': 'NONE'", () => {
    const stage = threeNodes({ options: "caching = {'keys': 'NONE'}" }).play(`${write('x')}\nnodetool flush\n${READ}`);
    expect(lookups(stage)).toBe('partition-index 1');
  });

  it('is not needed for an SSTable that is too old to change one row', () => {
    const insert = "INSERT INTO t (k, c, v, w) VALUES (1, 1, 'x', 'x');\nnodetool flush\n";
    expect(lookups(threeNodes().play(insert.repeat(2)), 'SELECT * FROM t WHERE k = 1 AND c = 1;')).toBe(
      'partition-index 2, too-old 1',
    );
  });
});

it('the row cache holds the first rows of a partition, until the partition is written', () => {
  const stage = threeNodes({ options: "caching = {'keys': 'ALL', 'rows_per_partition': 2}" }).play(`
    :set row_cache_entries 100
    UPDATE t SET v = 'x' WHERE k IN (1, 2, 3) AND c IN (1, 2, 3, 4);
  `);
  const cache = (where) =>
    stage
      .steps(`SELECT * FROM t WHERE ${where};`)
      .flatMap((step) => (step.kind === 'row-cache' ? step.outcome : []))
      .join();
  const reads = [
    ['k = 1 LIMIT 2', 'miss,filled'],
    ['k = 1 LIMIT 2', 'hit'],
    ['k = 1 AND c = 1', 'hit'],
    ['k = 1', 'cannot-answer'],
    ['k = 1 AND c = 4', 'cannot-answer'],
    ['k = 2 AND c > 2', 'miss'],
    ['k = 2 AND c > 2', 'miss'],
    ['k = 3 AND c = 1', 'miss'],
  ];
  expect(reads.map(([where]) => [where, cache(where)])).toEqual(reads);
  expect(stage.output('nodetool info')).toMatch(/Row Cache .* 4 hits, 8 requests/);
  stage.play(write('y', 1, 4));
  expect(cache('k = 1 LIMIT 2')).toBe('miss,filled');
});
