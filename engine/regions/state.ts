import { assert } from '../errors.ts';
import type { Bytes } from './cell.ts';
import type { Family, Properties, RegionInfo, TableDescriptor } from './descriptor.ts';
import type { Alteration, CellEffect } from './effects.ts';
import { HTable, Region, rewrite, Store } from './region.ts';
import { type FileFacts, type HFile, MemStore } from './runs.ts';

/** A list of the files that a table had. Files never change, so nothing needs to be copied. */
export interface TableSnapshot {
  readonly table: HTable;
  readonly takenAtMillis: number;
}

export interface HBaseCounters {
  nextSequence: number;
  nextFile: number;
  /** The last timestamp that the servers gave out, and how far giving them out has put their clock ahead. */
  lastMillis: number;
  aheadMillis: number;
}

/** All of HBase's tables at one moment. Like the cluster's state, it decides nothing, and changes only as an effect says. */
export class HBaseState {
  namespaces = new Map<string, Properties>([
    ['default', new Map()],
    ['hbase', new Map()],
  ]);
  readonly tables = new Map<string, HTable>();
  readonly snapshots = new Map<string, TableSnapshot>();
  counters: HBaseCounters = { nextSequence: 1, nextFile: 1, lastMillis: 0, aheadMillis: 0 };

  get bytes(): number {
    const regions = [...this.tables.values()].flatMap((table) => table.regions);
    return regions.reduce((sum, { memstoreBytes, fileBytes }) => sum + memstoreBytes + fileBytes, 0);
  }

  write({ table, cell, lastMillis, aheadMillis }: CellEffect): void {
    const region = this.table(table).regionOf(cell.row);
    (region.store(cell.family) as Store).memstore.add(cell);
    region.writes++;
    const { counters } = this;
    counters.nextSequence = cell.sequence + 1;
    counters.lastMillis = lastMillis;
    counters.aheadMillis = aheadMillis;
  }

  alter(change: Alteration): void {
    switch (change.kind) {
      case 'namespace':
        if (change.properties) this.namespaces.set(change.name, change.properties);
        else this.namespaces.delete(change.name);
        break;
      case 'create': {
        const source = change.snapshot === undefined ? undefined : this.snapshots.get(change.snapshot)?.table;
        this.tables.set(change.descriptor.name, tableOver(change.descriptor, change.regions, source));
        break;
      }
      case 'alter':
        redefine(this.table(change.descriptor.name), change.descriptor);
        break;
      case 'drop':
        this.tables.delete(change.table);
        break;
      case 'flush': {
        const { info, store } = this.place(change);
        const facts = this.facts('flush', store.family, change.atMillis);
        store.files = [...store.files, ...rewrite([store.memstore], info, facts)];
        store.memstore = new MemStore();
        break;
      }
      case 'compact': {
        const { info, store } = this.place(change);
        const inputs = store.files.slice(0, change.files);
        const rest = store.files.slice(change.files);
        const facts = this.facts('compaction', store.family, change.atMillis);
        store.files = [...rewrite(inputs, info, facts, rest.length === 0 ? earliestPut(inputs) : undefined), ...rest];
        break;
      }
      case 'reshape':
        this.reshape(this.table(change.table), change.regions, change.atMillis);
        break;
      case 'move': {
        const region = this.table(change.table).regionOf(change.region);
        region.info = { ...region.info, server: change.server };
        break;
      }
      case 'snapshot': {
        const source = this.table(change.table);
        const table = tableOver(
          source.descriptor,
          source.regions.map(({ info }) => info),
          source,
        );
        this.snapshots.set(change.name, { table, takenAtMillis: change.atMillis });
        break;
      }
      case 'drop-snapshot':
        this.snapshots.delete(change.name);
    }
  }

  /** A new region first refers to the old ones' files, and then compacts its part of them. This does both at once. */
  private reshape(table: HTable, infos: readonly RegionInfo[], atMillis: number): void {
    const { end } = infos[infos.length - 1];
    const first = table.indexOf(infos[0].start);
    const old = table.regions.slice(first, end === '' ? undefined : table.indexOf(end));
    const regions = infos.map((info) => {
      const stores = table.descriptor.families.map((family, i) => {
        const files = old.flatMap((region) => region.stores[i].files);
        const facts = this.facts(infos.length > 1 ? 'split' : 'merge', family, atMillis);
        return new Store(family, rewrite(files, info, facts, earliestPut(files)));
      });
      return new Region(info, stores);
    });
    table.regions = table.regions.toSpliced(first, old.length, ...regions);
  }

  private table(name: string): HTable {
    const table = this.tables.get(name);
    assert(table, 'an effect names a table that exists');
    return table;
  }

  private place(at: { table: string; region: Bytes; family: Bytes }): { info: RegionInfo; store: Store } {
    const region = this.table(at.table).regionOf(at.region);
    return { info: region.info, store: region.store(at.family) as Store };
  }

  private facts(origin: FileFacts['origin'], family: Family, writtenAtMillis: number): FileFacts {
    return { number: this.counters.nextFile++, origin, writtenAtMillis, family };
  }
}

function earliestPut(files: readonly HFile[]): number {
  return files.reduce((earliest, { earliestPutMillis }) => Math.min(earliest, earliestPutMillis), Infinity);
}

/** A table with nothing in memory. It shares the files of `source`, which has the same regions and families. */
function tableOver(descriptor: TableDescriptor, infos: readonly RegionInfo[], source: HTable | undefined): HTable {
  const regions = infos.map((info, r) => {
    const stores = descriptor.families.map((family, f) => new Store(family, source?.regions[r].stores[f].files));
    return new Region(info, stores);
  });
  return new HTable(descriptor, regions);
}

function redefine(table: HTable, descriptor: TableDescriptor): void {
  table.descriptor = descriptor;
  for (const region of table.regions) {
    region.stores = descriptor.families.map((family) =>
      Object.assign(region.store(family.name) ?? new Store(family), { family }),
    );
  }
}
