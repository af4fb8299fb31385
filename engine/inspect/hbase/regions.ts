/** HBase's tables, and one table's regions with their load and files. */
import type { Cluster } from '../../cluster/cluster.ts';
import { printable, quoted, toText } from '../../hbase/bytes.ts';
import { allTables, serverOf } from '../../hbase/catalogue.ts';
import { describeTtl } from '../../hbase/options.ts';
import type { Bytes } from '../../regions/cell.ts';
import { type Family, FOREVER } from '../../regions/descriptor.ts';
import type { Region } from '../../regions/region.ts';
import type { FileFacts } from '../../regions/runs.ts';
import type { HBasePlace } from '../../shells/outcome.ts';
import type { NodeRef } from '../nodes.ts';
import { compressedBytes } from './compression.ts';

/** Of a store's files, only the newest so many are listed. */
const MAX_LISTED_FILES = 50;

export interface FamilySummary {
  readonly name: Bytes;
  readonly label: string;
  /** VERSIONS, and the options that differ from their defaults. */
  readonly options: readonly string[];
}

export interface HTableSummary {
  readonly name: string;
  readonly label: string;
  /** The name as a command spells it. */
  readonly spelt: string;
  readonly enabled: boolean;
  readonly families: readonly FamilySummary[];
}

export interface RegionSummary {
  readonly start: string;
  readonly end: string;
  /** None while the table is disabled, or no server is running. */
  readonly server: NodeRef | undefined;
}

export interface RegionLoad extends RegionSummary {
  /** Selects it. */
  readonly row: Bytes;
  readonly writes: number;
  readonly reads: number;
  readonly memstoreBytes: number;
  readonly fileBytes: number;
}

function summarizeFamily(family: Family): FamilySummary {
  const options = [
    `VERSIONS ${family.versions}`,
    family.minVersions > 0 && `MIN_VERSIONS ${family.minVersions}`,
    family.ttlSeconds !== FOREVER && `TTL ${describeTtl(family.ttlSeconds)}`,
    family.keepDeletedCells !== 'FALSE' && `KEEP_DELETED_CELLS ${family.keepDeletedCells}`,
    family.compression !== 'NONE' && `COMPRESSION ${family.compression}`,
    family.bloomFilter !== 'ROW' && `BLOOMFILTER ${family.bloomFilter}`,
    family.inMemory && 'IN_MEMORY true',
    !family.blockCache && 'BLOCKCACHE false',
    ...[...family.metadata].map((entry) => printable(entry.join(' '))),
  ];
  return { name: family.name, label: printable(family.name), options: options.filter((option) => option !== false) };
}

export function inspectHTables(cluster: Cluster): HTableSummary[] {
  return allTables(cluster).map(({ descriptor: { name, enabled, families } }) => ({
    name,
    label: toText(name),
    spelt: quoted(name),
    enabled,
    families: families.map(summarizeFamily),
  }));
}

export function summarizeRegion(cluster: Cluster, { info }: Region, enabled: boolean): RegionSummary {
  const node = enabled ? serverOf(cluster, info) : undefined;
  return {
    start: printable(info.start),
    end: printable(info.end),
    server: node && { id: node.id, name: node.name, state: 'up' },
  };
}

export function inspectRegions(
  cluster: Cluster,
  { table: name, row }: HBasePlace,
): { label: string; enabled: boolean; regions: RegionLoad[]; selected: number | undefined } | null {
  const table = cluster.state.hbase.tables.get(name);
  if (!table) return null;
  const { enabled } = table.descriptor;
  const regions = table.regions.map((region): RegionLoad => {
    const { info, writes, reads, memstoreBytes, fileBytes } = region;
    return { ...summarizeRegion(cluster, region, enabled), row: info.start, writes, reads, memstoreBytes, fileBytes };
  });
  return { label: toText(name), enabled, regions, selected: row === undefined ? undefined : table.indexOf(row) };
}

export interface FilePicture extends Pick<FileFacts, 'number' | 'origin'> {
  readonly cells: number;
  readonly markers: number;
  readonly bytes: number;
  readonly compression: string;
  /** An estimate. None for a file that is not compressed. */
  readonly compressedBytes: number | undefined;
  /** Whether its Bloom filter rules the selected row, or column, out. */
  readonly ruledOut: boolean;
}

export interface StorePicture extends FamilySummary {
  readonly memstore: { readonly cells: number; readonly bytes: number };
  /** Newest first. */
  readonly files: readonly FilePicture[];
  readonly unlistedFiles: number;
}

/** The stores of the region that holds the selected row, or else of the one most written to. */
export function inspectStores(
  cluster: Cluster,
  { table: name, row, qualifier }: HBasePlace,
): { spelt: string; region: RegionSummary; stores: StorePicture[] } | null {
  const table = cluster.state.hbase.tables.get(name);
  if (!table) return null;
  const region =
    row === undefined
      ? table.regions.reduce((most, each) => (each.writes > most.writes ? each : most))
      : table.regionOf(row);
  const stores = region.stores.map(
    ({ family, memstore, files }): StorePicture => ({
      ...summarizeFamily(family),
      memstore: { cells: memstore.order.count, bytes: memstore.bytes },
      unlistedFiles: Math.max(files.length - MAX_LISTED_FILES, 0),
      files: files
        .slice(-MAX_LISTED_FILES)
        .reverse()
        .map((file) => ({
          number: file.facts.number,
          origin: file.facts.origin,
          cells: file.rows.length,
          markers: file.markers,
          bytes: file.bytes,
          compression: file.facts.family.compression,
          compressedBytes: compressedBytes(file),
          ruledOut: Boolean(row) && !file.mightHold(row as Bytes, qualifier),
        })),
    }),
  );
  return { spelt: quoted(name), region: summarizeRegion(cluster, region, table.descriptor.enabled), stores };
}
