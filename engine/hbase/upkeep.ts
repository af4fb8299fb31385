/** What region servers do to regions: flush, compact, split, merge and move them. */
import type { Cluster } from '../cluster/cluster.ts';
import type { Bytes } from '../regions/cell.ts';
import type { RegionInfo } from '../regions/descriptor.ts';
import type { HTable, Region } from '../regions/region.ts';
import { fromLong, quoted } from './bytes.ts';
import { alter, noServer, requireServer, runningServers, serverMillis, serverOf } from './catalogue.ts';
import { splitBytes } from './options.ts';
import { badArgument, doNotRetry, HBaseRefusal } from './refusal.ts';
import { traceOf } from './trace.ts';

const MAX_REGIONS = 1000;
export const MIN_COMPACTION_FILES = 3;
const MAX_COMPACTION_FILES = 10;
/** An old file joins a minor compaction only if it is at most so many times the size of the newer ones together. */
const COMPACTION_RATIO = 1.2;

/** Writes each MemStore, or one family's, to a new file. Returns how many held anything. */
export function flush(cluster: Cluster, table: HTable, regions = table.regions, only?: Bytes): number {
  let flushed = 0;
  for (const region of regions) {
    for (const store of region.stores) {
      const { family, memstore, files } = store;
      if (memstore.bytes === 0 || (only !== undefined && only !== family.name)) continue;
      const atMillis = serverMillis(cluster);
      alter(cluster, {
        kind: 'flush',
        table: table.descriptor.name,
        region: region.info.start,
        family: family.name,
        atMillis,
      });
      traceOf(cluster, table, region)?.flushed(
        store,
        memstore.rows.length,
        store.files[files.length]?.rows.length ?? 0,
      );
      flushed++;
    }
  }
  return flushed;
}

/** A major compaction takes all of a store's files, and a minor one three to ten. Returns how many stores it rewrote. */
export function compact(
  cluster: Cluster,
  table: HTable,
  major: boolean,
  regions = table.regions,
  only?: Bytes,
): number {
  if (table.descriptor.attributes.get('COMPACTION_ENABLED') === 'false') return 0;
  let compacted = 0;
  for (const region of regions) {
    for (const store of region.stores) {
      const { family, files } = store;
      if (files.length < (major ? 1 : MIN_COMPACTION_FILES) || (only !== undefined && only !== family.name)) continue;
      alter(cluster, {
        kind: 'compact',
        table: table.descriptor.name,
        region: region.info.start,
        family: family.name,
        files: major ? files.length : Math.min(files.length, MAX_COMPACTION_FILES),
        atMillis: serverMillis(cluster),
      });
      traceOf(cluster, table, region)?.compacted(family.name, files, store.files);
      compacted++;
    }
  }
  return compacted;
}

/** What a server does by itself once a region's MemStores are full. */
export function relieve(cluster: Cluster, table: HTable, region: Region): void {
  flush(cluster, table, [region]);
  for (const { family, files, fileBytes } of region.stores) {
    // Rewriting a large file for every few small ones would make loading a table quadratic.
    if (files.length > 0 && files[0].bytes <= COMPACTION_RATIO * (fileBytes - files[0].bytes))
      compact(cluster, table, false, [region], family.name);
  }
  const { descriptor, regions } = table;
  const alone = regions.every((other) => other === region || other.info.server !== region.info.server);
  if (region.fileBytes <= splitBytes(descriptor, alone)) return;
  const key = middleKey(region);
  if (key !== undefined && canSplit(table)) splitAt(cluster, table, key);
}

function canSplit({ descriptor, regions }: HTable): boolean {
  return descriptor.attributes.get('SPLIT_ENABLED') !== 'false' && regions.length < MAX_REGIONS;
}

/** The row in the middle of the largest file. A file's index knows only its blocks, so one of a single block has none. */
export function middleKey({ stores }: Region): Bytes | undefined {
  const [file] = stores.flatMap(({ files }) => files).sort((a, b) => b.bytes - a.bytes);
  if (!file || file.bytes <= file.facts.family.blockBytes) return undefined;
  const [rows] = file.rows.clustering;
  const middle = rows.get(file.rows.length >> 1) as Bytes;
  return middle === rows.get(0) ? undefined : middle;
}

/** Both daughters open on their parent's server, and stay there until the balancer moves one. */
export function splitAt(cluster: Cluster, table: HTable, key: Bytes): void {
  const region = table.regionOf(key);
  const { start, end } = region.info;
  if (key === start) throw new HBaseRefusal('IOException', `A region starts at ${quoted(key)} already.`);
  if (!canSplit(table)) throw doNotRetry(`This table has SPLIT_ENABLED off, or has reached ${MAX_REGIONS} regions.`);
  reshape(cluster, table, [region], [start, key, end]);
  traceOf(cluster, table, region, key)?.split();
}

export function merge(cluster: Cluster, table: HTable, regions: readonly Region[]): void {
  const first = Math.min(...regions.map((region) => table.regions.indexOf(region)));
  const neighbours = table.regions.slice(first, first + regions.length);
  if (
    regions.length < 2 ||
    neighbours.length < regions.length ||
    !neighbours.every((region) => regions.includes(region))
  ) {
    throw new HBaseRefusal('MergeRegionException', 'Ringside merges only regions that are neighbours in one table.');
  }
  if (table.descriptor.attributes.get('MERGE_ENABLED') === 'false')
    throw doNotRetry('This table has MERGE_ENABLED off.');
  reshape(cluster, table, neighbours, [neighbours[0].info.start, neighbours[neighbours.length - 1].info.end]);
}

function reshape(cluster: Cluster, table: HTable, old: readonly Region[], bounds: readonly Bytes[]): void {
  const server = requireServer(cluster, old[0].info).id;
  flush(cluster, table, old);
  const atMillis = serverMillis(cluster);
  // The time is part of a region's name, which must differ from its parent's.
  const createdAtMillis = Math.max(atMillis, ...old.map(({ info }) => info.createdAtMillis + 1));
  const regions = bounds.slice(1).map((end, i) => ({ start: bounds[i], end, createdAtMillis, server }));
  alter(cluster, { kind: 'reshape', table: table.descriptor.name, regions, atMillis });
}

/** A region closes, which flushes it, before it opens elsewhere. No file is copied. */
export function move(cluster: Cluster, table: HTable, region: Region, server: number): void {
  flush(cluster, table, [region]);
  alter(cluster, { kind: 'move', table: table.descriptor.name, region: region.info.start, server });
  traceOf(cluster, table, region)?.takenOver();
}

/** The running servers with the regions that each has open, the least loaded first. */
export function assignments(cluster: Cluster): { server: number; regions: [HTable, Region][] }[] {
  const open = [...cluster.state.hbase.tables.values()]
    .filter(({ descriptor }) => descriptor.enabled)
    .flatMap((table) => table.regions.map((region): [HTable, Region] => [table, region]));
  return runningServers(cluster)
    .map(({ id }) => ({ server: id, regions: open.filter(([, { info }]) => serverOf(cluster, info)?.id === id) }))
    .sort((a, b) => a.regions.length - b.regions.length);
}

/** Evens out the number of regions on each server. Returns how many it moved. */
export function balance(cluster: Cluster): number {
  const loads = assignments(cluster);
  for (let moved = 0; ; moved++) {
    loads.sort((a, b) => a.regions.length - b.regions.length);
    const [least, most] = [loads[0], loads[loads.length - 1]];
    if (!least || most.regions.length - least.regions.length <= 1) return moved;
    const [entry] = most.regions.splice(-1);
    least.regions.push(entry);
    move(cluster, ...entry, least.server);
  }
}

/** A new table's regions, dealt out to the servers in turn. */
export function regionsAt(cluster: Cluster, splitKeys: readonly Bytes[]): RegionInfo[] {
  checkRegionCount(splitKeys.length + 1);
  const starts = ['', ...splitKeys.toSorted()];
  const repeated = starts.find((start, i) => start === starts[i + 1]);
  if (repeated === '') throw badArgument('A split key cannot be empty: the first region starts there anyway.');
  if (repeated !== undefined) throw badArgument(`The split key ${quoted(repeated)} is given twice.`);
  const servers = assignments(cluster);
  if (servers.length === 0) throw noServer();
  const createdAtMillis = serverMillis(cluster);
  return starts.map((start, i) => ({
    start,
    end: starts[i + 1] ?? '',
    createdAtMillis,
    server: servers[i % servers.length].server,
  }));
}

function checkRegionCount(count: number): void {
  if (count > MAX_REGIONS) throw badArgument(`In Ringside a table has at most ${MAX_REGIONS} regions.`);
}

/** Each has the number of keys that it expects, and a way to spell one. */
const SPLIT_ALGORITHMS = new Map<string, readonly [bigint, (key: bigint) => Bytes]>([
  ['HexStringSplit', [2n ** 32n, (key) => key.toString(16).padStart(8, '0')]],
  ['DecimalStringSplit', [10n ** 8n, (key) => key.toString().padStart(8, '0')]],
  ['UniformSplit', [2n ** 64n, fromLong]],
]);

export function evenSplitKeys(algorithm: string, regions: number): Bytes[] {
  const known = [...SPLIT_ALGORITHMS.keys()];
  const found = SPLIT_ALGORITHMS.get(algorithm);
  if (!found) throw badArgument(`SPLITALGO is one of ${known.join(', ')}.`, { typed: algorithm, known });
  if (regions < 2) throw badArgument('NUMREGIONS is at least 2.');
  checkRegionCount(regions);
  const [keys, spell] = found;
  return Array.from({ length: regions - 1 }, (_, i) => spell(BigInt(i + 1) * (keys / BigInt(regions))));
}
