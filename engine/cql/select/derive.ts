/**
 * The rule of query-first modelling: what a query gives exactly becomes the partition key. Then come the columns that it
 * ranges over, groups by or orders by, and last whatever else makes a row unique.
 */
import { columnNamed } from '../../schema/lookup.ts';
import type { Column, Schema, Table } from '../../schema/model.ts';
import { holdsDuration } from '../../schema/type-tree.ts';
import { quoteName } from '../../values/index.ts';
import { tableBody } from '../describe/definitions.ts';
import { qualifiedName } from '../names.ts';
import type { Name } from '../syntax/ast.ts';
import { isExact, isRange } from '../where/restriction.ts';
import type { Query } from './plan.ts';

/** What a query asks of the rows, whatever table they lie in. */
export interface AccessPattern {
  readonly equal: readonly Column[];
  readonly range: readonly Column[];
  readonly grouped: readonly Column[];
  readonly ordered: readonly { readonly column: Column; readonly descending: boolean }[];
  /** These together tell one row from another. */
  readonly unique: readonly Column[];
}

/** Short enough for every version of Cassandra. */
const MAX_SUGGESTED_NAME_LENGTH = 48;

export function patternOf({ statement, layout }: Pick<Query, 'statement' | 'layout'>): AccessPattern {
  const { table } = layout;
  const restrictions = layout.restrictions.filter(({ subject }) => subject !== 'token');
  const named = ({ text }: Name): Column[] => [columnNamed(table, text) ?? []].flat();
  const grouped = (statement.groupBy?.items ?? []).flatMap((item) => (item.kind === 'column' ? named(item.name) : []));
  const exact = restrictions
    .filter((each) => isExact(each) && each.subject === 'column')
    .flatMap((each) => each.columns);
  const ranges = restrictions.filter((each) => isRange(each) || each.subject === 'tuple');
  return {
    equal: [...new Set(exact.length > 0 ? exact : grouped)],
    range: [...new Set(ranges.flatMap((each) => each.columns))],
    grouped,
    ordered: (statement.orderBy?.items ?? []).flatMap(({ column: name, descending }) =>
      named(name).map((column) => ({ column, descending })),
    ),
    unique: [...table.partitionKey, ...table.clustering],
  };
}

/** The primary key that serves a pattern, in order. */
export function keyColumnsOf({ equal, range, grouped, ordered, unique }: AccessPattern): Column[] {
  return [...new Set([...equal, ...range, ...grouped, ...ordered.map(({ column }) => column), ...unique])];
}

export function canBeKey({ type }: Column): boolean {
  return !type.multiCell && type.kind !== 'counter' && !holdsDuration(type);
}

/** A table with the columns of `source`, keyed for a pattern that gives at least one of them exactly. */
export function deriveTable(source: Table, pattern: AccessPattern, schema: Schema): Table {
  const { equal, ordered } = pattern;
  const key = keyColumnsOf(pattern);
  const directionOf = (column: Column): boolean =>
    ordered.findLast((ordering) => ordering.column === column)?.descending ?? column.descending;
  const as =
    (kind: Column['kind']) =>
    (column: Column, slot: number): Column => ({
      ...column,
      kind,
      slot,
      descending: kind === 'clustering' && directionOf(column),
    });
  const partitionKey = equal.map(as('partition_key'));
  const clustering = key.slice(equal.length).map(as('clustering'));
  const rest = source.columns.filter((column) => !key.includes(column)).map(as('regular'));
  const columns = [...partitionKey, ...clustering, ...rest];
  const name = freeName(source, equal, schema);
  return { ...source, name, columns, partitionKey, clustering, dropped: [], indexes: [], view: undefined };
}

/** What a table holds, by the custom of naming tables `things_by_key`. */
export function entityOf({ name }: Table): string {
  return name.replace(/(?<=.)_by_.*/, '');
}

/** `things_by_key`, with a number after it if a table has that name. */
export function freeName(table: Table, placing: readonly Column[], schema: Schema): string {
  const stem = `${entityOf(table)}_by_${placing.map(({ name }) => name).join('_')}`.replace(/\W/g, '');
  for (let attempt = 1; ; attempt++) {
    const suffix = attempt > 1 ? `_${attempt}` : '';
    const name = stem.slice(0, MAX_SUGGESTED_NAME_LENGTH - suffix.length) + suffix;
    if (!schema.keyspaces.get(table.keyspace)?.tables.has(name)) return name;
  }
}

/** The shortest statement that makes a table with these columns and this key. */
export function createTable(table: Table): string {
  const { keyspace, name, clustering } = table;
  const order = clustering.map((column) => `${quoteName(column.name)} ${column.descending ? 'DESC' : 'ASC'}`);
  const options = clustering.some(({ descending }) => descending)
    ? ` WITH CLUSTERING ORDER BY (${order.join(', ')})`
    : '';
  return `CREATE TABLE ${qualifiedName(keyspace, name)} ${tableBody(table)}${options};`;
}
