import type { Value } from '../values/type.ts';
import type { Cluster } from './cluster.ts';
import { countingFor } from './consistency.ts';
import { assureAnswered, assureAvailable, writeTimeout } from './failures.ts';
import { traceLocate, traceReplies, traceSend } from './narration.ts';
import { replicate } from './replicate.ts';
import type { Request } from './request.ts';
import type { Route, Router } from './router.ts';
import type { Message, Trace } from './trace.ts';

/** One exchange of a Paxos round with the replicas that take part. */
export function traceExchange(
  trace: Trace,
  { coordinator, quotas }: Router,
  { alive, writers }: Route,
  message: Message,
): void {
  const asked = countingFor(quotas[0], alive);
  traceSend(trace, coordinator, asked, message);
  traceReplies(
    trace,
    coordinator,
    asked,
    asked.filter(({ id }) => writers.has(id)),
    message,
  );
}

/**
 * The first phase of Paxos, for a router at a serial level. A quorum of the key's replicas promises to heed no older ballot.
 * If they had accepted a write that was never committed, it is committed now. Returns the ballot, which is a timestamp later
 * than that of any earlier conditional write to the partition.
 */
export function beginRound(
  cluster: Cluster,
  { trace, nowMicros }: Request,
  router: Router,
  key: readonly Value[],
  purpose: 'read' | 'write',
): number {
  const { store, consistency, coordinator } = router;
  const partition = store.directory.find(key);
  const route = router.route(partition.range);
  if (trace) traceLocate(trace, router, partition);
  assureAvailable(consistency, route);
  if (trace) traceExchange(trace, router, route, 'prepare');
  if (route.lateWrite && purpose === 'read') assureAnswered(consistency, route.readers);
  if (route.lateWrite) throw writeTimeout(consistency, route.lateWrite, 'CAS');
  const table = store.layout.table.id;
  const last = cluster.state.paxos.get(table)?.get(store.directory.identify(key));
  if (last?.accepted) {
    trace?.add({ kind: 'finish-proposal', node: coordinator.name });
    replicate(cluster, router, partition, last.accepted, 'commit', trace);
    cluster.apply({ kind: 'paxos', table, state: { key, ballotMicros: last.ballotMicros } });
  }
  return Math.max(nowMicros, (last?.ballotMicros ?? 0) + 1);
}
