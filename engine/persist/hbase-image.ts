/** HBase's part of a snapshot: each store's files, and the writes that rebuild its MemStore. */
import { unpack } from '../regions/cell.ts';
import type { Properties, RegionInfo, TableDescriptor } from '../regions/descriptor.ts';
import { HTable, Region, Store } from '../regions/region.ts';
import { type FileFacts, HFile } from '../regions/runs.ts';
import type { HBaseCounters, HBaseState } from '../regions/state.ts';
import type { PackedRows } from '../storage/packed/packed-rows.ts';

interface StoreImage {
  readonly files: readonly { readonly facts: FileFacts; readonly block: number }[];
  /** The running MemStore goes on adding to these, so only the first `logged` belong to the image. */
  readonly log: PackedRows;
  readonly logged: number;
}

interface TableImage {
  readonly descriptor: TableDescriptor;
  readonly regions: readonly {
    readonly info: RegionInfo;
    readonly writes: number;
    readonly stores: readonly StoreImage[];
  }[];
}

export interface HBaseImage {
  readonly namespaces: ReadonlyMap<string, Properties>;
  readonly counters: Readonly<HBaseCounters>;
  readonly tables: readonly TableImage[];
  readonly snapshots: readonly { readonly name: string; readonly takenAtMillis: number; readonly table: TableImage }[];
}

export function hbaseImage(state: HBaseState, blockOf: (rows: PackedRows) => number): HBaseImage {
  const imageOf = ({ descriptor, regions }: HTable): TableImage => ({
    descriptor,
    regions: regions.map(({ info, writes, stores }) => ({
      info,
      writes,
      stores: stores.map(({ files, memstore: { rows: log } }) => ({
        files: files.map(({ facts, rows }) => ({ facts, block: blockOf(rows) })),
        log,
        logged: log.length,
      })),
    })),
  });
  return {
    namespaces: new Map(state.namespaces),
    counters: { ...state.counters },
    tables: [...state.tables.values()].map(imageOf),
    snapshots: [...state.snapshots].map(([name, { table, takenAtMillis }]) => ({
      name,
      takenAtMillis,
      table: imageOf(table),
    })),
  };
}

export function restoreHBase(state: HBaseState, image: HBaseImage, blocks: readonly PackedRows[]): void {
  const tableOf = ({ descriptor, regions }: TableImage): HTable => {
    const storeOf = ({ files, log, logged }: StoreImage, i: number): Store => {
      const store = new Store(
        descriptor.families[i],
        files.map(({ facts, block }) => new HFile(facts, blocks[block])),
      );
      for (let id = 0; id < logged; id++) store.memstore.add(unpack(log, id, store.family.name));
      return store;
    };
    return new HTable(
      descriptor,
      regions.map(({ info, writes, stores }) => Object.assign(new Region(info, stores.map(storeOf)), { writes })),
    );
  };
  state.namespaces = new Map(image.namespaces);
  state.counters = { ...image.counters };
  for (const table of image.tables) state.tables.set(table.descriptor.name, tableOf(table));
  for (const { name, takenAtMillis, table } of image.snapshots)
    state.snapshots.set(name, { table: tableOf(table), takenAtMillis });
}
