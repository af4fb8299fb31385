/** What one node says of the whole cluster: who is in it, and which tokens each holds. */
import { invalid } from '../errors.ts';
import type { RingNode, Topology } from '../ring/model.ts';
import { compareTokens, partitionerNamed } from '../ring/partitioner.ts';
import { compareBytes, compareText, formatInet } from '../values/index.ts';
import { type Fields, type Link, readAll } from './link.ts';

/** The first that answers DESCRIBE and has `system.peers_v2`. */
const OLDEST_MAJOR_VERSION = 4;
const NODE_COLUMNS = 'host_id, data_center, rack, tokens, release_version';

export interface Survey {
  readonly clusterName: string;
  readonly schemaVersion: string;
  /** The node that was asked. */
  readonly coordinator: string;
  readonly topology: Topology;
  /** Each node's release of Cassandra, by host id. */
  readonly releases: Readonly<Record<string, string>>;
  /** Nodes that have no place on the ring, in words. */
  readonly omissions: readonly string[];
}

/**
 * A real node has no name, so each is given a number, by data centre and address.
 * @param numbers Those given so far, by host id. New nodes are added to it, so that no other's name changes.
 */
export async function survey(link: Link, numbers: Map<string, number>): Promise<Survey> {
  const own = `SELECT broadcast_address AS peer, ${NODE_COLUMNS}, cluster_name, partitioner, schema_version FROM system.local`;
  const { records, coordinator } = await readAll(link, own);
  const [local] = records;
  const release = local.release_version as string;
  if (Number.parseInt(release, 10) < OLDEST_MAJOR_VERSION) {
    throw invalid(`The cluster runs Cassandra ${release}, and Ringside can read ${OLDEST_MAJOR_VERSION}.0 or later.`);
  }
  const { records: peers } = await readAll(link, `SELECT peer, ${NODE_COLUMNS} FROM system.peers_v2`, { coordinator });
  const partitioner = partitionerNamed((local.partitioner as string).replace(/^.*\./, ''));
  const rows = [local, ...peers];
  const members = rows.filter(isMember).sort(inOrder);
  const nodes = members.map((row): RingNode => {
    const hostId = row.host_id as string;
    const id = numbers.get(hostId) ?? numbers.size;
    numbers.set(hostId, id);
    const tokens = (row.tokens as string[]).map(partitioner.parse).sort(compareTokens);
    const place = { dc: row.data_center as string, rack: row.rack as string };
    return { id, name: `n${id + 1}`, address: addressOf(row), hostId, ...place, tokens };
  });
  if (nodes.length === 0) throw invalid('No node of the cluster has joined the ring yet.');
  return {
    clusterName: local.cluster_name as string,
    schemaVersion: local.schema_version as string,
    coordinator,
    topology: { partitioner: partitioner.name, nodes: nodes.sort((a, b) => a.id - b.id) },
    releases: Object.fromEntries(members.map((row) => [row.host_id, row.release_version])),
    omissions: rows
      .filter((row) => !isMember(row))
      .map((row) => `Node ${addressOf(row)} is left out: it has no place on the ring, so it may be joining or gone.`),
  };
}

function isMember(row: Fields): boolean {
  return [row.host_id, row.data_center, row.rack, row.tokens].every((value) => value !== null);
}

function addressOf({ peer }: Fields): string {
  return formatInet(peer as Uint8Array);
}

function inOrder(a: Fields, b: Fields): number {
  const byDc = compareText(a.data_center as string, b.data_center as string);
  return byDc || compareBytes(a.peer as Uint8Array, b.peer as Uint8Array);
}
