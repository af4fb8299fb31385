/** An HBase table's definition, as immutable data. It names the families, and never the columns in them. */
import type { Bytes } from './cell.ts';

export const FOREVER = 2 ** 31 - 1;

export type Properties = ReadonlyMap<string, string>;

export interface Family {
  readonly name: Bytes;
  readonly versions: number;
  /** So many versions outlive the TTL. */
  readonly minVersions: number;
  readonly ttlSeconds: number;
  readonly keepDeletedCells: 'FALSE' | 'TRUE' | 'TTL';
  /** Makes the order of writing count, as well as the timestamps. */
  readonly newVersionBehavior: boolean;
  readonly compression: string;
  readonly bloomFilter: 'NONE' | 'ROW' | 'ROWCOL' | 'ROWPREFIX_FIXED_LENGTH';
  readonly blockBytes: number;
  readonly blockCache: boolean;
  readonly inMemory: boolean;
  readonly blockEncoding: string;
  readonly indexEncoding: string;
  readonly replicationScope: number;
  readonly metadata: Properties;
  readonly configuration: Properties;
}

export interface TableDescriptor {
  /** With its namespace and a colon before it, unless that is `default`. */
  readonly name: string;
  readonly enabled: boolean;
  /** In byte order. */
  readonly families: readonly Family[];
  /** Those that HBase itself knows, such as MAX_FILESIZE. */
  readonly attributes: Properties;
  readonly metadata: Properties;
}

/** A region holds the rows from `start` up to, but without, `end`. An empty key stands for that end of the table. */
export interface RegionInfo {
  readonly start: Bytes;
  readonly end: Bytes;
  readonly createdAtMillis: number;
  /** The id of the node that it is assigned to. */
  readonly server: number;
}

/** The configuration key that says how much of a row key a ROWPREFIX_FIXED_LENGTH filter looks at. */
export const BLOOM_PREFIX_KEY = 'RowPrefixBloomFilter.prefix_length';
