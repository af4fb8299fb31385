import type { Keyspace, Schema, SchemaChange } from '../../engine/index.ts';

/** The events that a change of schema sends to drivers. A dropped keyspace is announced after all that it held. */
export function schemaEvents(before: Schema, after: Schema): SchemaChange[] {
  return changed(before.keyspaces, after.keyspaces).flatMap(([keyspace, change]) => {
    const [old, now] = [before.keyspaces.get(keyspace), after.keyspaces.get(keyspace)];
    const tables = changed(old?.tables, now?.tables);
    const types = changed(old?.types, now?.types);
    const inside = [
      ...tables.map(([name, change]): SchemaChange => ({ change, target: 'TABLE', keyspace, name })),
      ...types.map(([name, change]): SchemaChange => ({ change, target: 'TYPE', keyspace, name })),
    ];
    return old && now && sameSettings(old, now) ? inside : [...inside, { change, target: 'KEYSPACE', keyspace }];
  });
}

function sameSettings(a: Keyspace, b: Keyspace): boolean {
  return a.replication === b.replication && a.durableWrites === b.durableWrites;
}

/** A new schema shares whatever did not change with the old one, so identity tells. */
function changed<T>(
  before: ReadonlyMap<string, T> = new Map(),
  after: ReadonlyMap<string, T> = new Map(),
): [name: string, change: SchemaChange['change']][] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => before.get(name) !== after.get(name))
    .map((name) => [name, !before.has(name) ? 'CREATED' : after.has(name) ? 'UPDATED' : 'DROPPED']);
}
