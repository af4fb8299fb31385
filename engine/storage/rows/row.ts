import type { Integer, Value } from '../../values/type.ts';

/** When something was written. Everything that one statement writes shares one stamp. */
export interface Stamp {
  /** Decides which version wins. The client may choose it, so it need not be a real time. */
  readonly timestampMicros: Integer;
  /** The coordinator's clock at the write. TTLs and the grace period count from here. A lasting value may forget it. */
  readonly writtenAtSeconds: number;
  /** 0 for ever. Always 0 on a tombstone. */
  readonly ttlSeconds: number;
}

/** The smallest thing that is stored. A null value makes it a tombstone. */
export interface Cell {
  readonly stamp: Stamp;
  readonly value: Value;
  /** Only on a counter, whose value is the sum of what each node has counted. */
  readonly shards?: readonly CounterShard[];
}

export interface CounterShard {
  readonly node: number;
  /** Rises with each increment that the node leads, so the higher clock is the newer count. */
  readonly clock: number;
  readonly count: Integer;
}

/**
 * One element of an unfrozen collection or user type. The path is a set's element (whose value is `EMPTY`), a map's
 * key, the timeuuid that orders a list, or a field's position.
 */
export interface ElementCell extends Cell {
  readonly path: Value;
}

/** An unfrozen collection or user type: a cell for each element, in path order. */
export interface ComplexCell {
  /** Hides older elements. Writing a whole collection leaves one, a microsecond before its elements. */
  readonly deletion: Stamp | undefined;
  readonly elements: readonly ElementCell[];
}

export type ColumnData = Cell | ComplexCell;

export interface Row {
  /** Empty for the static row, and in a table without clustering columns. */
  readonly clustering: readonly Value[];
  /** Left by INSERT and not by UPDATE. It keeps the row alive when all its cells are null. */
  readonly marker: Stamp | undefined;
  /** A row tombstone. */
  readonly deletion: Stamp | undefined;
  /** By `Column.slot`. */
  readonly cells: readonly (ColumnData | undefined)[];
}

/** A place between rows: just before (-1) or just after (1) all the rows whose clustering starts with `prefix`. */
export interface Bound {
  readonly prefix: readonly Value[];
  readonly side: -1 | 1;
}

/** An unbroken run of rows. `start` comes first in stored order, so on a DESC column it holds the greater value. */
export interface Slice {
  readonly start: Bound;
  readonly end: Bound;
}

export interface RangeTombstone extends Slice {
  readonly deletion: Stamp;
}

/** What a partition holds besides its rows. */
export interface PartitionHeader {
  /** A partition tombstone. */
  readonly deletion: Stamp | undefined;
  readonly ranges: readonly RangeTombstone[];
  readonly staticRow: Row | undefined;
}

/** A write to one partition. A delete is a write too: it adds tombstones. Rows may come in any order, and repeat. */
export interface PartitionUpdate {
  readonly key: readonly Value[];
  readonly header: PartitionHeader;
  readonly rows: readonly Row[];
}

export const EMPTY_HEADER: PartitionHeader = { deletion: undefined, ranges: [], staticRow: undefined };
export const WHOLE_PARTITION: Slice = { start: { prefix: [], side: -1 }, end: { prefix: [], side: 1 } };

/** The rows whose clustering starts with `prefix`: one row, if the prefix is a whole clustering key. */
export function sliceOf(prefix: readonly Value[]): Slice {
  return { start: { prefix, side: -1 }, end: { prefix, side: 1 } };
}

/** The part of a slice that a read has crossed once it has come to this row. */
export function sliceUpTo({ start, end }: Slice, prefix: readonly Value[], reversed: boolean): Slice {
  return reversed ? { start: { prefix, side: -1 }, end } : { start, end: { prefix, side: 1 } };
}

export function isComplex(data: ColumnData): data is ComplexCell {
  return 'elements' in data;
}

/** Every cell of a row, with each element of a collection as one. */
export function cellsOf(row: Row): Cell[] {
  return row.cells.flatMap<Cell>((data) => (data && isComplex(data) ? data.elements : (data ?? [])));
}

/** Never, without a TTL. */
export function expiresAtSeconds({ writtenAtSeconds, ttlSeconds }: Stamp): number {
  if (ttlSeconds === 0) return Infinity;
  return ttlSeconds === SHADOWING_TTL ? writtenAtSeconds : writtenAtSeconds + ttlSeconds;
}

export function isExpired(stamp: Stamp, nowSeconds: number): boolean {
  const { ttlSeconds } = stamp;
  return ttlSeconds > 0 && (ttlSeconds === SHADOWING_TTL || nowSeconds >= stamp.writtenAtSeconds + ttlSeconds);
}

export function isLive(cell: Cell, nowSeconds: number): boolean {
  return cell.value !== null && !isExpired(cell.stamp, nowSeconds);
}

/**
 * The TTL of a marker that takes a row out of a materialized view. It is dead from the start and wins a timestamp tie,
 * yet hides no cell, so the row can come back with cells older than itself.
 */
export const SHADOWING_TTL = 2 ** 31 - 1;
