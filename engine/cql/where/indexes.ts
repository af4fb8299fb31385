/**
 * What each kind of index can look up. A legacy index is a hidden table whose partition key is the indexed value, so it
 * finds only equal values. SAI and SASI keep their terms sorted, so they also find ranges of numbers and times.
 */
import { invalid } from '../../errors.ts';
import type { Index, Table } from '../../schema/model.ts';
import { isText } from '../../schema/type-tree.ts';
import { analyser, splitsText } from '../../storage/indexes/analysers.ts';
import type { IndexLookup, TermBound, TermQuery } from '../../storage/indexes/term-query.ts';
import { quoteName } from '../../values/index.ts';
import type { CqlType, Value } from '../../values/type.ts';
import type { Execution } from '../statement.ts';
import type { ValueTest } from './operators.ts';
import { isInclusive, isLowerBound, isRange, type Operator, type Restriction } from './restriction.ts';

/** An index and what it is asked: one restriction, or the two ends of a range. */
export interface IndexUse {
  readonly index: Index;
  readonly restrictions: readonly Restriction[];
}

export const TARGET_OF: Partial<Record<Operator, Index['target']>> = {
  '=': 'whole',
  CONTAINS: 'values',
  'CONTAINS KEY': 'keys',
  ENTRY: 'entries',
};

/** SAI files these types under terms whose order means nothing to a query. */
const UNORDERED_IN_SAI: readonly CqlType['kind'][] = [
  'text',
  'ascii',
  'boolean',
  'uuid',
  'list',
  'set',
  'map',
  'tuple',
  'udt',
];

/** Where indexes of several kinds could answer, Cassandra uses only the first of these. */
const PREFERENCE: readonly Index['kind'][] = ['sasi', 'legacy', 'sai'];

function sasiMode(index: Index): string {
  return index.options.mode?.toUpperCase() ?? 'PREFIX';
}

export function serves(index: Index, restriction: Restriction): boolean {
  const { subject, operator, columns } = restriction;
  if (subject === 'token') return false;
  const column = columns.find(({ name }) => name === index.column);
  if (!column || (index.kind === 'sai' && column.type.kind === 'vector')) return false;
  if (operator === 'LIKE') return index.kind === 'sasi' && isText(column.type) && !column.descending;
  if (splitsText(index)) return false;
  if (!isRange(restriction)) return TARGET_OF[operator] === index.target;
  if (index.kind === 'sasi') return !isText(column.type) && sasiMode(index) !== 'CONTAINS';
  return index.kind === 'sai' && !UNORDERED_IN_SAI.includes(column.type.kind);
}

export function isIndexed({ indexes }: Table, restriction: Restriction): boolean {
  return indexes.some((index) => serves(index, restriction));
}

/** The indexes that a read goes through. SAI and SASI intersect all that apply; of legacy indexes, one is used. */
export function chooseIndexes(indexes: readonly Index[], filters: readonly Restriction[]): IndexUse[] {
  for (const kind of PREFERENCE) {
    const uses: { index: Index; restrictions: Restriction[] }[] = [];
    for (const restriction of filters) {
      const index = indexes.find((candidate) => candidate.kind === kind && serves(candidate, restriction));
      if (!index) continue;
      const otherEnd = isRange(restriction) ? uses.find((use) => use.index === index) : undefined;
      if (otherEnd) otherEnd.restrictions.push(restriction);
      else uses.push({ index, restrictions: [restriction] });
    }
    if (uses.length > 0) return kind === 'legacy' ? uses.slice(0, 1) : uses;
  }
  return [];
}

/**
 * The fewest restrictions that would be left to a filter. Cassandra lets a query do without ALLOW FILTERING only if one
 * legacy or SASI index answers all of it, or the SAI indexes do between them.
 */
export function leftToFilter(indexes: readonly Index[], restrictions: readonly Restriction[]): readonly Restriction[] {
  const teams = [
    indexes.filter(({ kind }) => kind === 'sai'),
    ...indexes.filter(({ kind }) => kind !== 'sai').map((index) => [index]),
  ];
  let fewest = restrictions;
  for (const team of teams) {
    const answered = new Set(chooseIndexes(team, restrictions).flatMap((use) => use.restrictions));
    // SAI takes on every look inside a collection, once it has an index for one of them.
    const columns = new Set(team[0]?.kind === 'sai' ? [...answered].map(({ columns }) => columns[0]) : []);
    const left = restrictions.filter((each) => !answered.has(each) && !columns.has(each.columns[0]));
    if (left.length < fewest.length) fewest = left;
  }
  return fewest;
}

export function lookupOf({ index, restrictions }: IndexUse, execution: Execution): IndexLookup {
  return { index, query: queryOf(index, restrictions, execution) };
}

function queryOf(index: Index, restrictions: readonly Restriction[], execution: Execution): TermQuery {
  const [first] = restrictions;
  if (first.operator === 'LIKE') {
    // A row must match every word of the pattern, so any one word finds all the candidates.
    const test = likeTests(index, first, execution).at(0);
    return test ? { kind: 'matching', test } : { kind: 'equal', terms: [] };
  }
  if (!isRange(first)) return equalTo(index, termOf(index, first, execution));
  const bound = (end: Restriction | undefined): TermBound | undefined =>
    end && { term: end.operand(execution), inclusive: isInclusive(end) };
  return {
    kind: 'range',
    lower: bound(restrictions.find(isLowerBound)),
    upper: bound(restrictions.find((end) => !isLowerBound(end))),
  };
}

/**
 * A decimal, or a value with parts, may equal one with other bytes: 1.5 is 1.50. A sorted index finds both. A legacy index
 * finds only the same bytes, as any partition key would.
 */
function equalTo({ kind }: Index, term: Value): TermQuery {
  const byBytes = kind === 'legacy' || typeof term !== 'object' || term instanceof Uint8Array;
  if (byBytes) return { kind: 'equal', terms: [term] };
  const bound = { term, inclusive: true };
  return { kind: 'range', lower: bound, upper: bound };
}

/** The operand as the index files it. */
export function termOf(index: Index, { operand }: Restriction, execution: Execution): Value {
  const value = operand(execution);
  return typeof value === 'string' ? (analyser(index)?.(value)[0] ?? value) : value;
}

/** A test of terms for each word that the index finds in the pattern. `%` is a wildcard only at either end, and `_` never. */
export function likeTests(index: Index, { span, operand }: Restriction, execution: Execution): ValueTest[] {
  const pattern = operand(execution) as string;
  const [anyStart, anyEnd] = [pattern.startsWith('%'), pattern.endsWith('%')];
  const text = pattern.slice(anyStart ? 1 : 0, anyEnd ? -1 : undefined);
  if (text === '') throw invalid('A LIKE pattern needs some text besides %.', { span });
  const mode = sasiMode(index);
  if (mode === 'SPARSE' || (anyStart && mode !== 'CONTAINS')) {
    throw invalid(`Index ${quoteName(index.name)} is in ${mode} mode, which cannot answer this pattern.`, {
      span,
      why: "Its terms are sorted by how they start. Only an index WITH OPTIONS = {'mode': 'CONTAINS'} also files their endings.",
    });
  }
  if (mode === 'CONTAINS' && anyEnd && !anyStart && splitsText(index)) {
    throw invalid(`Index ${quoteName(index.name)} splits text in CONTAINS mode, so it cannot search by a prefix.`, {
      span,
      why: 'Put % at both ends of the pattern, or use an index in PREFIX mode.',
    });
  }
  return (analyser(index)?.(text) ?? [text]).map((word): ValueTest => {
    if (anyStart && anyEnd) return (term) => typeof term === 'string' && term.includes(word);
    if (anyStart) return (term) => typeof term === 'string' && term.endsWith(word);
    if (anyEnd) return (term) => typeof term === 'string' && term.startsWith(word);
    return (term) => term === word;
  });
}
