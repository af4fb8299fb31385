/** Nodes join, leave and move. Each change is checked whole before any data moves, so one that is refused changes nothing. */
import { invalid } from '../../errors.ts';
import type { RingNode, Token, Topology } from '../../ring/model.ts';
import { type RangeMove, rangeMoves } from '../../ring/moves.ts';
import { Ring, replicationFactor } from '../../ring/ring.ts';
import { checkDistinct, type NodeSpec, withNodes } from '../../ring/topology.ts';
import type { Keyspace, Table } from '../../schema/model.ts';
import type { Transfer } from '../../storage/lsm/stream.ts';
import { NodeSet } from '../../storage/node-set.ts';
import { firstIndex } from '../../storage/search.ts';
import type { Cluster } from '../cluster.ts';
import { compactAsPlanned } from '../maintenance.ts';
import { assureRunning, idsOf, isRunning, runningNodes } from './nodes.ts';

/** How many partitions were copied to a new replica, and how many had no replica left to copy from. */
export interface Streamed {
  readonly partitions: number;
  readonly lost: number;
}

export function userKeyspaces(cluster: Cluster): Keyspace[] {
  return [...cluster.schema.keyspaces.values()].filter(({ system }) => !system);
}

export function addNode(cluster: Cluster, spec: NodeSpec): Streamed {
  const topology = withNodes(cluster.ring.topology, [spec], cluster.state.nextNodeId);
  return changeRing(cluster, topology, `Adding ${spec.name}`);
}

/** The node hands over its data, and the hints that it holds, and leaves. */
export function decommission(cluster: Cluster, node: RingNode, force: boolean): Streamed {
  const topology = without(cluster, node);
  for (const { name, replication } of force ? [] : userKeyspaces(cluster)) {
    const local = replication.strategy === 'NetworkTopologyStrategy';
    const wanted = local ? (replication.factors.get(node.dc) ?? 0) : replicationFactor(replication);
    const left = topology.nodes.filter(({ dc }) => !local || dc === node.dc).length;
    if (left < wanted) {
      throw invalid(
        `Keyspace ${name} keeps ${wanted} copies${local ? ` in ${node.dc}` : ''}, and without ${node.name} there are nodes for only ${left}.`,
        {
          why: 'Lower the replication factor first, or add --force to go on with fewer copies than it asks for.',
        },
      );
    }
  }
  const hints = cluster.state.hints
    .filter(({ holder, target }) => holder === node.id && target !== node.id)
    .flatMap((queue) => queue.hints);
  const streamed = changeRing(cluster, topology, `Decommissioning ${node.name}`);
  const [heir] = runningNodes(cluster);
  for (const hint of heir ? hints : []) cluster.apply({ kind: 'hint', hint: { ...hint, holder: heir.id } });
  return streamed;
}

/** Gives up on a dead node. Its ranges are copied from one other replica each, which may have missed writes that it had. */
export function removeNode(cluster: Cluster, node: RingNode): Streamed {
  if (cluster.node(node.id).status !== 'down') {
    throw invalid(`${node.name} is alive, and removenode is for a node that is dead.`, {
      why: 'A live node can hand over its own data, which is safer.',
      fixes: [{ title: 'Decommission it', statement: `nodetool -h ${node.name} decommission` }],
    });
  }
  return changeRing(cluster, without(cluster, node), `Removing ${node.name}`);
}

export function moveNode(cluster: Cluster, node: RingNode, token: Token): Streamed {
  if (node.tokens.length > 1) {
    throw invalid(`${node.name} has ${node.tokens.length} tokens, and only a node with one token can move.`, {
      why: 'Virtual nodes balance the ring without moves. For a cluster with one token a node, use :cluster 6 tokens=1.',
    });
  }
  if (node.tokens[0] === token) throw invalid(`${node.name} is at ${token} already.`);
  const nodes = cluster.ring.nodes.map((each) => (each === node ? { ...node, tokens: [token] } : each));
  checkDistinct(nodes);
  return changeRing(cluster, { ...cluster.ring.topology, nodes }, `Moving ${node.name}`);
}

function without({ ring }: Cluster, node: RingNode): Topology {
  if (ring.nodes.length === 1) throw invalid(`${node.name} is the only node, so its data would have nowhere to go.`);
  return { ...ring.topology, nodes: ring.nodes.filter((other) => other !== node) };
}

/** Streams each range to its new replicas. The old ones keep their copies until `nodetool cleanup`. */
function changeRing(cluster: Cluster, topology: Topology, task: string): Streamed {
  const next = new Ring(topology);
  const leaving = cluster.ring.nodes.find((node) => !next.nodes.some(({ id }) => id === node.id));
  const dead = leaving && !isRunning(cluster, leaving) ? leaving : undefined;
  const plans = userKeyspaces(cluster).map((keyspace) => ({
    keyspace,
    streams: rangeMoves(cluster.ring, next, keyspace.replication).map((move) => ({
      ...move,
      from: NodeSet.of(idsOf(sourcesOf(cluster, move, task, dead))),
      to: NodeSet.of(idsOf(move.gained)),
    })),
  }));
  const atMillis = cluster.clock.nowMillis;
  const streamed = { partitions: 0, lost: 0 };
  const tables: Table[] = [];
  for (const { keyspace, streams } of plans) {
    for (const table of keyspace.tables.values()) {
      const transfers: Transfer[] = [];
      for (const partition of cluster.store(table).directory.inTokenOrder()) {
        const stream = covering(streams, partition.token);
        if (!stream) continue;
        const { before, from, to } = stream;
        if (from.ids.some((id) => partition.heldBy(id).length > 0)) transfers.push({ key: partition.key, from, to });
        else if (before.length === 1 && before[0] === leaving && partition.heldBy(leaving.id).length > 0)
          streamed.lost++;
      }
      if (transfers.length === 0) continue;
      cluster.apply({ kind: 'stream', table: table.id, transfers, reason: task, atMillis });
      streamed.partitions += transfers.length;
      tables.push(table);
    }
  }
  cluster.apply({ kind: 'topology', topology, atMillis });
  for (const table of tables) compactAsPlanned(cluster, table, idsOf(runningNodes(cluster)));
  return streamed;
}

/**
 * A new replica copies from the very node that it replaces, so that a write that a quorum had is still had by a quorum. Only
 * if that node is dead, or no node is replaced, does it ask the nearest other replica.
 */
function sourcesOf(
  cluster: Cluster,
  { before, gained, lost }: RangeMove,
  task: string,
  dead: RingNode | undefined,
): RingNode[] {
  if (gained.length === 0) return [];
  const members = gained.filter(({ id }) => cluster.state.nodes.has(id));
  assureRunning(cluster, members, task, 'It would become a replica of more of the ring, and has to receive that data.');
  const replaced = lost.filter((node) => node !== dead);
  assureRunning(
    cluster,
    replaced,
    task,
    'A range is copied from the replica that gives it up, since any other may have missed a write that it took.',
  );
  if (replaced.length >= gained.length) return replaced;
  const others = before.filter((node) => node !== dead);
  const running = others.filter((node) => isRunning(cluster, node));
  if (running.length === 0) assureRunning(cluster, others, task, 'No other node holds the data to be copied.');
  const nearest = running.find(({ dc }) => dc === gained[0].dc) ?? running[0];
  return nearest ? [...replaced, nearest] : [];
}

/** `moves` are in token order, and only the first can wrap round the end of the ring. */
function covering<Move extends RangeMove>(moves: readonly Move[], token: Token): Move | undefined {
  const move = moves[firstIndex(moves.length, (i) => moves[i].end >= token) % moves.length];
  if (!move) return undefined;
  const [afterStart, beforeEnd] = [token > move.start, token <= move.end];
  return (move.start < move.end ? afterStart && beforeEnd : afterStart || beforeEnd) ? move : undefined;
}
