/** Holds what a statement answered against what a lesson expects of it. */
import type { Trace } from '../cluster/trace.ts';
import { displayValue, type Outcome } from '../shells/index.ts';
import type { Cost, Expectation } from './format.ts';

const MAX_QUOTED_CHARACTERS = 300;

const MEASURES: Readonly<Record<keyof Cost, (trace: Trace) => number>> = {
  partitions: ({ partitions }) => partitions,
  rows_read: ({ rowsRead }) => rowsRead,
  tombstones: ({ tombstones }) => tombstones,
  nodes: ({ nodes }) => nodes.size,
};

/** Spacing and accents that are only encoded differently never decide a check. */
function plain(text: string): string {
  return text
    .normalize()
    .replace(/\s+/g, ' ')
    .replace(/ ?\| ?/g, ' | ')
    .trim();
}

function quoted(text: string): string {
  return text.length > MAX_QUOTED_CHARACTERS ? `${text.slice(0, MAX_QUOTED_CHARACTERS)}…` : text;
}

function rowsOf({ result }: Outcome): string[] | undefined {
  if (result?.kind !== 'rows') return undefined;
  return result.rows.map((row) =>
    plain(row.map((value, at) => displayValue(result.columns[at].type, value)).join('|')),
  );
}

function refusalMismatch(refused: string | undefined, { error }: Outcome): string | undefined {
  if (!error) return refused && 'It was accepted.';
  const name = error.exception ?? error.code;
  return refused === 'yes' || refused === name ? undefined : `It was refused (${name}). ${error.message}`;
}

function rowsMismatch(
  { rows, rows_in_any_order: unordered, count }: Expectation,
  outcome: Outcome,
): string | undefined {
  if (!rows && !unordered && count === undefined) return undefined;
  const found = rowsOf(outcome);
  if (!found) return 'It returned no table of rows.';
  if (count !== undefined && found.length !== count) return `The number of rows was ${found.length}.`;
  const differ = (a: readonly string[], b: readonly string[]): boolean => a.join('\n') !== b.join('\n');
  if (
    (rows && differ(rows.map(plain), found)) ||
    (unordered && differ(unordered.map(plain).sort(), found.toSorted()))
  ) {
    return found.length === 0 ? 'It returned no rows.' : `It returned: ${quoted(found.join('; '))}`;
  }
  return undefined;
}

function outputMismatch(expected: Expectation, outcome: Outcome): string | undefined {
  const { prints = [], prints_in_order: ordered = [], never_prints: never = [] } = expected;
  const output = plain(outcome.output);
  const has = (text: string): boolean => output.includes(plain(text));
  let from = 0;
  const comesNext = (text: string): boolean => {
    from = output.indexOf(plain(text), from) + 1;
    return from > 0;
  };
  return prints.every(has) && ordered.every(comesNext) && !never.some(has)
    ? undefined
    : `It printed: ${quoted(output) || 'nothing'}`;
}

function costMismatch({ at_most: most, at_least: least }: Expectation, { trace }: Outcome): string | undefined {
  if (!most && !least) return undefined;
  if (!trace) return 'It is not a CQL statement, so it has no cost to measure.';
  for (const name of Object.keys(MEASURES) as (keyof Cost)[]) {
    const found = MEASURES[name](trace);
    if (found > (most?.[name] ?? Infinity) || found < (least?.[name] ?? 0)) return `Its ${name} came to ${found}.`;
  }
  return undefined;
}

/** What happened instead, or nothing if the expectation is met. */
export function mismatch(expected: Expectation, outcome: Outcome | undefined): string | undefined {
  if (!outcome) return 'No statement has run.';
  return (
    refusalMismatch(expected.refused, outcome) ??
    rowsMismatch(expected, outcome) ??
    outputMismatch(expected, outcome) ??
    costMismatch(expected, outcome)
  );
}
