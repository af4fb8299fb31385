/** The coordinator's part in a write. */
import { type ErrorFields, invalid, Refusal } from '../errors.ts';
import { partitionKeyBytes } from '../ring/partitioner.ts';
import { viewsOf } from '../schema/lookup.ts';
import type { Table } from '../schema/model.ts';
import type { Partition } from '../storage/partition.ts';
import { compareBytes } from '../values/index.ts';
import { checkBatchSize, storeBatchLog, warnOfNoGrace } from './batch.ts';
import type { Cluster } from './cluster.ts';
import { isSerial } from './consistency.ts';
import { countOn } from './counters.ts';
import { assureAvailable, namesOf, writeTimeout } from './failures.ts';
import { traceLocate, traceSend } from './narration.ts';
import { replicate } from './replicate.ts';
import type { Mutation, Request } from './request.ts';
import type { Router } from './router.ts';
import type { Trace } from './trace.ts';

type WriteType = ErrorFields['writeType'];

/**
 * Writes one mutation for each table and partition. In a counter table a cell's value is the amount to add.
 * A write that times out is not undone, and unless the batch is logged, neither are the partitions before an unavailable one.
 */
export function write(
  cluster: Cluster,
  request: Request,
  mutations: readonly Mutation[],
  batch?: 'logged' | 'unlogged',
): void {
  if (batch === 'logged') warnOfNoGrace(request, mutations);
  if (mutations.length === 1) {
    const late = writePartition(cluster, request, mutations[0], 'SIMPLE');
    if (late) throw late;
    return;
  }
  if (batch && mutations.length > 1) checkBatchSize(cluster, request, mutations, batch === 'logged');
  const logged = batch === 'logged' && !mutations.every((mutation) => isSameKey(mutation, mutations[0]));
  const keepers = logged ? storeBatchLog(cluster, request) : [];
  if (logged) {
    for (const { table, key } of mutations) {
      const router = cluster.router(table, request.coordinator, request.consistency);
      assureAvailable(request.consistency, router.route(router.store.directory.find(key).range));
    }
  }
  const late = mutations
    .map((mutation) => writePartition(cluster, request, mutation, logged ? 'BATCH' : 'UNLOGGED_BATCH'))
    .find(Boolean);
  if (late) throw late;
  if (request.trace) traceSend(request.trace, cluster.ring.node(request.coordinator), keepers, 'batchlog-remove');
}

/** The same key in the same keyspace has the same replicas, which apply the write as one, even across tables. */
function isSameKey(a: Mutation, b: Mutation): boolean {
  return (
    a.table.keyspace === b.table.keyspace &&
    compareBytes(partitionKeyBytes(a.table, a.key), partitionKeyBytes(b.table, b.key)) === 0
  );
}

/** Returns the timeout, if too few replicas acknowledge. */
function writePartition(
  cluster: Cluster,
  request: Request,
  mutation: Mutation,
  writeType: WriteType,
): Refusal | undefined {
  const { consistency, trace } = request;
  if (isSerial(consistency) && writeType !== 'BATCH') {
    throw invalid(`${consistency} is no level for a plain write.`, {
      why: 'The serial levels govern the agreement that a conditional write (one with IF) needs. Set them with SERIAL CONSISTENCY.',
    });
  }
  const router = cluster.router(mutation.table, request.coordinator, consistency);
  if (router.counters && consistency === 'ANY') {
    throw invalid('A counter cannot be updated at ANY.', {
      why: 'ANY may leave a write as no more than a hint, but an increment needs a replica to read the present count.',
    });
  }
  const partition = router.store.directory.find(mutation.key);
  const route = router.route(partition.range);
  if (trace) traceLocate(trace, router, partition);
  assureAvailable(consistency, route);
  if (trace) traceTouch(trace, partition, mutation);
  if (router.counters) count(cluster, request, router, partition, mutation);
  else replicate(cluster, router, partition, mutation, 'write', trace);
  return route.lateWrite && writeTimeout(consistency, route.lateWrite, router.counters ? 'COUNTER' : writeType);
}

function count(
  cluster: Cluster,
  { trace, nowMicros }: Request,
  router: Router,
  partition: Partition,
  increments: Mutation,
): void {
  const { alive, writers } = router.route(partition.range);
  const leader = alive.find(({ id }) => writers.has(id));
  if (trace) traceSend(trace, router.coordinator, [leader ?? alive[0]], 'counter');
  if (!leader) return;
  const counts = countOn(leader.id, router.store.layout, partition, increments, nowMicros);
  replicate(
    cluster,
    cluster.router(increments.table, leader.id, router.consistency),
    partition,
    counts,
    'write',
    trace,
  );
}

export function traceTouch(trace: Trace, { key, token }: Partition, { table, header, rows }: Mutation): void {
  const written = [...rows, ...(header.staticRow ? [header.staticRow] : [])];
  const slots = [...new Set(written.flatMap(({ cells }) => cells.flatMap((data, slot) => (data ? [slot] : []))))];
  const keys = rows.map(({ clustering }) => clustering);
  trace.touch({ table, key, token, first: keys.at(0), last: keys.at(-1), written: keys, slots });
}

/** Empties a table and its views on every node. It leaves no tombstones, so a node that was away would keep its rows. */
export function truncate(cluster: Cluster, table: Table): void {
  const away = namesOf(cluster.ring.nodes.filter(({ id }) => cluster.node(id).status !== 'up'));
  if (away.length > 0) {
    throw new Refusal(
      'truncate',
      `TRUNCATE needs every node, whatever the consistency level, and cannot reach ${away.join(', ')}.`,
      {
        why: 'It deletes files and writes no tombstones, so a node that missed it would bring all its rows back.',
      },
    );
  }
  for (const { id } of [table, ...viewsOf(cluster.state.keyspaceOf(table), table)])
    cluster.apply({ kind: 'truncate', table: id });
}
