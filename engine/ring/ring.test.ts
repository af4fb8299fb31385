import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { fromHex, NATIVE, toHex } from '../values/index.ts';
import { PARTITIONERS, partitionerNamed, partitionKeyBytes } from './partitioner.ts';
import { Ring } from './ring.ts';
import { buildTopology, defaultTopology, numberedNodes, withNodes } from './topology.ts';

const recorded = (file) =>
  readFileSync(new URL(`../../cases/ring/${file}`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const replicationOf = ({ class: strategy, ...options }) =>
  strategy === 'NetworkTopologyStrategy'
    ? { strategy, factors: new Map(Object.entries(options).map(([dc, factor]) => [dc, Number(factor)])) }
    : { strategy, factor: Number(options.replication_factor) };

describe('partitioners', () => {
  it('give the tokens that Cassandra gives', () => {
    const cases = recorded('tokens.jsonl');
    const ours = cases.map((each) => ({
      ...each,
      token: `${partitionerNamed(each.partitioner).token(fromHex(each.key))}`,
    }));
    expect(ours).toEqual(cases);
  });

  it('frame each part of a composite key', () => {
    const table = { partitionKey: [{ type: NATIVE.int }, { type: NATIVE.text }] };
    expect(toHex(partitionKeyBytes(table, [1, 'ab']))).toBe('000400000001000002616200');
  });

  it.each(PARTITIONERS)('$name finds a token again from its position, value and text', (partitioner) => {
    for (const position of [0, 0.25, 0.7, 0.999]) {
      const token = partitioner.tokenAt(position);
      expect(partitioner.position(token)).toBeCloseTo(position, 10);
      expect(partitioner.fromValue(partitioner.toValue(token))).toBe(token);
      expect(partitioner.parse(`${token}`)).toBe(token);
    }
    expect(() => partitioner.parse('1.5')).toThrow(/not a token/);
  });
});

describe('placement', () => {
  it('picks the replicas that Cassandra picks, in its order', () => {
    for (const { partitioner, nodes, replication, replicas } of recorded('placement.jsonl')) {
      const ring = new Ring(buildTopology(partitioner, nodes));
      const strategy = replicationOf(replication);
      for (const [token, expected] of Object.entries(replicas)) {
        const range = ring.rangeOf(ring.partitioner.parse(token));
        const taken = ring.walk(strategy, range).filter((step) => step.taken);
        expect(ring.replicas(strategy, range).map((node) => node.name)).toEqual(expected);
        expect(taken.map((step) => step.node.name)).toEqual(expected);
      }
    }
  });

  it('loads a node that is alone on its rack with everything, though the tokens are even', () => {
    const racks = ['a', 'a', 'a', 'b'];
    const specs = racks.map((rack, i) => ({ name: `n${i + 1}`, dc: 'dc', rack, tokens: 1 }));
    const ring = new Ring(buildTopology('murmur3', specs));
    const replication = replicationOf({ class: 'NetworkTopologyStrategy', dc: 2 });
    expect(ring.walk(replication, 0).map((step) => step.reason)).toEqual([
      'owner',
      'rack-used',
      'rack-used',
      'new-rack',
    ]);
    expect([...ring.ownership(replication).values()].map((share) => share.toFixed(2))).toEqual([
      '0.50',
      '0.25',
      '0.25',
      '1.00',
    ]);
  });
});

describe('generated tokens', () => {
  const imbalance = (topology, replication) => {
    const shares = [...new Ring(topology).ownership(replication).values()];
    return Math.max(...shares) / Math.min(...shares);
  };

  it('are the same every time, and even', () => {
    expect(defaultTopology()).toEqual(defaultTopology());
    expect(imbalance(defaultTopology())).toBeCloseTo(1);
    expect(
      imbalance(defaultTopology(), replicationOf({ class: 'NetworkTopologyStrategy', datacenter1: 3 })),
    ).toBeLessThan(1.2);
  });

  it.each(PARTITIONERS)('stay put and stay even under $name as nodes join', ({ name }) => {
    let topology = buildTopology(name, numberedNodes(3, 3));
    for (let id = 3; id < 20; id++) {
      const before = topology.nodes;
      topology = withNodes(topology, numberedNodes(1, 1, 'datacenter1', id + 1), id);
      expect(topology.nodes.slice(0, -1)).toEqual(before);
      expect(imbalance(topology)).toBeLessThan(1.2);
    }
  });

  it('of a joining node go all round the ring', () => {
    const { nodes } = withNodes(defaultTopology(), numberedNodes(1, 1, 'datacenter1', 7), 6);
    const eighths = nodes[6].tokens.map((token) => Math.floor(8 * PARTITIONERS[0].position(token)));
    expect(new Set(eighths).size).toBe(8);
  });

  it('never collide, in the largest cluster', () => {
    const specs = [...numberedNodes(50, 3, 'east'), ...numberedNodes(50, 3, 'west', 51)];
    const ring = new Ring(
      buildTopology(
        'murmur3',
        specs.map((spec) => ({ ...spec, tokens: 256 })),
      ),
    );
    expect(new Set(ring.tokens).size).toBe(25_600);
    const shares = ring.ownership(replicationOf({ class: 'NetworkTopologyStrategy', east: 3, west: 2 }));
    expect([...shares.values()].reduce((a, b) => a + b)).toBeCloseTo(5);
  });

  it('refuses a token or a name that is given twice', () => {
    const node = { name: 'a', dc: 'dc', rack: 'r', tokens: ['1'] };
    expect(() => buildTopology('murmur3', [node, { ...node, name: 'b' }])).toThrow('token 1 is given twice');
    expect(() => buildTopology('murmur3', [node, { ...node, tokens: ['2'] }])).toThrow('name a is given twice');
  });
});
