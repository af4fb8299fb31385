import type { NodeSet } from './node-set.ts';
import { PackedRows } from './packed-rows.ts';
import type { Partition } from './partition.ts';
import type { PartitionHeader } from './row.ts';

/**
 * The writes to one table that some node has yet to flush, in the order they came. A node's own commit log is the entries
 * that it is a holder of. A memtable keeps only the winning version of a cell, so this is where a loser can still be seen.
 */
export class CommitLog {
  readonly rows: PackedRows;
  // One entry is the same index in these three.
  readonly partitions: Partition[] = [];
  readonly holders: NodeSet[] = [];
  /** A row's number in `rows`, or the part of a write that concerns more than one row. */
  readonly contents: (number | PartitionHeader)[] = [];

  constructor(clusteringColumns: number) {
    this.rows = new PackedRows(clusteringColumns);
  }

  get length(): number {
    return this.contents.length;
  }

  append(partition: Partition, holders: NodeSet, content: number | PartitionHeader): void {
    this.partitions.push(partition);
    this.holders.push(holders);
    this.contents.push(content);
  }
}
