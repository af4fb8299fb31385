/** Sorts a WHERE clause by what each restriction can do: choose partitions, choose a run of rows, or only test rows. */
import { invalid, type Refusal } from '../../errors.ts';
import { isKeyColumn } from '../../schema/lookup.ts';
import type { Column, Table } from '../../schema/model.ts';
import { quoteName } from '../../values/index.ts';
import type { Planning } from '../statement.ts';
import type { Relation } from '../syntax/ast.ts';
import { isExact, isLowerBound, isRange, looksInside, type Restriction, RestrictionPlanner } from './restriction.ts';

export interface WhereLayout {
  readonly table: Table;
  /** In the order written. */
  readonly restrictions: readonly Restriction[];
  /** On token(). */
  readonly tokens: readonly Restriction[];
  /** On columns of the partition key, in key order. */
  readonly key: readonly Restriction[];
  /** Whether `key` gives every column of the partition key by = or IN, so that the partitions can be named. */
  readonly namesPartitions: boolean;
  /** On clustering columns, in key order. */
  readonly clustering: readonly Restriction[];
  /** The start of `clustering` that marks out slices: = or IN on a prefix of the columns, then at most one range. */
  readonly slicing: readonly Restriction[];
  /** On static and regular columns. */
  readonly others: readonly Restriction[];
}

export function planLayout(relations: readonly Relation[], table: Table, planning: Planning): WhereLayout {
  const planner = new RestrictionPlanner(table, planning);
  const restrictions: Restriction[] = [];
  for (const relation of relations) restrictions.push(...planner.plan(relation));

  const [tokens, key, clustering, others]: Restriction[][] = [[], [], [], []];
  // IS NOT NULL, which only views take, chooses nothing and clashes with nothing.
  for (const restriction of restrictions) {
    if (restriction.operator === 'IS NOT NULL') continue;
    const [column] = restriction.columns;
    if (restriction.subject === 'token') tokens.push(restriction);
    else if (!isKeyColumn(column)) others.push(restriction);
    else (column.kind === 'clustering' ? clustering : key).push(restriction);
  }
  for (const group of [tokens, key, clustering, others]) if (group.length > 1) checkClashes(group);
  key.sort(inKeyOrder);
  clustering.sort(inKeyOrder);
  const namesPartitions = key.length === table.partitionKey.length && key.every(isExact);
  return { table, restrictions, tokens, key, namesPartitions, clustering, slicing: slicingOf(clustering), others };
}

function inKeyOrder(a: Restriction, b: Restriction): number {
  return a.columns[0].slot - b.columns[0].slot;
}

function slicingOf(clustering: readonly Restriction[]): readonly Restriction[] {
  let [count, fixed] = [0, 0];
  for (const restriction of clustering) {
    if (restriction.columns[0].slot !== fixed) break;
    if (isExact(restriction)) fixed += restriction.columns.length;
    else if (!isRange(restriction)) break;
    count++;
  }
  return clustering.slice(0, count);
}

/** A column takes one = or IN, or one bound on each side, or any number of looks inside it. */
function checkClashes(restrictions: readonly Restriction[]): void {
  const seen = new Map<Column, Restriction[]>();
  for (const restriction of restrictions) {
    for (const column of restriction.columns) {
      const earlier = seen.get(column) ?? [];
      if (earlier.length > 0 && looksInside(earlier[0]) && looksInside(restriction)) continue;
      const clash = earlier.find((other) => !areTwoEnds(other, restriction));
      if (clash) throw refuseClash(clash, restriction, column);
      seen.set(column, [...earlier, restriction]);
    }
  }
}

function areTwoEnds(a: Restriction, b: Restriction): boolean {
  return isRange(a) && isRange(b) && a.columns[0] === b.columns[0] && isLowerBound(a) !== isLowerBound(b);
}

function refuseClash(first: Restriction, second: Restriction, column: Column): Refusal {
  const name = second.subject === 'token' ? 'The token' : quoteName(column.name);
  const { span } = second;
  if (isRange(first) && isRange(second)) {
    const why = 'A range is one unbroken run, with one start and one end.';
    if (first.columns[0] !== second.columns[0]) {
      return invalid(`${name} is in two ranges that start at different columns.`, { span, why });
    }
    return invalid(`${name} has two ${isLowerBound(first) ? 'lower' : 'upper'} bounds. Keep one.`, { span, why });
  }
  const bothEqual = first.operator === '=' && second.operator === '=' && second.subject === 'column';
  return invalid(`${name} is restricted twice, in ways that cannot be combined.`, {
    span,
    why: bothEqual
      ? `AND asks for both at once, and a row has only one ${name}. To ask for either value, write ${name} IN (…).`
      : 'A column takes one = or IN, or a lower and an upper bound, or else CONTAINS as often as you like.',
  });
}

/** Whether = fixes the column to one value, so that ORDER BY and GROUP BY may leave it out. */
export function isFixed({ restrictions }: WhereLayout, column: Column): boolean {
  return restrictions.some((r) => r.operator === '=' && r.subject === 'column' && r.columns[0] === column);
}

/** Those of `columns` that none of the restrictions mentions. */
export function unrestricted(columns: readonly Column[], restrictions: readonly Restriction[]): Column[] {
  const restricted = new Set(restrictions.flatMap((restriction) => restriction.columns));
  return columns.filter((column) => !restricted.has(column));
}

/** Whether IN restricts the partition key, and not just as a filter on a range of tokens. */
export function listsKeys({ key, tokens, namesPartitions }: WhereLayout): boolean {
  return hasIn(key) && (namesPartitions || tokens.length === 0);
}

export function hasIn(restrictions: readonly Restriction[]): boolean {
  return restrictions.some(({ operator }) => operator === 'IN');
}
