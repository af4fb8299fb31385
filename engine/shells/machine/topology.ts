import { addNode } from '../../cluster/operations/membership.ts';
import { setStatus } from '../../cluster/operations/nodes.ts';
import { replaceCluster } from '../../cluster/operations/replace.ts';
import type { CqlSession } from '../../cql/session.ts';
import { MAX_TOKENS_PER_NODE } from '../../ring/topology.ts';
import { type Commands, done, forgetLostCoordinator, printed } from '../command.ts';
import type { CommandOutput } from '../outcome.ts';
import { count } from '../words.ts';
import {
  type ClusterSpec,
  clusterJsonOf,
  labelOf,
  specFromJson,
  specFromShorthand,
  wholeNumber,
} from './cluster-spec.ts';
import { specFromRingOutput } from './ring-output.ts';

function replace(session: CqlSession, { partitioner, nodes }: ClusterSpec): CommandOutput {
  const { cluster } = session;
  const notices = replaceCluster(cluster, partitioner, nodes);
  for (const [i, { down }] of nodes.entries()) if (down) setStatus(cluster, cluster.ring.nodes[i], 'down');
  forgetLostCoordinator(session);
  return done(
    `The cluster now has ${count(nodes.length, 'node')} and ${cluster.ring.partitioner.name}, and all data was placed afresh. A real cluster cannot be replaced like this: its data would have to be loaded again.`,
    ...notices,
  );
}

export const TOPOLOGY_COMMANDS: Commands = {
  cluster: {
    usage: '[JSON | default | [COUNT | DC=COUNT...] [racks=N] [tokens=N] [partitioner=NAME]]',
    summary: 'Replaces the cluster and places all data afresh. Alone, prints the cluster as JSON.',
    run(args, session) {
      const { topology } = session.cluster.ring;
      const first = args.peek();
      if (!first) return printed([clusterJsonOf(topology)]);
      const text = args.line.slice(first.span.start);
      return replace(session, text.startsWith('{') ? specFromJson(text, topology) : specFromShorthand(args, topology));
    },
  },
  ring: {
    usage: '',
    summary:
      'Builds the ring of a real cluster. Paste the output of nodetool ring on the next lines, then a line :end.',
    run: (args, session) => replace(session, specFromRingOutput(args.line.replace(/^\s*:ring.*\n?/i, ''))),
  },
  add: {
    usage: 'NAME [DC [RACK [COUNT | tokens=TOKEN,...]]]',
    summary: 'Joins a node, which streams its share of the data. By default it goes on the rack with the fewest nodes.',
    run(args, { cluster }) {
      const { nodes } = cluster.ring;
      const given = args.option('tokens')?.text.split(',');
      const name = labelOf(args.next('a name for the node'));
      const [dcWord, rackWord, countWord] = [args.optional(), args.optional(), given ? undefined : args.optional()];
      args.end();
      const dc = dcWord ? labelOf(dcWord) : nodes[0].dc;
      const peers = nodes.filter((node) => node.dc === dc);
      const sizeOf = (rack: string): number => peers.filter((node) => node.rack === rack).length;
      const [emptiest = 'rack1'] = peers.map((node) => node.rack).sort((a, b) => sizeOf(a) - sizeOf(b));
      const rack = rackWord ? labelOf(rackWord) : emptiest;
      const tokens = countWord
        ? wholeNumber(countWord, 'The number of tokens', 1, MAX_TOKENS_PER_NODE)
        : (peers[0] ?? nodes[0]).tokens.length;
      const { partitions } = addNode(cluster, { name, dc, rack, tokens: given ?? tokens });
      return done(
        `${name} joined ${dc} on ${rack}, and ${count(partitions, 'partition')} streamed. The nodes that gave up ranges keep their copies until nodetool cleanup.`,
        ...(peers.length === 0
          ? [`${dc} is a new data centre. NetworkTopologyStrategy puts nothing there until a keyspace names it.`]
          : []),
      );
    },
  },
};
