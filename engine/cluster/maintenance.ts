/** When nodes flush and compact. */
import type { Table } from '../schema/model.ts';
import type { CompactionJob } from '../storage/lsm/compaction.ts';
import { NodeSet } from '../storage/node-set.ts';
import { planCompaction } from '../storage/planners/index.ts';
import type { Cluster } from './cluster.ts';
import type { Trace } from './trace.ts';

/** Flushes a table on these nodes, and then runs the compactions that the new SSTables call for. */
export function flushTable(cluster: Cluster, table: Table, nodes: readonly number[], reason: string): void {
  const store = cluster.store(table);
  const dirty = nodes.filter((node) => store.replica(node).unflushedBytes > 0);
  if (dirty.length === 0) return;
  cluster.apply({
    kind: 'flush',
    table: table.id,
    nodes: NodeSet.of(dirty),
    reason,
    atMillis: cluster.clock.nowMillis,
  });
  compactAsPlanned(cluster, table, dirty);
}

/**
 * Called when some node's memtable is full. Running nodes that are at least half full flush along with it, which keeps
 * replicas sharing their data. When a real node flushes depends on its heap and its other tables, and is no more exact.
 */
export function flushFullMemtables(cluster: Cluster, table: Table, trace: Trace | undefined): void {
  const store = cluster.store(table);
  const full = cluster.ring.nodes.filter(
    ({ id }) =>
      cluster.node(id).status === 'up' && 2 * store.replica(id).unflushedBytes >= cluster.settings.memtableBytes,
  );
  for (const { name } of full) trace?.add({ kind: 'flush', node: name, table: table.name });
  flushTable(
    cluster,
    table,
    full.map(({ id }) => id),
    'The memtable was filling up.',
  );
}

/** Runs what the table's compaction strategy asks for on these nodes, until it asks for no more. */
export function compactAsPlanned(cluster: Cluster, table: Table, nodes: readonly number[]): void {
  const store = cluster.store(table);
  const shapeOf = (node: number): string =>
    store
      .replica(node)
      .sstables.map(({ level, bytes }) => `${level}:${bytes}`)
      .sort()
      .join();
  for (let busy = nodes; busy.length > 0; ) {
    const jobs = busy.flatMap((node): CompactionJob[] => {
      const nowSeconds = cluster.secondsOn(node);
      const plan = planCompaction(
        table.options.compaction,
        store.replica(node).sstables,
        nowSeconds - table.options.gc_grace_seconds,
        cluster.settings.megabyteBytes,
      );
      return plan ? [{ ...plan, node, nowSeconds }] : [];
    });
    if (jobs.length === 0) return;
    const before = jobs.map(({ node }) => shapeOf(node));
    cluster.apply({ kind: 'compact', table: table.id, jobs, atMillis: cluster.clock.nowMillis });
    busy = jobs.map(({ node }) => node).filter((node, i) => shapeOf(node) !== before[i]);
  }
}

/** Flushes the tables that set `memtable_flush_period_in_ms`, each time their period comes round. */
export class FlushTimers {
  /** By table id. */
  private dueMillis = new Map<string, number>();

  /** Follows a change of schema. */
  reset({ state, clock }: Cluster): void {
    const timed = [...state.stores].flatMap(([id, { layout }]): [string, number][] => {
      const period = layout.table.options.memtable_flush_period_in_ms;
      return period > 0 ? [[id, Math.min(this.dueMillis.get(id) ?? Infinity, clock.nowMillis + period)]] : [];
    });
    this.dueMillis = new Map(timed);
  }

  fire(cluster: Cluster): void {
    if (this.dueMillis.size === 0) return;
    const { nowMillis } = cluster.clock;
    for (const [id, dueMillis] of this.dueMillis) {
      if (dueMillis > nowMillis) continue;
      const { table } = cluster.state.store(id).layout;
      this.dueMillis.set(id, nowMillis + table.options.memtable_flush_period_in_ms);
      const running = [...cluster.state.nodes].flatMap(([node, { status }]) => (status === 'up' ? node : []));
      flushTable(cluster, table, running, 'memtable_flush_period_in_ms had passed.');
    }
  }
}
