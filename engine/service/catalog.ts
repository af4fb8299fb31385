import type { Cluster } from '../cluster/cluster.ts';
import { qualifiedName } from '../cql/names.ts';
import type { Column, Keyspace, Replication, Table } from '../schema/model.ts';
import { compareText, quoteName } from '../values/index.ts';

interface Named {
  readonly name: string;
  /** The name as a statement spells it, with its keyspace. */
  readonly cql: string;
}

export interface CatalogTable extends Named {
  /** For a materialized view, its base table. */
  readonly viewOf?: string;
  readonly columns: readonly (Pick<Column, 'name' | 'kind' | 'descending'> & { readonly type: string })[];
  readonly indexes: readonly (Named & { readonly kind: string; readonly column: string })[];
}

export interface CatalogKeyspace extends Named {
  readonly system: boolean;
  readonly replication: string;
  readonly tables: readonly CatalogTable[];
  readonly types: readonly (Named & { readonly fields: readonly { readonly name: string; readonly type: string }[] })[];
}

function byName<Item extends { readonly name: string }>(items: Iterable<Item>): Item[] {
  return [...items].sort((a, b) => compareText(a.name, b.name));
}

function describeReplication(replication: Replication): string {
  if (replication.strategy === 'LocalStrategy') return 'local';
  if (replication.strategy !== 'NetworkTopologyStrategy') return `RF ${replication.factor}`;
  const factors = [...replication.factors];
  return factors.length === 1 ? `RF ${factors[0][1]}` : factors.map((entry) => entry.join(' ')).join(' · ');
}

function listTable(table: Table): CatalogTable {
  return {
    name: table.name,
    cql: qualifiedName(table.keyspace, table.name),
    viewOf: table.view?.baseTable,
    columns: table.columns.map(({ name, kind, descending, type }) => ({ name, kind, descending, type: type.name })),
    indexes: table.indexes.map(({ name, kind, column }) => ({
      name,
      cql: qualifiedName(table.keyspace, name),
      kind,
      column,
    })),
  };
}

function listKeyspace(keyspace: Keyspace): CatalogKeyspace {
  const types = [...keyspace.types].map(([name, { fields }]) => ({
    name,
    cql: qualifiedName(keyspace.name, name),
    fields: fields.map((field) => ({ name: field.name, type: field.type.name })),
  }));
  return {
    name: keyspace.name,
    cql: quoteName(keyspace.name),
    system: keyspace.system,
    replication: describeReplication(keyspace.replication),
    tables: byName(keyspace.tables.values()).map(listTable),
    types: byName(types),
  };
}

/** The schema, as the schema tree lists it. */
export function catalog(cluster: Cluster): CatalogKeyspace[] {
  return byName(cluster.schema.keyspaces.values()).map(listKeyspace);
}
