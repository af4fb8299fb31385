import type { Partition } from '../storage/partition.ts';
import { firstIndex } from '../storage/search.ts';
import type { TableStore } from '../storage/table-store.ts';
import { memoAcrossWrites } from './memo.ts';
import { partitionBytes } from './sizes.ts';
import type { Subject } from './subject.ts';

/** To count a partition again moves its neighbours along, so past this many it is quicker to count them all. */
const MAX_RECOUNTED = 32;

/** The partitions of a table that some node holds, with the size of one copy of each. */
export class Census {
  readonly inTokenOrder: Partition[] = [];
  /** The same sizes, largest first. */
  readonly ranked: number[];
  totalBytes = 0;
  /** In step with `inTokenOrder`. */
  private readonly bytes: number[] = [];
  /** In step with `ranked`, once it has been asked for. Equals go in token order. */
  private bySize: Partition[] | undefined;
  /** How many entries of the commit log it has taken in. */
  private logged: number;

  constructor(private readonly store: TableStore) {
    for (const partition of store.directory.inTokenOrder()) {
      if (partition.fragments.length === 0) continue;
      const size = partitionBytes(partition);
      this.inTokenOrder.push(partition);
      this.bytes.push(size);
      this.totalBytes += size;
    }
    const rising = new Float64Array(this.bytes).sort();
    this.ranked = this.bytes.map((_, rank) => rising[rising.length - 1 - rank]);
    this.logged = store.memtables.log.length;
  }

  largestFirst(): readonly Partition[] {
    if (this.bySize) return this.bySize;
    // The sizes are in order already, so each partition only takes the next free place among those of its size.
    const { bytes, inTokenOrder, ranked } = this;
    const free = new Map<number, number>();
    ranked.forEach((size, rank) => {
      if (size !== ranked[rank - 1]) free.set(size, rank);
    });
    const bySize = inTokenOrder.slice();
    bytes.forEach((size, place) => {
      const rank = free.get(size) as number;
      bySize[rank] = inTokenOrder[place];
      free.set(size, rank + 1);
    });
    this.bySize = bySize;
    return bySize;
  }

  /** Where a partition is, or would be, in token order. */
  placeOf(partition: Partition): number {
    const { inTokenOrder, store } = this;
    return firstIndex(inTokenOrder.length, (i) => store.directory.compare(inTokenOrder[i], partition) >= 0);
  }

  /** Where a partition of this size is, or would be, among the largest first. */
  rankOf(partition: Partition, size: number): number {
    const { ranked, bySize, store } = this;
    return firstIndex(ranked.length, (i) =>
      ranked[i] === size && bySize ? store.directory.compare(bySize[i], partition) >= 0 : ranked[i] <= size,
    );
  }

  /** Takes in the writes since it last looked. Returns false, and is left as it was, if there were too many. */
  catchUp(): boolean {
    const { log } = this.store.memtables;
    const written = new Set<Partition>();
    for (let entry = this.logged; entry < log.length; entry++) {
      if (written.add(log.partitionAt(entry)).size > MAX_RECOUNTED) return false;
    }
    for (const partition of written) this.recount(partition);
    this.logged = log.length;
    return true;
  }

  private recount(partition: Partition): void {
    const place = this.placeOf(partition);
    const size = partitionBytes(partition);
    if (this.inTokenOrder[place] === partition) {
      const before = this.bytes[place];
      const rank = this.rankOf(partition, before);
      this.ranked.splice(rank, 1);
      this.bySize?.splice(rank, 1);
      this.bytes[place] = size;
      this.totalBytes -= before;
    } else {
      this.inTokenOrder.splice(place, 0, partition);
      this.bytes.splice(place, 0, size);
    }
    const rank = this.rankOf(partition, size);
    this.ranked.splice(rank, 0, size);
    this.bySize?.splice(rank, 0, partition);
    this.totalBytes += size;
  }
}

export function censusOf(subject: Subject): Census {
  return memoAcrossWrites<Census>(subject, 'census', (old) => (old?.catchUp() ? old : new Census(subject.store)));
}
