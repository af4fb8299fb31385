/** What of a stored row a client can see at one moment. */
import type { Column } from '../../schema/model.ts';
import { assemble } from '../../values/index.ts';
import type { Value } from '../../values/type.ts';
import type { Layout } from './layout.ts';
import { type ColumnData, isComplex, isExpired, isLive, type Row } from './row.ts';

/** The part of a stored column that is alive. */
export function liveData(data: ColumnData | undefined, nowSeconds: number): ColumnData | undefined {
  if (!data || !isComplex(data)) return data && isLive(data, nowSeconds) ? data : undefined;
  const elements = data.elements.filter((element) => isLive(element, nowSeconds));
  return elements.length > 0 ? { deletion: undefined, elements } : undefined;
}

/** What a client reads from a stored column. A collection without elements is null. */
export function liveValue(column: Column, data: ColumnData | undefined, nowSeconds: number): Value {
  const live = liveData(data, nowSeconds);
  if (!live) return null;
  return isComplex(live) ? assemble(column.type, live.elements) : live.value;
}

/** A row is alive while its marker or any of its cells is. */
export function isLiveRow(layout: Layout, { marker, cells }: Row, nowSeconds: number): boolean {
  if (marker && !isExpired(marker, nowSeconds)) return true;
  return (
    !layout.needsMarker && cells.some((data, slot) => liveData(data, nowSeconds) && !layout.vacantSlots.includes(slot))
  );
}
