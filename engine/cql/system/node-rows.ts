/** `system.local` and `system.peers`: what the coordinator knows of itself and of the other nodes. */
import type { RingNode } from '../../ring/model.ts';
import type { Keyspace, Schema, Table } from '../../schema/model.ts';
import { NATIVE, parseText, toSet, type Value } from '../../values/index.ts';
import { indexDefinition, keyspaceDefinition, tableDefinition, typeDefinition } from '../describe/definitions.ts';
import type { Execution } from '../statement.ts';
import { nameUuid } from './keyspaces.ts';
import type { RowSource, SystemRow } from './rows.ts';

/** Scripts rely on this name to tell Ringside from a real cluster. */
export const CLUSTER_NAME = 'Ringside';

export const RELEASE_VERSION = '5.0.9';
const STORAGE_PORT = 7000;
const NATIVE_PORT = 9042;

const digests = new WeakMap<Schema | Keyspace | Table, string>();

/** Each part is hashed once, so a change costs only as much as what it changed. */
function digestOf(part: Schema | Keyspace | Table, contents: () => string[]): string {
  const digest = digests.get(part) ?? nameUuid(contents().join());
  digests.set(part, digest);
  return digest;
}

/** After a schema change, drivers wait until every node reports the same version. */
export function schemaVersion(schema: Schema): string {
  const ofTable = (table: Table): string =>
    digestOf(table, () => [
      tableDefinition(table, true),
      ...table.indexes.map((index) => indexDefinition(table, index)),
    ]);
  const ofKeyspace = (keyspace: Keyspace): string =>
    digestOf(keyspace, () => [
      keyspaceDefinition(keyspace),
      ...[...keyspace.types.values()].map(typeDefinition),
      ...(keyspace.system ? [] : [...keyspace.tables.values()].map(ofTable)),
    ]);
  return digestOf(schema, () => [...schema.keyspaces.values()].map(ofKeyspace));
}

function inet(address: string): Value {
  return parseText(NATIVE.inet, address);
}

function nodeCells(node: RingNode, { cluster }: Execution): SystemRow {
  return {
    data_center: node.dc,
    rack: node.rack,
    host_id: node.hostId,
    release_version: RELEASE_VERSION,
    schema_version: schemaVersion(cluster.schema),
    tokens: toSet(NATIVE.text, node.tokens.map(String)),
  };
}

const local: RowSource = (execution, strict) => {
  const { ring } = execution.cluster;
  // A driver must not see its one node change identity when another takes over as coordinator.
  const node = strict ? ring.nodes[0] : ring.node(execution.coordinator);
  const address = inet(strict ? '127.0.0.1' : node.address);
  return [
    {
      ...nodeCells(node, execution),
      key: 'local',
      bootstrapped: 'COMPLETED',
      broadcast_address: address,
      broadcast_port: STORAGE_PORT,
      listen_address: address,
      listen_port: STORAGE_PORT,
      rpc_address: address,
      rpc_port: NATIVE_PORT,
      cluster_name: CLUSTER_NAME,
      cql_version: '3.4.7',
      native_protocol_version: '4',
      partitioner: `org.apache.cassandra.dht.${ring.partitioner.name}`,
    },
  ];
};

const peers: RowSource = (execution, strict) =>
  execution.cluster.ring.nodes
    .filter(({ id }) => !strict && id !== execution.coordinator)
    .map((node) => ({
      ...nodeCells(node, execution),
      peer: inet(node.address),
      peer_port: STORAGE_PORT,
      rpc_address: inet(node.address),
      native_address: inet(node.address),
      native_port: NATIVE_PORT,
    }));

export const NODE_ROWS: Readonly<Record<string, RowSource>> = {
  'system.local': local,
  'system.peers': peers,
  'system.peers_v2': peers,
  'system_auth.roles': () => [{ role: 'cassandra', can_login: true, is_superuser: true }],
};
