/** What each word of the language means, for `help`, completion and errors. */
import type { Command } from '../command.ts';

export const COMMANDS: Readonly<Record<string, Omit<Command, 'run'>>> = {
  set: {
    usage: "family['key']['column'] = 'value' [with ttl = seconds];",
    summary: "Writes one column. In a super column family, the super column's name comes before the column's.",
  },
  get: {
    usage: "family['key']['column'] [as type] [limit n];  or  get family where column = 'value' [and …] [limit n];",
    summary: 'Reads a row, a super column or one column, or finds rows through an index.',
  },
  list: {
    usage: "family['from':'to'] [limit rows] [columns n [reversed]];",
    summary: 'Reads rows in token order, 100 unless told otherwise. The range is optional.',
  },
  count: { usage: "family['key'];", summary: 'Counts the columns of a row or of a super column.' },
  del: { usage: "family['key']['column'];", summary: 'Writes a tombstone over a row, a super column or one column.' },
  incr: { usage: "family['key']['column'] [by n];", summary: 'Adds to a counter.' },
  decr: { usage: "family['key']['column'] [by n];", summary: 'Subtracts from a counter.' },
  use: { usage: 'keyspace;', summary: 'Chooses the keyspace whose column families the other commands name.' },
  create: {
    usage: 'keyspace name [with attribute = value and …];  or  create column family name [with …];',
    summary: 'Makes a keyspace or a column family.',
  },
  update: {
    usage: 'keyspace name with attribute = value [and …];  or  update column family name with …;',
    summary: 'Changes the attributes that it names, and keeps the rest.',
  },
  drop: {
    usage: 'keyspace name;  or  drop column family name;  or  drop index on family.column;',
    summary: 'Removes a keyspace, a column family or an index, with its data.',
  },
  truncate: { usage: 'family;', summary: 'Empties a column family on every node.' },
  assume: {
    usage: 'family keys|comparator|sub_comparator|validator as type;',
    summary: 'Changes how this client turns text into bytes and back. The stored bytes and their order stay.',
  },
  consistencylevel: { usage: 'as ONE|QUORUM|ALL|…;', summary: 'Sets how many replicas must answer.' },
  describe: {
    usage: '[keyspace|family|cluster];',
    summary: 'Prints a definition, by default that of the keyspace in use.',
  },
  show: {
    usage: 'keyspaces|schema [keyspace]|cluster name|api version;',
    summary: 'Prints every keyspace, the commands that would make one again, or a fact about the cluster.',
  },
  connect: { usage: 'host/port;', summary: "Changes nothing: Ringside's cluster is always connected." },
  help: { usage: '[command];', summary: 'Explains the commands. For those that work the nodes, see :help.' },
  exit: { usage: ';', summary: 'Leaves the shell.' },
  quit: { usage: ';', summary: 'Leaves the shell.' },
};

export const COMMAND_WORDS = Object.keys(COMMANDS);

export const KEYSPACE_ATTRIBUTES = {
  placement_strategy: 'How replicas are chosen: SimpleStrategy, NetworkTopologyStrategy or OldNetworkTopologyStrategy.',
  strategy_options: 'How many replicas: {replication_factor: 3}, or a count for each data centre.',
  replication_factor: "Cassandra 0.7's way to give the number of replicas.",
  durable_writes: 'Whether writes go to the commit log first.',
} as const;

export const FAMILY_ATTRIBUTES = {
  column_type: 'Standard, or Super for rows of super columns, each a sorted map of subcolumns.',
  comparator:
    "The type of the columns' names, which sorts each row. In a super column family, of the super columns' names.",
  subcomparator: "The type of the subcolumns' names, which sorts each super column.",
  key_validation_class: 'The type of the row keys.',
  default_validation_class:
    'The type of every value that column_metadata does not name. CounterColumnType makes counters.',
  column_metadata:
    'Types and indexes for some names: [{column_name: age, validation_class: LongType, index_type: KEYS}].',
  keys_cached: 'How many keys have their place in an SSTable cached on each node. Up to 1 it is a fraction.',
  rows_cached: 'How many whole rows each node caches. Up to 1 it is a fraction, and 0 is none.',
  preload_row_cache: 'Whether a node fills its row cache as it starts, from the lowest token onward.',
  caching: 'Which caches are on: ALL, KEYS_ONLY, ROWS_ONLY or NONE.',
  cells_per_row_to_cache: 'How many columns from the start of a row the row cache keeps, or ALL.',
  comment: 'A note for people.',
  gc_grace: 'The seconds for which a tombstone is kept.',
  default_time_to_live: 'The seconds after which a column expires, if set gives no ttl.',
  bloom_filter_fp_chance: "The chance that an SSTable's Bloom filter passes a key that is not there.",
  compaction_strategy: 'SizeTieredCompactionStrategy or LeveledCompactionStrategy.',
  compaction_strategy_options: "The compaction strategy's own settings.",
  min_compaction_threshold: 'The fewest SSTables of like size that are merged.',
  max_compaction_threshold: 'The most SSTables that are merged at once.',
  compression_options: '{sstable_compression: LZ4Compressor, chunk_length_kb: 64}, or null.',
  speculative_retry: 'When a slow read is sent to one more replica.',
  read_repair_chance: 'The share of reads that also checked every other replica. Ringside only keeps it.',
  dclocal_read_repair_chance: 'The same, within one data centre. Ringside only keeps it.',
} as const;

export const METADATA_KEYS = ['column_name', 'validation_class', 'index_type', 'index_name'];
export const ASSUMABLE = ['keys', 'comparator', 'sub_comparator', 'validator'] as const;
export const STRATEGIES = ['SimpleStrategy', 'NetworkTopologyStrategy', 'OldNetworkTopologyStrategy'] as const;
export const CACHING = ['ALL', 'KEYS_ONLY', 'ROWS_ONLY', 'NONE'];
