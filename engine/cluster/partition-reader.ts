import { Refusal } from '../errors.ts';
import type { RingNode } from '../ring/model.ts';
import { NodeSet } from '../storage/node-set.ts';
import type { Fragment, Partition } from '../storage/partition.ts';
import { LiveRows } from '../storage/read/live-rows.ts';
import { MergedRows } from '../storage/read/merge.ts';
import type { RowSink } from '../storage/read/reader.ts';
import type { RowCounts } from '../storage/read/row-counter.ts';
import type { ReadCommand } from '../storage/read/scan.ts';
import { isEmptyHeader } from '../storage/rows/header.ts';
import type { Layout } from '../storage/rows/layout.ts';
import type { PartitionUpdate, Slice } from '../storage/rows/row.ts';
import type { Cluster } from './cluster.ts';
import { traceReplies, traceSend } from './narration.ts';
import { ReconciledRows } from './reconciled-rows.ts';
import type { ReplicaRead } from './replica-read.ts';
import { applyOn } from './replicate.ts';
import type { Request } from './request.ts';
import type { Readers, Router } from './router.ts';
import type { Settings } from './settings.ts';

/** A write that brings one replica up to date. */
export interface Repair {
  readonly node: RingNode;
  readonly partition: Partition;
  readonly update: PartitionUpdate;
}

/** What reads by key and scans have in common: merging the replicas' answers, counting tombstones, and read repair. */
export abstract class PartitionReader implements ReplicaRead {
  readonly layout: Layout;
  readonly settings: Settings;
  protected readonly live: LiveRows;
  /** Found since the last `mend`. */
  protected repairs: Repair[] | undefined = undefined;
  /** Since the last `tally`, how far each replica's own counts lie from those of the merged rows. */
  private offsets: Map<RingNode, RowCounts> | undefined = undefined;

  constructor(
    protected readonly cluster: Cluster,
    protected readonly router: Router,
    readonly request: Request,
    readonly command: ReadCommand,
    private readonly sink: RowSink,
  ) {
    this.layout = router.store.layout;
    this.settings = cluster.settings;
    this.live = new LiveRows(
      this.layout,
      request.nowSeconds,
      this.settings.tombstoneLimit,
      request.trace !== undefined,
    );
  }

  /** Reads a partition that the replicas share, so that their digests are sure to match. Returns false at the end of the read. */
  protected readShared(partition: Partition, fragments: readonly Fragment[], slices: readonly Slice[]): boolean {
    const more = this.live.read(
      partition.key,
      new MergedRows(this.layout, fragments, this.request.nowSeconds),
      slices,
      this.command.reversed,
      this.sink,
    );
    if (this.request.trace) this.touch(partition);
    return more;
  }

  /** Reads a partition on which the replicas may differ, given each one's fragments. */
  protected readApart(
    partition: Partition,
    nodes: readonly RingNode[],
    fragments: readonly (readonly Fragment[])[],
    slices: readonly Slice[],
  ): boolean {
    const source = new ReconciledRows(this.layout, fragments, this.request.nowSeconds, this.command.slots);
    const { live } = this;
    const { rowCount, tombstones } = live;
    const more = live.read(partition.key, source, slices, this.command.reversed, this.sink);
    if (this.request.trace) this.touch(partition);
    source.finish().forEach((own, i) => {
      this.offsets ??= new Map();
      const offset = this.offsets.get(nodes[i]) ?? { rowCount: 0, tombstones: 0 };
      offset.rowCount += own.rowCount - (live.rowCount - rowCount);
      offset.tombstones += own.tombstones - (live.tombstones - tombstones);
      this.offsets.set(nodes[i], offset);
    });
    source.differences().forEach(({ header, rows }, i) => {
      if (isEmptyHeader(header) && rows.length === 0) return;
      this.repairs ??= [];
      this.repairs.push({ node: nodes[i], partition, update: { key: partition.key, header, rows } });
    });
    return more;
  }

  /** What one replica has met since the last `tally`. */
  protected countsOn(node: RingNode): Readonly<RowCounts> {
    const { live } = this;
    const offset = this.offsets?.get(node);
    return offset
      ? { rowCount: live.rowCount + offset.rowCount, tombstones: live.tombstones + offset.tombstones }
      : live;
  }

  /** Whether any replica may have met something since the last `tally`. */
  protected get hasCounts(): boolean {
    return this.live.rowCount + this.live.tombstones > 0 || this.offsets !== undefined;
  }

  /** Closes one request to the replicas: counts it, applies the tombstone thresholds, and starts the counts afresh. */
  protected tally({ answering }: Readers): void {
    const { live, request, settings } = this;
    let most = 0;
    for (const node of answering) {
      const { rowCount, tombstones } = this.countsOn(node);
      this.router.store.replica(node.id).activity.countRead(rowCount, tombstones);
      most = Math.max(most, tombstones);
    }
    if (request.trace) {
      request.trace.rowsRead += live.rowCount;
      request.trace.tombstones += live.tombstones;
      for (const { name } of answering) request.trace.nodes.add(name);
    }
    // The merge too gives up at the limit, and its rows must then not pass for the whole answer.
    if (Math.max(most, live.tombstones) > settings.tombstoneLimit) throw this.overwhelmed(answering);
    if (most > settings.tombstoneWarning) this.warn(answering);
    live.rowCount = live.tombstones = 0;
    this.offsets = undefined;
  }

  /** Blocking read repair: before the client gets its answer, each stale replica gets what it lacked. */
  protected mend(): void {
    const { repairs, router } = this;
    const { trace } = this.request;
    this.repairs = undefined;
    if (!repairs || this.layout.table.options.read_repair === 'NONE') return;
    for (const { node, partition, update } of repairs) {
      if (trace) traceSend(trace, router.coordinator, [node], 'repair');
      applyOn(this.cluster, router, partition, NodeSet.of([node.id]), update, trace);
      if (trace) traceReplies(trace, router.coordinator, [node], [node], 'repair');
    }
  }

  private touch({ key, token, fragments }: Partition): void {
    const { first, last } = this.live;
    const { table, partitions } = this.command;
    if (fragments.length > 0 || Array.isArray(partitions))
      this.request.trace?.touch({ table, key, token, first, last, slots: [] });
  }

  /** A replica warns only in its own log. The client hears of it if that replica is the coordinator. */
  private warn(answering: readonly RingNode[]): void {
    const { request, settings } = this;
    const { coordinator } = this.router;
    const burdened = answering.filter((node) => this.countsOn(node).tombstones > settings.tombstoneWarning);
    const node = burdened.includes(coordinator) ? coordinator : burdened[0];
    const { rowCount, tombstones } = this.countsOn(node);
    const finding = `A read of ${this.layout.table.name} passed ${tombstones} tombstones to find ${rowCount} live rows. Above ${settings.tombstoneLimit} it fails.`;
    if (node === coordinator) request.warnings.push(finding);
    else request.notices.push(`${finding} Only the log of ${node.name} would say so, since it is not the coordinator.`);
  }

  private overwhelmed(failing: readonly RingNode[]): Refusal {
    const { consistency } = this.request;
    return new Refusal(
      'read_failure',
      `The read gave up after passing more than ${this.settings.tombstoneLimit} tombstones.`,
      {
        why: 'A delete writes a tombstone, and every read of that slice must step over it until compaction purges it. Read a slice that starts past the deleted rows, or delete by range or partition.',
        fields: { consistency, received: 0, required: failing.length, failures: failing.length, dataPresent: false },
      },
    );
  }
}
