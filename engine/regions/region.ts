import { PackedRows } from '../storage/packed/packed-rows.ts';
import { firstIndex } from '../storage/search.ts';
import { type Bytes, KEY_ORDER, type KeyValue, pack } from './cell.ts';
import type { Family, RegionInfo, TableDescriptor } from './descriptor.ts';
import { collect, FamilyCursor, type FileFacts, HFile, MemStore, merged, type Run } from './runs.ts';
import { survivors } from './visibility.ts';

/** One family's share of one region. It has its own files, so a read of one family never touches another's. */
export class Store {
  memstore = new MemStore();

  constructor(
    public family: Family,
    /** Oldest first. */
    public files: readonly HFile[] = [],
  ) {}

  get runs(): Run[] {
    return [this.memstore, ...this.files];
  }

  get fileBytes(): number {
    return this.files.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** All that is stored of a row, or of one of its columns, in order. `limit` applies to each run. */
  cells(row: Bytes, qualifier?: Bytes, limit = Infinity): KeyValue[] {
    const { memstore, files, family } = this;
    const prefix = qualifier === undefined ? [row] : [row, qualifier];
    const cells: KeyValue[] = [];
    collect(memstore, family.name, prefix, cells, limit);
    let mixed = false;
    for (const file of files) {
      // A lone file is searched about as quickly as its filter is asked.
      if (files.length > 1 && !file.mightHold(row, qualifier)) continue;
      const before = cells.length;
      collect(file, family.name, prefix, cells, limit);
      mixed ||= before > 0 && cells.length > before;
    }
    return mixed ? merged(cells) : cells;
  }
}

export class Region {
  /** The cells written, and the rows read, since the region opened. Reads are neither saved nor undone. */
  writes = 0;
  reads = 0;

  constructor(
    public info: RegionInfo,
    /** In the order of the table's families. */
    public stores: readonly Store[],
  ) {}

  store(family: Bytes): Store | undefined {
    for (const store of this.stores) if (store.family.name === family) return store;
    return undefined;
  }

  get memstoreBytes(): number {
    let bytes = 0;
    for (const { memstore } of this.stores) bytes += memstore.bytes;
    return bytes;
  }

  get fileBytes(): number {
    return this.stores.reduce((sum, { fileBytes }) => sum + fileBytes, 0);
  }
}

/** A table is one sorted list of rows, cut into regions. */
export class HTable {
  constructor(
    public descriptor: TableDescriptor,
    /** In key order. */
    public regions: readonly Region[],
  ) {}

  indexOf(row: Bytes): number {
    const { regions } = this;
    return regions.length === 1 ? 0 : firstIndex(regions.length, (i) => regions[i].info.start > row) - 1;
  }

  regionOf(row: Bytes): Region {
    return this.regions[this.indexOf(row)];
  }
}

/**
 * Writes what survives of some runs, within a region's keys, as a new file: none, if nothing does. `earliestPutMillis` says
 * that the runs are all of the store's files.
 */
export function rewrite(
  runs: readonly Run[],
  { start, end }: RegionInfo,
  facts: FileFacts,
  earliestPutMillis?: number,
): HFile[] {
  const rows = new PackedRows(KEY_ORDER.orders.length);
  const cursor = new FamilyCursor(runs, facts.family, start, false);
  while (cursor.row !== undefined && (end === '' || cursor.row < end)) {
    for (const cell of survivors(cursor.take(), facts.family, facts.writtenAtMillis, earliestPutMillis))
      pack(rows, cell);
  }
  rows.trim();
  return rows.length === 0 ? [] : [new HFile(facts, rows)];
}
