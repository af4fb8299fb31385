/** `system_schema` and `system_virtual_schema`: the schema as rows, which is how drivers learn it. */
import { isCounterTable, isKeyColumn } from '../../schema/lookup.ts';
import type { Column, Keyspace, Mask, Table } from '../../schema/model.ts';
import { integer, NATIVE, type Value } from '../../values/index.ts';
import { indexTarget, replicationOptions, sortedEntries } from '../describe/definitions.ts';
import { isVirtual } from './keyspaces.ts';
import type { RowSource, SystemRow } from './rows.ts';

function perKeyspace(rows: (keyspace: Keyspace) => SystemRow[], virtual = false): RowSource {
  return ({ cluster }) =>
    [...cluster.schema.keyspaces.values()]
      .filter(({ name }) => isVirtual(name) === virtual)
      .flatMap((keyspace) => rows(keyspace).map((row) => ({ keyspace_name: keyspace.name, ...row })));
}

function perTable(rows: (table: Table, keyspace: Keyspace) => SystemRow[], virtual = false): RowSource {
  return perKeyspace(
    (keyspace) =>
      [...keyspace.tables.values()].flatMap((table) =>
        rows(table, keyspace).map((row) => ({ table_name: table.name, ...row })),
      ),
    virtual,
  );
}

/** Options added since Cassandra 3.0 are null while they have their default, so that older nodes can read the row. */
function optionCells({ options, id }: Table): SystemRow {
  return {
    ...options,
    id,
    caching: sortedEntries(options.caching),
    compaction: sortedEntries(options.compaction),
    compression: sortedEntries(options.compression),
    allow_auto_snapshot: options.allow_auto_snapshot ? null : false,
    incremental_backups: options.incremental_backups ? null : false,
    cdc: null,
    memtable: null,
    extensions: [],
    dclocal_read_repair_chance: 0,
    read_repair_chance: 0,
  };
}

function flagsOf(table: Table): string[] {
  const { compactStorage, clustering } = table;
  const flags = {
    compound: !compactStorage || clustering.length > 1,
    counter: isCounterTable(table),
    dense: compactStorage && clustering.length > 0,
  };
  return Object.entries(flags).flatMap(([flag, set]) => (set ? [flag] : []));
}

function columnRow(column: Column): SystemRow {
  const { name, kind, descending, slot, type } = column;
  return {
    column_name: name,
    column_name_bytes: NATIVE.text.encode(name),
    clustering_order: kind !== 'clustering' ? 'none' : descending ? 'desc' : 'asc',
    kind,
    position: isKeyColumn(column) ? slot : -1,
    type: type.name,
  };
}

function maskRow(name: string, mask: Mask): SystemRow {
  const unquoted = ({ type, value }: Mask['arguments'][number]): Value =>
    value === null ? '' : typeof value === 'string' ? value : type.literal(value).replace(/^'(.*)'$|^0x/, '$1');
  return {
    column_name: name,
    function_keyspace: 'system',
    function_name: mask.function,
    function_argument_types: mask.arguments.map(({ type }) => type.name),
    function_argument_values: mask.arguments.map(unquoted),
    function_argument_nulls: mask.arguments.map(({ value }) => value === null),
  };
}

function droppedRows({ dropped }: Table): SystemRow[] {
  const latest = new Map(dropped.map((record) => [record.column.name, record]));
  return [...latest.values()].map(({ column, droppedAtMicros }) => ({
    column_name: column.name,
    dropped_time: integer(BigInt(droppedAtMicros) / 1000n),
    kind: column.kind,
    type: column.type.name,
  }));
}

function indexRows(table: Table): SystemRow[] {
  return table.indexes.map((index) => ({
    index_name: index.name,
    kind: index.className === undefined ? 'COMPOSITES' : 'CUSTOM',
    options: sortedEntries({
      ...index.options,
      ...(index.className && { class_name: index.className }),
      target: indexTarget(table, index),
    }),
  }));
}

function viewRows(table: Table, keyspace: Keyspace): SystemRow[] {
  const { view } = table;
  if (!view) return [];
  return [
    {
      ...optionCells(table),
      view_name: table.name,
      base_table_id: keyspace.tables.get(view.baseTable)?.id ?? null,
      base_table_name: view.baseTable,
      include_all_columns: view.includesAllColumns,
      where_clause: view.where,
    },
  ];
}

export const SCHEMA_ROWS: Readonly<Record<string, RowSource>> = {
  'system_schema.keyspaces': perKeyspace(({ durableWrites, replication }) => [
    {
      durable_writes: durableWrites,
      replication: sortedEntries({
        ...replicationOptions(replication),
        class: `org.apache.cassandra.locator.${replication.strategy}`,
      }),
    },
  ]),
  'system_schema.types': perKeyspace(({ types }) =>
    [...types.values()].map(({ typeName, fields }) => ({
      type_name: typeName,
      field_names: fields.map(({ name }) => name),
      field_types: fields.map(({ type }) => type.name),
    })),
  ),
  'system_schema.tables': perTable((table) => (table.view ? [] : [{ ...optionCells(table), flags: flagsOf(table) }])),
  'system_schema.views': perTable(viewRows),
  'system_schema.columns': perTable(({ columns }) => columns.map(columnRow)),
  'system_schema.column_masks': perTable(({ columns }) =>
    columns.flatMap(({ name, mask }) => (mask ? [maskRow(name, mask)] : [])),
  ),
  'system_schema.dropped_columns': perTable(droppedRows),
  'system_schema.indexes': perTable(indexRows),
  'system_schema.functions': () => [],
  'system_schema.aggregates': () => [],
  'system_schema.triggers': () => [],
  'system_virtual_schema.keyspaces': perKeyspace(() => [{}], true),
  'system_virtual_schema.tables': perTable(({ options }) => [{ comment: options.comment }], true),
  'system_virtual_schema.columns': perTable(({ columns }) => columns.map(columnRow), true),
  // In this table, for reasons of history, `table_name` holds the keyspace.
  'system.IndexInfo': perTable(({ keyspace, indexes }) =>
    indexes.map(({ name }) => ({ table_name: keyspace, index_name: name })),
  ),
  'system.built_views': perTable(({ name, view }) => (view ? [{ view_name: name, status_replicated: true }] : [])),
};
