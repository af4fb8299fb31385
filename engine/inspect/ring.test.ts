import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { TestShell } from '../../test/test-shell.ts';
import { inspectors } from './index.ts';

const T = { keyspace: 'k', table: 't' };
const WHOLE = { start: 0, span: 1 };

function stage(script, keys = 0) {
  const inserts = Array.from({ length: keys }, (_, i) => `INSERT INTO t (k, v) VALUES (${i}, 'x');`).join('');
  const test = TestShell.with(`CREATE TABLE t (k int PRIMARY KEY, v text);\n${script}\n${inserts}`);
  return { test, cluster: test.shell.session.cluster };
}

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const arcsOf = (cluster, question) => inspectors.ring(cluster, { ...T, window: WHOLE, ...question }).rings[0].arcs;
const shareOf = (arcs, fact) => sum(arcs.map((arc) => arc[fact] * (arc.to - arc.from)));

describe('the ring', () => {
  it.each(['1 tokens=1', '6', '4 tokens=3 partitioner=byteordered', '20 tokens=64'])(
    'fills any window of cluster %s without a gap, and counts the partitions that lie in it',
    (shape) => {
      const { cluster } = stage(`:cluster ${shape}`, 400);
      const positions = cluster
        .store(cluster.schema.keyspaces.get('k').tables.get('t'))
        .directory.inTokenOrder()
        .map(({ position }) => position);
      const window = fc.record({
        start: fc.integer({ min: 1, max: 999 }).map((n) => n / 1000),
        span: fc.constantFrom(0.75, 0.25, 0.01, 1e-5),
      });
      fc.assert(
        fc.property(window, ({ start, span }) => {
          const { rings, dots, density } = inspectors.ring(cluster, { ...T, window: { start, span } });
          const { arcs } = rings[0];
          expect([...arcs.map(({ from }) => from), 1]).toEqual([0, ...arcs.map(({ to }) => to)]);
          expect(dots.length + sum(density)).toBe(positions.filter((at) => (at - start + 1) % 1 < span).length);
          expect(dots.filter(({ at }) => at < 0 || at > 1)).toEqual([]);
        }),
        { seed: 1, numRuns: 40 },
      );
    },
  );

  it('draws 25,600 ranges as a few arcs that still add up to what a node owns', () => {
    const { cluster } = stage(':cluster 100 tokens=256');
    const arcs = arcsOf(cluster, { node: 'n7' });
    expect(arcs.length).toBeLessThan(200);
    expect(sum(arcs.map(({ ranges }) => ranges))).toBe(25_600);
    expect(shareOf(arcs, 'held')).toBeCloseTo(inspectors.loads(cluster, T).nodes[6].owns, 9);
  });

  it("cuts a data centre's ring at its own tokens only", () => {
    const { cluster } = stage(':cluster east=2 west=3 tokens=1');
    const { rings } = inspectors.ring(cluster, { ...T, window: WHOLE, perDc: true });
    expect(rings.map(({ dc, arcs }) => `${dc}: ${arcs.map(({ owner }) => owner.name).sort()}`)).toEqual([
      'east: n1,n2',
      'west: n3,n4,n5',
    ]);
    for (const { arcs } of rings) expect(sum(arcs.map(({ from, to }) => to - from))).toBeCloseTo(1, 9);
  });

  it('marks as unavailable exactly the keys that a read is refused for', () => {
    const { test, cluster } = stage('', 60);
    test.run(':stop n1 n2\nCONSISTENCY QUORUM;');
    const { rings, dots } = inspectors.ring(cluster, { ...T, window: WHOLE, availability: { consistency: 'QUORUM' } });
    const drawn = dots.map(({ at }) => (rings[0].arcs.find(({ to }) => at <= to) ?? rings[0].arcs[0]).unavailable > 0);
    expect(drawn).toEqual(
      dots.map(({ label }) => test.run(`SELECT v FROM t WHERE k = ${label};`).error?.code === 'unavailable'),
    );
    expect(new Set(drawn).size).toBe(2);
  });

  it('can suppose a rack lost without stopping it', () => {
    const { cluster } = stage(
      "ALTER KEYSPACE k WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};",
    );
    const lost = (consistency) =>
      inspectors.ring(cluster, { ...T, window: WHOLE, availability: { consistency, without: 'datacenter1/rack2' } })
        .unavailable;
    expect([lost('QUORUM'), lost('ALL')]).toEqual([0, 1]);
    expect(inspectors.shape(cluster).silent).toBe(0);
  });

  it('shows that the ranges which moved are those that a new node holds', () => {
    const { cluster } = stage(':add n7');
    const { rings, moves } = inspectors.ring(cluster, { ...T, window: WHOLE, moves: true });
    const { owns } = inspectors.loads(cluster, T).nodes[6];
    expect(shareOf(rings[0].arcs, 'moved')).toBeCloseTo(owns, 9);
    expect(moves.filter(({ gained }) => gained > 0)).toEqual([
      { node: 'n7', gained: expect.closeTo(owns, 9), lost: 0 },
    ]);
  });

  it('counts all that a node stores when no keyspace is selected', () => {
    const { cluster } = stage(':cluster 3', 10);
    for (const selection of [{}, { keyspace: 'system' }, { keyspace: 'gone' }])
      expect(inspectors.loads(cluster, selection).nodes.map(({ bytes }) => bytes)).toEqual([130, 130, 130]);
  });

  it('counts what a node really stores, not what it should', () => {
    const { test, cluster } = stage(':cluster 3\n:stop n3', 10);
    test.run('nodetool -h n2 flush');
    expect(
      inspectors.loads(cluster, T).nodes.map(({ owns, bytes, hintsOwed }) => [Math.round(owns), bytes, hintsOwed]),
    ).toEqual([
      [1, 10 * (4 + 1 + 8), 0],
      [1, 10 * (4 + 1 + 8), 0],
      [1, 0, 10],
    ]);
  });
});

describe('finding a key', () => {
  const find = (cluster, table, ...parts) =>
    inspectors.walk(cluster, {
      keyspace: 'k',
      table,
      partition: inspectors.findKey(cluster, { keyspace: 'k', table, parts }),
    });

  it('gives the token that CQL gives, and the replicas that the engine uses', () => {
    const { test, cluster } = stage('CREATE TABLE c (a text, b date, c frozen<list<int>>, PRIMARY KEY ((a, b, c)));');
    const walk = find(cluster, 'c', "'it''s'", '2026-03-01', '[1, 2]');
    expect(find(cluster, 'c', "it's", " '2026-03-01'", '[1,2]')).toEqual(walk);
    const { output } = test.run(
      "INSERT INTO c (a, b, c) VALUES ('it''s', '2026-03-01', [1, 2]); SELECT token(a, b, c) FROM c;",
    );
    expect(output).toContain(` ${walk.token}\n`);
    const replicas = walk.steps.filter(({ taken }) => taken).map(({ node }) => node.name);
    expect(replicas).toEqual(test.run(`:replicas k ${walk.token}`).output.trim().split('\n'));
  });

  it('refuses text that is no value of the type', () => {
    expect(() => find(stage('').cluster, 't', 'seven')).toThrow(/seven/);
  });

  it('shortens a long run of skipped tokens, and says how many it left out', () => {
    const { cluster } = stage(
      ":cluster big=30 small=1 tokens=1\nALTER KEYSPACE k WITH replication = {'class': 'NetworkTopologyStrategy', 'small': 1};",
    );
    const { steps, token } = find(cluster, 't', '3');
    const whole = cluster.ring.walk(cluster.schema.keyspaces.get('k').replication, cluster.ring.rangeOf(BigInt(token)));
    expect(steps).toHaveLength(4);
    expect(steps.length + steps[3].skippedBefore).toBe(whole.length);
  });
});

describe("the cluster's form", () => {
  it.each([
    [
      [
        { name: 'east', nodes: 4, racks: 2 },
        { name: 'west', nodes: 2, racks: 2 },
      ],
    ],
    [
      [
        { name: 'dc', nodes: 3, racks: 3 },
        { name: 'far west', nodes: 2, racks: 1 },
      ],
    ],
    [[{ name: 'tokens', nodes: 2, racks: 1 }]],
  ])('writes a command that builds the cluster it describes', (dcs) => {
    const { test, cluster } = stage('');
    const plan = { partitioner: 'RandomPartitioner', tokens: 4, dcs };
    expect(test.run(inspectors.clusterCommand(cluster, { plan }).command).error).toBeNull();
    expect(inspectors.shape(cluster)).toEqual({ ...plan, silent: 0 });
  });

  it('names the keyspaces that would lose every replica', () => {
    const { cluster } = stage(
      "CREATE KEYSPACE n WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 1};",
    );
    const plan = { ...inspectors.shape(cluster), dcs: [{ name: 'east', nodes: 3, racks: 1 }] };
    expect(inspectors.clusterCommand(cluster, { plan }).unplaced).toEqual(['n']);
  });
});
