/** Sizes by the usual modelling rule: the bytes of the values, and 8 for each cell's timestamp. Nothing is compressed. */
import type { Column } from '../../schema/model.ts';
import { elementType } from '../../values/index.ts';
import type { CqlType, Value } from '../../values/type.ts';
import { firstIndex } from '../search.ts';
import type { Layout } from './layout.ts';
import type { Cell, ColumnData, ComplexCell, ElementCell, PartitionHeader, Row, Stamp } from './row.ts';

export const TIMESTAMP_BYTES = 8;
const DELETION_BYTES = 12;

function deletionBytes(deletion: Stamp | undefined): number {
  return deletion ? DELETION_BYTES : 0;
}

function valueBytes(type: CqlType, value: Value): number {
  return value === null ? 0 : type.size(value);
}

/** The size of a partition key, a clustering key or a prefix of one. */
export function keyBytes(columns: readonly Column[], values: readonly Value[]): number {
  let bytes = 0;
  for (let i = 0; i < values.length; i++) bytes += valueBytes(columns[i].type, values[i]);
  return bytes;
}

function elementBytes(layout: Layout, slot: number, elements: readonly ElementCell[]): number {
  const { type } = layout.columns[slot];
  const paths = layout.paths[slot] as CqlType;
  let bytes = 0;
  for (const { path, value } of elements) {
    bytes += TIMESTAMP_BYTES + paths.size(path) + valueBytes(elementType(type, path), value);
  }
  return bytes;
}

function dataBytes(layout: Layout, slot: number, data: ColumnData | undefined): number {
  if (!data) return 0;
  if (!layout.paths[slot]) return TIMESTAMP_BYTES + valueBytes(layout.columns[slot].type, (data as Cell).value);
  const { deletion, elements } = data as ComplexCell;
  return deletionBytes(deletion) + elementBytes(layout, slot, elements);
}

export function rowBytes(layout: Layout, { clustering, deletion, cells }: Row): number {
  let bytes = keyBytes(layout.table.clustering, clustering) + deletionBytes(deletion);
  for (let slot = 0; slot < cells.length; slot++) bytes += dataBytes(layout, slot, cells[slot]);
  return bytes;
}

/** How many bytes a row has gained by being merged with `written`. A long collection is not measured again. */
export function rowGrowth(layout: Layout, before: Row, written: Row, after: Row): number {
  let bytes = deletionBytes(after.deletion) - deletionBytes(before.deletion);
  for (let slot = 0; slot < after.cells.length; slot++) {
    const [old, now] = [before.cells[slot], after.cells[slot]];
    if (old === now) continue;
    const [gone, come] = changedParts(layout.paths[slot], old, written.cells[slot], now);
    bytes += dataBytes(layout, slot, come) - dataBytes(layout, slot, gone);
  }
  return bytes;
}

/** A column's data before and after a write. Of a collection only the elements written count, unless it has lost others. */
function changedParts(
  paths: CqlType | undefined,
  before: ColumnData | undefined,
  written: ColumnData | undefined,
  after: ColumnData | undefined,
): (ColumnData | undefined)[] {
  if (!paths || !before || !written || !after) return [before, after];
  const wholes = [before, after] as ComplexCell[];
  const parts = wholes.map(({ deletion, elements }) => ({
    deletion,
    elements: (written as ComplexCell).elements.flatMap(({ path }) => {
      const found = elements[firstIndex(elements.length, (i) => paths.compare(elements[i].path, path) >= 0)];
      return found && paths.compare(found.path, path) === 0 ? found : [];
    }),
  }));
  const others = (i: number): number => wholes[i].elements.length - parts[i].elements.length;
  return others(0) === others(1) ? parts : wholes;
}

export function headerBytes(layout: Layout, { deletion, ranges, staticRow }: PartitionHeader): number {
  const { clustering } = layout.table;
  let bytes = deletionBytes(deletion) + (staticRow ? rowBytes(layout, staticRow) : 0);
  for (const { start, end } of ranges)
    bytes += DELETION_BYTES + keyBytes(clustering, start.prefix) + keyBytes(clustering, end.prefix);
  return bytes;
}
