import { buildTopology, type NodeSpec } from '../../ring/topology.ts';
import type { Cluster } from '../cluster.ts';
import { userKeyspaces } from './membership.ts';

/**
 * Builds another cluster and places all the data on it afresh, which no real cluster can do. A keyspace whose data centres are
 * all gone would lose its data, so it is given the new ones. Returns what the user should know of the keyspaces.
 */
export function replaceCluster(cluster: Cluster, partitioner: string, nodes: readonly NodeSpec[]): string[] {
  const topology = buildTopology(partitioner, nodes, cluster.state.nextNodeId);
  const dataCentres = [...new Set(nodes.map(({ dc }) => dc))];
  const keyspaces = new Map(cluster.schema.keyspaces);
  const notices: string[] = [];
  for (const keyspace of userKeyspaces(cluster)) {
    const { name, replication } = keyspace;
    if (replication.strategy !== 'NetworkTopologyStrategy') continue;
    const used = [...replication.factors].filter(([, factor]) => factor > 0).map(([dc]) => dc);
    const gone = used.filter((dc) => !dataCentres.includes(dc));
    if (gone.length === 0) continue;
    if (gone.length < used.length) {
      notices.push(
        `Keyspace ${name} still counts replicas in ${gone.join(', ')}, which the cluster does not have. ALTER KEYSPACE changes that.`,
      );
      continue;
    }
    const factor = Math.max(...replication.factors.values());
    keyspaces.set(name, {
      ...keyspace,
      replication: { ...replication, factors: new Map(dataCentres.map((dc) => [dc, factor])) },
    });
    notices.push(
      `Keyspace ${name} had its replicas in ${gone.join(', ')}, so it now has a replication factor of ${factor} in ${dataCentres.join(' and in ')}.`,
    );
  }
  if (notices.length > 0) cluster.alterSchema({ keyspaces });
  cluster.apply({ kind: 'replace-cluster', topology, atMillis: cluster.clock.nowMillis });
  return notices;
}
