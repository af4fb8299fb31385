import { describe, expect, it } from 'vitest';
import { READ, threeNodes, write } from './stage.ts';

const batch = (kind, statements) => `BEGIN ${kind} BATCH ${statements.join(' ')} APPLY BATCH;`;
const keys = (count) => Array.from({ length: count }, (_, k) => k);

describe('Cassandra warns the client', () => {
  const big = (characters, ...partitions) => partitions.map((k, c) => write('x'.repeat(characters), k, c));

  it('of a large batch of several partitions, and refuses a huge one', () => {
    threeNodes().play(`
      ${batch('', big(2000, 1, 2))}          => ok
      ${batch('', big(2600, 1, 2))}          => warns
      ${batch('UNLOGGED', big(2600, 1, 2))}  => warns
      ${batch('', big(26_000, 1, 2))}        => invalid
      ${batch('', big(40_000, 1, 1))}        => ok
    `);
  });

  it('of the size that Cassandra measures', () => {
    expect(threeNodes().run(batch('', big(2600, 1, 2))).notices[0]).toContain('5348 bytes');
  });

  it('of an unlogged batch of many partitions, and of a logged one without a grace period', () => {
    const spread = (count) => keys(count).map((k) => write('x', k));
    threeNodes({ options: 'gc_grace_seconds = 0' }).play(`
      ${batch('UNLOGGED', spread(10))}  => ok
      ${batch('UNLOGGED', spread(11))}  => warns
      ${batch('', spread(2))}           => warns
    `);
  });

  it('of aggregates over many partitions, and not of filtering or a long IN', () => {
    threeNodes().play(`
      CREATE INDEX ON t (v);
      SELECT count(*) FROM t WHERE k = 1;               => 0
      SELECT count(*) FROM t;                           => warns
      SELECT count(*) FROM t WHERE v = 'x';             => warns
      SELECT count(*) FROM t WHERE k IN (1, 2);         => warns
      SELECT k FROM t GROUP BY k;                       => warns
      SELECT k FROM t WHERE w = 'x' ALLOW FILTERING;    => nothing
      SELECT k FROM t WHERE k IN (${keys(200).join()}); => nothing
    `);
  });

  it('of creating what is experimental, and not of reading it', () => {
    threeNodes().play(`
      CREATE MATERIALIZED VIEW by_c AS SELECT * FROM t WHERE k IS NOT NULL AND c IS NOT NULL PRIMARY KEY (c, k);  => warns
      SELECT * FROM by_c;                                                              => nothing
      CREATE CUSTOM INDEX ON t (v) USING 'org.apache.cassandra.index.sasi.SASIIndex';  => warns
      SELECT k FROM t WHERE v = 'x';                                                   => nothing
      CREATE TABLE points (k int PRIMARY KEY, p vector<float, 2>);
      CREATE INDEX ON points (p) USING 'sai';                                          => warns
      SELECT k FROM points ORDER BY p ANN OF [1, 1] LIMIT 1;                           => nothing
      :stop B C
      QUORUM: SELECT k FROM points ORDER BY p ANN OF [1, 1] LIMIT 1;                   => warns
    `);
  });
});

describe('the trace', () => {
  const sent = (stage, line) =>
    stage.steps(line).flatMap((step) => (step.kind === 'send' ? `${step.message} ${step.to.toSorted().join('')}` : []));
  const asked = (stage, line) =>
    [...new Set(sent(stage, line).flatMap((each) => [...each.split(' ')[1]]))].sort().join('');

  it('is put into words by TRACING ON', () => {
    const stage = threeNodes().play(`TRACING ON\n:stop C`);
    expect(stage.output(write('x'))).toMatch(/Stores a hint for C \[A\] .* 127\.0\.0\.1 /);
    expect(stage.play(':start C').output(`ALL: ${READ}`)).toMatch(/digest mismatch[\s\S]*Sends a read repair to C/);
  });

  it('of a write goes to every replica, whatever the level', () => {
    const steps = threeNodes().steps(write('x'));
    expect(
      steps
        .filter((step) => step.kind === 'apply' && step.commitLog)
        .map(({ node }) => node)
        .sort(),
    ).toEqual(['A', 'B', 'C']);
  });

  it('of a QUORUM read asks one replica for data and one for a digest', () => {
    expect(sent(threeNodes(), `QUORUM: ${READ}`)).toEqual(['data A', expect.stringMatching(/^digest [BC]$/)]);
  });

  it.each([
    [3, "v = 'x'", 1],
    [1, "v = 'x'", 3],
    [1, "v = 'x' AND k = 1", 1],
  ])('of an index read at RF %i where %s asks %i nodes', (factor, where, nodes) => {
    expect(
      asked(threeNodes({ factor }).play('CREATE INDEX ON t (v);'), `SELECT * FROM t WHERE ${where};`),
    ).toHaveLength(nodes);
  });

  it('of a conditional write prepares, reads, proposes, and commits only if the condition holds', () => {
    const stage = threeNodes();
    const rounds = () =>
      sent(stage, 'INSERT INTO t (k, c) VALUES (1, 1) IF NOT EXISTS;').map((each) => each.split(' ')[0]);
    expect(rounds()).toEqual(['prepare', 'data', 'digest', 'propose', 'commit']);
    expect(rounds()).toEqual(['prepare', 'data', 'digest', 'propose']);
  });

  it('of a logged batch has a batch log on two other nodes, unless it has one partition key', () => {
    const stage = threeNodes().play('CREATE TABLE u (k int PRIMARY KEY);');
    expect(sent(stage, batch('', [write('x', 1), write('x', 2)]))).toEqual([
      'batchlog BC',
      'write ABC',
      'write ABC',
      'batchlog-remove BC',
    ]);
    expect(sent(stage, batch('', [write('x', 1), 'INSERT INTO u (k) VALUES (1);'])).join()).not.toContain('batchlog');
  });

  it('of a counter update goes to one replica, which sends the result on', () => {
    const stage = threeNodes({ factor: 2 });
    const steps = stage
      .steps(`UPDATE counts SET n = n + 1 WHERE k = ${stage.keyOn('B', 'C')};`)
      .filter(({ kind }) => kind === 'send');
    expect(steps).toMatchObject([{ node: 'A', message: 'counter', to: [steps[1].node] }, { message: 'write' }]);
  });
});
