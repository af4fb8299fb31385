/**
 * Last write wins. Memtables, reads, compaction and repair all settle two versions with these functions. Argument order
 * never matters, or replicas that heard the same writes in another order would disagree.
 */
import { compareBytes, elementType, integer } from '../../values/index.ts';
import type { CqlType, Integer } from '../../values/type.ts';
import { mergeSorted } from '../sorted.ts';
import type { Layout } from './layout.ts';
import {
  type Cell,
  type ColumnData,
  type ComplexCell,
  type CounterShard,
  isComplex,
  type Row,
  SHADOWING_TTL,
  type Stamp,
} from './row.ts';

/** The rules that choose between two versions of a cell, in the order they are tried. */
export type Rule = 'timestamp' | 'tombstone' | 'expiry' | 'value';

export function decidingRule(a: Cell, b: Cell): Rule {
  if (a.stamp.timestampMicros !== b.stamp.timestampMicros) return 'timestamp';
  if (a.value === null || b.value === null) return 'tombstone';
  return expiry(a.stamp) === expiry(b.stamp) ? 'value' : 'expiry';
}

/** Picks the surviving version of a cell whose value has this type. */
export function reconcile<C extends Cell>(a: C, b: C, type: CqlType): C {
  if (type.kind === 'counter' && (a.value !== null || b.value !== null)) return mergeCounters(a, b);
  switch (decidingRule(a, b)) {
    case 'timestamp':
      return a.stamp.timestampMicros > b.stamp.timestampMicros ? a : b;
    case 'tombstone':
      if (a.value === b.value) return newerDeletion(a.stamp, b.stamp) === a.stamp ? a : b;
      return a.value === null ? a : b;
    case 'expiry':
      return expiry(a.stamp) > expiry(b.stamp) ? a : b;
    case 'value':
      // By bytes, not in the type's own order: so -1 beats 1.
      return (compareBytes(type.encode(a.value), type.encode(b.value)) || b.stamp.ttlSeconds - a.stamp.ttlSeconds) >= 0
        ? a
        : b;
  }
}

/** On a timestamp tie, what expires beats what does not, and what expires later beats what expires sooner. */
function expiry({ ttlSeconds, writtenAtSeconds }: Stamp): number {
  return ttlSeconds === 0 ? 0 : writtenAtSeconds + ttlSeconds;
}

/** Each node's newest count survives. A deleted counter stays deleted, whatever the timestamps. */
function mergeCounters<C extends Cell>(a: C, b: C): C {
  if (a.value === null || b.value === null) return a.value === null ? a : b;
  // Increments that no replica has counted yet, as in one batch, add up.
  if (!a.shards || !b.shards) return { ...a, value: addCounts(a.value as Integer, b.value as Integer) };
  const newest = new Map<number, CounterShard>();
  for (const shard of [...a.shards, ...b.shards]) {
    if (shard.clock > (newest.get(shard.node)?.clock ?? -Infinity)) newest.set(shard.node, shard);
  }
  const shards = [...newest.values()].sort((x, y) => x.node - y.node);
  const later = a.stamp.timestampMicros >= b.stamp.timestampMicros ? a : b;
  return { ...later, shards, value: shards.reduce<Integer>((sum, { count }) => addCounts(sum, count), 0) };
}

/** Counters wrap around at 64 bits. */
export function addCounts(a: Integer, b: Integer): Integer {
  return integer(BigInt.asIntN(64, BigInt(a) + BigInt(b)));
}

export function newerDeletion(a: Stamp | undefined, b: Stamp | undefined): Stamp | undefined {
  if (!a || !b) return a ?? b;
  if (a.timestampMicros !== b.timestampMicros) return a.timestampMicros > b.timestampMicros ? a : b;
  return a.writtenAtSeconds >= b.writtenAtSeconds ? a : b;
}

export function newerMarker(a: Stamp | undefined, b: Stamp | undefined): Stamp | undefined {
  if (!a || !b) return a ?? b;
  if (a.timestampMicros !== b.timestampMicros) return a.timestampMicros > b.timestampMicros ? a : b;
  if ((a.ttlSeconds === SHADOWING_TTL) !== (b.ttlSeconds === SHADOWING_TTL))
    return a.ttlSeconds === SHADOWING_TTL ? a : b;
  return expiry(a) >= expiry(b) ? a : b;
}

/** A tombstone hides whatever is no newer than itself. */
function survivor(stamp: Stamp | undefined, hiddenUpTo: Integer): Stamp | undefined {
  return stamp && stamp.timestampMicros > hiddenUpTo ? stamp : undefined;
}

/** `Math.max` takes no bigint. */
export function later(aMicros: Integer, bMicros: Integer): Integer {
  if (aMicros > bMicros) return aMicros;
  return bMicros;
}

export function timestampOf(deletion: Stamp | undefined): Integer {
  return deletion ? deletion.timestampMicros : -Infinity;
}

function withoutOlder(data: ColumnData | undefined, hiddenUpTo: Integer): ColumnData | undefined {
  if (!data || hiddenUpTo === -Infinity) return data;
  if (!isComplex(data)) return data.stamp.timestampMicros > hiddenUpTo ? data : undefined;
  const deletion = survivor(data.deletion, hiddenUpTo);
  const elements = data.elements.filter(({ stamp }) => stamp.timestampMicros > hiddenUpTo);
  return deletion || elements.length > 0 ? { deletion, elements } : undefined;
}

function mergeComplex(a: ComplexCell, b: ComplexCell, type: CqlType, paths: CqlType): ComplexCell {
  const deletion = newerDeletion(a.deletion, b.deletion);
  const [few, many] = [a, b]
    .map((side) =>
      side.deletion === deletion
        ? side.elements
        : side.elements.filter(({ stamp }) => survivor(stamp, timestampOf(deletion))),
    )
    .sort((x, y) => x.length - y.length);
  const elements = mergeSorted(
    many,
    few,
    (x, y) => paths.compare(x.path, y.path),
    (x, y) => reconcile(x, y, elementType(type, x.path)),
  );
  return { deletion, elements };
}

function mergeData(
  a: ColumnData | undefined,
  b: ColumnData | undefined,
  layout: Layout,
  slot: number,
): ColumnData | undefined {
  if (!a || !b) return a ?? b;
  const { type } = layout.columns[slot];
  const paths = layout.paths[slot];
  return paths ? mergeComplex(a as ComplexCell, b as ComplexCell, type, paths) : reconcile(a as Cell, b as Cell, type);
}

/**
 * Merges versions of one row, cell by cell, and leaves out what a tombstone or a dropped column hides. `covering` is the
 * newest partition or range tombstone over the row.
 */
export function mergeRows(layout: Layout, versions: readonly Row[], covering?: Stamp): Row {
  let deletion: Stamp | undefined;
  let marker: Stamp | undefined;
  let width = 0;
  for (const version of versions) {
    deletion = newerDeletion(deletion, version.deletion);
    marker = newerMarker(marker, version.marker);
    width = Math.max(width, version.cells.length);
  }
  deletion = survivor(deletion, timestampOf(covering));
  const deletedUpTo = timestampOf(deletion ?? covering);
  const cells: (ColumnData | undefined)[] = [];
  for (let slot = 0; slot < width; slot++) {
    const hiddenUpTo = later(layout.hiddenUpTo[slot], deletedUpTo);
    let merged: ColumnData | undefined;
    for (const version of versions)
      merged = mergeData(merged, withoutOlder(version.cells[slot], hiddenUpTo), layout, slot);
    cells.push(merged);
  }
  return { clustering: versions[0].clustering, marker: survivor(marker, deletedUpTo), deletion, cells };
}

export function isEmptyRow(row: Row): boolean {
  return !row.marker && !row.deletion && row.cells.every((data) => data === undefined);
}
