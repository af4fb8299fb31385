import type { CqlType, UserType, Value } from '../values/type.ts';

/** Every keyspace. A schema is immutable: a change makes a new one, which shares whatever did not change. */
export interface Schema {
  readonly keyspaces: ReadonlyMap<string, Keyspace>;
}

export type Replication = {
  /** Any counts that were written in an unusual way, such as `03`, by option. Cassandra shows them as written. */
  readonly spellings?: Readonly<Record<string, string>>;
} & (
  | { readonly strategy: 'SimpleStrategy' | 'OldNetworkTopologyStrategy'; readonly factor: number }
  | { readonly strategy: 'NetworkTopologyStrategy'; readonly factors: ReadonlyMap<string, number> }
  | { readonly strategy: 'LocalStrategy' }
);

export interface Keyspace {
  readonly name: string;
  /** One of Cassandra's own. Its rows are computed when read. */
  readonly system: boolean;
  readonly replication: Replication;
  readonly durableWrites: boolean;
  /** Tables and materialized views, which share one namespace. */
  readonly tables: ReadonlyMap<string, Table>;
  readonly types: ReadonlyMap<string, UserType>;
}

export interface Table {
  /** A UUID. It survives ALTER, and a table that is dropped and created again has a new one. */
  readonly id: string;
  readonly keyspace: string;
  readonly name: string;
  /** Every column, in the order of `SELECT *`. */
  readonly columns: readonly Column[];
  /** These columns choose the partition, and so the token and the replicas. */
  readonly partitionKey: readonly Column[];
  /** These columns sort the rows within a partition. */
  readonly clustering: readonly Column[];
  /** Cells of these columns stay on disk until compaction, hidden by the time of the drop. */
  readonly dropped: readonly DroppedColumn[];
  readonly options: TableOptions;
  readonly indexes: readonly Index[];
  readonly compactStorage: boolean;
  /** Present on a materialized view. */
  readonly view?: View;
  /** Present on a column family that cassandra-cli made. */
  readonly thrift?: ThriftDefinition;
}

export interface Column {
  readonly name: string;
  readonly type: CqlType;
  readonly kind: 'partition_key' | 'clustering' | 'static' | 'regular';
  /**
   * For a key column, its place in the partition key or among the clustering columns. For any other, its place in
   * `Row.cells`. No other name ever takes that place, and a column that is dropped and added again gets it back,
   * unless its new type holds values differently.
   */
  readonly slot: number;
  readonly descending: boolean;
  readonly mask?: Mask;
}

export interface DroppedColumn {
  readonly column: Column;
  readonly droppedAtMicros: number | bigint;
}

/** A masking function, with its arguments after the column's own value. */
export interface Mask {
  readonly function: string;
  readonly arguments: readonly { readonly type: CqlType; readonly value: Value }[];
}

export interface Index {
  readonly name: string;
  readonly kind: 'legacy' | 'sai' | 'sasi';
  readonly column: string;
  /** What is indexed: the column's whole value, or the values, keys or entries of an unfrozen collection. */
  readonly target: 'whole' | 'values' | 'keys' | 'entries';
  /** The class as the user wrote it after USING, if they did. */
  readonly className?: string;
  readonly options: Readonly<Record<string, string>>;
}

/** A view's columns have the names and types of its base table's, and slots of their own. */
export interface View {
  readonly baseTable: string;
  readonly includesAllColumns: boolean;
  /** The WHERE clause, as DESCRIBE prints it. */
  readonly where: string;
}

/** What only cassandra-cli knows of a table. Types go by their class names, such as `UTF8Type`. */
export interface ThriftDefinition {
  readonly keyValidator: string;
  readonly comparator: string;
  /** Present on a super column family, and only there. */
  readonly subcomparator?: string;
  /** How many clustering columns name a super column. */
  readonly superWidth: number;
  readonly defaultValidator: string;
  /** The column_metadata: each name as bytes and as a CQL column's name, with the type of its values. */
  readonly declared: readonly { readonly bytes: Uint8Array; readonly column: string; readonly validator: string }[];
  /** Beside declared columns, a map holds all the others. It is stored like any column, and CQL does not see it. */
  readonly undeclared?: Column;
  /** The sizes of the caches on each node: a count, or up to 1 a fraction. */
  readonly keysCached?: number;
  readonly rowsCached?: number;
  readonly preloadRowCache: boolean;
  readonly readRepairChance: number;
  readonly localReadRepairChance: number;
}

export interface TableOptions {
  readonly additional_write_policy: string;
  readonly allow_auto_snapshot: boolean;
  readonly bloom_filter_fp_chance: number;
  readonly caching: { readonly keys: string; readonly rows_per_partition: string };
  readonly cdc: boolean;
  readonly comment: string;
  /** `class` is the full class name. */
  readonly compaction: Readonly<Record<string, string>>;
  readonly compression: Readonly<Record<string, string>>;
  readonly memtable: string;
  readonly crc_check_chance: number;
  readonly default_time_to_live: number;
  readonly gc_grace_seconds: number;
  readonly incremental_backups: boolean;
  readonly max_index_interval: number;
  readonly memtable_flush_period_in_ms: number;
  readonly min_index_interval: number;
  readonly read_repair: 'BLOCKING' | 'NONE';
  readonly speculative_retry: string;
}
