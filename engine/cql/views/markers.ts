/**
 * A view's row must live exactly as long as its base row, though it lacks some of the cells that decide that: one may be
 * in its key, and others not selected. Its row marker stands in for them.
 */
import { newerDeletion, timestampOf } from '../../storage/rows/reconcile.ts';
import {
  type Cell,
  expiresAtSeconds,
  isComplex,
  isExpired,
  isLive,
  type Row,
  SHADOWING_TTL,
  type Stamp,
} from '../../storage/rows/row.ts';
import type { Integer } from '../../values/type.ts';
import type { ViewPlan } from './plan.ts';

/** The marker of the view's row for a base row that belongs in it. */
export function livingMarker(plan: ViewPlan, row: Row, nowSeconds: number): Stamp | undefined {
  if (plan.keyCell) return (row.cells[plan.keyCell.slot] as Cell).stamp;
  const { marker } = row;
  const unseen = unselectedCells(plan, row).flatMap((cell) => (isLive(cell, nowSeconds) ? [cell.stamp] : []));
  if (unseen.length === 0) return marker;
  const longest = unseen.reduce((a, b) => (expiresAtSeconds(b) > expiresAtSeconds(a) ? b : a));
  if (
    marker &&
    !isExpired(marker, nowSeconds) &&
    marker.ttlSeconds > 0 &&
    expiresAtSeconds(marker) >= expiresAtSeconds(longest)
  )
    return marker;
  const timestampMicros = newest([marker, ...unseen]);
  return { ...(marker?.ttlSeconds === 0 ? marker : longest), timestampMicros };
}

/**
 * The marker that takes a row out of the view, unless the base row's own tombstone does that. A row tombstone would not
 * serve: if the key took its old value again, it would go on hiding the cells that had not been rewritten.
 */
export function shadowingMarker(
  plan: ViewPlan,
  old: Row,
  deletion: Stamp | undefined,
  nowSeconds: number,
): Stamp | undefined {
  const timestampMicros = plan.keyCell
    ? (old.cells[plan.keyCell.slot] as Cell).stamp.timestampMicros
    : newest([old.marker, ...unselectedCells(plan, old).map(({ stamp }) => stamp)]);
  if (timestampMicros <= timestampOf(deletion)) return undefined;
  return { timestampMicros, writtenAtSeconds: nowSeconds, ttlSeconds: SHADOWING_TTL };
}

function unselectedCells({ unselected }: ViewPlan, { cells }: Row): Cell[] {
  return unselected.flatMap((slot): readonly Cell[] => {
    const data = cells[slot];
    if (!data) return [];
    return isComplex(data) ? data.elements : [data];
  });
}

function newest(stamps: readonly (Stamp | undefined)[]): Integer {
  return timestampOf(stamps.reduce(newerDeletion));
}
