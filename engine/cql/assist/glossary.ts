/** A sentence on each word that a learner meets, for hover help and completion. */

function entries<Entry>(table: Record<string, Entry>): ReadonlyMap<string, Entry> {
  return new Map(Object.entries(table));
}

/** By the whole phrase, in upper case. */
export const PHRASES = entries({
  SELECT: 'Reads rows. It is quick when WHERE gives the whole partition key, which leads straight to the replicas.',
  INSERT: 'Writes cells without looking for an existing row, so a second insert of a key overwrites the first.',
  UPDATE: 'Writes new versions of cells, without reading the old ones. The row need not exist.',
  DELETE: 'Writes a tombstone, which hides older data until compaction may drop both.',
  WHERE: 'Follows the layout: the partition key first, then clustering columns in their order, with a range last.',
  USE: 'Chooses the keyspace for names that do not give one.',
  TRUNCATE: 'Drops all of a table’s data at once, with no tombstones. Every node must be up.',
  KEYSPACE: 'A group of tables that share one rule for how many replicas to keep, and where.',
  'PRIMARY KEY': 'Its first part is the partition key, which picks the nodes. The rest sorts rows inside a partition.',
  'CLUSTERING ORDER BY': 'The order in which a partition’s rows are stored. It does not order the partitions.',
  'ORDER BY': 'Reads a partition in its stored order or in reverse, so it takes only clustering columns.',
  'GROUP BY': 'Groups rows that lie together: by the partition key, and then by clustering columns in their order.',
  'ALLOW FILTERING': 'Lets a query read rows only to throw them away. Its cost grows with the data, not the result.',
  'PER PARTITION LIMIT': 'Returns at most this many rows from each partition.',
  LIMIT: 'Stops after this many rows.',
  DISTINCT: 'Returns one row for each partition, so it takes only the partition key and static columns.',
  IN: 'Matches any of several values. On the partition key, each value is a separate read.',
  CONTAINS: 'Matches collections that hold a value. It needs an index or ALLOW FILTERING.',
  STATIC: 'One value for the whole partition, shared by all of its rows.',
  'USING TTL': 'The cells that this statement writes expire after this many seconds. Other cells keep their own TTL.',
  'USING TIMESTAMP': 'Sets the write’s timestamp, in microseconds. The highest timestamp wins, whenever it arrived.',
  'IF NOT EXISTS': 'Does nothing if it is already there. On a row this takes several round trips between replicas.',
  'IF EXISTS': 'Does nothing if it is not there. On a row this takes several round trips between replicas.',
  BATCH: 'Groups writes so that all of them are applied in the end. It does not make loading faster.',
  INDEX: 'Finds rows by a column’s value. Each node indexes only its own data, so a look-up may ask many nodes.',
  'MATERIALIZED VIEW': 'A copy of a table under another primary key, which the database keeps in step.',
  FROZEN: 'Stores the whole value in one cell. It can be replaced but not changed in part, and it can be in a key.',
});

/** By name: what it takes, and what it gives. */
export const FUNCTIONS = entries<readonly [string, string]>({
  token: ['partition key', 'The partition’s place on the ring.'],
  writetime: ['column', 'The timestamp of the cell, in microseconds.'],
  maxwritetime: ['column', 'The latest timestamp among the column’s cells.'],
  ttl: ['column', 'The seconds that the cell has left, or null if it does not expire.'],
  count: ['* or column', 'The number of rows, or of values that are not null. It reads them all.'],
  min: ['column', 'The smallest value.'],
  max: ['column', 'The largest value.'],
  sum: ['column', 'The total, in the column’s own type.'],
  avg: ['column', 'The mean, in the column’s own type, so the mean of integers is an integer.'],
  cast: ['value AS type', 'The value as another native type.'],
  uuid: ['', 'A random UUID.'],
  now: ['', 'A new timeuuid for this moment.'],
  current_timestamp: ['', 'The time on the coordinator’s clock.'],
  current_date: ['', 'Today’s date in UTC.'],
  to_timestamp: ['timeuuid or date', 'The moment as a timestamp.'],
  to_date: ['timeuuid or timestamp', 'The day in UTC.'],
  to_unix_timestamp: ['timeuuid, timestamp or date', 'Milliseconds since 1970.'],
  min_timeuuid: ['timestamp', 'The lowest timeuuid of that millisecond, for the end of a range.'],
  max_timeuuid: ['timestamp', 'The highest timeuuid of that millisecond, for the end of a range.'],
  to_json: ['value', 'The value as JSON text.'],
  from_json: ['text', 'The value that the JSON text stands for.'],
  map_keys: ['map', 'The keys, as a set.'],
  map_values: ['map', 'The values, as a list.'],
  collection_count: ['collection', 'The number of elements.'],
  similarity_cosine: ['vector, vector', 'How nearly two vectors point the same way, from 0 to 1.'],
});

export const TABLE_OPTIONS = entries({
  comment: 'A note on what the table is for.',
  default_time_to_live: 'The TTL, in seconds, of writes that give none. With 0 they never expire.',
  gc_grace_seconds: 'How long tombstones are kept, so that a replica which missed a delete can still learn of it.',
  compaction: 'The strategy that chooses which SSTables to merge.',
  compression: 'How SSTables are compressed.',
  caching: 'Whether keys, and how many rows of each partition, are cached.',
  bloom_filter_fp_chance: 'How often a read may open an SSTable that lacks the partition.',
  read_repair: 'Whether a read mends the replicas that it finds out of date.',
});

export const KEYSPACE_OPTIONS = entries({
  replication: 'How many replicas each partition has, and how they are placed.',
  durable_writes: 'Whether writes go to the commit log before the memtable.',
});
