/** Sizes by the usual modelling rule: the bytes of the values, and 8 for each cell's timestamp. Nothing is compressed. */
import type { Column } from '../schema/model.ts';
import { elementType } from '../values/index.ts';
import type { CqlType, Value } from '../values/type.ts';
import type { Layout } from './layout.ts';
import { type Cell, type ComplexCell, isComplex, type PartitionHeader, type Row, type Stamp } from './row.ts';

export const TIMESTAMP_BYTES = 8;
const DELETION_BYTES = 12;

function valueBytes(type: CqlType, value: Value): number {
  return value === null ? 0 : type.size(value);
}

/** The size of a partition key, a clustering key or a prefix of one. */
export function keyBytes(columns: readonly Column[], values: readonly Value[]): number {
  let bytes = 0;
  for (let i = 0; i < values.length; i++) bytes += valueBytes(columns[i].type, values[i]);
  return bytes;
}

function complexBytes({ deletion, elements }: ComplexCell, type: CqlType, paths: CqlType): number {
  let bytes = deletion ? DELETION_BYTES : 0;
  for (const { path, value } of elements) {
    bytes += TIMESTAMP_BYTES + paths.size(path) + valueBytes(elementType(type, path), value);
  }
  return bytes;
}

export function rowBytes(layout: Layout, { clustering, deletion, cells }: Row): number {
  let bytes = keyBytes(layout.table.clustering, clustering) + (deletion ? DELETION_BYTES : 0);
  for (let slot = 0; slot < cells.length; slot++) {
    const data = cells[slot];
    if (!data) continue;
    const { type } = layout.columns[slot];
    const paths = layout.paths[slot];
    bytes += paths
      ? complexBytes(data as ComplexCell, type, paths)
      : TIMESTAMP_BYTES + valueBytes(type, (data as Cell).value);
  }
  return bytes;
}

export function headerBytes(layout: Layout, { deletion, ranges, staticRow }: PartitionHeader): number {
  const { clustering } = layout.table;
  let bytes = (deletion ? DELETION_BYTES : 0) + (staticRow ? rowBytes(layout, staticRow) : 0);
  for (const { start, end } of ranges)
    bytes += DELETION_BYTES + keyBytes(clustering, start.prefix) + keyBytes(clustering, end.prefix);
  return bytes;
}

/** Every cell of a row, with each element of a collection as one. */
export function cellsOf(row: Row): Cell[] {
  return row.cells.flatMap<Cell>((data) => (data && isComplex(data) ? data.elements : (data ?? [])));
}

/** The stamps of a row's tombstones, leaving aside those of single cells. */
export function deletionsOf(row: Row): Stamp[] {
  return [row.deletion, ...row.cells.map((data) => (data && isComplex(data) ? data.deletion : undefined))].filter(
    (stamp) => stamp !== undefined,
  );
}
