/** What one replica lacks of the merged truth. Read repair sends exactly this, and repair looks for it. */
import { elementType } from '../../values/index.ts';
import type { CqlType } from '../../values/type.ts';
import { firstIndex } from '../search.ts';
import { isEmptyHeader, rangesWithin } from './header.ts';
import type { Layout } from './layout.ts';
import { isEmptyRow, newerMarker, reconcile, timestampOf } from './reconcile.ts';
import {
  type Cell,
  type ColumnData,
  type ComplexCell,
  EMPTY_HEADER,
  type PartitionHeader,
  type RangeTombstone,
  type Row,
  type Slice,
  type Stamp,
} from './row.ts';

function missingDeletion(merged: Stamp | undefined, own: Stamp | undefined): Stamp | undefined {
  return timestampOf(merged) > timestampOf(own) ? merged : undefined;
}

function lacksCell(merged: Cell, own: Cell | undefined, type: CqlType): boolean {
  if (!own) return true;
  if (merged.shards && own.shards)
    return merged.shards.some(
      ({ node, clock }) => !own.shards?.some((shard) => shard.node === node && shard.clock === clock),
    );
  return reconcile(own, merged, type) !== own;
}

function missingData(
  layout: Layout,
  slot: number,
  merged: ColumnData,
  own: ColumnData | undefined,
): ColumnData | undefined {
  const { type } = layout.columns[slot];
  const paths = layout.paths[slot];
  if (!paths) return lacksCell(merged as Cell, own as Cell | undefined, type) ? merged : undefined;
  const held = (own as ComplexCell | undefined)?.elements ?? [];
  const deletion = missingDeletion((merged as ComplexCell).deletion, (own as ComplexCell | undefined)?.deletion);
  const elements = (merged as ComplexCell).elements.filter((cell) => {
    const near = held[firstIndex(held.length, (i) => paths.compare(held[i].path, cell.path) >= 0)];
    return lacksCell(
      cell,
      near && paths.compare(near.path, cell.path) === 0 ? near : undefined,
      elementType(type, cell.path),
    );
  });
  return deletion || elements.length > 0 ? { deletion, elements } : undefined;
}

/** The parts of `merged` that `own` lacks, among the cells in `slots` if they are given. */
export function missingFromRow(
  layout: Layout,
  merged: Row,
  own: Row | undefined,
  slots?: readonly number[],
): Row | undefined {
  const missing = {
    clustering: merged.clustering,
    marker: newerMarker(own?.marker, merged.marker) === own?.marker ? undefined : merged.marker,
    deletion: missingDeletion(merged.deletion, own?.deletion),
    cells: merged.cells.map((data, slot) =>
      data && slots?.includes(slot) !== false ? missingData(layout, slot, data, own?.cells[slot]) : undefined,
    ),
  };
  return isEmptyRow(missing) ? undefined : missing;
}

function isCovered(layout: Layout, range: RangeTombstone, own: PartitionHeader): boolean {
  let reached = range.start;
  for (const { start, end, deletion } of rangesWithin(layout, own, range)) {
    if (layout.compareBounds(start, reached) > 0 || missingDeletion(range.deletion, deletion)) return false;
    reached = end;
  }
  return layout.compareBounds(reached, range.end) >= 0;
}

/** The parts of `merged` that `own` lacks, with range tombstones cut to the slices. */
export function missingFromHeader(
  layout: Layout,
  merged: PartitionHeader,
  own: PartitionHeader,
  slices: readonly Slice[],
  slots?: readonly number[],
): PartitionHeader {
  const ranges = slices.flatMap((slice) =>
    rangesWithin(layout, merged, slice).map((range) => ({ ...range, ...layout.overlap(range, slice) })),
  );
  const missing = {
    deletion: missingDeletion(merged.deletion, own.deletion),
    ranges: ranges.filter((range) => !isCovered(layout, range, own)),
    staticRow: merged.staticRow && missingFromRow(layout, merged.staticRow, own.staticRow, slots),
  };
  return isEmptyHeader(missing) ? EMPTY_HEADER : missing;
}
