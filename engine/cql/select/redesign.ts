/** Changes to the schema that would serve a query: indexes, or a table of its own. */
import { columnNamed, isCounterTable } from '../../schema/lookup.ts';
import type { Column, Index, Table } from '../../schema/model.ts';
import { holdsDuration, partsOf } from '../../schema/type-tree.ts';
import { quoteName } from '../../values/index.ts';
import { indexTarget, tableBody } from '../describe/definitions.ts';
import { qualifiedName } from '../names.ts';
import type { Planning } from '../statement.ts';
import type { Name } from '../syntax/ast.ts';
import { isIndexed, TARGET_OF } from '../where/indexes.ts';
import { isExact, isRange, type Operator } from '../where/restriction.ts';
import type { Query } from './plan.ts';

/** A table as it would be, and the statements that make it so. */
export interface Redesign {
  readonly table: Table;
  readonly statements: readonly string[];
}

/** Short enough for every version of Cassandra. */
const MAX_SUGGESTED_NAME_LENGTH = 48;
const SASI = "'org.apache.cassandra.index.sasi.SASIIndex' WITH OPTIONS = {'mode': 'CONTAINS'}";

/** Adds an index for each restriction that the primary key does not serve. */
export function withIndexes({ statement, layout }: Query): Redesign | undefined {
  const { table, key, namesPartitions, clustering, slicing, others } = layout;
  if (table.view || table.compactStorage || isCounterTable(table)) return undefined;
  const slices = namesPartitions && slicing.length === clustering.length;
  const needs = [...(namesPartitions ? [] : key), ...(slices ? [] : clustering), ...others]
    .filter((restriction) => !isIndexed(table, restriction))
    .map(({ columns, operator }) => indexFor(table, columns[0], operator));
  for (const { column, nearestTo } of statement.orderBy?.items ?? []) {
    const vector = nearestTo && columnNamed(table, column.text);
    if (vector && !table.indexes.some((index) => index.column === vector.name)) needs.push(vectorIndexFor(vector));
  }
  if (needs.length === 0 || !needs.every((need) => need !== undefined)) return undefined;
  const indexes = [...new Map(needs.map((need) => [indexTarget(table, need), need])).values()];
  return {
    table: { ...table, indexes: [...table.indexes, ...indexes] },
    statements: indexes.map((index) => createIndex(table, index)),
  };
}

function indexFor(table: Table, column: Column, operator: Operator): Index | undefined {
  const { type, name, kind } = column;
  const target = TARGET_OF[operator] ?? 'whole';
  if (table.indexes.some((index) => index.column === name && index.kind !== 'legacy' && index.target === target)) {
    return undefined;
  }
  if (operator === 'LIKE') {
    return kind === 'regular' ? { ...sai(column, target), kind: 'sasi', options: { mode: 'CONTAINS' } } : undefined;
  }
  const isWholeKey = kind === 'partition_key' && table.partitionKey.length === 1;
  const holdsBlobs = [type, ...partsOf(type)].some((part) => part.kind === 'blob');
  const unfit = isWholeKey || holdsDuration(type) || type.kind === 'vector' || holdsBlobs;
  return unfit || !/^\w+$/.test(name) || (target !== 'whole' && !type.multiCell) ? undefined : sai(column, target);
}

function vectorIndexFor(column: Column): Index | undefined {
  const { type, name, kind } = column;
  const fits = type.kind === 'vector' && type.dimensions > 1 && kind === 'regular' && /^\w+$/.test(name);
  return fits ? sai(column, 'whole') : undefined;
}

/** It has no name until CREATE INDEX chooses one. */
function sai({ name }: Column, target: Index['target']): Index {
  return { name: '', kind: 'sai', column: name, target, options: {} };
}

function createIndex(table: Table, index: Index): string {
  const on = `ON ${qualifiedName(table.keyspace, table.name)} (${indexTarget(table, index)})`;
  return index.kind === 'sasi' ? `CREATE CUSTOM INDEX ${on} USING ${SASI};` : `CREATE INDEX ${on} USING 'sai';`;
}

/**
 * The rule of query-first modelling: what the query gives exactly becomes the partition key. Then come the columns that
 * it ranges over, orders by or groups by, and last whatever else makes a row unique.
 */
export function tableForQuery({ statement, layout }: Query, planning: Planning): Redesign | undefined {
  const { table } = layout;
  const restrictions = layout.restrictions.filter(({ subject }) => subject !== 'token');
  const named = (names: readonly Name[]): Column[] => names.flatMap(({ text }) => columnNamed(table, text) ?? []);
  const orderings = statement.orderBy?.items ?? [];
  const grouped = named((statement.groupBy?.items ?? []).flatMap((item) => (item.kind === 'column' ? item.name : [])));
  const exact = restrictions
    .filter((each) => isExact(each) && each.subject === 'column')
    .flatMap((each) => each.columns);
  const placing = [...new Set(exact.length > 0 ? exact : grouped)];
  const sorting = [
    ...restrictions.filter((each) => isRange(each) || each.subject === 'tuple').flatMap((each) => each.columns),
    ...grouped,
    ...named(orderings.map(({ column }) => column)),
    ...table.partitionKey,
    ...table.clustering,
  ].filter((column, i, all) => !placing.includes(column) && all.indexOf(column) === i);
  const canBeKey = ({ type }: Column): boolean => !type.multiCell && type.kind !== 'counter' && !holdsDuration(type);
  if (placing.length === 0 || ![...placing, ...sorting].every(canBeKey)) return undefined;

  const directionOf = (column: Column): boolean =>
    orderings.findLast((ordering) => ordering.column.text === column.name)?.descending ?? column.descending;
  const as =
    (kind: Column['kind']) =>
    (column: Column, slot: number): Column => ({
      name: column.name,
      type: column.type,
      kind,
      slot,
      descending: kind === 'clustering' && directionOf(column),
    });
  const partitionKey = placing.map(as('partition_key'));
  const clustering = sorting.map(as('clustering'));
  const rest = table.columns.filter((column) => !placing.includes(column) && !sorting.includes(column));
  const columns = [...partitionKey, ...clustering, ...rest.map(as('regular'))];
  const name = freeName(table, placing, planning);
  const designed: Table = { ...table, name, columns, partitionKey, clustering, indexes: [], view: undefined };
  return { table: designed, statements: [createTable(designed)] };
}

function freeName(table: Table, placing: readonly Column[], { schema }: Planning): string {
  const stem = `${table.name}_by_${placing.map(({ name }) => name).join('_')}`.replace(/\W/g, '');
  for (let attempt = 1; ; attempt++) {
    const suffix = attempt > 1 ? `_${attempt}` : '';
    const name = stem.slice(0, MAX_SUGGESTED_NAME_LENGTH - suffix.length) + suffix;
    if (!schema.keyspaces.get(table.keyspace)?.tables.has(name)) return name;
  }
}

function createTable(table: Table): string {
  const { keyspace, name, clustering } = table;
  const order = clustering.map((column) => `${quoteName(column.name)} ${column.descending ? 'DESC' : 'ASC'}`);
  const options = clustering.some(({ descending }) => descending)
    ? ` WITH CLUSTERING ORDER BY (${order.join(', ')})`
    : '';
  return `CREATE TABLE ${qualifiedName(keyspace, name)} ${tableBody(table)}${options};`;
}
