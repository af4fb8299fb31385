import type { Value } from '../../values/type.ts';
import type { NodeSet } from '../node-set.ts';
import { GrowingOrder, type RowOrder, WrittenOrder } from '../packed/row-order.ts';
import { Fragment, type Partition } from '../partition.ts';
import { coveringDeletion, mergeHeaders } from '../rows/header.ts';
import type { Layout } from '../rows/layout.ts';
import { mergeRows } from '../rows/reconcile.ts';
import { EMPTY_HEADER, type PartitionHeader, type Row } from '../rows/row.ts';
import { headerBytes, keyBytes, rowBytes, rowGrowth, TIMESTAMP_BYTES } from '../rows/size.ts';
import { CommitLog } from './commit-log.ts';

/**
 * The memtables of one table, on every node. A write is appended to the commit log and then merged into the sorted rows
 * in memory. It never reads or changes an SSTable, which is why writes are cheap.
 */
export class Memtables {
  readonly log: CommitLog;
  readonly fragments: Fragment[] = [];
  /** Rows that were made by merging, and are in no log entry. Each belongs to one fragment, which may replace it. */
  private readonly merged = new Set<number>();

  constructor(public layout: Layout) {
    this.log = new CommitLog(layout.orders.length);
  }

  /** Returns the bytes written. */
  writeRow(partition: Partition, nodes: NodeSet, row: Row): number {
    // A row that is nothing but a marker still has its timestamp.
    const bytes = rowBytes(this.layout, row) || TIMESTAMP_BYTES;
    this.placeRow(partition, nodes, this.log.rows.append(row, bytes), row.clustering);
    return bytes;
  }

  /** Writes a row that is already among the log's rows. Its `clustering` saves reading that back. */
  placeRow(partition: Partition, nodes: NodeSet, id: number, clustering?: readonly Value[]): void {
    this.log.appendRow(partition, nodes, id);
    const shared = partition.fragments.length === 0 ? this.open(partition, nodes) : sharedMemtable(partition, nodes);
    if (shared) this.insert(shared, id, clustering);
    else for (const fragment of this.separate(partition, nodes)) this.insert(fragment, id, clustering);
  }

  /** Returns the bytes written. */
  writeHeader(partition: Partition, nodes: NodeSet, header: PartitionHeader): number {
    const bytes = headerBytes(this.layout, header);
    this.log.appendHeader(partition, nodes, header);
    for (const fragment of this.separate(partition, nodes)) {
      const { staticRow } = fragment.header;
      fragment.header = mergeHeaders(this.layout, fragment.header, header);
      // The static row is replaced, and tombstones add up.
      fragment.bytes +=
        bytes - this.bytesOf(header.staticRow) - this.bytesOf(staticRow) + this.bytesOf(fragment.header.staticRow);
    }
    return bytes;
  }

  /** Empties the memtables of `nodes`. The other nodes get theirs back by replaying the commit log, as after a restart. */
  without(nodes: NodeSet): Memtables {
    for (const fragment of this.fragments) fragment.partition.release(fragment, fragment.holders);
    const rest = new Memtables(this.layout);
    const { log } = this;
    for (let entry = 0; entry < log.length; entry++) {
      const remaining = log.holdersAt(entry).minus(nodes);
      if (remaining.isEmpty) continue;
      const partition = log.partitionAt(entry);
      const content = log.contentAt(entry);
      if (typeof content === 'number') rest.placeRow(partition, remaining, rest.log.rows.appendFrom(log.rows, content));
      else rest.writeHeader(partition, remaining, content);
    }
    return rest;
  }

  private bytesOf(row: Row | undefined): number {
    return row ? rowBytes(this.layout, row) : 0;
  }

  private insert(fragment: Fragment, id: number, clustering: readonly Value[] | undefined): void {
    const { rows } = this.log;
    const { order } = fragment;
    if (order instanceof WrittenOrder && this.extend(order, id)) fragment.bytes += rows.sizes[id];
    else this.insertAmong(fragment, id, clustering ?? rows.clusteringOf(id));
  }

  /** Takes a row that comes next both in the log and in the partition, as each row of a sorted load does. */
  private extend(order: WrittenOrder, id: number): boolean {
    const { rows } = this.log;
    if (order.count === 0) order.start = id;
    else if (order.end !== id || rows.compareRows(this.layout, id - 1, rows, id) >= 0) return false;
    order.end = id + 1;
    return true;
  }

  private insertAmong(fragment: Fragment, id: number, clustering: readonly Value[]): void {
    const { layout } = this;
    const { rows } = this.log;
    const order = growing(fragment.order);
    fragment.order = order;
    const position = order.seek(layout, rows, clustering, -1);
    if (position === order.end || rows.compareTo(layout, order.idAt(position), clustering) !== 0) {
      order.insert(position, id);
      fragment.bytes += rows.sizes[id];
      return;
    }
    const old = order.idAt(position);
    fragment.bytes -= rows.sizes[old];
    const winner = rows.replaces(id, rows, old) ? id : this.merge(fragment, old, rows.row(id));
    order.replace(position, winner);
    fragment.bytes += rows.sizes[winner];
  }

  private merge(fragment: Fragment, old: number, row: Row): number {
    const { layout } = this;
    const { rows } = this.log;
    const before = rows.row(old);
    const merged = mergeRows(layout, [before, row], coveringDeletion(layout, fragment.header, row.clustering));
    if (!this.merged.has(old)) return this.appendMerged(merged, rowBytes(layout, merged));
    rows.loose[old] = merged;
    rows.sizes[old] += rowGrowth(layout, before, row, merged);
    return old;
  }

  private appendMerged(row: Row, bytes: number): number {
    const id = this.log.rows.appendLoose(row, bytes);
    this.merged.add(id);
    return id;
  }

  /** The fragments that `nodes` hold and no other node does. Replicas that miss a write part from the rest here. */
  private separate(partition: Partition, nodes: NodeSet): Fragment[] {
    const { rows } = this.log;
    const own: Fragment[] = [];
    let without = nodes;
    for (const fragment of partition.fragments) {
      const writers = fragment.holders.intersect(nodes);
      if (fragment.sstables || writers.isEmpty) continue;
      if (writers !== fragment.holders) {
        const order = GrowingOrder.from(fragment.order, (id) =>
          this.merged.has(id) ? this.appendMerged(rows.row(id), rows.sizes[id]) : id,
        );
        this.add(new Fragment(partition, fragment.holders.minus(nodes), fragment.header, rows, order), fragment.bytes);
        fragment.holders = writers;
      }
      own.push(fragment);
      without = without.minus(writers);
    }
    return without.isEmpty ? own : [...own, this.open(partition, without)];
  }

  private open(partition: Partition, nodes: NodeSet): Fragment {
    const fresh = new Fragment(partition, nodes, EMPTY_HEADER, this.log.rows, new WrittenOrder(0, 0));
    this.add(fresh, keyBytes(this.layout.table.partitionKey, partition.key));
    return fresh;
  }

  private add(fragment: Fragment, bytes: number): void {
    fragment.bytes = bytes;
    fragment.partition.add(fragment);
    this.fragments.push(fragment);
  }
}

/** The usual case: exactly these nodes already share a memtable fragment. */
function sharedMemtable({ fragments }: Partition, nodes: NodeSet): Fragment | undefined {
  for (let i = fragments.length - 1; i >= 0; i--) {
    if (fragments[i].holders === nodes && !fragments[i].sstables) return fragments[i];
  }
  return undefined;
}

function growing(order: RowOrder): GrowingOrder {
  return order instanceof GrowingOrder ? order : GrowingOrder.from(order);
}
