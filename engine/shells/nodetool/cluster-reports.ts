/** The commands of nodetool that show what a node knows of itself and of the others. */
import type { Cluster } from '../../cluster/cluster.ts';
import { CLUSTER_NAME, RELEASE_VERSION, schemaVersion } from '../../cql/system/index.ts';
import type { RingNode } from '../../ring/model.ts';
import type { Replication } from '../../schema/model.ts';
import { formatDouble } from '../../values/index.ts';
import { printed } from '../command.ts';
import { fileSize, loadBytes, report, type Tools } from './tool.ts';

/** A paused node still counts as up. */
export function isDown(cluster: Cluster, { id }: RingNode): boolean {
  return cluster.node(id).status === 'down';
}

export function dataCentresOf({ ring }: Cluster): string[] {
  return [...new Set(ring.nodes.map(({ dc }) => dc))].sort();
}

export function replicationText(replication: Replication): string {
  const factors =
    'factors' in replication
      ? [...replication.factors]
      : 'factor' in replication
        ? [['replication_factor', replication.factor]]
        : [];
  return `${replication.strategy} {${factors
    .map((entry) => entry.join('='))
    .sort()
    .join(', ')}}`;
}

function describeCluster(cluster: Cluster): string[] {
  const { nodes, partitioner } = cluster.ring;
  const down = nodes.filter((node) => isDown(cluster, node));
  const live = nodes.filter((node) => !down.includes(node));
  const addresses = (some: readonly RingNode[], port = ''): string =>
    `[${some.map(({ address }) => address + port).join(', ')}]`;
  const inDc = (some: readonly RingNode[], dc: string): number => some.filter((node) => node.dc === dc).length;
  return [
    'Cluster Information:',
    `\tName: ${CLUSTER_NAME}`,
    '\tSnitch: org.apache.cassandra.locator.GossipingPropertyFileSnitch',
    '\tDynamicEndPointSnitch: disabled',
    `\tPartitioner: org.apache.cassandra.dht.${partitioner.name}`,
    '\tSchema versions:',
    `\t\t${schemaVersion(cluster.schema)}: ${addresses(live)}`,
    '',
    ...(down.length > 0 ? [`\t\tUNREACHABLE: ${addresses(down)}`, ''] : []),
    'Stats for all nodes:',
    `\tLive: ${live.length}`,
    '\tJoining: 0',
    '\tMoving: 0',
    '\tLeaving: 0',
    `\tUnreachable: ${down.length}`,
    '',
    'Data Centers: ',
    ...dataCentresOf(cluster).map((dc) => `\t${dc} #Nodes: ${inDc(nodes, dc)} #Down: ${inDc(down, dc)}`),
    '',
    'Database versions:',
    `\t${RELEASE_VERSION}: ${addresses(nodes, ':7000')}`,
    '',
    'Keyspaces:',
    ...[...cluster.schema.keyspaces.values()].map(
      ({ name, replication }) => `\t${name} -> Replication class: ${replicationText(replication)}`,
    ),
  ];
}

/** A node's generation is the second at which it started. */
function generationOf(cluster: Cluster, { id }: RingNode): number {
  return Math.floor(cluster.node(id).startedAtMillis / 1000);
}

function uptimeSeconds(cluster: Cluster, { id }: RingNode): number {
  const { status, startedAtMillis, sinceMillis } = cluster.node(id);
  return Math.floor(((status === 'up' ? cluster.clock.nowMillis : sinceMillis) - startedAtMillis) / 1000);
}

function gossipOf(cluster: Cluster, node: RingNode): string[] {
  const { address } = node;
  const status = isDown(cluster, node) ? 'shutdown,true' : `NORMAL,${node.tokens[0]}`;
  const states = {
    STATUS: status,
    LOAD: formatDouble(loadBytes(cluster, node)),
    SCHEMA: schemaVersion(cluster.schema),
    DC: node.dc,
    RACK: node.rack,
    RELEASE_VERSION,
    RPC_ADDRESS: address,
    HOST_ID: node.hostId,
    RPC_READY: !isDown(cluster, node),
    INTERNAL_ADDRESS_AND_PORT: `${address}:7000`,
    NATIVE_ADDRESS_AND_PORT: `${address}:9042`,
    STATUS_WITH_PORT: status,
    TOKENS: '<hidden>',
  };
  return [
    `/${address}`,
    `  generation:${generationOf(cluster, node)}`,
    `  heartbeat:${uptimeSeconds(cluster, node)}`,
    ...Object.entries(states).map(([name, value]) => `  ${name}:0:${value}`),
  ];
}

function cacheLine(cluster: Cluster, { id }: RingNode, cache: 'keyCache' | 'rowCache'): string {
  let [entries, hits, requests] = [0, 0, 0];
  for (const store of cluster.state.stores.values()) {
    const own = store.replica(id)[cache];
    entries += own.entries.size;
    hits += own.hits;
    requests += own.requests;
  }
  const capacity = `capacity ${cluster.settings[`${cache}Entries`]} entries a table`;
  return `entries ${entries}, ${capacity}, ${hits} hits, ${requests} requests, ${(hits / requests).toFixed(3)} recent hit rate`;
}

function info(cluster: Cluster, node: RingNode, allTokens: boolean): string[] {
  const load = fileSize(loadBytes(cluster, node));
  const { length } = node.tokens;
  const tokens = allTokens || length === 1 ? node.tokens : [`(invoke with -T/--tokens to see all ${length} tokens)`];
  const fields = [
    ['ID', node.hostId],
    ['Gossip active', true],
    ['Native Transport active', true],
    ['Load', load],
    ['Uncompressed load', load],
    ['Generation No', generationOf(cluster, node)],
    ['Uptime (seconds)', uptimeSeconds(cluster, node)],
    ['Data Center', node.dc],
    ['Rack', node.rack],
    ['Key Cache', cacheLine(cluster, node, 'keyCache')],
    ['Row Cache', cacheLine(cluster, node, 'rowCache')],
    ...tokens.map((token) => ['Token', token]),
    ['Bootstrap state', 'COMPLETED'],
    ['Bootstrap failed', false],
    ['Decommissioning', false],
    ['Decommission failed', false],
  ];
  return fields.map(([name, value]) => `${`${name}`.padEnd(23)}: ${value}`);
}

export const CLUSTER_REPORTS: Tools = {
  describecluster: report('', "Shows the cluster's name, partitioner, data centres and keyspaces.", (args) => {
    args.end();
    return printed(describeCluster(args.cluster));
  }),
  gossipinfo: report('', 'Shows what each node tells the others of itself.', (args) => {
    args.end();
    return printed(
      args.cluster.ring.nodes.flatMap((node) => gossipOf(args.cluster, node)),
      "Ringside's nodes learn of each other at once, without gossip, so the version of every state is shown as 0.",
    );
  }),
  info: report('[-T]', "Shows a node's load, uptime and caches.", (args, node) => {
    const allTokens = args.flag('-T', '--tokens');
    args.end();
    return printed(
      info(args.cluster, node, allTokens),
      `This is ${node.name}. Figures that Ringside does not have, such as the heap, are left out.`,
    );
  }),
  version: report('', 'Shows the version of Cassandra that Ringside answers as.', (args) => {
    args.end();
    return printed([`ReleaseVersion: ${RELEASE_VERSION}`]);
  }),
};
