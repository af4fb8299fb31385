/** The coordinator's part in a read. */
import { invalid } from '../errors.ts';
import type { Partition } from '../storage/partition.ts';
import type { RowSink } from '../storage/read/reader.ts';
import { indexEntries, isByKey, type ReadCommand, visitKeys } from '../storage/read/scan.ts';
import { beginRound } from './ballot.ts';
import type { Cluster } from './cluster.ts';
import { isSerial } from './consistency.ts';
import { assureAvailable } from './failures.ts';
import { traceLocate } from './narration.ts';
import { KeyReader } from './read-keys.ts';
import { SpanReader } from './read-span.ts';
import type { Request } from './request.ts';

/** Hands the live rows that a command asks for to a sink, as the replicas that the level calls for hold them. */
export function read(cluster: Cluster, request: Request, command: ReadCommand, sink: RowSink): void {
  const { consistency, trace } = request;
  if (consistency === 'ANY') {
    throw invalid('ANY is a level for writes only.', {
      why: 'It is met by a hint, and a hint cannot be read. The lowest level for a read is ONE.',
    });
  }
  const { table, partitions: wanted } = command;
  const router = cluster.router(table, request.coordinator, consistency);
  const { store } = router;
  const entries = indexEntries(store, command);
  if (trace) {
    trace.command = command;
    for (const { index } of command.lookups ?? [])
      trace.add({ kind: 'index', node: router.coordinator.name, index: index.name, entries: entries?.length ?? 0 });
  }
  if (!isByKey(wanted)) {
    new SpanReader(cluster, router, request, command, sink).read(wanted, entries);
    return;
  }
  if (isSerial(consistency) && wanted.length > 0) {
    if (wanted.length > 1)
      throw invalid(`A read at ${consistency} can name only one partition.`, {
        why: 'The replicas of each partition agree on its conditional writes by themselves.',
      });
    beginRound(cluster, request, router, wanted[0], 'read');
  }
  const partitions = new Array<Partition>(wanted.length);
  for (let i = 0; i < wanted.length; i++) {
    partitions[i] = store.directory.find(wanted[i]);
    const route = router.route(partitions[i].range);
    if (trace && route.unavailable) traceLocate(trace, router, partitions[i]);
    assureAvailable(consistency, route);
  }
  visitKeys(store, command, partitions, entries, new KeyReader(cluster, router, request, command, sink));
}
