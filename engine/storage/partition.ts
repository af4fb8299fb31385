import type { Token } from '../ring/model.ts';
import { compareBytes } from '../values/index.ts';
import type { Value } from '../values/type.ts';
import type { SSTable } from './lsm/sstable.ts';
import type { NodeSet } from './node-set.ts';
import type { PackedRows } from './packed/packed-rows.ts';
import type { RowOrder } from './packed/row-order.ts';
import type { KeyOrder } from './rows/layout.ts';
import type { PartitionHeader, Row } from './rows/row.ts';

/**
 * What one memtable or one SSTable holds of one partition. A node's copy of a partition is the merge of its fragments.
 *
 * Replicas that took the same writes and flushed together hold the same data, so they share one fragment: three replicas
 * cost little more than one. The moment one of them misses a write, or flushes alone, it gets a fragment of its own.
 */
export class Fragment {
  /** The SSTable that it lies in, on each holder. Undefined while it is in their memtables. */
  sstables: readonly SSTable[] | undefined = undefined;
  bytes = 0;
  /** In an SSTable: whether it has a tombstone or a TTL, and so something that a compaction might purge. */
  mayPurge = false;

  constructor(
    readonly partition: Partition,
    public holders: NodeSet,
    public header: PartitionHeader,
    readonly rows: PackedRows,
    public order: RowOrder,
  ) {}

  /** The row with this clustering key, as it is stored here. */
  rowAt(layout: KeyOrder, clustering: readonly Value[]): Row | undefined {
    const { rows, order } = this;
    const position = order.seek(layout, rows, clustering, -1);
    const found = position !== order.end && rows.compareTo(layout, order.idAt(position), clustering) === 0;
    return found ? rows.row(order.idAt(position)) : undefined;
  }

  sstableOn(node: number): SSTable | undefined {
    return this.sstables?.find((sstable) => sstable.node === node);
  }
}

const NO_FRAGMENTS: readonly Fragment[] = [];

/** A partition key, with where it falls on the ring and every fragment of it in the cluster. */
export class Partition {
  fragments = NO_FRAGMENTS;
  /** Whether it is in its table's directory. */
  listed = false;
  /** Its latest address in the commit log, which the log checks before it trusts. */
  address = 0;

  constructor(
    readonly key: readonly Value[],
    readonly token: Token,
    /** The token as a fraction of the ring, which sorts faster than the token does. */
    readonly position: number,
    /** The ring range that holds the token. One past the last range stands for the part of range 0 before it wraps. */
    public range: number,
  ) {}

  /** The fragments that one node holds. */
  heldBy(node: number): readonly Fragment[] {
    const { fragments } = this;
    for (let i = 0; i < fragments.length; i++) if (!fragments[i].holders.has(node)) return onlyOn(fragments, node);
    return fragments;
  }

  /** Whether these nodes hold the very same fragments, and so are sure to agree. */
  isSharedBy(nodes: NodeSet): boolean {
    for (const { holders } of this.fragments) {
      const among = holders.intersect(nodes);
      if (among !== nodes && !among.isEmpty) return false;
    }
    return true;
  }

  /** Splits nodes into groups that each share their fragments. */
  sharers(nodes: NodeSet): NodeSet[] {
    return this.fragments.reduce(
      (groups, { holders }) =>
        groups.flatMap((group) => [group.intersect(holders), group.minus(holders)]).filter((group) => !group.isEmpty),
      [nodes],
    );
  }

  add(fragment: Fragment): void {
    this.fragments = this.fragments.length === 0 ? [fragment] : [...this.fragments, fragment];
  }

  /** Takes a fragment away from some of its holders, and forgets it once it has none. */
  release(fragment: Fragment, nodes: NodeSet): void {
    fragment.holders = fragment.holders.minus(nodes);
    if (fragment.holders.isEmpty) this.fragments = this.fragments.filter((other) => other !== fragment);
    else fragment.sstables &&= fragment.sstables.filter(({ node }) => !nodes.has(node));
  }
}

function onlyOn(fragments: readonly Fragment[], node: number): Fragment[] {
  return fragments.filter(({ holders }) => holders.has(node));
}

/** Token order, in which SSTables are written and tables are scanned. Keys that share a token go by their bytes. */
export function tokenOrder(bytesOf: (key: readonly Value[]) => Uint8Array): (a: Partition, b: Partition) => number {
  return (a, b) => {
    if (a.position !== b.position) return a.position < b.position ? -1 : 1;
    if (a === b) return 0;
    if (a.token !== b.token) return a.token < b.token ? -1 : 1;
    return compareBytes(bytesOf(a.key), bytesOf(b.key));
  };
}
