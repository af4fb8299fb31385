import { assert, invalid } from '../errors.ts';
import type { RowSink } from '../storage/read/reader.ts';
import { isByKey, type ReadCommand } from '../storage/read/scan.ts';
import { beginRound, traceExchange } from './ballot.ts';
import type { Cluster } from './cluster.ts';
import { isSerial } from './consistency.ts';
import { assureAvailable, writeTimeout } from './failures.ts';
import { read } from './read.ts';
import { replicate } from './replicate.ts';
import type { Mutation, Request } from './request.ts';
import { traceTouch } from './write.ts';

/**
 * A conditional write, which costs four round trips where a plain one costs one: prepare, read, propose, commit.
 * `command` names one partition and is read into `sink`; `decide` then gives the write, stamped with the ballot, or
 * nothing if the condition is not met. Returns whether it was met.
 */
export function compareAndSet(
  cluster: Cluster,
  request: Request,
  command: ReadCommand,
  sink: RowSink,
  decide: (ballotMicros: number) => readonly Mutation[] | undefined,
): boolean {
  const { consistency, serialConsistency, coordinator, trace } = request;
  const { table, partitions } = command;
  assert(isByKey(partitions) && partitions.length === 1, 'a conditional write names one partition');
  const [key] = partitions;
  const serial = cluster.router(table, coordinator, serialConsistency);
  if (isSerial(consistency)) {
    throw invalid(`A conditional write cannot be committed at ${consistency}.`, {
      why: 'It has two levels. SERIAL CONSISTENCY governs the agreement on the condition, and CONSISTENCY says how many replicas must then store the write.',
    });
  }
  if (consistency === 'EACH_QUORUM' && serial.keyspace.replication.strategy !== 'NetworkTopologyStrategy') {
    throw invalid('A conditional write at EACH_QUORUM needs a keyspace with NetworkTopologyStrategy.');
  }

  const ballotMicros = beginRound(cluster, request, serial, key, 'write');
  read(cluster, { ...request, consistency: serialConsistency === 'SERIAL' ? 'QUORUM' : 'LOCAL_QUORUM' }, command, sink);
  const mutations = decide(ballotMicros);
  trace?.add({ kind: 'condition', node: serial.coordinator.name, met: mutations !== undefined });

  const partition = serial.store.directory.find(key);
  if (trace) traceExchange(trace, serial, serial.route(partition.range), 'propose');
  const router = cluster.router(table, coordinator, consistency);
  const route = router.route(partition.range);
  const mutation = mutations?.[0];
  if (mutation) {
    // Once a quorum has accepted it, the write will happen. If it cannot be committed now, the next round commits it.
    const accepted = route.unavailable && { key, header: mutation.header, rows: mutation.rows };
    cluster.apply({ kind: 'paxos', table: table.id, state: { key, ballotMicros, accepted } });
  }
  assureAvailable(consistency, route);
  if (!mutation) return mutations !== undefined;
  if (trace) traceTouch(trace, partition, mutation);
  replicate(cluster, router, partition, mutation, 'commit', trace);
  if (route.lateWrite) throw writeTimeout(consistency, route.lateWrite, 'SIMPLE');
  return true;
}
