import { assert } from '../errors.ts';
import type { Ring } from '../ring/ring.ts';
import { Directory } from './directory.ts';
import { SecondaryIndex } from './indexes/secondary-index.ts';
import { Memtables } from './lsm/memtable.ts';
import type { NodeSet } from './node-set.ts';
import type { Partition } from './partition.ts';
import { Replica } from './replica.ts';
import { isEmptyHeader } from './rows/header.ts';
import type { Layout } from './rows/layout.ts';
import { EMPTY_HEADER, type PartitionHeader, type Row } from './rows/row.ts';

/** Everything that the nodes hold of one table. It does as it is told: which nodes get a write is the cluster's affair. */
export class TableStore {
  readonly directory: Directory;
  memtables: Memtables;
  indexes: readonly SecondaryIndex[] = [];
  /** How much its flushes, compactions and streams have written, with what replicas share counted once. */
  readonly rewritten = { partitions: 0, rows: 0 };
  /** By node id. */
  private readonly replicas: (Replica | undefined)[] = [];

  constructor(
    public layout: Layout,
    ring: Ring,
  ) {
    this.directory = new Directory(layout.table, ring);
    this.memtables = new Memtables(layout);
    this.alter(layout);
  }

  replica(node: number): Replica {
    while (this.replicas.length <= node) this.replicas.push(undefined);
    this.replicas[node] ??= new Replica(node);
    return this.replicas[node];
  }

  index(name: string): SecondaryIndex {
    const index = this.indexes.find(({ definition }) => definition.name === name);
    assert(index, `the table has the index ${name}`);
    return index;
  }

  /** Follows a change to the table's definition, and builds any new index from the stored rows. */
  alter(layout: Layout): void {
    this.layout = this.memtables.layout = layout;
    for (const replica of this.replicas) replica?.rowCache.entries.clear();
    this.indexes = layout.table.indexes.map((definition) => {
      const kept = this.indexes.find((index) => index.serves(definition, layout));
      return kept ?? new SecondaryIndex(definition, layout, this.directory);
    });
  }

  /** Writes to the commit log and memtable of each of `nodes`. Returns the most bytes that one of them has not flushed. */
  write(found: Partition, nodes: NodeSet, header: PartitionHeader, rows: readonly Row[]): number {
    const partition = this.directory.list(found);
    let bytes = isEmptyHeader(header) ? 0 : this.memtables.writeHeader(partition, nodes, header);
    for (const row of rows) bytes += this.memtables.writeRow(partition, nodes, row);
    for (const index of this.indexes) index.add(partition, header, rows);
    return this.account(partition, nodes, 1, bytes);
  }

  /** Writes rows that have been copied among the commit log's already, as that many writes of one row would. */
  writeRun(found: Partition, nodes: NodeSet, first: number, end: number): void {
    const partition = this.directory.list(found);
    const { memtables, indexes } = this;
    const { rows } = memtables.log;
    let bytes = 0;
    for (let id = first; id < end; id++) {
      memtables.placeRow(partition, nodes, id);
      bytes += rows.sizes[id];
      for (let i = 0; i < indexes.length; i++) indexes[i].add(partition, EMPTY_HEADER, [rows.row(id)]);
    }
    this.account(partition, nodes, end - first, bytes);
  }

  /** Deletes all that these nodes hold. */
  wipe(nodes: NodeSet): void {
    this.memtables = this.memtables.without(nodes);
    for (const partition of this.directory.inTokenOrder()) {
      for (const fragment of partition.fragments) partition.release(fragment, nodes);
    }
    for (const node of nodes.ids) {
      const replica = this.replica(node);
      replica.sstables = [];
      replica.unflushedBytes = 0;
      replica.keyCache.entries.clear();
      replica.rowCache.entries.clear();
    }
    this.sweep(Infinity);
  }

  /** Forgets what rewriting this many rows has left behind. A small rewrite of a large table does not pay for that. */
  sweep(rewrittenRows: number): void {
    const affordable = Math.max(SMALL_TABLE, rewrittenRows * SWEEP_COST);
    if ([this.directory, ...this.indexes].some(({ size }) => size > affordable)) return;
    this.directory.prune();
    for (const index of this.indexes) index.rebuild();
  }

  private account(partition: Partition, { ids }: NodeSet, writes: number, bytes: number): number {
    let fullest = 0;
    for (let i = 0; i < ids.length; i++) {
      const replica = this.replica(ids[i]);
      replica.activity.writes += writes;
      replica.unflushedBytes += bytes;
      if (replica.unflushedBytes > fullest) fullest = replica.unflushedBytes;
      if (replica.rowCache.entries.size > 0) replica.rowCache.entries.delete(partition);
    }
    return fullest;
  }
}

/** A sweep may visit this many partitions or index entries for each row that was rewritten. */
const SWEEP_COST = 4;
const SMALL_TABLE = 10_000;
