/** The commands of nodetool that show who is on the ring and what each holds. */
import type { Cluster } from '../../cluster/cluster.ts';
import { userKeyspaces } from '../../cluster/operations/membership.ts';
import { schemaVersion } from '../../cql/system/index.ts';
import { invalid } from '../../errors.ts';
import type { RingNode } from '../../ring/model.ts';
import { partitionKeyBytes } from '../../ring/partitioner.ts';
import type { Replication } from '../../schema/model.ts';
import type { Arguments, Word } from '../arguments.ts';
import { aligned, printed } from '../command.ts';
import { dataCentresOf, isDown, replicationText } from './cluster-reports.ts';
import { fileSize, keyArgument, loadBytes, report, type Tools } from './tool.ts';

const NO_OWNERSHIP = 'Note: the keyspaces are replicated in different ways, so name one to see what each node owns';

/** The share of the ring that each node holds a copy of, for the keyspace named or for all if they are replicated alike. */
function ownershipArgument(args: Arguments): Map<number, number> | undefined {
  args.noMoreOptions();
  const word = args.optional();
  args.end();
  const { ring, schema } = args.cluster;
  if (word) return ring.ownership(placedReplication(args, word));
  const replications = userKeyspaces(args.cluster).map(({ replication }) => replication);
  if (new Set(replications.map(replicationText)).size > 1) return undefined;
  return ring.ownership(replications[0] ?? schema.keyspaces.get('system_traces')?.replication);
}

function placedReplication(args: Arguments, word: Word): Replication {
  const { name, replication } = args.keyspace(word);
  if (replication.strategy !== 'LocalStrategy') return replication;
  throw invalid(`Each node keeps its own ${name}, so that keyspace is not placed on the ring.`, { span: word.span });
}

function percentOf(ownership: Map<number, number> | undefined, { id }: RingNode, decimals: number): string {
  return ownership ? `${(100 * (ownership.get(id) ?? 0)).toFixed(decimals)}%` : '?';
}

function status(cluster: Cluster, ownership: Map<number, number> | undefined): string[] {
  const { nodes } = cluster.ring;
  const owns = ownership ? 'Owns (effective)' : 'Owns';
  // With one token a node, the token itself is shown.
  const single = nodes.every(({ tokens }) => tokens.length === 1);
  const header = [
    '--',
    'Address',
    'Load',
    ...(single ? [owns, 'Host ID', 'Token'] : ['Tokens', owns, 'Host ID']),
    'Rack',
  ];
  const rowOf = (node: RingNode): string[] => {
    const { address, hostId, tokens, rack } = node;
    const share = percentOf(ownership, node, 1);
    const middle = single ? [share, hostId, `${tokens[0]}`] : [`${tokens.length}`, share, hostId];
    return [isDown(cluster, node) ? 'DN' : 'UN', address, fileSize(loadBytes(cluster, node)), ...middle, rack];
  };
  const [heading, ...rows] = aligned([header, ...nodes.map(rowOf)]);
  return dataCentresOf(cluster).flatMap((dc) => {
    const title = `Datacenter: ${dc}`;
    const own = rows.filter((_, i) => nodes[i].dc === dc);
    return [
      title,
      '='.repeat(title.length),
      'Status=Up/Down',
      '|/ State=Normal/Leaving/Joining/Moving',
      heading,
      ...own,
      '',
    ];
  });
}

function ringTable(cluster: Cluster, ownership: Map<number, number> | undefined): string[] {
  const { nodes, owners, tokens } = cluster.ring;
  // The real tool sizes the first column for addresses with a port, whether or not it prints one.
  const addressWidth = Math.max(...nodes.map(({ address }) => `${address}:7000`.length)) + 2;
  const widths = [addressWidth, 12, 7, 8, 16, 20, 44];
  const line = (...cells: string[]): string =>
    cells.map((cell, i) => cell.padEnd(Math.max(widths[i], cell.length + 1))).join('');
  const cells = new Map(
    nodes.map((node) => [
      node,
      [
        node.address,
        node.rack,
        isDown(cluster, node) ? 'Down' : 'Up',
        'Normal',
        fileSize(loadBytes(cluster, node)),
        percentOf(ownership, node, 2),
      ],
    ]),
  );
  return dataCentresOf(cluster).flatMap((dc) => {
    const ranges = [...tokens.keys()].filter((range) => owners[range].dc === dc);
    return [
      '',
      `Datacenter: ${dc}`,
      '==========',
      line('Address', 'Rack', 'Status', 'State', 'Load', 'Owns', 'Token'),
      ranges.length > 1 ? line('', '', '', '', '', '', `${tokens[ranges[ranges.length - 1]]}`) : '',
      ...ranges.map((range) => line(...(cells.get(owners[range]) ?? []), `${tokens[range]}`)),
    ];
  });
}

export const RING_REPORTS: Tools = {
  status: report('[KEYSPACE]', 'Lists the nodes, with the load and the share of the ring of each.', (args) => {
    const ownership = ownershipArgument(args);
    const lines = status(args.cluster, ownership);
    return printed(ownership ? lines.slice(0, -1) : [...lines, NO_OWNERSHIP]);
  }),
  ring: report('[KEYSPACE]', 'Lists every token, with its node.', (args) => {
    const ownership = ownershipArgument(args);
    const { tokens, nodes } = args.cluster.ring;
    return printed(
      [...ringTable(args.cluster, ownership), ...(ownership ? [] : ['', NO_OWNERSHIP])],
      ...(tokens.length > nodes.length
        ? ['Each node is listed once for every token it has. nodetool status lists it once.']
        : []),
    );
  }),
  describering: report('KEYSPACE', 'Lists every token range, with its replicas.', (args) => {
    const { ring } = args.cluster;
    const replication = placedReplication(args, args.next('a keyspace'));
    args.end();
    const ranges = ring.tokens.map((end, range) => {
      const replicas = ring.replicas(replication, range);
      const endpoints = replicas.map(({ address }) => address).join(', ');
      const details = replicas.map(
        ({ address, dc, rack }) => `EndpointDetails(host:${address}, datacenter:${dc}, rack:${rack})`,
      );
      return `\tTokenRange(start_token:${ring.startOf(range)}, end_token:${end}, endpoints:[${endpoints}], rpc_endpoints:[${endpoints}], endpoint_details:[${details.join(', ')}])`;
    });
    return printed([`Schema Version:${schemaVersion(args.cluster.schema)}`, 'TokenRange: ', ...ranges]);
  }),
  getendpoints: report('KEYSPACE TABLE KEY', "Lists the addresses of a partition key's replicas.", (args) => {
    const { ring } = args.cluster;
    const keyspaceWord = args.next('a keyspace');
    const table = args.table(args.keyspace(keyspaceWord), args.next('a table'));
    const token = ring.partitioner.token(partitionKeyBytes(table, keyArgument(args, table)));
    return printed(
      ring.replicas(placedReplication(args, keyspaceWord), ring.rangeOf(token)).map(({ address }) => address),
    );
  }),
};
