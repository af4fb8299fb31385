import { NodeSet } from '../storage/node-set.ts';
import type { Cluster } from './cluster.ts';
import type { Hint } from './effects.ts';
import { applyOn, replicate } from './replicate.ts';
import type { HintQueue } from './state.ts';

/** A node looks for hints to send about this often, so a replica that has just come back is stale for a moment. */
const HANDOFF_DELAY_MILLIS = 10_000;

/** When a queue of hints will be sent. Never, while either end is away. */
function handoffMillis(cluster: Cluster, { holder, target }: HintQueue): number {
  const ends = [cluster.node(holder), cluster.node(target)];
  return (
    HANDOFF_DELAY_MILLIS +
    Math.max(...ends.map(({ status, sinceMillis }) => (status === 'up' ? sinceMillis : Infinity)))
  );
}

/** A write keeps the timestamp that it first had, so a late hint never beats a newer write. */
export function deliverDueHints(cluster: Cluster): void {
  const { nowMillis } = cluster.clock;
  const due = cluster.state.hints.filter((queue) => handoffMillis(cluster, queue) <= nowMillis);
  for (const queue of due) deliverHints(cluster, queue, handoffMillis(cluster, queue));
}

/** Sends a queue of hints to its target, which must be running, leaving out those that had expired by `atMillis`. */
function deliverHints(cluster: Cluster, { holder, target, hints }: HintQueue, atMillis: number): void {
  cluster.apply({ kind: 'drop-hints', holder, target });
  for (const hint of hints) if (hint.expiresAtMillis > atMillis) deliver(cluster, hint);
}

function deliver(cluster: Cluster, { holder, target, table, update }: Hint): void {
  const store = cluster.state.store(table);
  const router = cluster.router(store.layout.table, holder, 'ANY');
  const partition = store.directory.find(update.key);
  // If the ring has changed and the key has moved on, its present replicas get the write.
  if (router.route(partition.range).writers.has(target))
    applyOn(cluster, router, partition, NodeSet.of([target]), update, undefined);
  else replicate(cluster, router, partition, update, 'write', undefined);
}
