import { describe, expect, it } from 'vitest';
import { Stage, write } from './stage.ts';

const KEYS = Array.from({ length: 60 }, (_, k) => k);
const ALL_THERE = `SELECT k FROM t WHERE k IN (${KEYS.join()}); => ${KEYS.join('; ')}`;

function loaded(cluster, factor) {
  return new Stage().play(`
    :cluster ${cluster}
    CREATE KEYSPACE ks WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': ${factor}};
    USE ks;
    CREATE TABLE t (k int, c int, v text, PRIMARY KEY (k, c));
    ${KEYS.map((k) => write('x', k)).join('\n')}
  `);
}

/** How many copies of a partition the nodes hold, on average. */
function copies(stage) {
  const held = stage.db.cluster.ring.nodes.map(
    ({ name }) => /partitions \(estimate\): (\d+)/.exec(stage.output(`nodetool -h ${name} tablestats ks.t`))[1],
  );
  return held.reduce((sum, count) => sum + Number(count), 0) / KEYS.length;
}

describe.each([1, 3])('at a replication factor of %i', (factor) => {
  it('a new node gets its share, and the others keep theirs until cleanup', () => {
    const stage = loaded('4', factor).play(`:add n5\n${ALL_THERE}`);
    expect(copies(stage)).toBeGreaterThan(factor);
    expect(copies(stage.play(`nodetool flush\nnodetool cleanup\n${ALL_THERE}`))).toBe(factor);
  });

  it('a node that is decommissioned hands everything over', () => {
    expect(copies(loaded('6', factor).play(`:coordinator n2\nnodetool -h n2 decommission\n${ALL_THERE}`))).toBe(factor);
  });

  it('a node that moves takes on its new range', () => {
    const stage = loaded('5 tokens=1', factor).play(
      `nodetool -h n1 move -- -9223372036854775000\n${ALL_THERE}\nnodetool flush\nnodetool cleanup`,
    );
    expect(copies(stage.play(ALL_THERE))).toBe(factor);
  });

  it('replacing the cluster keeps all data, even if its data centre is gone', () => {
    const stage = loaded('4', factor).play(`:cluster east=3 west=3 partitioner=byteordered\n${ALL_THERE}`);
    expect(copies(stage)).toBe(2 * factor);
  });
});

it('the dashes before a token are no comment', () => {
  const stage = loaded('3 tokens=1 partitioner=byteordered', 1).play('nodetool -h n1 move -- ab');
  expect(stage.db.cluster.ring.nodes[0].tokens).toEqual(['ab']);
});

it('removenode restores the copies of a dead node, or says what was lost', () => {
  expect(copies(loaded('6', 3).play(`:stop n2\nnodetool removenode n2\n${ALL_THERE}`))).toBe(3);
  const stage = loaded('3', 1).play(':stop n2');
  const { notices } = stage.run('nodetool removenode n2');
  expect(notices[1]).toBe(
    `It held the only copy of ${Math.round(KEYS.length * (1 - copies(stage)))} partitions, now lost.`,
  );
});

it('forcing out the last node of a data centre says what was lost', () => {
  const { notices } = loaded('datacenter1=1 other=1', 1).run('nodetool -h n1 decommission --force');
  expect(notices[1]).toContain(`only copy of ${KEYS.length} partitions`);
});

it('a node cannot join while a replica that it would replace is down, nor leave too few nodes behind', () => {
  const stage = loaded('3', 3).play(`
    :stop n1
    :add n4 datacenter1 rack1    => unavailable 1/0
    :start n1
    nodetool -h n3 decommission  => invalid
  `);
  expect(stage.db.cluster.ring.nodes).toHaveLength(3);
  stage.play(`nodetool -h n3 decommission --force\n${ALL_THERE}`);
});

it('a node that leaves passes on the hints that it holds', () => {
  loaded('3', 3).play(`
    :stop n3
    at n1: ${write('hinted')}
    nodetool -h n1 decommission --force
    :start n3
    :skip 10s
    at n3: SELECT v FROM t WHERE k = 1;  => 'hinted'
  `);
});

it('a node that leaves takes along the hints that it has inherited for itself', () => {
  const stage = loaded('3', 3).play(`
    :stop n2
    at n1: ${write('hinted')}
    :start n2
    nodetool -h n1 decommission --force
    nodetool -h n2 decommission --force
  `);
  expect(stage.db.cluster.state.hints).toEqual([]);
});

it('repairing a table brings its view up to date too', () => {
  loaded('3', 3).play(`
    CREATE MATERIALIZED VIEW by_v AS SELECT * FROM t WHERE v IS NOT NULL AND k IS NOT NULL AND c IS NOT NULL PRIMARY KEY (v, k, c);
    :stop n3
    nodetool disablehandoff
    ${write('new')}
    :start n3
    at n3: SELECT k FROM by_v WHERE v = 'new';  => nothing
    nodetool repair --full ks t
    at n3: SELECT k FROM by_v WHERE v = 'new';  => 1
  `);
});

it('a secondary index finds the rows that were streamed to a new node', () => {
  const stage = loaded('2', 1).play('CREATE INDEX ON t (v);\n:add n3\nnodetool flush\nnodetool cleanup');
  expect(stage.answer("SELECT k FROM t WHERE v = 'x';").split('; ')).toHaveLength(KEYS.length);
});
