import type { RingNode } from '../ring/model.ts';
import { rangeAlongRing } from '../storage/directory.ts';
import type { Postings } from '../storage/indexes/postings.ts';
import type { Partition } from '../storage/partition.ts';
import { type PartitionVisitor, type TokenSpan, visitSpan } from '../storage/read/scan.ts';
import type { Slice } from '../storage/rows/row.ts';
import { firstIndex } from '../storage/search.ts';
import { assureAnswered, assureAvailable, namesOf } from './failures.ts';
import { traceNeed, traceReplies, traceSend } from './narration.ts';
import { PartitionReader } from './partition-reader.ts';
import type { Leg } from './router.ts';
import type { Trace } from './trace.ts';

/**
 * Reads a stretch of the ring, leg by leg, each from its own replicas. Without a partition key there is no telling where
 * the rows lie, so an index look-up makes the same round as a full scan, and stops early only when it has enough rows.
 */
export class SpanReader extends PartitionReader implements PartitionVisitor {
  private legs: readonly Leg[] = [];
  /** The leg that is being read. */
  private at = 0;
  private stopped = false;
  /** What each node has found, if the read is traced. */
  private found: Map<RingNode, { rows: number; tombstones: number }> | undefined = undefined;

  read(span: TokenSpan, entries: Postings | undefined): void {
    const { router, request, command } = this;
    const { ring } = this.cluster;
    const { legs, healthy } = router.scan;
    const legOf = (range: number): number => firstIndex(legs.length, (i) => legs[i].last >= range);
    const startRange = Math.max(
      span.start ? rangeAlongRing(ring, span.start.token) : 0,
      command.after ? router.store.directory.find(command.after.key).range : 0,
    );
    // A span that starts just after a node's token has nothing in the range that the token ends.
    const skipsRange = span.start && !span.start.inclusive && ring.tokens[startRange] === span.start.token;
    const first = legOf(startRange + (skipsRange ? 1 : 0));
    const last = span.end ? legOf(rangeAlongRing(ring, span.end.token)) : legs.length - 1;
    if (!healthy) this.assureReadable(legs.slice(first, last + 1));
    this.legs = legs;
    this.at = first;
    this.found = request.trace && new Map();
    visitSpan(router.store, command, span, entries, this);
    const reached = this.stopped ? this.at : last;
    this.endLeg();
    if (request.trace) this.narrate(request.trace, legs.slice(first, reached + 1));
    this.mend();
  }

  visit(partition: Partition, slices: readonly Slice[]): boolean {
    if (partition.range > this.legs[this.at].last) {
      this.endLeg();
      while (partition.range > this.legs[this.at].last) this.at++;
    }
    const { answering, nodes } = this.legs[this.at].readers;
    if (answering.length === 1 || partition.isSharedBy(nodes)) {
      const fragments = partition.heldBy(answering[0].id);
      this.stopped = fragments.length > 0 && !this.readShared(partition, fragments, slices);
    } else {
      this.stopped = !this.readApart(
        partition,
        answering,
        answering.map(({ id }) => partition.heldBy(id)),
        slices,
      );
    }
    return !this.stopped;
  }

  private assureReadable(legs: readonly Leg[]): void {
    const { consistency, trace } = this.request;
    const short = legs.find(({ route }) => route.unavailable);
    if (short && trace) traceNeed(trace, this.router, short.route);
    if (short) assureAvailable(consistency, short.route);
    for (const { readers } of legs) assureAnswered(consistency, readers);
  }

  private endLeg(): void {
    if (!this.hasCounts) return;
    const { readers } = this.legs[this.at];
    if (this.found) {
      for (const node of readers.answering) {
        const { rowCount, tombstones } = this.countsOn(node);
        const before = this.found.get(node);
        this.found.set(node, {
          rows: rowCount + (before?.rows ?? 0),
          tombstones: tombstones + (before?.tombstones ?? 0),
        });
      }
    }
    this.tally(readers);
  }

  private narrate(trace: Trace, legs: readonly Leg[]): void {
    const { coordinator, store } = this.router;
    const { tokens, partitioner } = this.cluster.ring;
    const tokenAt = (range: number): string => String(tokens[range] ?? partitioner.minimum);
    const asked = this.cluster.ring.nodes.filter((node) => legs.some(({ readers }) => readers.asked.includes(node)));
    if (legs.length > 0) traceNeed(trace, this.router, legs[0].route);
    for (const { first, last, readers } of legs.slice(0, MAX_TRACED_LEGS)) {
      trace.add({
        kind: 'range',
        node: coordinator.name,
        start: tokenAt(first - 1),
        end: tokenAt(last),
        replicas: namesOf(readers.asked),
      });
    }
    trace.omittedSteps += Math.max(0, legs.length - MAX_TRACED_LEGS);
    traceSend(trace, coordinator, asked, 'range');
    for (const node of asked) {
      const { sstables, unflushedBytes } = store.replica(node.id);
      trace.nodes.add(node.name);
      trace.add({
        kind: 'merge',
        node: node.name,
        memtable: unflushedBytes > 0,
        sstables: sstables.length,
        rows: 0,
        tombstones: 0,
        ...this.found?.get(node),
      });
    }
    traceReplies(trace, coordinator, asked, asked, 'range');
    if (legs.some(({ readers }) => readers.answering.length > 1))
      trace.add({ kind: 'compare', node: coordinator.name, of: 'rows', agree: !this.repairs });
  }
}

const MAX_TRACED_LEGS = 150;
