import type { PartitionHeader } from '../rows/row.ts';
import { PackedRows } from './packed-rows.ts';

/** Many headers, by number. Most are a write to static columns and no more, and are packed as any row is. */
export interface PackedHeaders {
  readonly staticRows: PackedRows;
  /** A header, or the number of the static row that is all of it. */
  readonly items: (PartitionHeader | number)[];
}

export function noHeaders(): PackedHeaders {
  return { staticRows: new PackedRows(0), items: [] };
}

export function appendHeader({ staticRows, items }: PackedHeaders, header: PartitionHeader): number {
  const { deletion, ranges, staticRow } = header;
  return items.push(staticRow && !deletion && ranges.length === 0 ? staticRows.append(staticRow, 0) : header) - 1;
}

export function headerAt({ staticRows, items }: PackedHeaders, index: number): PartitionHeader {
  const item = items[index];
  return typeof item === 'number' ? { deletion: undefined, ranges: [], staticRow: staticRows.row(item) } : item;
}
