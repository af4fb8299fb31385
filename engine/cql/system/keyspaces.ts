import { md5 } from '@noble/hashes/legacy.js';
import { assert } from '../../errors.ts';
import { DEFAULT_OPTIONS, layOut, newTable } from '../../schema/build.ts';
import type { Keyspace, Schema, Table, TableOptions } from '../../schema/model.ts';
import { NATIVE } from '../../values/index.ts';
import { parse } from '../syntax/parser.ts';
import { resolveType } from '../types.ts';
import { CATALOGUE } from './catalogue.ts';

const HOUR_MILLIS = 3_600_000;

let initial: Schema | undefined;

/** The schema of an empty cluster: only Cassandra's own keyspaces. */
export function initialSchema(): Schema {
  initial ??= { keyspaces: new Map(Object.keys(CATALOGUE).map((name) => [name, systemKeyspace(name)])) };
  return initial;
}

/** A virtual keyspace is a window on a running node. It has no SSTables, and `system_schema` does not list it. */
export function isVirtual(keyspace: string): boolean {
  return keyspace === 'system_views' || keyspace === 'system_virtual_schema';
}

/** The version 3 UUID of some text, which is the same on every node. */
export function nameUuid(text: string): string {
  const bytes = md5(NATIVE.text.encode(text));
  bytes[6] = (bytes[6] & 0x0f) | 0x30;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return NATIVE.uuid.decode(bytes) as string;
}

function systemKeyspace(name: string): Keyspace {
  const { replication, graceSeconds, tables: definitions } = CATALOGUE[name];
  const options: TableOptions = {
    ...DEFAULT_OPTIONS,
    gc_grace_seconds: graceSeconds,
    memtable_flush_period_in_ms: replication.strategy === 'LocalStrategy' ? HOUR_MILLIS : 0,
  };
  let tables: Map<string, Table> | undefined;
  return {
    name,
    system: true,
    replication,
    durableWrites: true,
    /** Parsing these would take most of the time of opening a database, so it waits until they are looked at. */
    get tables() {
      tables ??= new Map(
        definitions
          .map((definition) => systemTable(name, `CREATE TABLE ${definition}`, options))
          .map((table) => [table.name, table]),
      );
      return tables;
    },
    types: new Map(),
  };
}

function systemTable(keyspace: string, text: string, options: TableOptions): Table {
  const statement = parse(text);
  assert(statement.kind === 'create_table', 'the catalogue defines tables');
  const scope = { text, schema: { keyspaces: new Map() } };
  const [{ partitionKey, clustering }] = statement.primaryKeys;
  const layout = layOut(
    statement.columns.map(({ name, type }) => ({ name: name.text, type: resolveType(type, keyspace, scope) })),
    partitionKey.map((name) => name.text),
    clustering.map((name) => name.text),
  );
  const name = statement.name.name.text;
  return newTable(nameUuid(keyspace + name), keyspace, name, layout, options);
}
