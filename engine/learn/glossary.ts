import type { Term } from './format.ts';

/** The terms that any lesson can link to, as `[words](term:id)`. */
export const GLOSSARY: readonly Term[] = [
  {
    id: 'batch',
    name: 'Batch',
    meaning:
      'Several writes sent as one statement. Within one partition they are applied at once. Across partitions, a logged batch promises only that all will be applied in the end.',
  },
  {
    id: 'bucket',
    name: 'Bucket',
    meaning:
      'An extra part of a partition key, such as the day or a small number, that cuts one large partition into many.',
  },
  {
    id: 'cell',
    name: 'Cell',
    meaning:
      'One value of one column in one row, with the timestamp of its write and perhaps a TTL. It is the unit that is stored, compared and expired.',
  },
  { id: 'cluster', name: 'Cluster', meaning: 'The nodes that share one ring and one schema.' },
  {
    id: 'clustering-column',
    name: 'Clustering column',
    meaning:
      'A part of the primary key after the partition key. It sorts the rows inside a partition and tells them apart.',
  },
  {
    id: 'collection',
    name: 'Collection',
    meaning: 'A set, list or map in one column. Unless it is frozen, each element is a cell of its own.',
  },
  {
    id: 'column-family',
    name: 'Column family',
    meaning:
      "In early Cassandra, the name for a table: rows of sorted columns, which each row names for itself. In HBase, a group of a table's columns that is stored in its own files, with its own settings.",
  },
  {
    id: 'compaction',
    name: 'Compaction',
    meaning:
      'Merging data files into new ones, keeping the winning version of each cell and dropping tombstones that are no longer needed.',
  },
  {
    id: 'comparator',
    name: 'Comparator',
    meaning:
      "The type by which a column family sorts the column names in each row. CQL's clustering order took its place.",
  },
  {
    id: 'consistency-level',
    name: 'Consistency level',
    meaning:
      'How many replicas must answer before a request succeeds. A write is sent to every replica, whatever the level.',
  },
  {
    id: 'coordinator',
    name: 'Coordinator',
    meaning:
      'The node that a client sends a request to. It passes the request to the replicas and gathers their answers. Any node can be one.',
  },
  {
    id: 'delete-marker',
    name: 'Delete marker',
    meaning:
      "HBase's tombstone. It hides one version, a column or a family until a major compaction removes it along with what it hides.",
  },
  {
    id: 'denormalization',
    name: 'Denormalization',
    meaning: 'Storing the same fact in several tables, so that each query finds its answer in one place.',
  },
  { id: 'flush', name: 'Flush', meaning: 'Writing what is in memory to a new, sorted data file.' },
  {
    id: 'grace-period',
    name: 'Grace period',
    meaning:
      "How long a tombstone is kept before compaction may drop it: the table's `gc_grace_seconds`, ten days by default.",
  },
  {
    id: 'hint',
    name: 'Hint',
    meaning:
      'A write that a coordinator keeps for a replica that missed it, to hand over later. By default, hints are stored for the first three hours of an outage.',
  },
  { id: 'keyspace', name: 'Keyspace', meaning: 'A group of tables that share one replication setting.' },
  {
    id: 'lightweight-transaction',
    name: 'Lightweight transaction',
    meaning:
      'A write with an IF condition. The replicas of one partition agree on it through Paxos, which takes several round trips.',
  },
  {
    id: 'memtable',
    name: 'Memtable',
    meaning: "A table's recent writes, held in a node's memory until they are flushed. HBase calls it the MemStore.",
  },
  { id: 'node', name: 'Node', meaning: 'One running copy of the database, usually one to a machine.' },
  {
    id: 'partition',
    name: 'Partition',
    meaning:
      'All the rows of a table that share a partition key. They are stored together, in order, on the same replicas.',
  },
  {
    id: 'partition-key',
    name: 'Partition key',
    meaning: 'The first part of the primary key. It decides the token, and so which nodes hold the row.',
  },
  {
    id: 'partitioner',
    name: 'Partitioner',
    meaning: 'The function from a partition key to a token. The default, Murmur3Partitioner, is a hash.',
  },
  {
    id: 'primary-key',
    name: 'Primary key',
    meaning: 'The partition key followed by the clustering columns. It names exactly one row.',
  },
  {
    id: 'quorum',
    name: 'Quorum',
    meaning: "A majority of a key's replicas: two of three, or three of five. Any two quorums share a replica.",
  },
  {
    id: 'rack',
    name: 'Rack',
    meaning:
      'A group of nodes that are likely to fail together. NetworkTopologyStrategy puts replicas on different racks where it can.',
  },
  { id: 'region', name: 'Region', meaning: "A range of an HBase table's row keys. One server at a time serves it." },
  { id: 'repair', name: 'Repair', meaning: 'Comparing replicas and sending each what it lacks.' },
  {
    id: 'replica',
    name: 'Replica',
    meaning: 'A node that holds a copy of a partition. All replicas are equal: none is the master.',
  },
  {
    id: 'replication-factor',
    name: 'Replication factor',
    meaning: 'How many replicas each partition of a keyspace has.',
  },
  {
    id: 'ring',
    name: 'Ring',
    meaning: 'All possible tokens, drawn as a circle. A node owns the range that ends at each of its tokens.',
  },
  {
    id: 'row-key',
    name: 'Row key',
    meaning: 'The bytes that name a row in HBase. Rows are sorted by them, one byte at a time.',
  },
  {
    id: 'secondary-index',
    name: 'Secondary index',
    meaning: 'An index on a column other than the whole partition key. Each node indexes only the rows that it holds.',
  },
  {
    id: 'sstable',
    name: 'SSTable',
    meaning: 'A sorted data file that never changes once it is written. HBase calls it an HFile.',
  },
  {
    id: 'super-column',
    name: 'Super column',
    meaning:
      'In early Cassandra, a column whose value is a sorted map of subcolumns. A second clustering column does the same job in CQL.',
  },
  {
    id: 'timestamp',
    name: 'Timestamp',
    meaning:
      'The time stamped on a write by the client or the server. Between two versions of a cell, the higher timestamp wins.',
  },
  { id: 'token', name: 'Token', meaning: "A partition's place on the ring, worked out from its partition key." },
  {
    id: 'tombstone',
    name: 'Tombstone',
    meaning: 'A stored mark that says something was deleted. It hides older data, and reads must step over it.',
  },
  { id: 'ttl', name: 'TTL', meaning: 'Time to live: how long a cell lasts before it counts as deleted.' },
  {
    id: 'upsert',
    name: 'Upsert',
    meaning:
      'A write that creates the row if it is absent and changes it if it is there, without looking first. Both INSERT and UPDATE are upserts.',
  },
  {
    id: 'version',
    name: 'Version',
    meaning:
      'One of the values that a cell has had. An HBase family keeps as many as its VERSIONS setting says, one by default.',
  },
];
