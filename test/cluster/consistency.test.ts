import { describe, expect, it } from 'vitest';
import { READ, Stage, threeNodes, write } from './stage.ts';

const batch = (kind, ...keys) => `BEGIN ${kind} BATCH ${keys.map((k) => write('batch', k)).join(' ')} APPLY BATCH;`;

describe('consistency levels', () => {
  const situations = [
    { factor: 3, down: 'C' },
    { factor: 3, down: 'B C' },
    { factor: 2, down: 'C' },
    { factor: 2, down: 'B C' },
  ];
  const table = {
    ONE: ['ok', 'ok', 'ok', '1/0'],
    LOCAL_ONE: ['ok', 'ok', 'ok', '1/0'],
    TWO: ['ok', '2/1', '2/1', '2/0'],
    THREE: ['3/2', '3/1', '3/1', '3/0'],
    QUORUM: ['ok', '2/1', '2/1', '2/0'],
    LOCAL_QUORUM: ['ok', '2/1', '2/1', '2/0'],
    EACH_QUORUM: ['ok', '2/0', '2/0', '2/0'],
    ALL: ['3/2', '3/1', '2/1', '2/0'],
    SERIAL: ['ok', '2/1', '2/1', '2/0'],
    LOCAL_SERIAL: ['ok', '2/1', '2/1', '2/0'],
  };

  it.each(situations)('count the live replicas at RF $factor with $down down', (situation) => {
    const stage = threeNodes({ factor: situation.factor });
    const k = situation.factor === 2 ? stage.keyOn('B', 'C') : 1;
    stage.play(`:stop ${situation.down}`);
    for (const [level, answers] of Object.entries(table)) {
      const reads = [
        `SELECT v FROM t WHERE k = ${k};`,
        `SELECT v FROM t WHERE token(k) >= token(${k}) AND token(k) <= token(${k});`,
      ];
      const writes = [write('x', k), `UPDATE counts SET n = n + 1 WHERE k = ${k};`];
      for (const statement of level.endsWith('SERIAL') ? reads : [...reads, ...writes]) {
        const { error } = stage.run(`${level}: ${statement}`);
        const answer = error ? `${error.fields.required}/${error.fields.alive}` : 'ok';
        expect(answer, `${level}: ${statement}`).toBe(answers[situations.indexOf(situation)]);
      }
      const available = stage.output(`:availability ks ${level}`).includes('100.0% of the ring is available');
      if (situation.factor === 3) expect(available, level).toBe(answers[situations.indexOf(situation)] === 'ok');
    }
    stage.play(`ANY: ${write('x', k)} => ok`);
  });

  it('are invalid where they have no meaning', () => {
    threeNodes().play(`
      ANY: ${READ}                                                    => invalid
      ANY: UPDATE counts SET n = n + 1 WHERE k = 1;                   => invalid
      SERIAL: ${write('x')}                                           => invalid
      LOCAL_SERIAL: UPDATE counts SET n = n + 1 WHERE k = 1;          => invalid
      SERIAL: INSERT INTO t (k, c) VALUES (1, 1) IF NOT EXISTS;       => invalid
      SERIAL: ${batch('', 1, 2)}                                      => ok
      EACH_QUORUM: INSERT INTO t (k, c) VALUES (9, 1) IF NOT EXISTS;  => true
      ALTER KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3};
      EACH_QUORUM: INSERT INTO t (k, c) VALUES (1, 1) IF NOT EXISTS;  => invalid
    `);
  });

  it("count only the key's own replicas", () => {
    const stage = threeNodes({ factor: 2 });
    const [healthy, short] = [stage.keyOn('A', 'B'), stage.keyOn('B', 'C')];
    const [last, first] = ['C', 'A'].map(
      (name) => stage.db.cluster.ring.nodes.find((node) => node.name === name).tokens[0],
    );
    stage.play(`
      THREE: ${write('x', healthy)}                                => unavailable 3/2
      :stop C
      QUORUM: SELECT v FROM t WHERE k = ${healthy};                => nothing
      QUORUM: SELECT v FROM t WHERE k IN (${healthy}, ${short});   => unavailable 2/1
      QUORUM: SELECT v FROM t;                                     => unavailable 2/1
      QUORUM: SELECT v FROM t WHERE token(k) > ${last};            => nothing
      QUORUM: SELECT v FROM t WHERE token(k) <= ${first};          => nothing
      QUORUM: ${write('x', short)}                                 => unavailable 2/1
      :start C
      :skip 1m
      ALL: SELECT v FROM t;                                        => nothing
    `);
  });

  it('count from a factor that is above the number of nodes', () => {
    threeNodes().play(`
      ALTER KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 5};  => warns
      QUORUM: ${write('x')}                                                                       => ok
      ALL: ${write('x')}                                                                          => unavailable 5/3
      CREATE KEYSPACE five WITH replication = {'class': 'NetworkTopologyStrategy', 'dc': 5};      => warns
      CREATE KEYSPACE far WITH replication = {'class': 'NetworkTopologyStrategy', 'mars': 1};     => config
    `);
  });

  it('stay within a data centre when they are local', () => {
    new Stage().play(`
      :cluster east=3 west=3
      CREATE KEYSPACE ks WITH replication = {'class': 'NetworkTopologyStrategy', 'east': 3, 'west': 3};
      USE ks;
      CREATE TABLE t (k int, c int, v text, PRIMARY KEY (k, c));
      :stop west
      LOCAL_QUORUM: ${write('x')}  => ok
      QUORUM: ${write('x')}        => unavailable 4/3
      EACH_QUORUM: ${write('x')}   => unavailable 2/0
      LOCAL_SERIAL: ${READ}        => 'x'
      SERIAL: ${READ}              => unavailable 4/3
    `);
  });
});

describe('a conditional write', () => {
  it('needs a serial quorum first, whatever its ordinary level', () => {
    threeNodes().play(`
      :stop B C
      ANY: INSERT INTO t (k, c) VALUES (1, 1) IF NOT EXISTS;  => unavailable 2/1
      ALL: INSERT INTO t (k, c) VALUES (1, 1) IF NOT EXISTS;  => unavailable 2/1
    `);
  });

  it('is not undone when its commit is refused', () => {
    threeNodes().play(`
      ALL: ${write('old')}
      :stop C
      THREE: UPDATE t SET v = 'no' WHERE k = 2 AND c = 1 IF EXISTS;  => unavailable 3/2
      ALL: UPDATE t SET v = 'new' WHERE k = 1 AND c = 1 IF EXISTS;   => unavailable 3/2
      at A: ${READ}    => 'old'
      at B: ${READ}    => 'old'
      SERIAL: ${READ}  => 'new'
      at A: ${READ}    => 'new'
      at B: ${READ}    => 'new'
    `);
  });
});

describe('a batch', () => {
  it('needs other nodes for its log, even at ONE', () => {
    threeNodes().play(`
      :stop C
      QUORUM: ${batch('', 1, 2)}  => ok
      ALL: ${batch('', 1, 2)}     => unavailable 3/2
      :stop B
      ${batch('', 1, 2)}          => unavailable 2/0
      ANY: ${batch('', 1, 2)}     => unavailable 2/1
      ${batch('', 1, 1)}          => ok
      ${batch('UNLOGGED', 1, 2)}  => ok
      :start all
      :cluster {"nodes": [{"name": "A", "dc": "dc"}]}
      ${batch('', 1, 2)}          => ok
    `);
  });

  it('writes nothing if logged, and up to the first short key if not', () => {
    const stage = threeNodes({ factor: 2 });
    const [healthy, short] = [stage.keyOn('A', 'B'), stage.keyOn('B', 'C')];
    stage.play(`
      :stop C
      QUORUM: ${batch('', healthy, short)}          => unavailable 2/1
      QUORUM: ${batch('UNLOGGED', short, healthy)}  => unavailable 2/1
      SELECT k FROM t;                              => nothing
      QUORUM: ${batch('UNLOGGED', healthy, short)}  => unavailable 2/1
      SELECT k FROM t;                              => ${healthy}
    `);
  });
});

it('TRUNCATE needs every node, and a schema change does not', () => {
  threeNodes().play(`
    ALL: ${write('kept')}
    :stop B C
    TRUNCATE t;  => truncate
    ${READ}      => 'kept'
    ALTER TABLE t ADD extra int;
    :start C
    at C: SELECT v, extra FROM t;  => 'kept', null
  `);
});

describe('with B and C paused', () => {
  const paused = () => threeNodes().play(`ALL: ${write('old')}\n:pause B C`);

  it('a write that times out is not rolled back, and spreads by itself', () => {
    paused().play(`
      QUORUM: ${write('new')}  => write_timeout 1 of 2 SIMPLE
      at A: ${READ}            => 'new'
      QUORUM: ${READ}          => read_timeout 1 of 2
      :start B C
      at B: ${READ}            => 'old'
      :skip 23s
      at B: ${READ}            => 'new'
      at C: ${READ}            => 'new'
    `);
  });

  it('a conditional write and a logged batch time out before they change anything', () => {
    paused().play(`
      QUORUM: UPDATE t SET v = 'new' WHERE k = 1 AND c = 1 IF EXISTS;  => write_timeout 1 of 2 CAS
      ${batch('', 1, 2)}                                               => write_timeout 0 of 2 BATCH_LOG
      :start all
      SERIAL: ${READ}                                                  => 'old'
    `);
  });
});

describe('with B paused', () => {
  it('a counter increment that times out may still count', () => {
    threeNodes().play(`
      :pause B
      ALL: UPDATE counts SET n = n + 1 WHERE k = 1;  => write_timeout 2 of 3 COUNTER
      at A: SELECT n FROM counts;                    => 1
    `);
  });

  it('a QUORUM read tries C instead', () => {
    threeNodes().play(`
      ALL: ${write('x')}
      :pause B
      QUORUM: ${READ}  => 'x'
      ALL: ${READ}     => read_timeout 2 of 3
    `);
  });
});
