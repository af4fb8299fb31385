import { describe, expect, it } from 'vitest';
import { READ, threeNodes, write } from './stage.ts';

describe('a hint', () => {
  const missedByC = (options) => threeNodes({ options }).play(`ALL: ${write('old')}\n:stop C`);

  it('brings a returning node up to date, after a while and with the original write time', () => {
    missedByC().play(`
      QUORUM: UPDATE t USING TIMESTAMP 1900000000000000 SET v = 'new' WHERE k = 1 AND c = 1;
      :start C
      at C: ${READ}                          => 'old'
      :skip 20s
      at C: SELECT v, writetime(v) FROM t;   => 'new', 1900000000000000
    `);
  });

  it('is not stored after disablehandoff, though earlier ones are still delivered', () => {
    missedByC().play(`
      QUORUM: ${write('hinted')}
      nodetool -h A disablehandoff
      QUORUM: ${write('lost')}
      :start C
      :skip 1h
      at C: ${READ}  => 'hinted'
      at C: ${READ}  => 'hinted'
    `);
  });

  it('is not promised to a returning node once it has expired', () => {
    const { notices } = missedByC()
      .play(`QUORUM: ${write('new')}\n:skip 11d`)
      .run(':start C');
    expect(notices).toEqual(['Started C.', expect.stringContaining('never be handed over')]);
  });

  it('expires with the grace period', () => {
    missedByC('gc_grace_seconds = 5').play(`
      QUORUM: ${write('new')}
      :skip 6s
      :start C
      :skip 1m
      at C: ${READ}  => 'old'
    `);
  });

  it('is not stored for a node that has been down for longer than the window', () => {
    missedByC().play(`
      :skip 179m
      QUORUM: ${write('within')}
      :skip 2m
      QUORUM: ${write('beyond')}
      :start C
      :skip 1m
      at C: ${READ}  => 'within'
    `);
  });

  it('is all that a write at ANY needs', () => {
    const stage = threeNodes({ factor: 2 });
    stage.play(`
      :stop B C
      ANY: ${write('x', stage.keyOn('B', 'C'))}  => ok
      SELECT v FROM t;                           => unavailable 1/0
      :start all
      :skip 20s
      at B: SELECT v FROM t WHERE k = ${stage.keyOn('B', 'C')};  => 'x'
      at C: SELECT v FROM t WHERE k = ${stage.keyOn('B', 'C')};  => 'x'
    `);
  });

  it('is lost at ANY when handoff is off, and the client is told of success', () => {
    const stage = threeNodes({ factor: 1 });
    stage.play(`
      :stop C
      nodetool disablehandoff
      ANY: ${write('x', stage.keyOn('C'))}  => ok
      :start C
      :skip 1m
      SELECT v FROM t;                      => nothing
    `);
  });
});

describe('with C stale', () => {
  const stale = (options) =>
    threeNodes({ options }).play(`
      ALL: UPDATE t SET v = 'old', w = 'old' WHERE k = 1 AND c IN (1, 2);
      :stop C
      nodetool disablehandoff
      QUORUM: UPDATE t SET v = 'new', w = 'new' WHERE k = 1 AND c IN (1, 2);
      :start C
    `);
  const AT_C = 'at C: SELECT v, w FROM t WHERE k = 1;';
  const [STALE, REPAIRED] = ["'old', 'old'; 'old', 'old'", "'new', 'new'; 'new', 'new'"];

  it.each([
    ['at C: SELECT v, w FROM t WHERE k = 1;', STALE, STALE],
    ['at C: QUORUM: SELECT v, w FROM t WHERE k = 1;', REPAIRED, REPAIRED],
    ['ALL: SELECT v, w FROM t WHERE k = 1;', REPAIRED, REPAIRED],
    ['ALL: SELECT v FROM t WHERE k = 1 AND c = 1;', "'new'", "'new', 'old'; 'old', 'old'"],
    ['ALL: SELECT v, w FROM t;', REPAIRED, REPAIRED],
    ['nodetool -h A repair --full ks t', 'ok', REPAIRED],
    ['nodetool -h A repair', 'ok', REPAIRED],
  ])('%s gives %s, and leaves C with %s', (statement, answer, afterwards) => {
    stale().play(`${statement} => ${answer}\n${AT_C} => ${afterwards}`);
  });

  it('a QUORUM read that asks A and B leaves C stale', () => {
    stale().play(`
      :stop C
      QUORUM: SELECT v, w FROM t WHERE k = 1;  => ${REPAIRED}
      :start C
      ${AT_C}                                  => ${STALE}
    `);
  });

  it("read_repair = 'NONE' gives the new value and mends nothing", () => {
    stale("read_repair = 'NONE'").play(`
      ALL: SELECT v, w FROM t WHERE k = 1;  => ${REPAIRED}
      ${AT_C}                               => ${STALE}
    `);
  });

  it('repair arrives as a new SSTable, and fails while a replica is down', () => {
    const stage = stale().play(`
      nodetool flush
      :stop B
      nodetool -h A repair  => unavailable 3/2
      :start B
      nodetool -h A repair --full
    `);
    expect(stage.files('C')).toEqual([1, 2]);
    expect(stage.play('nodetool repair').files('C')).toEqual([1, 2]);
  });

  it('a digest mismatch is followed by full reads and a repair', () => {
    const sent = (stage) =>
      stage
        .steps('at C: QUORUM: SELECT * FROM t WHERE k = 1;')
        .flatMap((step) =>
          step.kind === 'send' ? step.message : step.kind === 'compare' && !step.agree ? 'mismatch' : [],
        );
    expect(sent(stale())).toEqual(['data', 'digest', 'mismatch', 'data', 'repair']);
    expect(sent(stale("read_repair = 'NONE'"))).toEqual(['data', 'digest', 'mismatch', 'data']);
  });

  it('a scan compares whole rows, and no digests', () => {
    const steps = stale().steps('ALL: SELECT * FROM t;');
    expect(steps.filter(({ kind }) => kind === 'compare')).toMatchObject([{ of: 'rows', agree: false }]);
  });

  const missedByC = (options) =>
    threeNodes({ options }).play(`
      ALL: UPDATE t SET v = 'x' WHERE k = 1 AND c IN (1, 2, 3, 4);
      :stop C
      nodetool disablehandoff
      DELETE FROM t WHERE k = 1 AND c = 1;
      DELETE FROM t WHERE k = 1 AND c > 3;
      :start C
    `);

  it.each([
    ['WHERE k = 1', 'A 2 3, B 2 3, C 4 0'],
    ['', 'A 2 3, B 2 3, C 4 0'],
    ['WHERE k = 1 LIMIT 1', 'A 1 1, B 1 1, C 2 0'],
  ])('the trace of SELECT %s gives each replica the rows and tombstones that it has itself', (where, counts) => {
    const merges = missedByC()
      .steps(`ALL: SELECT * FROM t ${where};`)
      .flatMap((step) => (step.kind === 'merge' ? `${step.node} ${step.rows} ${step.tombstones}` : []));
    expect(merges.sort().join(', ')).toBe(counts);
  });

  it('only a replica that has the tombstones warns of them', () => {
    missedByC("read_repair = 'NONE'").play(`
      :set tombstone_warn_threshold 1
      at A: ALL: SELECT c FROM t WHERE k = 1; => warns
      at C: ALL: SELECT c FROM t WHERE k = 1; => 2; 3
    `);
  });
});

describe('changing the replication factor', () => {
  const raised = () => {
    const stage = threeNodes({ factor: 1 });
    const k = stage.keyOn('A');
    stage.play(
      `${write('x', k)}\nALTER KEYSPACE ks WITH replication = {'class': 'NetworkTopologyStrategy', 'dc': 3}; => warns`,
    );
    return { stage, k, read: `SELECT v FROM t WHERE k = ${k};` };
  };

  it('leaves the new replicas empty until a read at ALL', () => {
    const { stage, read } = raised();
    stage.play(`
      at B: ${read}    => nothing
      :stop A
      QUORUM: ${read}  => nothing
      :start A
      ALL: ${read}     => 'x'
      at B: ${read}    => 'x'
    `);
  });

  it('fills them by repair, and keeps their files until cleanup once it is lowered', () => {
    const { stage, read } = raised();
    stage.play(`
      nodetool repair --full
      at C: ${read}  => 'x'
      ALTER KEYSPACE ks WITH replication = {'class': 'NetworkTopologyStrategy', 'dc': 1};  => ok
    `);
    expect(stage.files('C')).toEqual([1]);
    expect(stage.play('nodetool cleanup').files('C')).toEqual([]);
    stage.play(`${read} => 'x'`);
  });
});

describe('a delete that C missed', () => {
  const missed = (grace, step) =>
    threeNodes({ options: `gc_grace_seconds = ${grace}` }).play(`
      ALL: ${write('zombie')}
      :stop C
      nodetool disablehandoff
      QUORUM: DELETE FROM t WHERE k = 1;
      :skip 7s
      nodetool flush
      ${step}
      :start C
      at A: ${READ}  => nothing
      at B: ${READ}  => nothing
      at C: ${READ}  => 'zombie'
    `);
  const everywhere = (answer) => ['A', 'B', 'C'].map((node) => `at ${node}: ${READ} => ${answer}`).join('\n');

  it.each(['nodetool -h A repair --full', `ALL: ${READ}`])('comes back by %s once the tombstone is purged', (cure) => {
    missed(5, 'nodetool compact').play(cure).play(everywhere("'zombie'"));
  });

  it('is mended by repair while the overdue tombstone is still on disk', () => {
    missed(5, '').play('nodetool -h A repair --full').play(everywhere('nothing'));
  });

  it('shows at ALL, since reads leave out overdue tombstones', () => {
    missed(5, '').play(`
      ALL: ${READ}   => 'zombie'
      at A: ${READ}  => nothing
      at B: ${READ}  => nothing
    `);
  });

  it('stays deleted within the grace period', () => {
    missed(864000, 'nodetool compact').play('nodetool -h A repair --full').play(everywhere('nothing'));
  });
});

it('the later statement loses if its coordinator has a slow clock', () => {
  threeNodes().play(`
    :skew B -5s
    at A: ALL: ${write('first')}
    at B: ALL: ${write('second')}
    ALL: ${READ}  => 'first'
  `);
});
