/** Changes to the schema that would serve a query: indexes, or a table of its own. */
import { columnNamed, isCounterTable } from '../../schema/lookup.ts';
import type { Column, Index, Table } from '../../schema/model.ts';
import { holdsDuration, partsOf } from '../../schema/type-tree.ts';
import { indexTarget } from '../describe/definitions.ts';
import { qualifiedName } from '../names.ts';
import type { Planning } from '../statement.ts';
import { isIndexed, TARGET_OF } from '../where/indexes.ts';
import type { Operator } from '../where/restriction.ts';
import { canBeKey, createTable, deriveTable, keyColumnsOf, patternOf } from './derive.ts';
import type { Query } from './plan.ts';

/** A table as it would be, and the statements that make it so. */
export interface Redesign {
  readonly table: Table;
  readonly statements: readonly string[];
}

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

/** A table of the query's own, which starts empty. */
export function tableForQuery(query: Query, { schema }: Planning): Redesign | undefined {
  const pattern = patternOf(query);
  if (pattern.equal.length === 0 || !keyColumnsOf(pattern).every(canBeKey)) return undefined;
  const table = deriveTable(query.layout.table, pattern, schema);
  return { table, statements: [createTable(table)] };
}
