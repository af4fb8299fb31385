/** Makes tables and changed schemas. Nothing here checks anything: that is the work of `cql/ddl/`. */
import { type CqlType, compareText } from '../values/index.ts';
import type { Column, Keyspace, Mask, Schema, Table, TableOptions } from './model.ts';

export const DEFAULT_OPTIONS: TableOptions = {
  additional_write_policy: '99p',
  allow_auto_snapshot: true,
  bloom_filter_fp_chance: 0.01,
  caching: { keys: 'ALL', rows_per_partition: 'NONE' },
  cdc: false,
  comment: '',
  compaction: {
    class: 'org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy',
    max_threshold: '32',
    min_threshold: '4',
  },
  compression: { chunk_length_in_kb: '16', class: 'org.apache.cassandra.io.compress.LZ4Compressor' },
  memtable: 'default',
  crc_check_chance: 1,
  default_time_to_live: 0,
  gc_grace_seconds: 864_000,
  incremental_backups: true,
  max_index_interval: 2048,
  memtable_flush_period_in_ms: 0,
  min_index_interval: 128,
  read_repair: 'BLOCKING',
  speculative_retry: '99p',
};

const KIND_ORDER: readonly Column['kind'][] = ['partition_key', 'clustering', 'static', 'regular'];

export type TableColumns = Pick<Table, 'columns' | 'partitionKey' | 'clustering'>;

/** Cassandra takes the first byte of a column's name as signed, which moves such names to the front. */
export function startsBeyondAscii(name: string): boolean {
  return name.charCodeAt(0) > 0x7f;
}

/** Puts columns in the order of `SELECT *`: the key as declared, then static and regular columns, each by name. */
export function arrange(unordered: readonly Column[]): TableColumns {
  const leads = ({ name, type }: Column): number => Number(startsBeyondAscii(name) && !type.multiCell);
  const columns = unordered.toSorted((a, b) => {
    const rank = KIND_ORDER.indexOf(a.kind);
    return (
      rank - KIND_ORDER.indexOf(b.kind) ||
      (rank < 2 ? a.slot - b.slot : leads(b) - leads(a) || compareText(a.name, b.name))
    );
  });
  return {
    columns,
    partitionKey: columns.filter(({ kind }) => kind === 'partition_key'),
    clustering: columns.filter(({ kind }) => kind === 'clustering'),
  };
}

export interface ColumnDraft {
  readonly name: string;
  readonly type: CqlType;
  readonly static?: boolean;
  readonly descending?: boolean;
  readonly mask?: Mask;
}

/** Gives each column of a new table its role and its slot. */
export function layOut(
  drafts: readonly ColumnDraft[],
  partitionKey: readonly string[],
  clustering: readonly string[],
): TableColumns {
  let nextSlot = 0;
  const place = (draft: ColumnDraft): Pick<Column, 'kind' | 'slot'> => {
    if (partitionKey.includes(draft.name)) return { kind: 'partition_key', slot: partitionKey.indexOf(draft.name) };
    if (clustering.includes(draft.name)) return { kind: 'clustering', slot: clustering.indexOf(draft.name) };
    return { kind: draft.static ? 'static' : 'regular', slot: nextSlot++ };
  };
  return arrange(
    drafts.map((draft) => {
      const { name, type, descending = false, mask } = draft;
      return { name, type, ...place(draft), descending, mask };
    }),
  );
}

export function newTable(
  id: string,
  keyspace: string,
  name: string,
  layout: TableColumns,
  options: TableOptions,
): Table {
  return { id, keyspace, name, ...layout, dropped: [], options, indexes: [], compactStorage: false };
}

export function withKeyspace(schema: Schema, keyspace: Keyspace): Schema {
  return { keyspaces: new Map(schema.keyspaces).set(keyspace.name, keyspace) };
}

/** Adds or replaces tables. */
export function withTables(keyspace: Keyspace, changed: readonly Table[]): Keyspace {
  const tables = new Map(keyspace.tables);
  for (const table of changed) tables.set(table.name, table);
  return { ...keyspace, tables };
}

export function without<T>(map: ReadonlyMap<string, T>, name: string): Map<string, T> {
  const rest = new Map(map);
  rest.delete(name);
  return rest;
}
