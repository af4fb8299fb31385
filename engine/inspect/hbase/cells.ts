/** An HBase table as a sparse grid, and all that is stored of one of its cells. */
import type { Cluster } from '../../cluster/cluster.ts';
import { printable, quoted } from '../../hbase/bytes.ts';
import { serverMillis } from '../../hbase/catalogue.ts';
import {
  ascending,
  type Bytes,
  CELL_TYPES,
  compareInRow,
  coversFamily,
  type KeyValue,
  PUT,
  sizeOf,
} from '../../regions/cell.ts';
import type { Region } from '../../regions/region.ts';
import { collect, FamilyCursor, merged, nextRow } from '../../regions/runs.ts';
import { type Fate, fatesOf, presentView } from '../../regions/visibility.ts';
import type { HBasePlace } from '../../shells/outcome.ts';
import { firstIndex } from '../../storage/search.ts';
import { formatTimestamp } from '../../values/index.ts';
import { type Page, type Paging, pageBounds } from '../page.ts';
import { type RegionSummary, summarizeRegion } from './regions.ts';

const MAX_COLUMNS = 60;
const MAX_VERSIONS = 200;
const MAX_LABEL_BYTES = 200;

function label(bytes: Bytes): string {
  return printable(bytes.slice(0, MAX_LABEL_BYTES)) + (bytes.length > MAX_LABEL_BYTES ? '…' : '');
}

const rowKeys = new WeakMap<Region, { readonly state: readonly unknown[]; readonly keys: readonly Bytes[] }>();

/** The keys of a region's stored rows, those with only markers too. They are listed once while it stays the same. */
function keysOf(region: Region): readonly Bytes[] {
  const state = [region.writes, region.stores, ...region.stores.map(({ files }) => files)];
  const known = rowKeys.get(region);
  if (known?.state.every((part, i) => part === state[i])) return known.keys;
  const cursors = region.stores.map(({ runs, family }) => new FamilyCursor(runs, family, '', false));
  const keys: Bytes[] = [];
  for (let key = nextRow(cursors, false); key !== undefined; key = nextRow(cursors, false)) {
    keys.push(key);
    for (const cursor of cursors) if (cursor.row === key) cursor.take();
  }
  rowKeys.set(region, { state, keys });
  return keys;
}

export interface SparseColumn {
  readonly family: Bytes;
  readonly qualifier: Bytes;
  readonly familyLabel: string;
  readonly label: string;
}

export interface SparseCell {
  /** What a get returns. None if all that is stored is deleted or expired. */
  readonly value: string | undefined;
  /** How many versions and markers are stored. */
  readonly stored: number;
}

export interface SparseRow {
  readonly row: Bytes;
  readonly label: string;
  readonly region: RegionSummary;
  readonly startsRegion: boolean;
  readonly liveColumns: number;
  readonly bytes: number;
  /** By column. Null where nothing is stored. */
  readonly cells: readonly (SparseCell | null)[];
}

export interface SparseTable extends Page<SparseRow> {
  /** Those that the rows of this page have. No list of a table's columns exists. */
  readonly columns: readonly SparseColumn[];
  readonly unlistedColumns: number;
}

export function inspectSparse(cluster: Cluster, args: HBasePlace & Paging): SparseTable | null {
  const table = cluster.state.hbase.tables.get(args.table);
  if (!table) return null;
  const view = presentView(serverMillis(cluster));
  const places = table.regions.map((region) => ({ region, keys: keysOf(region), offset: 0 }));
  let total = 0;
  for (const place of places) [place.offset, total] = [total, total + place.keys.length];
  const [from, to] = pageBounds(args, total);

  const found = new Map<string, Pick<KeyValue, 'family' | 'qualifier'>>();
  const rows = places.flatMap(({ region, keys, offset }) =>
    keys.slice(Math.max(from - offset, 0), Math.max(to - offset, 0)).map((row) => {
      const cells = new Map<string, SparseCell>();
      let bytes = 0;
      for (const store of region.stores) {
        const stored = store.cells(row);
        const fates = fatesOf(stored, store.family, view);
        stored.forEach((cell, i) => {
          bytes += sizeOf(cell);
          if (coversFamily(cell)) return;
          const name = `${cell.family}:${cell.qualifier}`;
          const { value = fates[i] === 'live' ? label(cell.value) : undefined, stored: newer = 0 } =
            cells.get(name) ?? {};
          cells.set(name, { value, stored: newer + 1 });
          found.set(name, cell);
        });
      }
      return { row, region, startsRegion: row === keys[0], bytes, cells };
    }),
  );
  const columns = [...found.values()]
    .sort((a, b) => ascending(a.family, b.family) || ascending(a.qualifier, b.qualifier))
    .slice(0, MAX_COLUMNS);
  const { row: wanted = '' } = args;
  const { keys, offset } = places[table.indexOf(wanted)];
  const at = firstIndex(keys.length, (i) => keys[i] >= wanted);
  return {
    total,
    offset: from,
    selected: keys[at] === wanted ? offset + at : undefined,
    columns: columns.map(({ family, qualifier }) => ({
      family,
      qualifier,
      familyLabel: label(family),
      label: label(qualifier),
    })),
    unlistedColumns: found.size - columns.length,
    items: rows.map(({ region, cells, ...row }) => ({
      ...row,
      label: label(row.row),
      region: summarizeRegion(cluster, region, table.descriptor.enabled),
      liveColumns: [...cells.values()].filter(({ value }) => value !== undefined).length,
      cells: columns.map(({ family, qualifier }) => cells.get(`${family}:${qualifier}`) ?? null),
    })),
  };
}

export interface StoredVersion {
  readonly sequence: number;
  readonly type: (typeof CELL_TYPES)[number];
  readonly value: string;
  readonly timestamp: string;
  readonly time: string;
  /** The file's number. None in the MemStore. */
  readonly file: number | undefined;
  /** `newest` is what a plain get returns, and `overwritten` has the same key as a later write. */
  readonly fate: Exclude<Fate, 'out-of-range'> | 'newest' | 'overwritten';
}

export interface CellVersions {
  readonly label: string;
  readonly spelt: string;
  readonly maxVersions: number;
  /** Newest first, with the markers that cover the whole family in their places. */
  readonly versions: readonly StoredVersion[];
  readonly total: number;
}

export function inspectVersions(cluster: Cluster, { table, row, family, qualifier }: HBasePlace): CellVersions | null {
  if (!row || family === undefined || qualifier === undefined) return null;
  const store = cluster.state.hbase.tables.get(table)?.regionOf(row).store(family);
  if (!store) return null;
  const files = new Map<KeyValue, number | undefined>();
  store.runs.forEach((run, i) => {
    const cells: KeyValue[] = [];
    for (const each of new Set(['', qualifier])) collect(run, family, [row, each], cells, Infinity);
    for (const cell of cells)
      if (cell.qualifier === qualifier || coversFamily(cell)) files.set(cell, store.files[i - 1]?.facts.number);
  });
  const counted = merged([...files.keys()]);
  const fates = fatesOf(counted, store.family, presentView(serverMillis(cluster)));
  const newest = fates.indexOf('live');
  const fateOf = new Map(
    counted.map((cell, i) => [cell, i === newest ? 'newest' : (fates[i] as StoredVersion['fate'])]),
  );
  const all = [...files.keys()].sort(
    (a, b) => compareInRow({ ...a, qualifier }, { ...b, qualifier }) || b.sequence - a.sequence,
  );
  return {
    label: `${label(row)} › ${label(family)}:${label(qualifier)}`,
    spelt: quoted(table),
    maxVersions: store.family.versions,
    total: all.length,
    versions: all.slice(0, MAX_VERSIONS).map((cell) => ({
      sequence: cell.sequence,
      type: CELL_TYPES[cell.type],
      value: label(cell.value),
      timestamp: String(cell.timestampMillis),
      time: formatTimestamp(cell.timestampMillis),
      file: files.get(cell),
      fate: cell.type === PUT ? (fateOf.get(cell) ?? 'overwritten') : 'marker',
    })),
  };
}
