import type { Column, Index, Keyspace, Schema, Table } from './model.ts';

const columnsByName = new WeakMap<Table, ReadonlyMap<string, Column>>();

/** Takes constant time, so planning a statement on a wide table stays linear. */
export function columnNamed(table: Table, name: string): Column | undefined {
  let columns = columnsByName.get(table);
  if (!columns) {
    columns = new Map(table.columns.map((column) => [column.name, column]));
    columnsByName.set(table, columns);
  }
  return columns.get(name);
}

export function isKeyColumn(column: Column): boolean {
  return column.kind === 'partition_key' || column.kind === 'clustering';
}

/** The columns that CQL sees, and the one in which a column family keeps the names that it has not declared. */
export function storedColumns({ columns, thrift }: Table): readonly Column[] {
  return thrift?.undeclared ? [...columns, thrift.undeclared] : columns;
}

/** The materialized views that are kept in step with a table. */
export function viewsOf(keyspace: Keyspace, table: Table): Table[] {
  return [...keyspace.tables.values()].filter(({ view }) => view?.baseTable === table.name);
}

/** Every table and view, those of the system keyspaces included. */
export function allTables(schema: Schema): Table[] {
  return [...schema.keyspaces.values()].flatMap((keyspace) => [...keyspace.tables.values()]);
}

/** Outside its key, a table has only counters or none. That stays so after its last counter is dropped. */
export function isCounterTable(table: Table): boolean {
  return (
    table.columns.some(({ type }) => type.kind === 'counter') ||
    table.dropped.some(({ column }) => column.type.kind === 'counter')
  );
}

/** An index's name is unique in its keyspace, not only in its table. */
export function indexNamed(keyspace: Keyspace, name: string): { table: Table; index: Index } | undefined {
  for (const table of keyspace.tables.values()) {
    const index = table.indexes.find((candidate) => candidate.name === name);
    if (index) return { table, index };
  }
  return undefined;
}
