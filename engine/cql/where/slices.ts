/** Turns restrictions on clustering columns into unbroken runs of stored rows. */
import type { Column } from '../../schema/model.ts';
import { type Bound, type Slice, sliceOf, WHOLE_PARTITION } from '../../storage/rows/row.ts';
import type { Value } from '../../values/type.ts';
import type { Execution } from '../statement.ts';
import { combinations, compareTuples } from './combinations.ts';
import { hasIn, type WhereLayout } from './layout.ts';
import { planValues } from './partitions.ts';
import { isExact, isInclusive, isLowerBound, isRange, type Restriction } from './restriction.ts';

const EVERY_ROW: readonly Slice[] = [WHOLE_PARTITION];

/** One end of a range, by value. A tuple gives it several columns. */
interface End {
  readonly values: readonly Value[];
  readonly inclusive: boolean;
}

/** The clustering prefixes that = and IN give, in stored order. Without any, the one empty prefix. */
export function planPrefixes({ slicing }: WhereLayout): (execution: Execution) => Value[][] {
  const exact = slicing.filter(isExact);
  if (hasIn(exact)) return (execution) => combinations(exact, execution);
  const values = planValues(exact.map(({ operand }) => operand));
  return (execution) => [values(execution)];
}

/** The slices come in stored order and do not overlap. There are none if the restrictions cannot be met. */
export function planSlices(layout: WhereLayout): (execution: Execution) => readonly Slice[] {
  const { table, slicing } = layout;
  if (slicing.length === 0) return () => EVERY_ROW;
  const prefixes = planPrefixes(layout);
  const bounds = slicing.filter(isRange);
  if (bounds.length === 0) {
    return (execution) => {
      const named = prefixes(execution);
      return named.length === 1 ? [sliceOf(named[0])] : named.map(sliceOf);
    };
  }

  const lower = bounds.find(isLowerBound);
  const upper = bounds.find((bound) => bound !== lower);
  const first = bounds[0].columns[0].slot;
  const columns = table.clustering.slice(first, first + Math.max(...bounds.map((bound) => bound.columns.length)));
  return (execution) => {
    const from = endOf(lower, execution);
    const to = endOf(upper, execution);
    const slices: Slice[] = [];
    for (const prefix of prefixes(execution)) addRange(slices, prefix, columns, from, to);
    return slices;
  };
}

function endOf(restriction: Restriction | undefined, execution: Execution): End | undefined {
  if (!restriction) return undefined;
  const operand = restriction.operand(execution);
  const values: readonly Value[] = restriction.subject === 'tuple' ? (operand as readonly Value[]) : [operand];
  return { values, inclusive: isInclusive(restriction) };
}

/**
 * Adds the rows under `prefix` whose next `columns` lie between two ends. Where the columns are all stored the same way
 * round, that is one run. Where they are not, `(a, b) > (1, 5)` is scattered: the part of `a = 1` with `b > 5` lies at
 * the wrong end of its rows to touch `a > 1`. So the rows that tie with an end on the first column are taken apart.
 */
function addRange(slices: Slice[], prefix: readonly Value[], columns: readonly Column[], from?: End, to?: End): void {
  if (from && to && isEmptyRange(columns, from, to)) return;
  const { descending, type } = columns[0];
  const [first, last] = descending ? [to, from] : [from, to];
  if (columns.every((column) => column.descending === descending)) {
    slices.push({ start: boundAt(prefix, first, -1), end: boundAt(prefix, last, 1) });
    return;
  }
  const addTies = (value: Value, lower?: End, upper?: End): void => {
    if ([lower, upper].some((end) => end?.values.length === 1 && !end.inclusive)) return;
    addRange(slices, [...prefix, value], columns.slice(1), withoutFirst(lower), withoutFirst(upper));
  };
  if (from && to && type.compare(from.values[0], to.values[0]) === 0) {
    addTies(from.values[0], from, to);
    return;
  }
  const addTiesWith = (end: End | undefined): void => {
    if (end) addTies(end.values[0], end === from ? end : undefined, end === to ? end : undefined);
  };
  addTiesWith(first);
  slices.push({ start: boundAt(prefix, pastFirst(first), -1), end: boundAt(prefix, pastFirst(last), 1) });
  addTiesWith(last);
}

function isEmptyRange(columns: readonly Column[], from: End, to: End): boolean {
  const order = compareTuples(columns, from.values, to.values);
  if (order !== 0) return order > 0;
  const shortest = Math.min(from.values.length, to.values.length);
  return [from, to].some(({ values, inclusive }) => values.length === shortest && !inclusive);
}

function withoutFirst(end: End | undefined): End | undefined {
  return end && end.values.length > 1 ? { values: end.values.slice(1), inclusive: end.inclusive } : undefined;
}

function pastFirst(end: End | undefined): End | undefined {
  return end && { values: end.values.slice(0, 1), inclusive: false };
}

/** `outward` is the side that takes in the rows at the end itself: -1 at a slice's start, 1 at its end. */
function boundAt(prefix: readonly Value[], end: End | undefined, outward: -1 | 1): Bound {
  if (!end) return { prefix, side: outward };
  const inward = outward === 1 ? -1 : 1;
  return {
    prefix: prefix.length === 0 ? end.values : [...prefix, ...end.values],
    side: end.inclusive ? outward : inward,
  };
}
