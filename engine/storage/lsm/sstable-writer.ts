import type { NodeSet } from '../node-set.ts';
import { PackedRows } from '../packed/packed-rows.ts';
import { WrittenOrder } from '../packed/row-order.ts';
import { Fragment, type Partition } from '../partition.ts';
import type { RowSource } from '../read/merge.ts';
import { isEmptyHeader } from '../rows/header.ts';
import type { Layout } from '../rows/layout.ts';
import type { Purger } from '../rows/purge.ts';
import { isEmptyRow } from '../rows/reconcile.ts';
import { type Slice, WHOLE_PARTITION } from '../rows/row.ts';
import { headerBytes, keyBytes, rowBytes } from '../rows/size.ts';
import type { TableStore } from '../table-store.ts';
import { type Origin, SSTable } from './sstable.ts';
import { Tally } from './tally.ts';

/** Copies merged rows to the end of `rows`, and returns them as a fragment that nothing lists yet. */
export function packFragment(
  layout: Layout,
  rows: PackedRows,
  partition: Partition,
  holders: NodeSet,
  source: RowSource,
  purger?: Purger,
  slice: Slice = WHOLE_PARTITION,
): Fragment {
  const start = rows.length;
  const header = purger ? purger.header(source.header) : source.header;
  let bytes = keyBytes(layout.table.partitionKey, partition.key) + headerBytes(layout, header);
  for (source.seek(slice, false); source.next(); ) {
    if (source.packed) rows.appendFrom(source.packed, source.id);
    else {
      const row = purger ? purger.row(source.row()) : source.row();
      if (isEmptyRow(row)) continue;
      rows.append(row, rowBytes(layout, row));
    }
    bytes += rows.sizes[rows.length - 1];
  }
  const fragment = new Fragment(partition, holders, header, rows, new WrittenOrder(start, rows.length));
  fragment.bytes = bytes;
  return fragment;
}

/** The level that a node's new SSTables go to, and the size at which one ends and the next begins. */
export interface Destination {
  readonly level: number;
  readonly maxBytes?: number | undefined;
}

const LEVEL_ZERO: Destination = { level: 0 };

/** Writes new SSTables on several nodes at once, so that what they have in common is packed once. */
export class SSTableWriter {
  private readonly rows: PackedRows;
  private readonly written = new Map<number, SSTable[]>();
  /** The SSTables that each set of nodes last wrote to. Their fragments share the one list. */
  private readonly open = new Map<NodeSet, readonly SSTable[]>();
  private readonly hasRoom = ({ node, bytes }: SSTable): boolean =>
    bytes < (this.destination(node).maxBytes ?? Infinity);

  constructor(
    private readonly store: TableStore,
    private readonly origin: Origin,
    private readonly atMillis: number,
    private readonly destination: (node: number) => Destination = () => LEVEL_ZERO,
  ) {
    this.rows = new PackedRows(store.layout.orders.length);
  }

  /** Partitions must come in token order. One with nothing left in it is not written. */
  write(partition: Partition, nodes: NodeSet, source: RowSource, purger?: Purger): Fragment | undefined {
    const fragment = packFragment(this.store.layout, this.rows, partition, nodes, source, purger);
    this.store.rewritten.partitions++;
    this.store.rewritten.rows += fragment.order.count;
    if (fragment.order.count === 0 && isEmptyHeader(fragment.header)) return undefined;
    attach(fragment, this.openOnEach(nodes));
    return fragment;
  }

  /** Puts a node's new SSTables in the place of `replaced`, and returns them. */
  finish(node: number, replaced: readonly SSTable[] = []): readonly SSTable[] {
    this.rows.trim();
    const written = this.written.get(node) ?? [];
    this.store.replica(node).replace(replaced, written);
    return written;
  }

  private openOnEach(nodes: NodeSet): readonly SSTable[] {
    let sstables = this.open.get(nodes);
    if (!sstables?.every(this.hasRoom)) {
      sstables = nodes.ids.map((node) => this.openOn(node));
      this.open.set(nodes, sstables);
    }
    return sstables;
  }

  private openOn(node: number): SSTable {
    const { level } = this.destination(node);
    const written = this.written.get(node) ?? [];
    const open = written.at(-1);
    if (open && this.hasRoom(open)) return open;
    const generation = this.store.replica(node).nextGeneration++;
    const { bloom_filter_fp_chance } = this.store.layout.table.options;
    const next = new SSTable(node, generation, level, this.origin, this.atMillis, bloom_filter_fp_chance);
    this.written.set(node, [...written, next]);
    return next;
  }
}

/** Makes a fragment the next one of an SSTable on each of its holders. */
export function attach(fragment: Fragment, sstables: readonly SSTable[]): void {
  const tally = new Tally().addFragment(fragment);
  fragment.sstables = sstables;
  fragment.mayPurge = tally.tombstones + tally.expiring > 0;
  fragment.partition.add(fragment);
  for (const sstable of sstables) {
    sstable.fragments.push(fragment);
    sstable.tally.add(tally);
  }
}

export function tallyOf(sstables: readonly SSTable[]): Tally {
  const total = new Tally();
  for (const { tally } of sstables) total.add(tally);
  return total;
}

export function generationsOf(sstables: readonly SSTable[]): number[] {
  return sstables.map(({ generation }) => generation).sort((a, b) => a - b);
}
