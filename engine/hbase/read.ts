/** Gets and scans. A get is a scan of one row. */
import type { Cluster } from '../cluster/cluster.ts';
import { type Bytes, type KeyValue, PUT } from '../regions/cell.ts';
import type { Family } from '../regions/descriptor.ts';
import type { HTable, Region, Store } from '../regions/region.ts';
import { FamilyCursor, nextRow } from '../regions/runs.ts';
import { fatesOf, isPastOwnTtl, presentView, type Viewpoint } from '../regions/visibility.ts';
import type { Integer } from '../values/type.ts';
import { familyNamed, requireServer, serverMillis } from './catalogue.ts';
import type { Filter, FilterMaker } from './filters/filter.ts';
import { badArgument, doNotRetry } from './refusal.ts';
import { type RegionTrace, traceOf, traceRequest } from './trace.ts';

const MAX_ROW_KEY_BYTES = 32_767;

/** A whole family, or one column of it. */
export interface Column {
  readonly family: Bytes;
  readonly qualifier?: Bytes | undefined;
}

export interface Query {
  /** None means all. */
  readonly columns: readonly Column[];
  readonly fromMillis: Integer;
  readonly toMillis: Integer;
  readonly versions: number;
  /** Shows what is stored, markers and all. */
  readonly raw: boolean;
  readonly filter: FilterMaker | undefined;
}

export const NEWEST: Query = {
  columns: [],
  fromMillis: 0,
  toMillis: Infinity,
  versions: 1,
  raw: false,
  filter: undefined,
};

/** From `start` up to, but without, `stop`, in the direction of the scan. An empty key is the table's end. */
export interface KeyRange {
  readonly start: Bytes;
  readonly stop: Bytes;
  readonly reversed: boolean;
}

export function checkRowKey(row: Bytes): void {
  if (row === '') throw badArgument('A row key cannot be empty.');
  if (row.length > MAX_ROW_KEY_BYTES) throw badArgument(`A row key has at most ${MAX_ROW_KEY_BYTES} bytes.`);
}

/** What a query wants of one family. */
interface Wanted {
  /** The family's place in the table, and so among a region's stores. */
  readonly index: number;
  readonly family: Family;
  readonly qualifiers: ReadonlySet<Bytes> | undefined;
  readonly view: Viewpoint;
}

/** Where a family and one of its columns are both named, the later one wins. */
function wantedBy(cluster: Cluster, table: HTable, { columns, fromMillis, toMillis, raw }: Query): Wanted[] {
  const chosen = columns.length === 0 ? undefined : new Map<Family, Set<Bytes> | undefined>();
  for (const { family: name, qualifier } of columns) {
    const family = familyNamed(table, name);
    chosen?.set(family, qualifier === undefined ? undefined : (chosen.get(family) ?? new Set()).add(qualifier));
  }
  const nowMillis = serverMillis(cluster);
  const wanted: Wanted[] = [];
  for (const [index, family] of table.descriptor.families.entries()) {
    if (chosen && !chosen.has(family)) continue;
    const qualifiers = chosen?.get(family);
    if (raw && qualifiers) throw doNotRetry('A raw scan can name families, but not columns.');
    const markersBeforeMillis = family.keepDeletedCells === 'FALSE' ? Infinity : toMillis;
    wanted.push({ index, family, qualifiers, view: { nowMillis, fromMillis, toMillis, markersBeforeMillis } });
  }
  return wanted;
}

/** Adds to `row` the cells of one family that the query returns: those that count, pass the filter, and are few enough. */
function select(
  stored: readonly KeyValue[],
  wanted: Wanted,
  query: Query,
  filter: Filter | undefined,
  row: KeyValue[],
  trace: RegionTrace | undefined,
): void {
  const { family, qualifiers, view } = wanted;
  const fates = query.raw ? undefined : fatesOf(stored, family, view);
  let versions = 0;
  for (let i = 0; i < stored.length; i++) {
    const cell = stored[i];
    if (i > 0 && cell.qualifier !== stored[i - 1].qualifier) versions = 0;
    if (qualifiers && !qualifiers.has(cell.qualifier)) continue;
    if (fates ? fates[i] !== 'live' : !isShownRaw(cell, view)) trace?.count(fates?.[i] ?? 'out-of-range');
    else if (versions > query.versions) trace?.count('older');
    else {
      const verdict = !filter ? 'keep' : filter.done() ? 'next-row' : filter.judge(cell);
      if (verdict !== 'keep') trace?.count('filtered', verdict === 'skip' ? 1 : stored.length - i);
      else if (cell.type === PUT && ++versions > query.versions) trace?.count('older');
      else row.push(filter ? filter.shape(cell) : cell);
      if (verdict === 'next-row') return;
    }
  }
}

function isShownRaw(cell: KeyValue, { nowMillis, fromMillis, toMillis }: Viewpoint): boolean {
  return cell.timestampMillis >= fromMillis && cell.timestampMillis < toMillis && !isPastOwnTtl(cell, nowMillis);
}

function finish(row: KeyValue[], filter: Filter | undefined, trace: RegionTrace | undefined): KeyValue[] {
  if (!filter) return row;
  const trimmed = filter.trim(row);
  const kept = trimmed.length > 0 && filter.dropsRow() ? [] : trimmed;
  trace?.count('filtered', row.length - kept.length);
  return kept;
}

/** Some columns of a row, after the cells under the empty qualifier, among which lie the family's markers. */
function storedColumns(store: Store, row: Bytes, qualifiers: Iterable<Bytes>): KeyValue[] {
  return [...new Set(['', ...qualifiers])].sort().flatMap((qualifier) => store.cells(row, qualifier));
}

function open(cluster: Cluster, table: HTable, row: Bytes): Region {
  checkRowKey(row);
  const region = table.regionOf(row);
  requireServer(cluster, region.info);
  return region;
}

export function get(cluster: Cluster, table: HTable, key: Bytes, query: Query): KeyValue[] {
  const region = open(cluster, table, key);
  const families = wantedBy(cluster, table, query);
  const filter = query.filter?.(false);
  const row: KeyValue[] = [];
  traceRequest(cluster, table, key);
  const trace = traceOf(cluster, table, region, key);
  region.reads++;
  for (const wanted of filter?.skipsRow(key) ? [] : families) {
    const store = region.stores[wanted.index];
    const stored = wanted.qualifiers ? storedColumns(store, key, wanted.qualifiers) : store.cells(key);
    trace?.lookedUp(store, wanted.qualifiers);
    select(stored, wanted, query, filter, row, trace);
  }
  const cells = finish(row, filter, trace);
  trace?.got(cells.length);
  return cells;
}

/** A version's fate depends only on what sorts before it, so a busy counter's older versions need not be read. */
export function newestCell(cluster: Cluster, table: HTable, row: Bytes, column: Column): KeyValue | undefined {
  const { qualifier = '' } = column;
  const family = familyNamed(table, column.family);
  const region = open(cluster, table, row);
  const store = region.store(family.name) as Store;
  traceOf(cluster, table, region, row)?.lookedUp(store, new Set([qualifier]));
  const markers = qualifier === '' ? [] : store.cells(row, '').filter(({ type }) => type !== PUT);
  for (let limit = 1; ; limit *= 8) {
    const newest = store.cells(row, qualifier, limit).slice(0, limit);
    const cells = markers.concat(newest);
    const live = fatesOf(cells, family, presentView(serverMillis(cluster))).indexOf('live');
    if (live >= 0 || newest.length < limit) return cells[live];
  }
}

/** Hands each row to `visit`, until that returns false. Each region filters for itself, so a filter starts afresh in each. */
export function scan(
  cluster: Cluster,
  table: HTable,
  { start, stop, reversed }: KeyRange,
  query: Query,
  visit: (row: KeyValue[]) => boolean,
): void {
  if (start === stop && start !== '') {
    const row = get(cluster, table, start, query);
    if (row.length > 0) visit(row);
    return;
  }
  const families = wantedBy(cluster, table, query);
  const { regions } = table;
  const first = reversed && start === '' ? regions.length - 1 : table.indexOf(start);
  const isPast = (key: Bytes): boolean => stop !== '' && (reversed ? key <= stop : key >= stop);
  let wantsMore = true;
  for (let at = first; wantsMore && at >= 0 && at < regions.length; at += reversed ? -1 : 1) {
    const region = regions[at];
    if (at !== first && isPast(reversed ? region.info.end : region.info.start)) return;
    requireServer(cluster, region.info);
    const trace = traceOf(cluster, table, region, at === first && start !== '' ? start : undefined)?.located(
      'the scan',
    );
    const filter = query.filter?.(reversed);
    const cursors = families.map(({ index, family }) => {
      trace?.opened(region.stores[index]);
      return new FamilyCursor(region.stores[index].runs, family, start, reversed);
    });
    const readsBefore = region.reads;
    let walked = 0;
    for (; wantsMore && !filter?.done(); walked++) {
      const key = nextRow(cursors, reversed);
      if (key === undefined || isPast(key)) break;
      const skipped = filter?.skipsRow(key);
      const cells: KeyValue[] = [];
      for (let i = 0; i < cursors.length; i++) {
        if (cursors[i].row !== key) continue;
        const stored = cursors[i].take();
        if (skipped) trace?.count('filtered', stored.length);
        else select(stored, families[i], query, filter, cells, trace);
      }
      const row = finish(cells, filter, trace);
      if (row.length === 0) continue;
      region.reads++;
      wantsMore = visit(row);
    }
    trace?.scanned(walked, region.reads - readsBefore);
  }
}
