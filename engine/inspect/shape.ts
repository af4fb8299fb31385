import type { Cluster } from '../cluster/cluster.ts';
import { invalid } from '../errors.ts';
import type { PartitionerName } from '../ring/model.ts';
import { MAX_NODES, MAX_TOKENS_PER_NODE, numberedNodes } from '../ring/topology.ts';
import { Arguments } from '../shells/arguments.ts';
import { specFromJson, specFromShorthand } from '../shells/machine/cluster-spec.ts';
import { clusterCommandFromRing } from '../shells/machine/ring-output.ts';
import { inspectNodes } from './nodes.ts';

/** A cluster in a few numbers. */
export interface ClusterPlan {
  readonly partitioner: PartitionerName;
  /** For each node. */
  readonly tokens: number;
  readonly dcs: readonly { readonly name: string; readonly nodes: number; readonly racks: number }[];
}

export interface ClusterShape extends ClusterPlan {
  /** How many nodes are stopped or paused. */
  readonly silent: number;
}

const COMMAND = ':cluster ';

export function inspectShape(cluster: Cluster): ClusterShape {
  const { nodes, topology } = cluster.ring;
  const dcs = [...new Set(nodes.map(({ dc }) => dc))].map((name) => {
    const members = nodes.filter(({ dc }) => dc === name);
    return { name, nodes: members.length, racks: new Set(members.map(({ rack }) => rack)).size };
  });
  const silent = inspectNodes(cluster).filter(({ state }) => state !== 'up').length;
  return { partitioner: topology.partitioner, tokens: nodes[0].tokens.length, dcs, silent };
}

/** The short form of the command where it can say the same, and otherwise the JSON. */
function commandFor({ partitioner, tokens, dcs }: ClusterPlan): string {
  const total = dcs.reduce((sum, { nodes }) => sum + nodes, 0);
  const within = (value: number, most: number): boolean => Number.isInteger(value) && value >= 1 && value <= most;
  if (!within(tokens, MAX_TOKENS_PER_NODE)) throw invalid(`A node takes from 1 to ${MAX_TOKENS_PER_NODE} tokens.`);
  if (total > MAX_NODES)
    throw invalid(`A cluster can have at most ${MAX_NODES} nodes, and this one would have ${total}.`);
  if (!dcs.every(({ name, nodes, racks }) => name && within(nodes, MAX_NODES) && within(racks, MAX_NODES))) {
    throw invalid('Each data centre needs a name, at least one node and at least one rack.');
  }
  if (new Set(dcs.map(({ name }) => name)).size < dcs.length) throw invalid('Two data centres have the same name.');
  if (
    dcs.every(
      ({ name, racks }) => racks === dcs[0].racks && /^(?!(rack|token|node|dc|rf|partitioner)s?$)\w+$/i.test(name),
    )
  ) {
    const sizes = dcs.map(({ name, nodes }) => `${name}=${nodes}`).join(' ');
    return `${COMMAND}${sizes} racks=${dcs[0].racks} tokens=${tokens} partitioner=${partitioner}`;
  }
  let numbered = 0;
  const nodes = dcs.flatMap((dc) => {
    numbered += dc.nodes;
    return numberedNodes(dc.nodes, dc.racks, dc.name, numbered - dc.nodes + 1).map((node) => ({ ...node, tokens }));
  });
  return `${COMMAND}${JSON.stringify({ partitioner, nodes })}`;
}

/** The command that would build a cluster, and the keyspaces that would then have no replicas. It runs nothing. */
export function inspectClusterCommand(
  cluster: Cluster,
  source: { readonly plan: ClusterPlan } | { readonly pasted: string },
): { command: string; unplaced: string[] } {
  const command = 'plan' in source ? commandFor(source.plan) : clusterCommandFromRing(source.pasted);
  const words = command.slice(COMMAND.length);
  const { topology } = cluster.ring;
  const { nodes } = words.startsWith('{')
    ? specFromJson(words, topology)
    : specFromShorthand(new Arguments(words, cluster), topology);
  const unplaced = [...cluster.schema.keyspaces.values()]
    .filter(
      ({ replication }) =>
        replication.strategy === 'NetworkTopologyStrategy' && !nodes.some(({ dc }) => replication.factors.get(dc)),
    )
    .map(({ name }) => name);
  return { command, unplaced };
}
