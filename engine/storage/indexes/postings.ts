import type { Value } from '../../values/type.ts';
import type { Directory } from '../directory.ts';
import type { Partition } from '../partition.ts';
import type { Layout } from '../rows/layout.ts';
import { firstIndex } from '../search.ts';
import { sortedByToken } from '../sorted.ts';

/** Points at a row. For a static or partition key column, `clustering` is empty, and it points at every row. */
export interface IndexEntry {
  readonly partition: Partition;
  readonly clustering: readonly Value[];
}

/** The order of a table scan. */
export interface ScanOrder {
  readonly directory: Directory;
  readonly layout: Layout;
}

/** Up to this many new entries are quicker to put in their places than to sort with the rest. */
const FEW_ENTRIES = 256;

/**
 * Entries of an index, distinct and in scan order. They lie side by side in two arrays, where a read looks at as many as it
 * needs. A write only adds its entry at the end, out of sight until the next `settle`.
 */
export class Postings {
  /** How many entries are in order. */
  length: number;

  constructor(
    /** How many clustering values an entry has. */
    readonly width: number,
    private partitions: Partition[] = [],
    /** Each entry's clustering values in turn. */
    private clusterings: Value[] = [],
  ) {
    this.length = partitions.length;
  }

  static union(order: ScanOrder, lists: readonly Postings[]): Postings {
    const union = new Postings(lists[0]?.width ?? 0);
    for (const list of lists)
      for (let i = 0; i < list.partitions.length; i++) union.add(list.partitionAt(i), list.clusteringAt(i));
    union.settle(order);
    return union;
  }

  partitionAt(i: number): Partition {
    return this.partitions[i];
  }

  clusteringAt(i: number): Value[] {
    const { clusterings, width } = this;
    return width === 1 ? [clusterings[i]] : clusterings.slice(i * width, (i + 1) * width);
  }

  entries(): IndexEntry[] {
    return Array.from({ length: this.length }, (_, i) => ({
      partition: this.partitionAt(i),
      clustering: this.clusteringAt(i),
    }));
  }

  /** The entries that `other` has too, or whose whole partition it names. */
  within(order: ScanOrder, other: Postings): Postings {
    const kept = new Postings(this.width);
    for (let i = 0; i < this.length; i++) {
      if (other.placeOf(order, this, i) < 0) kept.add(this.partitionAt(i), this.clusteringAt(i));
    }
    kept.length = kept.partitions.length;
    return kept;
  }

  /** Returns false if the last entry covers this one already. */
  add(partition: Partition, clustering: readonly Value[]): boolean {
    if (this.width === 0 && this.partitions.at(-1) === partition) return false;
    this.partitions.push(partition);
    for (let i = 0; i < this.width; i++) this.clusterings.push(clustering[i]);
    return true;
  }

  /** Puts the new entries in order, and returns how many were repeats. */
  settle(order: ScanOrder): number {
    const total = this.partitions.length;
    if (total - this.length > Math.min(FEW_ENTRIES, this.length)) this.sort(order);
    else if (total > this.length) this.placeEach(order);
    return total - this.length;
  }

  private placeEach(order: ScanOrder): void {
    const { partitions, clusterings, width } = this;
    const added = new Postings(width, partitions.splice(this.length), clusterings.splice(this.length * width));
    for (let i = 0; i < added.length; i++) {
      const place = this.placeOf(order, added, i);
      if (place < 0) continue;
      partitions.splice(place, 0, added.partitionAt(i));
      clusterings.splice(place * width, 0, ...added.clusteringAt(i));
      this.length++;
    }
  }

  private sort(order: ScanOrder): void {
    const compare = (a: number, b: number): number => this.compare(order, a, this, b);
    const sorted = new Postings(this.width);
    let last = -1;
    for (const i of sortedByToken(
      this.partitions.map((_, i) => i),
      (i) => this.partitionAt(i),
      compare,
    )) {
      if (last < 0 || compare(last, i) !== 0) sorted.add(this.partitionAt(i), this.clusteringAt(i));
      last = i;
    }
    this.partitions = sorted.partitions;
    this.clusterings = sorted.clusterings;
    this.length = sorted.partitions.length;
  }

  /** Where an entry of another list would go, or -1 if it is here already. */
  private placeOf(order: ScanOrder, other: Postings, i: number): number {
    const place = firstIndex(this.length, (at) => this.compare(order, at, other, i) >= 0);
    return place < this.length && this.compare(order, place, other, i) === 0 ? -1 : place;
  }

  private compare({ directory, layout }: ScanOrder, i: number, other: Postings, j: number): number {
    return (
      directory.compare(this.partitions[i], other.partitions[j]) ||
      layout.compare(this.clusteringAt(i), other.clusteringAt(j))
    );
  }
}
