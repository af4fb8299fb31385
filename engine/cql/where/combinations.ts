/** IN stands for every combination of its values with those of the other columns. */
import { invalid } from '../../errors.ts';
import type { Column } from '../../schema/model.ts';
import type { Value } from '../../values/type.ts';
import type { Execution } from '../statement.ts';
import type { Restriction } from './restriction.ts';

/** The most keys that the IN lists of one statement may multiply out to. */
export const MAX_IN_COMBINATIONS = 100_000;

/** Counts before anything is built, so that a few short lists cannot ask for billions of keys. */
export function checkCombinations(restrictions: readonly Restriction[], execution: Execution): void {
  let count = 1;
  for (const { operator, operand, span } of restrictions) {
    if (operator !== 'IN') continue;
    count *= Math.max(1, (operand(execution) as Value[]).length);
    if (count <= MAX_IN_COMBINATIONS) continue;
    throw invalid(`The IN lists here make more than ${MAX_IN_COMBINATIONS.toLocaleString('en')} combinations.`, {
      span,
      why: 'Each combination of values is a separate look-up, so the lengths of the lists multiply. Split the statement.',
    });
  }
}

/** The keys that = and IN give to a run of key columns, each once and in stored order. */
export function combinations(restrictions: readonly Restriction[], execution: Execution): Value[][] {
  let keys: Value[][] = [[]];
  for (const restriction of restrictions) {
    const operand = restriction.operand(execution);
    if (restriction.operator === '=') {
      for (const key of keys) key.push(operand);
      continue;
    }
    const choices = distinctChoices(restriction, operand as readonly Value[]);
    keys = keys.flatMap((key) => choices.map((choice) => [...key, ...choice]));
  }
  return keys;
}

function distinctChoices({ subject, columns }: Restriction, values: readonly Value[]): (readonly Value[])[] {
  const compare = (a: readonly Value[], b: readonly Value[]): number => {
    const at = firstDifference(columns, a, b);
    if (at < 0) return 0;
    const { type, descending } = columns[at];
    return descending ? type.compare(b[at], a[at]) : type.compare(a[at], b[at]);
  };
  return values
    .map((value): readonly Value[] => (subject === 'tuple' ? (value as readonly Value[]) : [value]))
    .sort(compare)
    .filter((choice, i, sorted) => i === 0 || compare(sorted[i - 1], choice) !== 0);
}

/** The first place where two tuples differ, or -1 if one starts with the other. */
function firstDifference(columns: readonly Column[], a: readonly Value[], b: readonly Value[]): number {
  const length = Math.min(a.length, b.length);
  for (let i = 0; i < length; i++) if (columns[i].type.compare(a[i], b[i]) !== 0) return i;
  return -1;
}

/** Compares by value like words in a dictionary, whichever way the columns are stored, as far as the shorter goes. */
export function compareTuples(columns: readonly Column[], a: readonly Value[], b: readonly Value[]): number {
  const at = firstDifference(columns, a, b);
  return at < 0 ? 0 : columns[at].type.compare(a[at], b[at]);
}
