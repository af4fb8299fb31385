import type { Fragment, Partition } from '../storage/partition.ts';
import { MergedRows } from '../storage/read/merge.ts';
import type { Layout } from '../storage/rows/layout.ts';
import { type Bound, type PartitionHeader, type RangeTombstone, WHOLE_PARTITION } from '../storage/rows/row.ts';
import { firstIndex } from '../storage/search.ts';
import type { Value } from '../values/type.ts';
import { memo } from './memo.ts';
import type { Subject } from './subject.ts';

const ENTRIES_PER_BOOKMARK = 128;

/** A stored row, by its clustering key, or a range tombstone, which goes before the rows that it covers. */
export type Entry = { readonly clustering: readonly Value[] } | RangeTombstone;

interface Bookmark {
  readonly bound: Bound;
  /** How many range tombstones come before it. */
  readonly ranges: number;
}

/**
 * Numbers the rows and range tombstones of a partition, in stored order. Storage can find a key but not the millionth row,
 * so one pass leaves bookmarks, and any page is then a short walk from the nearest.
 */
export class Outline {
  readonly header: PartitionHeader;
  readonly length: number = 0;
  private readonly bookmarks: Bookmark[] = [];

  constructor(
    private readonly layout: Layout,
    private readonly fragments: readonly Fragment[],
  ) {
    this.header = new MergedRows(layout, fragments, -Infinity).header;
    let ranges = 0;
    for (const entry of this.walk({ bound: WHOLE_PARTITION.start, ranges })) {
      if (this.length++ % ENTRIES_PER_BOOKMARK === 0) this.bookmarks.push({ bound: startOf(entry), ranges });
      if ('deletion' in entry) ranges++;
    }
  }

  get rows(): number {
    return this.length - this.header.ranges.length;
  }

  slice(from: number, to: number): Entry[] {
    const entries: Entry[] = [];
    if (from >= to) return entries;
    let skip = from % ENTRIES_PER_BOOKMARK;
    for (const entry of this.walk(this.bookmarks[Math.floor(from / ENTRIES_PER_BOOKMARK)])) {
      if (skip-- <= 0 && entries.push(entry) === to - from) break;
    }
    return entries;
  }

  /** The number of a row, or of whatever comes after the place where it would be. */
  indexOf(clustering: readonly Value[]): number {
    const { bookmarks, layout } = this;
    const passed = firstIndex(bookmarks.length, (i) => layout.compareToBound(clustering, bookmarks[i].bound) < 0);
    if (passed === 0) return 0;
    let index = (passed - 1) * ENTRIES_PER_BOOKMARK;
    for (const entry of this.walk(bookmarks[passed - 1])) {
      if (
        'deletion' in entry
          ? layout.compareToBound(clustering, entry.start) < 0
          : layout.compare(clustering, entry.clustering) <= 0
      )
        break;
      index++;
    }
    return index;
  }

  private *walk({ bound, ranges: passed }: Bookmark): Generator<Entry> {
    const { layout } = this;
    const { ranges } = this.header;
    const source = new MergedRows(layout, this.fragments, -Infinity);
    let next = passed;
    for (source.seek({ start: bound, end: WHOLE_PARTITION.end }, false); source.next(); ) {
      const clustering = source.packed ? source.packed.clusteringOf(source.id) : source.row().clustering;
      while (next < ranges.length && layout.compareToBound(clustering, ranges[next].start) > 0) yield ranges[next++];
      yield { clustering };
    }
    while (next < ranges.length) yield ranges[next++];
  }
}

function startOf(entry: Entry): Bound {
  return 'deletion' in entry ? entry.start : { prefix: entry.clustering, side: -1 };
}

export function outlineOf(subject: Subject, partition: Partition, fragments: readonly Fragment[]): Outline {
  const build = (): Outline => new Outline(subject.store.layout, fragments);
  const small = fragments.reduce((sum, { order }) => sum + order.count, 0) <= ENTRIES_PER_BOOKMARK;
  const name = fragments.map((fragment) => partition.fragments.indexOf(fragment)).join();
  return small ? build() : memo(subject, partition, `outline ${name}`, build);
}

export function storedRowCount(subject: Subject, partition: Partition): number {
  const { fragments } = partition;
  return fragments.length === 1 ? fragments[0].order.count : outlineOf(subject, partition, fragments).rows;
}
