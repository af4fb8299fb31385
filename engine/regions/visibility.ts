/**
 * Which of the stored cells count. HBase never changes a cell in place: a read, a flush and a compaction each walk the
 * versions from the newest down, and judge them by these same rules. Each sees only its own input, which is why a version
 * that one of them passes over can come back later.
 */
import { firstIndex } from '../storage/search.ts';
import type { Integer } from '../values/type.ts';
import { coversFamily, DELETE_COLUMN, DELETE_FAMILY, type KeyValue, PUT } from './cell.ts';
import { type Family, FOREVER } from './descriptor.ts';

/** `surplus` is a version past the family's VERSIONS. */
export type Fate = 'live' | 'marker' | 'deleted' | 'expired' | 'surplus' | 'out-of-range';

export interface Viewpoint {
  readonly nowMillis: number;
  /** The timestamps that are asked for: from the first up to, but without, the second. */
  readonly fromMillis: Integer;
  readonly toMillis: Integer;
  /** Markers from this timestamp on hide nothing. That is how KEEP_DELETED_CELLS keeps them. */
  readonly markersBeforeMillis: Integer;
}

export function presentView(nowMillis: number): Viewpoint {
  return { nowMillis, fromMillis: 0, toMillis: Infinity, markersBeforeMillis: Infinity };
}

/** Cells with an earlier timestamp are past the family's TTL. */
function expiryMillis({ ttlSeconds }: Family, nowMillis: number): number {
  return ttlSeconds === FOREVER ? -Infinity : nowMillis - 1000 * ttlSeconds;
}

export function isPastOwnTtl({ ttlMillis, timestampMillis }: KeyValue, nowMillis: number): boolean {
  return ttlMillis > 0 && timestampMillis < nowMillis - ttlMillis;
}

/** Whether a marker that covers a put's column covers its timestamp too. When each was written plays no part. */
function hides(marker: KeyValue, put: KeyValue): boolean {
  const reachesBack = marker.type === DELETE_FAMILY || marker.type === DELETE_COLUMN;
  return reachesBack ? put.timestampMillis <= marker.timestampMillis : put.timestampMillis === marker.timestampMillis;
}

/** The markers met so far that cover the family, or those that cover one column. */
class Markers {
  private upToMillis: Integer = -1;
  private exact: Set<Integer> | undefined = undefined;

  add({ type, timestampMillis }: KeyValue): void {
    if (type !== DELETE_FAMILY && type !== DELETE_COLUMN) this.exact = (this.exact ?? new Set()).add(timestampMillis);
    else if (timestampMillis > this.upToMillis) this.upToMillis = timestampMillis;
  }

  hide({ timestampMillis }: KeyValue): boolean {
    return timestampMillis <= this.upToMillis || this.exact?.has(timestampMillis) === true;
  }
}

/** The fate of each of the cells of one row in one family, which come in stored order. */
export function fatesOf(cells: readonly KeyValue[], family: Family, view: Viewpoint): Fate[] {
  const expiry = expiryMillis(family, view.nowMillis);
  const lost = family.newVersionBehavior ? lostInOrderOfWriting(cells, family, view) : undefined;
  const fates: Fate[] = [];
  let ofFamily: Markers | undefined;
  let ofColumn: Markers | undefined;
  let versions = 0;
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    const { timestampMillis } = cell;
    if (i > 0 && cell.qualifier !== cells[i - 1].qualifier) {
      ofColumn = undefined;
      versions = 0;
    }
    let fate: Fate | undefined = lost?.get(cell);
    if (cell.type !== PUT) {
      fate = 'marker';
      if (!lost && timestampMillis < view.markersBeforeMillis) {
        if (coversFamily(cell)) ofFamily ??= new Markers();
        else ofColumn ??= new Markers();
        (coversFamily(cell) ? ofFamily : ofColumn)?.add(cell);
      }
    } else if (isPastOwnTtl(cell, view.nowMillis)) fate = 'expired';
    else if (ofFamily?.hide(cell) || ofColumn?.hide(cell)) fate = 'deleted';
    else if (timestampMillis < view.fromMillis || timestampMillis >= view.toMillis) fate = 'out-of-range';
    else if (fate === undefined && ++versions > family.versions) fate = 'surplus';
    else if (fate === undefined && timestampMillis < expiry && versions > family.minVersions) fate = 'expired';
    fates.push(fate ?? 'live');
  }
  return fates;
}

/** With NEW_VERSION_BEHAVIOR the writes are played again in their order, and a version that is once lost stays so. */
function lostInOrderOfWriting(cells: readonly KeyValue[], family: Family, view: Viewpoint): Map<KeyValue, Fate> {
  const lost = new Map<KeyValue, Fate>();
  // By qualifier, the versions kept so far, oldest first.
  const columns = new Map<string, KeyValue[]>();
  for (const cell of cells.toSorted((a, b) => a.sequence - b.sequence)) {
    if (cell.type === PUT) {
      const kept = columns.get(cell.qualifier) ?? [];
      columns.set(cell.qualifier, kept);
      kept.splice(
        firstIndex(kept.length, (i) => kept[i].timestampMillis > cell.timestampMillis),
        0,
        cell,
      );
      for (const surplus of kept.splice(0, kept.length - family.versions)) lost.set(surplus, 'surplus');
    } else if (cell.timestampMillis < view.markersBeforeMillis) {
      for (const qualifier of coversFamily(cell) ? [...columns.keys()] : [cell.qualifier]) {
        const kept = columns.get(qualifier) ?? [];
        for (const put of kept) if (hides(cell, put)) lost.set(put, 'deleted');
        columns.set(
          qualifier,
          kept.filter((put) => !lost.has(put)),
        );
      }
    }
  }
  return lost;
}

/**
 * The cells of one row that a flush or a compaction writes out. Markers must stay while another file may hold what they hide.
 * A compaction of every file gives `earliestPutMillis`, and can let them go.
 */
export function survivors(
  cells: readonly KeyValue[],
  family: Family,
  nowMillis: number,
  earliestPutMillis: number | undefined,
): KeyValue[] {
  const expiry = expiryMillis(family, nowMillis);
  const markersBeforeMillis = { FALSE: Infinity, TRUE: -Infinity, TTL: expiry }[family.keepDeletedCells];
  const fates = fatesOf(cells, family, { ...presentView(nowMillis), markersBeforeMillis });
  return cells.filter(({ timestampMillis }, i) => {
    // In the order of writing, a deleted version may be what pushed out an older one in another file.
    if (fates[i] === 'deleted') return family.newVersionBehavior && earliestPutMillis === undefined;
    if (fates[i] !== 'marker') return fates[i] === 'live';
    if (timestampMillis < expiry && family.minVersions === 0) return false;
    return earliestPutMillis === undefined || timestampMillis >= Math.max(markersBeforeMillis, earliestPutMillis);
  });
}
