/** Partition and range tombstones, and the static row: the parts of a partition that concern many rows. */
import type { Value } from '../../values/type.ts';
import { firstIndex } from '../search.ts';
import type { Layout } from './layout.ts';
import { isEmptyRow, mergeRows, newerDeletion, timestampOf } from './reconcile.ts';
import { EMPTY_HEADER, type PartitionHeader, type RangeTombstone, type Slice, type Stamp } from './row.ts';

export function isEmptyHeader({ deletion, ranges, staticRow }: PartitionHeader): boolean {
  return !deletion && ranges.length === 0 && !staticRow;
}

/**
 * Adds `incoming` to a stored header. Stored ranges are sorted and never overlap: where two did, the newer holds the
 * shared part. `incoming` need not be in that form.
 */
export function mergeHeaders(layout: Layout, stored: PartitionHeader, incoming: PartitionHeader): PartitionHeader {
  if (isEmptyHeader(incoming)) return stored;
  const deletion = newerDeletion(stored.deletion, incoming.deletion);
  const survives = (range: RangeTombstone): boolean => range.deletion.timestampMicros > timestampOf(deletion);
  const kept = deletion === stored.deletion ? stored.ranges : stored.ranges.filter(survives);
  const ranges = withRanges(layout, kept, incoming.ranges.filter(survives));
  const statics = [stored.staticRow, incoming.staticRow].filter((row) => row !== undefined);
  const staticRow = statics.length > 0 ? mergeRows(layout, statics, deletion) : undefined;
  const header = { deletion, ranges, staticRow: staticRow && !isEmptyRow(staticRow) ? staticRow : undefined };
  return isEmptyHeader(header) ? EMPTY_HEADER : header;
}

const FEW_RANGES = 16;
const remembered = new WeakMap<PartitionHeader, { layout: Layout; first: PartitionHeader; merged: PartitionHeader }>();

/** Merges the headers of two fragments. Every read of their partition does, so a merge of many ranges is remembered. */
export function mergeStoredHeaders(layout: Layout, first: PartitionHeader, second: PartitionHeader): PartitionHeader {
  if (first.ranges.length + second.ranges.length <= FEW_RANGES) return mergeHeaders(layout, first, second);
  const known = remembered.get(second);
  if (known?.first === first && known.layout === layout) return known.merged;
  const merged = mergeHeaders(layout, first, second);
  remembered.set(second, { layout, first, merged });
  return merged;
}

function withRanges(
  layout: Layout,
  stored: readonly RangeTombstone[],
  added: readonly RangeTombstone[],
): readonly RangeTombstone[] {
  if (added.length === 0) return stored;
  const ranges = [...stored];
  for (const range of added) addRange(layout, ranges, range);
  return ranges;
}

function addRange(layout: Layout, ranges: RangeTombstone[], added: RangeTombstone): void {
  if (layout.compareBounds(added.start, added.end) >= 0) return;
  const [from, to] = overlapping(layout, ranges, added);
  const pieces: RangeTombstone[] = [];
  const keep = ({ start, end }: Slice, deletion: Stamp): void => {
    if (layout.compareBounds(start, end) >= 0) return;
    const joined = pieces.at(-1)?.deletion === deletion ? pieces.pop() : undefined;
    pieces.push({ start: joined?.start ?? start, end, deletion });
  };
  let reached = added.start;
  for (const old of ranges.slice(from, to)) {
    const shared = layout.overlap(old, added) as Slice;
    keep({ start: old.start, end: shared.start }, old.deletion);
    keep({ start: reached, end: shared.start }, added.deletion);
    keep(shared, newerDeletion(old.deletion, added.deletion) as Stamp);
    keep({ start: shared.end, end: old.end }, old.deletion);
    reached = shared.end;
  }
  keep({ start: reached, end: added.end }, added.deletion);
  ranges.splice(from, to - from, ...pieces);
}

function overlapping(
  layout: Layout,
  ranges: readonly RangeTombstone[],
  { start, end }: Slice,
): [from: number, to: number] {
  return [
    firstIndex(ranges.length, (i) => layout.compareBounds(ranges[i].end, start) > 0),
    firstIndex(ranges.length, (i) => layout.compareBounds(ranges[i].start, end) >= 0),
  ];
}

/** The stored range tombstones that reach into a slice. */
export function rangesWithin(layout: Layout, { ranges }: PartitionHeader, slice: Slice): readonly RangeTombstone[] {
  return ranges.length === 0 ? ranges : ranges.slice(...overlapping(layout, ranges, slice));
}

/** The newest partition or range tombstone over a row. */
export function coveringDeletion(
  layout: Layout,
  { deletion, ranges }: PartitionHeader,
  clustering: readonly Value[],
): Stamp | undefined {
  const range = ranges[firstIndex(ranges.length, (i) => layout.compareToBound(clustering, ranges[i].end) < 0)];
  return range && layout.compareToBound(clustering, range.start) > 0 ? range.deletion : deletion;
}
