import { type CatalogKeyspace, type CatalogTable, quoteName } from '../../engine/index.ts';
import type { AppQuery } from './design.ts';

const MOST_TABLES = 6;

type Columns = CatalogTable['columns'];

function spoken(name: string): string {
  const words = name.replace(/_by_.*/, '').replaceAll('_', ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function ofKind({ columns }: CatalogTable, kind: Columns[number]['kind']): Columns {
  return columns.filter((column) => column.kind === kind);
}

function asking(table: CatalogTable, given: Columns, rest = ''): Pick<AppQuery, 'title' | 'cql'> {
  const names = given.map(({ name }) => name);
  return {
    title: `${spoken(table.name)} by ${names.join(' and ').replaceAll('_', ' ')}`,
    cql: `SELECT * FROM ${quoteName(table.name)}\nWHERE ${names.map((name) => `${quoteName(name)} = ?`).join(' AND ')}${rest};`,
  };
}

/** Something to start from: the query that each table's key serves, one for an index, and one that nothing serves. */
export function starterQueries(keyspace: CatalogKeyspace): AppQuery[] {
  const tables = keyspace.tables.slice(0, MOST_TABLES);
  const served = tables.map((table): Omit<AppQuery, 'id'> => {
    const key = ofKind(table, 'partition_key');
    const [first] = ofKind(table, 'clustering');
    const timed = first?.type === 'timestamp' || first?.type === 'timeuuid';
    // A table of lighthouses leads to one that is keyed by lighthouse.
    const leader = tables.findIndex((other) => other !== table && other.name === `${key[0].name.replace(/_id$/, '')}s`);
    const query = asking(table, key, timed ? ` AND ${quoteName(first.name)} >= ?` : '');
    return { ...query, after: leader < 0 ? undefined : leader + 1 };
  });
  const [indexed, plain] = [true, false].map((wanted) =>
    tables.flatMap((table) =>
      ofKind(table, 'regular')
        .filter(({ name, type }) => type === 'text' && table.indexes.some(({ column }) => column === name) === wanted)
        .map((column) => asking(table, [column])),
    ),
  );
  return [...served, ...indexed.slice(0, 1), ...plain.slice(-1)].map((query, at) => ({ ...query, id: at + 1 }));
}
