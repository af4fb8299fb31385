import type { PackedRows } from '../storage/packed/packed-rows.ts';
import type { KeyOrder } from '../storage/rows/layout.ts';
import type { Integer, Value } from '../values/type.ts';

/** HBase has no types, only bytes. Here each is one character below U+0100, so `<` orders them as HBase does. */
export type Bytes = string;

/** In the order in which they sort at one timestamp, so that a read meets a marker before what it hides. */
export const CELL_TYPES = ['DeleteFamily', 'DeleteColumn', 'DeleteFamilyVersion', 'Delete', 'Put'] as const;
export const DELETE_FAMILY = 0;
export const DELETE_COLUMN = 1;
export const DELETE_FAMILY_VERSION = 2;
export const DELETE = 3;
export const PUT = 4;

/** All that HBase stores: one value under its whole key. A delete marker is a cell too. */
export interface KeyValue {
  readonly row: Bytes;
  readonly family: Bytes;
  /** Empty on a marker that covers the family. */
  readonly qualifier: Bytes;
  readonly timestampMillis: Integer;
  /** An index into `CELL_TYPES`. */
  readonly type: number;
  readonly value: Bytes;
  /** The cell's own time to live, or 0 if it has none. */
  readonly ttlMillis: number;
  /** Rises with each write. Of two cells under one key, the later is the one that counts. */
  readonly sequence: number;
}

/** The lengths, the timestamp and the type. */
const FIXED_BYTES = 20;

/** Every cell carries its row key, family and qualifier in full, which is why short names save space. */
export function sizeOf({ row, family, qualifier, value }: KeyValue): number {
  return FIXED_BYTES + row.length + family.length + qualifier.length + value.length;
}

export function coversFamily({ type }: KeyValue): boolean {
  return type === DELETE_FAMILY || type === DELETE_FAMILY_VERSION;
}

export function ascending(a: Value, b: Value): number {
  if (a === b) return 0;
  return (a as string) < (b as string) ? -1 : 1;
}

/** By row, by qualifier, newest first, and by type. */
export const KEY_ORDER: KeyOrder = { orders: [ascending, ascending, ascending, ascending], directions: [1, 1, -1, 1] };

export function keyOf({ row, qualifier, timestampMillis, type }: KeyValue): Value[] {
  return [row, qualifier, timestampMillis, type];
}

/** The same order, for the cells of one row and family. */
export function compareInRow(a: KeyValue, b: KeyValue): number {
  return ascending(a.qualifier, b.qualifier) || ascending(b.timestampMillis, a.timestampMillis) || a.type - b.type;
}

/** `more` follows the cell's own two values, for whoever needs to keep something beside it. */
export function pack(rows: PackedRows, cell: KeyValue, key = keyOf(cell), more?: readonly Value[]): number {
  const id = rows.appendPlain(key, cell.sequence, sizeOf(cell));
  rows.column(0).set(id, cell.value);
  if (cell.ttlMillis > 0) rows.column(1).set(id, cell.ttlMillis);
  for (let i = 0; more && i < more.length; i++) rows.column(2 + i).set(id, more[i]);
  return id;
}

export function unpack(rows: PackedRows, id: number, family: Bytes): KeyValue {
  const { clustering } = rows;
  return {
    row: clustering[0].get(id) as Bytes,
    family,
    qualifier: clustering[1].get(id) as Bytes,
    timestampMillis: clustering[2].get(id) as Integer,
    type: clustering[3].get(id) as number,
    value: rows.value(id, 0) as Bytes,
    ttlMillis: (rows.value(id, 1) ?? 0) as number,
    sequence: rows.timestamps[id],
  };
}
