/** What the master does: it keeps namespaces, tables and snapshots. */
import type { Cluster } from '../cluster/cluster.ts';
import type { Bytes } from '../regions/cell.ts';
import type { Properties, TableDescriptor } from '../regions/descriptor.ts';
import type { HTable } from '../regions/region.ts';
import type { TableSnapshot } from '../regions/state.ts';
import { quoted, toText } from './bytes.ts';
import {
  allTables,
  alter,
  canonicalName,
  requireDisabled,
  SYSTEM_TABLES,
  serverMillis,
  splitName,
} from './catalogue.ts';
import { checkDescriptor } from './options.ts';
import { badArgument, HBaseRefusal } from './refusal.ts';
import { flush, regionsAt } from './upkeep.ts';

const NAMESPACE_NAME = /^[\p{L}\p{N}_]+$/u;
const TABLE_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u;

export function namespaceNamed(cluster: Cluster, name: string, creatable = false): Properties {
  const { namespaces } = cluster.state.hbase;
  const properties = namespaces.get(name);
  if (properties) return properties;
  throw new HBaseRefusal('NamespaceNotFoundException', `There is no namespace ${quoted(name)}.`, {
    typed: name,
    known: [...namespaces.keys()],
    first: creatable && NAMESPACE_NAME.test(toText(name)) ? `create_namespace ${quoted(name)}` : undefined,
  });
}

export function createNamespace(cluster: Cluster, name: string, properties: Properties): void {
  if (!NAMESPACE_NAME.test(toText(name)))
    throw new HBaseRefusal('IOException', 'A namespace’s name is made of letters, digits and _.', { typed: name });
  if (cluster.state.hbase.namespaces.has(name))
    throw new HBaseRefusal('NamespaceExistException', `There is a namespace ${quoted(name)} already.`);
  alter(cluster, { kind: 'namespace', name, properties });
}

/** The names of a namespace's tables, without the namespace. */
export function tablesIn(cluster: Cluster, namespace: string): string[] {
  namespaceNamed(cluster, namespace);
  const names = [...SYSTEM_TABLES, ...allTables(cluster).map(({ descriptor }) => descriptor.name)];
  return names.map(splitName).flatMap(([own, table]) => (own === namespace ? table : []));
}

export function dropNamespace(cluster: Cluster, name: string): void {
  const tables = tablesIn(cluster, name);
  if (name === 'default' || name === 'hbase')
    throw new HBaseRefusal('ConstraintException', `The namespace ${name} is HBase’s own, and cannot be dropped.`);
  if (tables.length > 0)
    throw new HBaseRefusal('ConstraintException', `Drop the tables in ${quoted(name)} first: ${tables.join(', ')}.`);
  alter(cluster, { kind: 'namespace', name, properties: undefined });
}

export function tableExists(cluster: Cluster, name: string): boolean {
  return SYSTEM_TABLES.includes(name) || cluster.state.hbase.tables.has(canonicalName(name));
}

/** The name as it is kept, if a new table can have it. */
function freeName(cluster: Cluster, name: string): string {
  const [namespace, own] = splitName(name);
  if (!TABLE_NAME.test(toText(own))) {
    throw badArgument(`${quoted(name)} cannot be the name of a table.`, {
      why: 'A table’s name is made of letters, digits and _, with - and . allowed after the first character.',
      typed: name,
    });
  }
  namespaceNamed(cluster, namespace, true);
  if (tableExists(cluster, name))
    throw new HBaseRefusal('TableExistsException', `There is a table ${quoted(name)} already.`);
  return canonicalName(name);
}

export function createTable(cluster: Cluster, draft: TableDescriptor, splitKeys: readonly Bytes[]): void {
  const descriptor = { ...draft, name: freeName(cluster, draft.name) };
  checkDescriptor(descriptor);
  alter(cluster, { kind: 'create', descriptor, regions: regionsAt(cluster, splitKeys) });
}

/** The regions close and open again, so what they hold in memory is flushed under the old definition. */
export function alterTable(cluster: Cluster, table: HTable, descriptor: TableDescriptor): void {
  checkDescriptor(descriptor);
  flush(cluster, table);
  alter(cluster, { kind: 'alter', descriptor });
}

export function setEnabled(cluster: Cluster, table: HTable, enabled: boolean): void {
  if (table.descriptor.enabled !== enabled) alterTable(cluster, table, { ...table.descriptor, enabled });
}

export function dropTable(cluster: Cluster, table: HTable): void {
  requireDisabled(table, 'drop');
  alter(cluster, { kind: 'drop', table: table.descriptor.name });
}

export function splitKeysOf({ regions }: HTable): Bytes[] {
  return regions.slice(1).map(({ info }) => info.start);
}

export function truncateTable(cluster: Cluster, table: HTable, keepSplits: boolean): void {
  const regions = regionsAt(cluster, keepSplits ? splitKeysOf(table) : []);
  alter(cluster, { kind: 'create', descriptor: { ...table.descriptor, enabled: true }, regions });
}

export function takeSnapshot(cluster: Cluster, tableName: string, name: string, skipFlush: boolean): void {
  const { tables, snapshots } = cluster.state.hbase;
  const table = tables.get(canonicalName(tableName));
  if (!TABLE_NAME.test(toText(name)))
    throw badArgument('A snapshot is named by the same rules as a table.', { typed: name });
  if (snapshots.has(name))
    throw new HBaseRefusal('SnapshotExistsException', `There is a snapshot ${quoted(name)} already.`);
  if (!table) {
    throw new HBaseRefusal(
      'SnapshotCreationException',
      `There is no table ${quoted(tableName)} to take a snapshot of.`,
      {
        typed: tableName,
        known: [...tables.keys()],
      },
    );
  }
  if (!skipFlush) flush(cluster, table);
  alter(cluster, { kind: 'snapshot', name, table: table.descriptor.name, atMillis: serverMillis(cluster) });
}

export function snapshotNamed(cluster: Cluster, name: string): TableSnapshot {
  const { snapshots } = cluster.state.hbase;
  const snapshot = snapshots.get(name);
  if (snapshot) return snapshot;
  throw new HBaseRefusal('SnapshotDoesNotExistException', `There is no snapshot ${quoted(name)}.`, {
    typed: name,
    known: [...snapshots.keys()],
  });
}

/** Makes a new table of a snapshot or, without a name, puts back the table that it was taken of. Returns the table's name. */
export function openSnapshot(cluster: Cluster, snapshot: string, cloneName?: string): string {
  const { table } = snapshotNamed(cluster, snapshot);
  const replaced = cloneName === undefined ? cluster.state.hbase.tables.get(table.descriptor.name) : undefined;
  if (replaced) requireDisabled(replaced, 'restore');
  const name = replaced?.descriptor.name ?? freeName(cluster, cloneName ?? table.descriptor.name);
  const descriptor = { ...table.descriptor, name, enabled: !replaced };
  alter(cluster, { kind: 'create', descriptor, regions: regionsAt(cluster, splitKeysOf(table)), snapshot });
  return name;
}
