/** What a batch of several partitions costs the coordinator: size checks and, if it is logged, the batch log. */
import { invalid, Refusal } from '../errors.ts';
import type { RingNode } from '../ring/model.ts';
import type { Layout } from '../storage/rows/layout.ts';
import { cellsOf, EMPTY_HEADER, isComplex, type PartitionUpdate, type Row } from '../storage/rows/row.ts';
import { headerBytes, rowBytes } from '../storage/rows/size.ts';
import type { Cluster } from './cluster.ts';
import { writeTimeout } from './failures.ts';
import { traceReplies, traceSend } from './narration.ts';
import type { Mutation, Request } from './request.ts';

const UNLOGGED_PARTITIONS_WARNING = 10;
/** Cassandra measures a batch as it lies in memory, with these bytes beyond the sizes that storage counts. */
const OVERHEAD_BYTES = { partition: 29, row: 21, cell: 12, collection: 12, expiringMarker: 12, ranges: 4 };

/** The overheads have room for the tombstone of a partition, a row or a collection, so it adds nothing. */
function measure(layout: Layout, { header, rows }: PartitionUpdate): number {
  const content = ({ clustering, marker, cells }: Row): number => {
    const bare = cells.map((data) => (data && isComplex(data) ? { ...data, deletion: undefined } : data));
    const row = { clustering, marker, deletion: undefined, cells: bare };
    return (
      rowBytes(layout, row) +
      OVERHEAD_BYTES.cell * cellsOf(row).length +
      OVERHEAD_BYTES.collection * cells.filter((data) => data && isComplex(data)).length +
      (marker?.ttlSeconds ? OVERHEAD_BYTES.expiringMarker : 0)
    );
  };
  const { ranges, staticRow } = header;
  const rangeBytes = ranges.length > 0 ? OVERHEAD_BYTES.ranges + headerBytes(layout, { ...EMPTY_HEADER, ranges }) : 0;
  const start = OVERHEAD_BYTES.partition + rangeBytes + (staticRow ? content(staticRow) : 0);
  return rows.reduce((sum, row) => sum + OVERHEAD_BYTES.row + content(row), start);
}

export function checkBatchSize(
  cluster: Cluster,
  { warnings }: Request,
  mutations: readonly Mutation[],
  logged: boolean,
): void {
  const { batchWarningBytes, batchLimitBytes } = cluster.settings;
  const bytes = mutations.reduce((sum, mutation) => sum + measure(cluster.store(mutation.table).layout, mutation), 0);
  const size = `This batch holds ${bytes} bytes for ${mutations.length} partitions`;
  if (bytes > batchLimitBytes) {
    throw invalid(`${size}, and the limit is ${batchLimitBytes}.`, {
      why: 'One coordinator must hold the whole batch and send each part to its own replicas. A batch keeps writes together; it does not make them faster. Send the statements one by one.',
    });
  }
  if (bytes > batchWarningBytes)
    warnings.push(
      `${size}. Above ${batchWarningBytes} it strains the coordinator, and above ${batchLimitBytes} it is refused.`,
    );
  if (!logged && mutations.length > UNLOGGED_PARTITIONS_WARNING) {
    warnings.push(
      `This unlogged batch covers ${mutations.length} partitions. It is neither atomic nor faster than separate statements.`,
    );
  }
}

/** A batch log lasts no longer than the grace period, for the same reason as a hint. */
export function warnOfNoGrace({ warnings }: Request, mutations: readonly Mutation[]): void {
  const table = mutations.find((mutation) => mutation.table.options.gc_grace_seconds === 0)?.table;
  if (table)
    warnings.push(
      `Table ${table.name} has a gc_grace_seconds of 0, so the log of this batch could expire before it is replayed.`,
    );
}

/**
 * Stores a logged batch on two other nodes of the data centre, which would finish it if the coordinator died half way.
 * Returns those nodes. Here a coordinator never dies during a request, so the copies are never needed.
 */
export function storeBatchLog(cluster: Cluster, { coordinator, consistency, trace }: Request): RingNode[] {
  const self = cluster.ring.node(coordinator);
  const others = cluster.ring.nodes.filter((node) => node.dc === self.dc && node !== self);
  if (others.length === 0) return [self];
  const alive = others.filter(({ id }) => cluster.node(id).status !== 'down');
  if (alive.length === 0) {
    throw new Refusal(
      'unavailable',
      'A logged batch needs another live node in the data centre to hold its log, and there is none.',
      {
        why: 'The batch log is what lets other nodes finish a batch whose coordinator fails. A batch of one partition, or an unlogged one, needs none.',
        fields: { consistency: 'TWO', required: 2, alive: consistency === 'ANY' ? 1 : 0 },
      },
    );
  }
  const first = alive.find(({ rack }) => rack !== self.rack) ?? alive[0];
  const second =
    alive.find(({ rack }) => rack !== self.rack && rack !== first.rack) ?? alive.find((node) => node !== first);
  const keepers = second ? [first, second] : [first];
  const answering = keepers.filter(({ id }) => cluster.node(id).status === 'up');
  if (trace) {
    traceSend(trace, self, keepers, 'batchlog');
    traceReplies(trace, self, keepers, answering, 'batchlog');
  }
  if (answering.length < keepers.length)
    throw writeTimeout(
      second ? 'TWO' : 'ONE',
      { dc: undefined, required: keepers.length, found: answering.length },
      'BATCH_LOG',
    );
  return keepers;
}
