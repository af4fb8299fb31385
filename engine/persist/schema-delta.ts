import type { Keyspace, Schema, Table } from '../schema/model.ts';

/** The entries of a map that differ from another's. `undefined` is one that has gone. */
type Changes<T> = ReadonlyMap<string, T | undefined>;

/** How one schema differs from another, so that saving a change to one table does not save them all. */
export type SchemaDelta = Changes<Omit<Keyspace, 'tables'> & { readonly tables: Changes<Table> }>;

function changes<T>(
  before: ReadonlyMap<string, T> | undefined,
  after: ReadonlyMap<string, T>,
): [string, T | undefined][] {
  const gone = [...(before?.keys() ?? [])].filter((name) => !after.has(name));
  return [
    ...gone.map((name): [string, undefined] => [name, undefined]),
    ...[...after].filter(([name, entry]) => before?.get(name) !== entry),
  ];
}

function changed<T, Change>(
  before: ReadonlyMap<string, T> | undefined,
  delta: Changes<Change>,
  apply: (change: Change, old: T | undefined) => T,
): Map<string, T> {
  const after = new Map(before);
  for (const [name, change] of delta) {
    if (change) after.set(name, apply(change, after.get(name)));
    else after.delete(name);
  }
  return after;
}

export function schemaDelta(before: Schema, after: Schema): SchemaDelta {
  const own = changes(before.keyspaces, after.keyspaces);
  return new Map(
    own.map(([name, keyspace]) => [
      name,
      keyspace && { ...keyspace, tables: new Map(changes(before.keyspaces.get(name)?.tables, keyspace.tables)) },
    ]),
  );
}

export function withDelta(before: Schema, delta: SchemaDelta): Schema {
  return {
    keyspaces: changed(before.keyspaces, delta, (keyspace, old) => ({
      ...keyspace,
      tables: changed(old?.tables, keyspace.tables, (table) => table),
    })),
  };
}
