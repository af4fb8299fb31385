import type { NodeSet } from '../node-set.ts';
import { capacityFor } from '../packed/column-vector.ts';
import { appendHeader, headerAt, noHeaders } from '../packed/packed-headers.ts';
import { PackedRows } from '../packed/packed-rows.ts';
import type { Partition } from '../partition.ts';
import type { PartitionHeader } from '../rows/row.ts';

/**
 * The writes to one table that some node has yet to flush, in the order they came. A node's own commit log is the entries
 * that it is a holder of. A memtable keeps only the winning version of a cell, so this is where a loser can still be seen.
 */
export class CommitLog {
  length = 0;
  readonly rows: PackedRows;
  private readonly headers = noHeaders();
  /** An address is the same index in these two: where a write went. Many entries share one. */
  private readonly partitions: Partition[] = [];
  private readonly holders: NodeSet[] = [];
  /** Two numbers for each entry: its address, and a row's number or the complement of a header's. */
  private entries = new Int32Array(0);

  constructor(clusteringColumns: number) {
    this.rows = new PackedRows(clusteringColumns);
  }

  appendRow(partition: Partition, holders: NodeSet, id: number): void {
    this.append(partition, holders, id);
  }

  appendHeader(partition: Partition, holders: NodeSet, header: PartitionHeader): void {
    this.append(partition, holders, ~appendHeader(this.headers, header));
  }

  /** Equal for entries that went to the same partition on the same nodes, with none to other nodes in between. */
  addressAt(entry: number): number {
    return this.entries[2 * entry];
  }

  partitionAt(entry: number): Partition {
    return this.partitions[this.addressAt(entry)];
  }

  holdersAt(entry: number): NodeSet {
    return this.holders[this.addressAt(entry)];
  }

  /** A row's number in `rows`, or the part of a write that concerns more than one row. */
  contentAt(entry: number): number | PartitionHeader {
    const content = this.entries[2 * entry + 1];
    return content < 0 ? headerAt(this.headers, ~content) : content;
  }

  entriesOf(partition: Partition): number[] {
    const found: number[] = [];
    for (let entry = 0; entry < this.length; entry++) if (this.partitionAt(entry) === partition) found.push(entry);
    return found;
  }

  /** How many entries one node has. */
  countOn(node: number): number {
    let count = 0;
    for (let entry = 0; entry < this.length; entry++) if (this.holdersAt(entry).has(node)) count++;
    return count;
  }

  private append(partition: Partition, holders: NodeSet, content: number): void {
    let { address } = partition;
    if (address >= this.holders.length || this.partitions[address] !== partition || this.holders[address] !== holders) {
      address = partition.address = this.partitions.push(partition) - 1;
      this.holders.push(holders);
    }
    const at = 2 * this.length++;
    if (at === this.entries.length) {
      const entries = new Int32Array(2 * capacityFor(this.length));
      entries.set(this.entries);
      this.entries = entries;
    }
    this.entries[at] = address;
    this.entries[at + 1] = content;
  }
}
