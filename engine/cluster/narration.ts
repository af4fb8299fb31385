/** The steps of a trace that reads and writes have in common. */
import type { RingNode } from '../ring/model.ts';
import type { Table } from '../schema/model.ts';
import type { Partition } from '../storage/partition.ts';
import type { Value } from '../values/type.ts';
import { namesOf } from './failures.ts';
import type { Route, Router } from './router.ts';
import type { Message, Trace } from './trace.ts';

/** A partition key as CQL would spell it. */
function keyText({ partitionKey }: Table, key: readonly Value[]): string {
  const parts = partitionKey.map(({ type }, i) => type.literal(key[i])).join(', ');
  return partitionKey.length === 1 ? parts : `(${parts})`;
}

export function traceNeed(
  trace: Trace,
  { coordinator, consistency, quotas }: Router,
  { replicas, alive }: Route,
): void {
  const required = quotas.reduce((sum, quota) => sum + quota.required, 0);
  const down = namesOf(replicas.filter((node) => !alive.includes(node)));
  trace.add({ kind: 'need', node: coordinator.name, consistency, required, replicas: replicas.length, down });
}

export function traceLocate(trace: Trace, router: Router, { key, token, range }: Partition): void {
  const { table } = router.store.layout;
  const route = router.route(range);
  trace.add({
    kind: 'locate',
    node: router.coordinator.name,
    table: table.name,
    key: keyText(table, key),
    token: String(token),
    replicas: namesOf(route.replicas),
  });
  traceNeed(trace, router, route);
}

export function traceSend(trace: Trace, from: RingNode, to: readonly RingNode[], message: Message): void {
  if (to.length > 0) trace.add({ kind: 'send', node: from.name, to: namesOf(to), message });
}

/** The replies to a message, and the silence of those that were asked and gave none. */
export function traceReplies(
  trace: Trace,
  to: RingNode,
  asked: readonly RingNode[],
  answering: readonly RingNode[],
  message: Message,
): void {
  for (const { name } of answering) trace.add({ kind: 'reply', node: name, to: to.name, message });
  const silent = namesOf(asked.filter((node) => !answering.includes(node)));
  if (silent.length > 0) trace.add({ kind: 'silence', node: to.name, from: silent });
}
