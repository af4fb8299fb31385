import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Database } from '../database.ts';
import { unpack } from '../persist/file.ts';
import { NATIVE, parseText } from '../values/index.ts';
import { Mirror, RealService } from './index.ts';

const RECORDED = readFileSync(new URL('../../cases/attach/three-racks.json', import.meta.url), 'utf8');

/** Answers from the recorded tables, which a test may change first. */
function recordedCluster() {
  const tables = JSON.parse(RECORDED);
  const unreached = new Set();
  const toValue = (name, value) => {
    if (name === 'peer') return parseText(NATIVE.inet, value);
    return name === 'replication' ? Object.entries(value) : value;
  };
  const link = {
    reaches: (hostId) => !unreached.has(hostId),
    async send(text) {
      const [, list, table = text] = /^SELECT (.*) FROM (\S+)$/.exec(text) ?? [];
      const selectors = (list?.split(', ') ?? Object.keys(tables[table][0])).map((each) => each.split(' AS '));
      const columns = selectors.map((each) => ({ name: each.at(-1) }));
      const rows = tables[table].map((row) => selectors.map(([source], at) => toValue(columns[at].name, row[source])));
      return { rows: { kind: 'rows', columns, rows }, warnings: [], coordinator: '127.0.0.12' };
    },
  };
  return { tables, unreached, link };
}

async function attached({ link } = recordedCluster()) {
  const mirror = await Mirror.of(link);
  return { mirror, service: new RealService(mirror, { write: false, trace: false }) };
}

it('has the nodes, racks and ownership that nodetool status gave', async () => {
  const { mirror, service } = await attached();
  const { nodes } = service.inspect('loads', { keyspace: 'harbour' });
  expect(
    nodes.map(({ name, dc, rack, owns }, at) => [
      name,
      mirror.overview.nodes[at].address,
      dc,
      rack,
      (100 * owns).toFixed(1),
    ]),
  ).toEqual([
    ['n1', '127.0.0.11', 'east', 'rack1', '74.3'],
    ['n2', '127.0.0.12', 'east', 'rack2', '57.6'],
    ['n3', '127.0.0.13', 'east', 'rack3', '68.2'],
  ]);
});

it('finds the replicas that nodetool getendpoints gave, in its order', async () => {
  const { service } = await attached();
  const { getendpoints } = JSON.parse(RECORDED);
  const found = getendpoints.map(({ keyspace, table, key }) => {
    const partition = service.inspect('findKey', { keyspace, table, parts: key.split(':') });
    const replicas = service.inspect('walk', { keyspace, table, partition }).steps.filter(({ taken }) => taken);
    return { keyspace, table, key, endpoints: replicas.map(({ place }) => place.split(' ')[0]) };
  });
  expect(found).toHaveLength(14);
  expect(found).toEqual(getendpoints);
});

it('places every range as nodetool describering did', async () => {
  const { ring, schema } = (await attached()).mirror.cluster;
  const { replication } = schema.keyspaces.get('harbour');
  const own = ring.tokens.map((token, range) => [
    String(token),
    ring.replicas(replication, range).map(({ address }) => address),
  ]);
  const recorded = JSON.parse(RECORDED)['describering harbour'].map(({ end, endpoints }) => [end, endpoints]);
  expect(new Map(own)).toEqual(new Map(recorded));
});

it('copies the ring and the schema into a workspace that describes itself as the cluster did', async () => {
  const cluster = recordedCluster();
  cluster.unreached.add(cluster.tables['system.local'][0].host_id);
  const { mirror, service } = await attached(cluster);
  const { entries } = await unpack(new Blob([await service.simulation({})]), 'file');
  const copy = Database.fromEntries(entries);
  const described = copy
    .session()
    .execute('DESCRIBE SCHEMA')
    .result.rows.map((row) => row[3]);
  expect(described).toEqual(cluster.tables['DESCRIBE SCHEMA'].map((row) => row.create_statement));
  expect(copy.cluster.ring.topology).toEqual(mirror.cluster.ring.topology);
  expect(service.inspect('nodes', {}).map(({ state }) => state)).toEqual(['up', 'down', 'up']);
  expect(copy.cluster.node(1).status).toBe('up');
});

it('names what it cannot take over, and keeps the rest', async () => {
  const cluster = recordedCluster();
  const { tables } = cluster;
  const define = (keyspace_name, type, name, create_statement) =>
    tables['DESCRIBE SCHEMA'].push({ keyspace_name, type, name, create_statement });
  tables['system.peers_v2'].push({ ...tables['system.peers_v2'][0], peer: '127.0.0.14', tokens: null });
  tables['system_schema.keyspaces'].push(
    { keyspace_name: 'all', durable_writes: true, replication: { class: 'com.example.Everywhere' } },
    {
      keyspace_name: 'moved',
      durable_writes: true,
      replication: { class: 'NetworkTopologyStrategy', east: '1', gone: '3' },
    },
  );
  define('all', 'table', 't', 'CREATE TABLE all.t (k int PRIMARY KEY);');
  define(
    'moved',
    'table',
    't',
    "CREATE TABLE moved.t (k int PRIMARY KEY) WITH novel = 1 AND comment = 'kept' AND compaction = {'class': 'com.example.Own'};",
  );
  define('moved', 'index', 'i', "CREATE CUSTOM INDEX i ON moved.t (k) USING 'com.example.Index';");
  const { mirror } = await attached(cluster);
  expect(mirror.overview.omissions.map((text) => text.split(' is left out')[0]).sort()).toEqual([
    'Keyspace all',
    'Node 127.0.0.14',
    'The index moved.i',
    'The option compaction of table moved.t',
    'The option novel of table moved.t',
  ]);
  expect(mirror.cluster.schema.keyspaces.get('moved').tables.get('t').options.comment).toBe('kept');
});

it('follows a change of the ring, and renames no node for it', async () => {
  const cluster = recordedCluster();
  const { mirror } = await attached(cluster);
  const { version } = mirror;
  await mirror.refresh();
  expect(mirror.version).toBe(version);
  cluster.tables['system.peers_v2'].shift();
  await mirror.refresh();
  expect(mirror.version).toBeGreaterThan(version);
  expect(mirror.cluster.ring.nodes.map(({ name, address }) => `${name} ${address}`)).toEqual([
    'n2 127.0.0.12',
    'n3 127.0.0.13',
  ]);
});

it('refuses a release that it cannot read', async () => {
  const cluster = recordedCluster();
  cluster.tables['system.local'][0].release_version = '3.11.17';
  await expect(attached(cluster)).rejects.toThrow('Cassandra 3.11.17');
});

it.each(['rows', 'cell', 'partitions', 'inside', 'index'])(
  'does not pass off the mirror’s empty %s as real',
  async (name) => {
    const { service } = await attached();
    expect(() => service.inspect(name, { keyspace: 'harbour', table: 'calls' })).toThrow('does not reveal');
  },
);
