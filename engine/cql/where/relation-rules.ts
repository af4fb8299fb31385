/** Which operators suit which columns, whatever else the statement says. */
import { invalid, type Refusal, type Span } from '../../errors.ts';
import type { Column, Table } from '../../schema/model.ts';
import { holdsDuration, isCollection } from '../../schema/type-tree.ts';
import { quoteName } from '../../values/index.ts';
import type { CqlType } from '../../values/type.ts';
import { replaceSpan } from '../names.ts';
import type { Planning } from '../statement.ts';
import type { Name, Relation } from '../syntax/ast.ts';
import { commaList, inWords } from './wording.ts';

export function refuseInequality(span: Span): Refusal {
  return invalid('WHERE has no != operator.', {
    span,
    why:
      'Every restriction must say where to look: at a key, along a run of sorted rows, or under a term of an index. ' +
      '"Anything but this" points nowhere. List the values that you want with IN, or ask for < and > in two queries.',
  });
}

export function checkOperator(relation: Extract<Relation, { column: Name }>, column: Column): void {
  const { type } = column;
  const refuse = (problem: string, why?: string): Refusal =>
    invalid(`${quoteName(column.name)} has type ${type.name}, ${problem}.`, { span: relation.span, why });
  const operator = 'operator' in relation ? relation.operator : undefined;

  if (column.descending && (operator === 'CONTAINS' || operator === 'CONTAINS KEY')) {
    throw refuse('stored in descending order, and Cassandra 5.0 cannot look inside such a column');
  }
  if (relation.kind === 'entry') {
    if (type.kind !== 'map') throw refuse('and WHERE can use [ ] only on a map');
    if (!type.multiCell) throw refuse('so WHERE cannot pick out an entry', 'A frozen map is stored as one value.');
    if (operator !== '=') throw refuse('and a map entry can be compared only with =');
  } else if (operator === 'CONTAINS') {
    if (!isCollection(type)) throw refuse('and CONTAINS looks inside a list, set or map', whyNotContains(type));
  } else if (operator === 'CONTAINS KEY') {
    if (type.kind !== 'map') throw refuse('and only a map has keys for CONTAINS KEY');
  } else if (type.multiCell) {
    throw refuseWholeComparison(relation, column);
  } else if (operator !== undefined && /^[<>]/.test(operator) && holdsDuration(type)) {
    throw refuse('which has no order', 'A month may be longer or shorter than 30 days, so durations cannot be sorted.');
  }
}

function whyNotContains({ kind }: CqlType): string | undefined {
  return kind === 'text' || kind === 'ascii'
    ? 'Searching inside text takes LIKE, with a SASI index in CONTAINS mode.'
    : undefined;
}

function refuseWholeComparison(relation: Relation, { name, type }: Column): Refusal {
  const instead = isCollection(type) ? 'Ask for one element with CONTAINS, or store it frozen.' : 'Store it frozen.';
  return invalid(`${quoteName(name)} is a ${type.name} that is not frozen, so WHERE cannot compare it as a whole.`, {
    span: relation.span,
    why: `Each of its parts is a cell of its own, so there is no single stored value to compare with. ${instead}`,
  });
}

export function checkTokenColumns(
  columns: readonly Column[],
  names: readonly Name[],
  { partitionKey }: Table,
  { text }: Planning,
): void {
  if (columns.length === partitionKey.length && columns.every((column, i) => column === partitionKey[i])) return;
  const span = { start: names[0].span.start, end: names[names.length - 1].span.end };
  const key = commaList(partitionKey);
  throw invalid(`token() in WHERE takes the whole partition key in its own order: token(${key}).`, {
    span,
    why: 'A partition has one token, computed from all the columns of its key together. No other column has a place on the ring.',
    fixes: [{ title: `Use token(${key})`, statement: replaceSpan(text, span, key) }],
  });
}

export function checkTupleColumns(columns: readonly Column[], names: readonly Name[], table: Table): void {
  const wrong = columns.findIndex(
    ({ kind, slot }, i) => kind !== 'clustering' || (i > 0 && slot !== columns[i - 1].slot + 1),
  );
  if (wrong < 0) return;
  const name = quoteName(columns[wrong].name);
  const sorted = table.clustering.length > 0 ? `by ${inWords(table.clustering)}` : 'by no clustering column';
  const message =
    columns[wrong].kind === 'clustering'
      ? `A tuple lists clustering columns in their own order with none left out, so ${name} cannot come here.`
      : `A tuple in WHERE takes only clustering columns, and ${name} is not one.`;
  throw invalid(message, {
    span: names[wrong].span,
    why: `A tuple stands for a place among the rows of a partition, and ${quoteName(table.name)} sorts those ${sorted}.`,
  });
}
