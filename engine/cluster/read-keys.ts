import type { RingNode } from '../ring/model.ts';
import type { Fragment, Partition } from '../storage/partition.ts';
import type { PartitionVisitor } from '../storage/read/scan.ts';
import type { Slice } from '../storage/rows/row.ts';
import { assureAnswered } from './failures.ts';
import { traceLocate, traceReplies, traceSend } from './narration.ts';
import { PartitionReader } from './partition-reader.ts';
import type { Readers } from './router.ts';
import { gather, pastTheCache } from './row-cache.ts';
import type { Trace } from './trace.ts';

/**
 * Reads partitions by key. The nearest replica sends the data and the others a digest. Only if the digests differ does the
 * coordinator ask them all for data, merge it, and repair the ones that were behind. A replica that is not asked stays stale.
 */
export class KeyReader extends PartitionReader implements PartitionVisitor {
  visit(partition: Partition, slices: readonly Slice[]): boolean {
    const { router, request } = this;
    const { trace } = request;
    const { readers } = router.route(partition.range);
    const { answering } = readers;
    if (trace) this.traceAsking(trace, partition, readers);
    assureAnswered(request.consistency, readers);
    const fragments = new Array<readonly Fragment[]>(answering.length);
    for (let i = 0; i < answering.length; i++)
      fragments[i] = gather(this, answering[i], router.store.replica(answering[i].id), partition, slices);
    const more =
      answering.length === 1 || partition.isSharedBy(readers.nodes)
        ? this.readShared(partition, fragments[0], slices)
        : this.readApart(
            partition,
            answering,
            answering.map((node, i) => pastTheCache(fragments[i], node, partition)),
            slices,
          );
    if (trace) this.traceAnswers(trace, readers, fragments);
    this.tally(readers);
    this.mend();
    return more;
  }

  /** The replicas must still be asked: only they know that their index names nothing here. */
  pass(partition: Partition): void {
    const { trace, consistency } = this.request;
    const { readers } = this.router.route(partition.range);
    if (trace) this.traceAsking(trace, partition, readers);
    assureAnswered(consistency, readers);
    this.tally(readers);
  }

  private traceAsking(trace: Trace, partition: Partition, { asked, answering, late }: Readers): void {
    const { coordinator } = this.router;
    traceLocate(trace, this.router, partition);
    // A retry after a slow replica asks for data, if the slow one was to send it.
    const forData = asked.filter((node) => node === asked[0] || node === answering[0]);
    traceSend(trace, coordinator, forData, 'data');
    traceSend(
      trace,
      coordinator,
      asked.filter((node) => !forData.includes(node)),
      'digest',
    );
    if (late) traceReplies(trace, coordinator, asked, answering, 'data');
  }

  private traceAnswers(trace: Trace, { asked, answering }: Readers, fragments: readonly (readonly Fragment[])[]): void {
    const { coordinator } = this.router;
    for (const [i, node] of answering.entries()) this.traceMerge(trace, node, fragments[i]);
    traceReplies(trace, coordinator, [], answering.slice(0, 1), 'data');
    traceReplies(
      trace,
      coordinator,
      asked.filter((node) => node !== answering[0]),
      answering.slice(1),
      'digest',
    );
    if (answering.length === 1) return;
    trace.add({ kind: 'compare', node: coordinator.name, of: 'digests', agree: !this.repairs });
    if (!this.repairs) return;
    traceSend(trace, coordinator, answering, 'data');
    traceReplies(trace, coordinator, answering, answering, 'data');
  }

  private traceMerge(trace: Trace, node: RingNode, fragments: readonly Fragment[]): void {
    const { rowCount, tombstones } = this.countsOn(node);
    const sstables = fragments.filter((fragment) => fragment.sstables).length;
    const memtable = fragments.some((fragment) => !fragment.sstables && !fragment.holders.isEmpty);
    trace.add({ kind: 'merge', node: node.name, memtable, sstables, rows: rowCount, tombstones });
  }
}
