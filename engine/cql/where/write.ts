/**
 * The WHERE clause of an UPDATE or a DELETE. A write reads nothing: it stores cells or tombstones under a key, so it
 * must be told that key in full.
 */
import { type Fix, invalid, Refusal, type Span } from '../../errors.ts';
import type { Table } from '../../schema/model.ts';
import type { Slice } from '../../storage/rows/row.ts';
import type { Value } from '../../values/type.ts';
import { qualifiedName, textOf } from '../names.ts';
import type { Execution, Planning } from '../statement.ts';
import type { Relation } from '../syntax/ast.ts';
import { checkCombinations } from './combinations.ts';
import { hasIn, planLayout, unrestricted, type WhereLayout } from './layout.ts';
import { type Obstacle, obstacleTo, partitionObstacle, refuseNotNull } from './obstacles.ts';
import { partitionKeyMarkers, planKeys } from './partitions.ts';
import { planReadWhere } from './read.ts';
import { isExact, isRange } from './restriction.ts';
import { planPrefixes, planSlices } from './slices.ts';
import { commaList, howPlaced, inWords } from './wording.ts';

export interface WriteWhere {
  /** Sorted and distinct. */
  readonly keys: (execution: Execution) => Value[][];
  /** The clustering prefixes that = and IN give. Without any, the one empty prefix. */
  readonly clusterings: (execution: Execution) => Value[][];
  /** In stored order. Without restrictions, the whole partition. */
  readonly slices: (execution: Execution) => readonly Slice[];
  readonly restrictsClustering: boolean;
  /** Whether every clustering column has = or IN. */
  readonly wholeRows: boolean;
  readonly keyHasIn: boolean;
  readonly clusteringHasIn: boolean;
  readonly partitionKeyMarkers: number[] | undefined;
}

export interface WriteContext {
  readonly statement: 'UPDATE' | 'DELETE';
  /** Whether the statement touches only static columns. */
  readonly onlyStatics: boolean;
  /** The whole statement. */
  readonly span: Span;
}

export function planWriteWhere(
  relations: readonly Relation[],
  table: Table,
  planning: Planning,
  context: WriteContext,
): WriteWhere {
  const layout = planLayout(relations, table, planning);
  const { restrictions, key, clustering } = layout;
  const notNull = restrictions.find(({ operator }) => operator === 'IS NOT NULL');
  if (notNull) throw refuseNotNull(notNull.span);
  const whole = { start: relations[0].span.start, end: relations[relations.length - 1].span.end };
  const fault = faultOfSearch(layout, context, whole) ?? faultOfRows(layout, context, whole);
  if (fault) throw invalid(fault.problem, { span: fault.span, why: fault.why, fixes: findKeysFirst(layout, planning) });

  const keys = planKeys(layout);
  const countedKeys = (execution: Execution): Value[][] => {
    checkCombinations(restrictions, execution);
    return keys(execution);
  };
  const fixedColumns = clustering.reduce((count, each) => count + (isExact(each) ? each.columns.length : 0), 0);
  return {
    keys: hasIn(restrictions) ? countedKeys : keys,
    clusterings: planPrefixes(layout),
    slices: planSlices(layout),
    restrictsClustering: clustering.length > 0,
    wholeRows: fixedColumns === table.clustering.length,
    keyHasIn: hasIn(key),
    clusteringHasIn: hasIn(clustering),
    partitionKeyMarkers: partitionKeyMarkers(layout),
  };
}

/** Anything that would have the write search for its partitions or rows. */
function faultOfSearch(layout: WhereLayout, { statement }: WriteContext, whole: Span): Obstacle | undefined {
  const { table, restrictions, tokens, others } = layout;
  const blind = `${statement} does not search. It stores ${statement === 'UPDATE' ? 'cells' : 'a tombstone'} under the key that it is given, without reading what is there.`;
  const search = others[0] ?? restrictions.find((restriction) => !isExact(restriction) && !isRange(restriction));
  if (search) {
    const name = inWords(search.columns);
    const primaryKey = inWords([...table.partitionKey, ...table.clustering]);
    return {
      problem: others[0]
        ? `${statement} picks rows only by their primary key (${primaryKey}), and ${name} is not part of it.`
        : `${statement} cannot pick rows by ${search.operator}.`,
      why: `${blind} Find the keys with a SELECT first, or test one row with an IF clause.`,
      span: search.span,
    };
  }
  if (layout.namesPartitions) return undefined;
  if (tokens.length > 0) {
    return {
      problem: `${statement} cannot pick partitions by token().`,
      why: `${blind} ${howPlaced(table)}`,
      span: tokens[0].span,
    };
  }
  const obstacle = partitionObstacle(layout, whole);
  return { ...obstacle, why: `${obstacle.why} ${blind}` };
}

function faultOfRows(layout: WhereLayout, { statement, onlyStatics }: WriteContext, whole: Span): Obstacle | undefined {
  const { table, clustering, slicing } = layout;
  if (onlyStatics) {
    if (clustering.length === 0) return undefined;
    return {
      problem: `This ${statement} touches only static columns, so it cannot restrict ${inWords(clustering[0].columns)}.`,
      why: 'A static column is stored once for the whole partition, and belongs to no row. Give only the partition key.',
      span: clustering[0].span,
    };
  }
  if (statement === 'DELETE') {
    if (slicing.length === clustering.length) return undefined;
    const obstacle = obstacleTo(clustering[slicing.length], layout);
    return { ...obstacle, why: `${obstacle.why} One range tombstone can cover only an unbroken run.` };
  }
  const why =
    'UPDATE does not look for existing rows. It stores cells under each whole primary key that it is given, and creates the row if there was none.';
  const range = clustering.find(isRange);
  if (range) return { problem: `UPDATE cannot take a range of ${inWords(range.columns)}.`, why, span: range.span };
  // A compact table takes any start of its clustering key.
  if (table.compactStorage && clustering.length > 0 && slicing.length === clustering.length) return undefined;
  const missing = unrestricted(table.clustering, clustering);
  if (missing.length === 0) return undefined;
  return { problem: `UPDATE needs the whole primary key, and WHERE lacks ${inWords(missing)}.`, why, span: whole };
}

/** A fix never guesses at what to overwrite or delete. It offers the read that lists the keys. */
function findKeysFirst(layout: WhereLayout, { text }: Planning): Fix[] {
  const { table, restrictions } = layout;
  try {
    const { unserved } = planReadWhere(layout);
    const where = [...new Set(restrictions.map(({ span }) => textOf(text, span)))].join(' AND ');
    const select = `SELECT ${commaList([...table.partitionKey, ...table.clustering])} FROM ${qualifiedName(table.keyspace, table.name)}`;
    const statement = `${select} WHERE ${where}${unserved.length > 0 ? ' ALLOW FILTERING' : ''};`;
    return [{ title: 'List the keys of these rows first', statement }];
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}
