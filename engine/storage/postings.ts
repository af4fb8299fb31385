import type { Value } from '../values/type.ts';
import type { Partition } from './partition.ts';

/** Points at a row. For a static or partition key column, `clustering` is empty, and it points at every row. */
export interface IndexEntry {
  readonly partition: Partition;
  readonly clustering: readonly Value[];
}

/** The entries of one term of an index. They lie side by side in two arrays, so that a look-up has little to fetch. */
export class Postings {
  private readonly partitions: Partition[];
  /** Each entry's clustering values in turn. */
  private readonly clusterings: Value[];
  /** Whether the entries are known to be in order and distinct. */
  settled = true;

  constructor(
    readonly term: Value,
    partition: Partition,
    clustering: readonly Value[],
  ) {
    this.partitions = [partition];
    this.clusterings = [...clustering];
  }

  get length(): number {
    return this.partitions.length;
  }

  /** Returns false if the last entry covers this one already. */
  add(partition: Partition, clustering: readonly Value[]): boolean {
    if (clustering.length === 0 && this.partitions.at(-1) === partition) return false;
    this.partitions.push(partition);
    for (let i = 0; i < clustering.length; i++) this.clusterings.push(clustering[i]);
    this.settled = false;
    return true;
  }

  entries(): IndexEntry[] {
    const { partitions, clusterings } = this;
    const width = clusterings.length / partitions.length;
    const entries = new Array<IndexEntry>(partitions.length);
    for (let i = 0; i < partitions.length; i++) {
      const clustering: Value[] = width === 1 ? [clusterings[i]] : clusterings.slice(i * width, (i + 1) * width);
      entries[i] = { partition: partitions[i], clustering };
    }
    return entries;
  }

  /** Takes the same entries back, sorted and without repeats. */
  settle(entries: readonly IndexEntry[]): void {
    const { partitions, clusterings } = this;
    let at = 0;
    for (let i = 0; i < entries.length; i++) {
      partitions[i] = entries[i].partition;
      for (const value of entries[i].clustering) clusterings[at++] = value;
    }
    if (entries.length < partitions.length) [partitions.length, clusterings.length] = [entries.length, at];
    this.settled = true;
  }
}
