/** What happens to a machine, and to the clock that all of them share. */
import { Refusal } from '../../errors.ts';
import type { RingNode } from '../../ring/model.ts';
import type { Table } from '../../schema/model.ts';
import type { Cluster } from '../cluster.ts';
import { namesOf } from '../failures.ts';
import { compactAsPlanned, flushTable } from '../maintenance.ts';
import { type NodeState, type NodeStatus, startedNode } from '../node.ts';
import { preloadRowCache } from '../row-cache.ts';

export function isRunning(cluster: Cluster, { id }: RingNode): boolean {
  return cluster.node(id).status === 'up';
}

export function runningNodes(cluster: Cluster): RingNode[] {
  return cluster.ring.nodes.filter((node) => isRunning(cluster, node));
}

export function idsOf(nodes: readonly RingNode[]): number[] {
  return nodes.map(({ id }) => id);
}

/** Every table and view that nodes store, which leaves out the system's own. */
export function storedTables(cluster: Cluster): Table[] {
  return [...cluster.state.stores.values()].map(({ layout }) => layout.table);
}

/** Refuses `task` unless all of these nodes answer. */
export function assureRunning(cluster: Cluster, nodes: readonly RingNode[], task: string, why?: string): void {
  const away = namesOf(nodes.filter((node) => !isRunning(cluster, node)));
  if (away.length === 0) return;
  throw new Refusal(
    'unavailable',
    `${task} needs ${away.join(', ')}, which ${away.length > 1 ? 'are' : 'is'} not running.`,
    {
      why,
      fields: { consistency: 'ALL', required: nodes.length, alive: nodes.length - away.length },
    },
  );
}

export function changeNode(cluster: Cluster, { id }: RingNode, change: Partial<NodeState>): void {
  cluster.apply({ kind: 'node', node: id, state: { ...cluster.node(id), ...change } });
}

/**
 * A node that stops flushes the tables that have no commit log. One that restarts replays its commit log into an SSTable,
 * and forgets what nodetool had told it. A stopped node has no process to pause. Returns whether anything changed.
 */
export function setStatus(cluster: Cluster, node: RingNode, status: NodeStatus): boolean {
  const { status: before, skewMillis } = cluster.node(node.id);
  if (before === status || (before === 'down' && status === 'paused')) return false;
  if (status === 'down') {
    for (const table of storedTables(cluster).filter((each) => !cluster.state.keyspaceOf(each).durableWrites))
      flushTable(
        cluster,
        table,
        [node.id],
        'The node shut down, with no commit log to replay. A crash would have lost these writes.',
      );
  }
  const { nowMillis } = cluster.clock;
  changeNode(
    cluster,
    node,
    before === 'down' ? { ...startedNode(nowMillis), skewMillis } : { status, sinceMillis: nowMillis },
  );
  if (before === 'down') {
    for (const table of storedTables(cluster)) {
      flushTable(cluster, table, [node.id], 'The node restarted, and replayed its commit log.');
      preloadRowCache(cluster.store(table), node.id, cluster.settings, cluster.secondsOn(node.id));
    }
  }
  return true;
}

/** Moves the clock on, and does what the nodes would have done meanwhile. */
export function skipTime(cluster: Cluster, millis: number): void {
  cluster.apply({ kind: 'clock', state: cluster.clock.skipped(millis) });
  cluster.catchUp();
  for (const table of storedTables(cluster)) compactAsPlanned(cluster, table, idsOf(runningNodes(cluster)));
}

/** A cache lives in memory and changes no answer, so emptying one is not an effect. */
export function forgetCached(cluster: Cluster, nodes: readonly RingNode[], cache: 'keyCache' | 'rowCache'): void {
  for (const store of cluster.state.stores.values())
    for (const { id } of nodes) store.replica(id)[cache].entries.clear();
  cluster.version++;
}
