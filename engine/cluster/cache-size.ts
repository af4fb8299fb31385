import type { Table } from '../schema/model.ts';
import type { Replica } from '../storage/replica.ts';
import type { Settings } from './settings.ts';

/**
 * How many entries one node's cache of one table holds. A column family may say so itself, as up to Cassandra 1.0: with a
 * count, with 1 for all, or with a fraction of the keys in the node's SSTables.
 */
export function cacheSize(
  cache: 'keyCache' | 'rowCache',
  { thrift }: Table,
  settings: Settings,
  { sstables }: Replica,
): number {
  const size = cache === 'keyCache' ? thrift?.keysCached : thrift?.rowsCached;
  if (size === undefined) return cache === 'keyCache' ? settings.keyCacheEntries : settings.rowCacheEntries;
  if (size >= 1) return size === 1 ? Infinity : Math.floor(size);
  const keys = sstables.reduce((sum, { fragments }) => sum + fragments.length, 0);
  return Math.max(1, Math.floor(size * keys));
}
