/** Finds the tables, families, regions and servers that a command names, or refuses. */
import { md5 } from '@noble/hashes/legacy.js';
import type { Cluster } from '../cluster/cluster.ts';
import { ascending, type Bytes } from '../regions/cell.ts';
import type { Family, RegionInfo } from '../regions/descriptor.ts';
import type { Alteration } from '../regions/effects.ts';
import type { HTable } from '../regions/region.ts';
import type { RingNode } from '../ring/model.ts';
import { toHex } from '../values/index.ts';
import { printable, quoted, toArray } from './bytes.ts';
import { HBaseRefusal } from './refusal.ts';

/** They exist, and can be listed. Ringside keeps no rows in them. */
export const SYSTEM_TABLES: readonly string[] = ['hbase:meta', 'hbase:namespace'];

export function alter(cluster: Cluster, alteration: Alteration): void {
  cluster.apply({ kind: 'hbase', alteration });
}

/** The region servers' time. It never stands before a timestamp that they have given out. */
export function serverMillis({ clock, state }: Cluster): number {
  const { lastMillis, aheadMillis } = state.hbase.counters;
  return Math.max(clock.nowMillis + aheadMillis, lastMillis);
}

export function canonicalName(name: string): string {
  return name.startsWith('default:') ? name.slice('default:'.length) : name;
}

export function splitName(name: string): [namespace: string, table: string] {
  const colon = name.indexOf(':');
  return colon < 0 ? ['default', name] : [name.slice(0, colon), name.slice(colon + 1)];
}

/** By namespace, and then by name. */
export function allTables(cluster: Cluster): HTable[] {
  const key = ({ descriptor }: HTable): string => splitName(descriptor.name).join('\0');
  return [...cluster.state.hbase.tables.values()].sort((a, b) => ascending(key(a), key(b)));
}

export function tableNamed(cluster: Cluster, name: string): HTable {
  const { tables } = cluster.state.hbase;
  const table = tables.get(name) ?? tables.get(canonicalName(name));
  if (table) return table;
  if (SYSTEM_TABLES.includes(name)) {
    throw new HBaseRefusal('NotImplementedError', `Ringside does not open or change the system table ${name}.`, {
      why: 'What it would tell you is shown by list_regions, locate_region and list_namespace.',
    });
  }
  throw new HBaseRefusal('TableNotFoundException', `There is no table ${quoted(name)}.`, {
    typed: name,
    known: [...tables.keys()],
  });
}

export function enabledTable(cluster: Cluster, name: string): HTable {
  const table = tableNamed(cluster, name);
  if (table.descriptor.enabled) return table;
  throw new HBaseRefusal('TableNotEnabledException', `The table ${quoted(name)} is disabled.`, {
    why: 'Disabling closes a table’s regions. Its files stay, but no server answers for them.',
    first: `enable ${quoted(name)}`,
  });
}

export function requireDisabled({ descriptor: { name, enabled } }: HTable, action: string): void {
  if (!enabled) return;
  throw new HBaseRefusal('TableNotDisabledException', `Disable the table ${quoted(name)} before you ${action} it.`, {
    why: 'Its regions must be closed first, so that no server is still using their files.',
    first: `disable ${quoted(name)}`,
  });
}

export function familyNamed({ descriptor: { name: table, families } }: HTable, name: Bytes): Family {
  for (const family of families) if (family.name === name) return family;
  const known = families.map((family) => family.name);
  throw new HBaseRefusal('NoSuchColumnFamilyException', `The table ${quoted(table)} has no family ${quoted(name)}.`, {
    why: `A column is written family:qualifier. Any qualifier will do, but the family must be one that was declared: ${known.map(printable).join(', ')}.`,
    typed: name,
    known,
  });
}

/** The short name of a region, and of its folder. */
export function encodedName(table: string, { start, createdAtMillis }: RegionInfo): string {
  return toHex(md5(toArray(`${table},${start},${createdAtMillis}`)));
}

export function regionName(table: string, info: RegionInfo): string {
  return `${table},${printable(info.start)},${info.createdAtMillis}.${encodedName(table, info)}.`;
}

/** Each running node of the cluster is a region server. */
export function runningServers(cluster: Cluster): RingNode[] {
  return cluster.ring.nodes.filter(({ id }) => cluster.node(id).status === 'up');
}

/** A region is on one server at a time. Its files are not, so another server takes it over when that one stops. */
export function serverOf(cluster: Cluster, { server, createdAtMillis }: RegionInfo): RingNode | undefined {
  if (cluster.state.nodes.get(server)?.status === 'up') return cluster.ring.node(server);
  const running = runningServers(cluster);
  return running[(server + createdAtMillis) % running.length];
}

export function requireServer(cluster: Cluster, info: RegionInfo): RingNode {
  const server = serverOf(cluster, info);
  if (server) return server;
  throw noServer();
}

export function noServer(): HBaseRefusal {
  return new HBaseRefusal('RetriesExhaustedException', 'No region server is running.', { first: ':start all' });
}
