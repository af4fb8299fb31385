/** What `cassandra.yaml` would set, the same on every node. */
export interface Settings {
  /** A node flushes a table once this much has been written to it. */
  readonly memtableBytes: number;
  /** What the compaction options count as a megabyte. Making it small lets a class watch levels form. */
  readonly megabyteBytes: number;
  /** For each table on each node. */
  readonly keyCacheEntries: number;
  readonly rowCacheEntries: number;
  /** No hints are stored for a node that has been away for longer. */
  readonly hintWindowSeconds: number;
  readonly tombstoneWarning: number;
  readonly tombstoneLimit: number;
  readonly batchWarningBytes: number;
  readonly batchLimitBytes: number;
}

export const DEFAULT_SETTINGS: Settings = {
  memtableBytes: 16 * 2 ** 20,
  megabyteBytes: 2 ** 20,
  keyCacheEntries: 200_000,
  rowCacheEntries: 1000,
  hintWindowSeconds: 3 * 3600,
  tombstoneWarning: 1000,
  tombstoneLimit: 100_000,
  batchWarningBytes: 5 * 1024,
  batchLimitBytes: 50 * 1024,
};
