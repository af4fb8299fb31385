/** Refusals of INSERT that learners meet, with their reasons and fixes. */
import { type Fix, invalid, Refusal } from '../../errors.ts';
import { columnNamed, isKeyColumn } from '../../schema/lookup.ts';
import type { Column, Table } from '../../schema/model.ts';
import { quoteName, quoteText } from '../../values/index.ts';
import type { CqlType } from '../../values/type.ts';
import { insertAt, replaceSpan, resolveTable, textOf } from '../names.ts';
import type { Planning } from '../statement.ts';
import type { Clause, Insert, Node } from '../syntax/ast.ts';
import { parse } from '../syntax/parser.ts';
import { fits } from '../terms/index.ts';
import { commaList, howPlaced, howSorted, inWords } from '../where/wording.ts';

export type ValuesRow = Extract<Insert['row'], { kind: 'values' }>;

const STAND_INS: Partial<Record<CqlType['kind'], string>> = {
  uuid: 'uuid()',
  timeuuid: 'now()',
  timestamp: 'currentTimestamp()',
  date: 'currentDate()',
  time: 'currentTime()',
  boolean: 'false',
  tinyint: '1',
  smallint: '1',
  int: '1',
  bigint: '1',
  varint: '1',
  float: '1.0',
  double: '1.0',
  decimal: '1.0',
};

export function refuseMissingKey(
  row: ValuesRow,
  missing: readonly Column[],
  table: Table,
  { text }: Planning,
): Refusal {
  const layout = missing[0].kind === 'partition_key' ? howPlaced(table) : howSorted(table);
  const values = missing.map(({ type }) =>
    type.kind === 'text' || type.kind === 'ascii' ? quoteText('unknown') : STAND_INS[type.kind],
  );
  const withValues = insertAt(text, row.values.span.end - 1, `, ${values.join(', ')}`);
  const fix = {
    title: `Add ${missing.map(({ name }, i) => `${quoteName(name)} = ${values[i]}`).join(', ')}`,
    statement: insertAt(withValues, row.columns.span.end - 1, `, ${commaList(missing)}`),
  };
  return invalid(`INSERT needs the whole primary key, and this one lacks ${inWords(missing)}.`, {
    span: row.columns.span,
    why: `${layout} Without ${missing.length > 1 ? 'them' : 'it'} the row has no place, and no key is ever filled in or counted up for you.`,
    fixes: values.includes(undefined) ? [] : [fix],
  });
}

export function refuseCount({ columns, values }: ValuesRow, table: Table, planning: Planning): Refusal {
  const paired = Math.min(columns.items.length, values.items.length);
  const [longer, spare] =
    columns.items.length > paired ? [columns, 'columns without a value'] : [values, 'values without a column'];
  const pairs = columns.items.slice(0, paired).map(({ text }) => columnNamed(table, text));
  // If the pairs do not fit, what is missing lies among them, and cutting the end off would be a wrong guess.
  const pairsFit = pairs.every((column, i) => column && fits(values.items[i], column.type, planning));
  const hasKey = [...table.partitionKey, ...table.clustering].every((column) => pairs.includes(column));
  const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
  return invalid(
    `This INSERT names ${counted(columns.items.length, 'column')} and gives ${counted(values.items.length, 'value')}.`,
    {
      span: { start: longer.items[paired].span.start, end: longer.span.end - 1 },
      why: 'Columns and values are paired in order. A column that is not named costs nothing, since a row stores only the cells it is given.',
      fixes:
        pairsFit && hasKey
          ? [{ title: `Leave out the ${spare}`, statement: cutTo(paired, longer, planning.text) }]
          : [],
    },
  );
}

function cutTo(count: number, { items, span }: Clause<Node>, text: string): string {
  return replaceSpan(text, { start: items[count - 1].span.end, end: span.end - 1 }, '');
}

/** The parser refuses `INSERT INTO t VALUES (…)`, but only the schema knows which columns to offer. */
export function withColumnsNamed(refusal: Refusal, planning: Planning): Refusal {
  const { code, message, lesson } = refusal;
  const { span } = lesson;
  if (code !== 'syntax' || !span || textOf(planning.text, span).toLowerCase() !== 'values') return refusal;
  const naming = (columns: string): string => insertAt(planning.text, span.start, `(${columns}) `);
  try {
    const text = naming('x');
    const ast = parse(text);
    if (ast.kind !== 'insert' || ast.row.kind !== 'values') return refusal;
    const { items } = ast.row.values;
    const { columns } = resolveTable(ast.table, planning);
    const suits = ({ type }: Column, i: number): boolean => fits(items[i], type, { ...planning, text, variables: [] });
    if (items.length !== columns.length || !columns.every(suits)) return refusal;
    const title = 'Name the columns as SELECT * lists them (check that the values are in that order)';
    return new Refusal(code, message, { ...lesson, fixes: [{ title, statement: naming(commaList(columns)) }] });
  } catch (error) {
    if (error instanceof Refusal) return refusal;
    throw error;
  }
}

export function refuseCounterInsert(ast: Insert, table: Table, { text }: Planning): Refusal {
  return invalid(`${quoteName(table.name)} is a counter table, which takes UPDATE but not INSERT.`, {
    span: ast.table.span,
    why: 'A counter cannot be given a value, only raised or lowered. It starts from zero, so the first UPDATE makes the row.',
    fixes: asIncrement(ast, table, text),
  });
}

function asIncrement({ row, span, table: name }: Insert, table: Table, text: string): Fix[] {
  if (row.kind === 'json' || row.columns.items.length !== row.values.items.length) return [];
  const [key, increments]: string[][] = [[], []];
  for (const [i, written] of row.columns.items.entries()) {
    const column = columnNamed(table, written.text);
    if (!column) return [];
    const [spelling, value] = [quoteName(column.name), textOf(text, row.values.items[i].span)];
    if (isKeyColumn(column)) key.push(`${spelling} = ${value}`);
    else increments.push(`${spelling} = ${spelling} + ${value}`);
  }
  if (increments.length === 0 || key.length !== table.partitionKey.length + table.clustering.length) return [];
  const update = `UPDATE ${textOf(text, name.span)} SET ${increments.join(', ')} WHERE ${key.join(' AND ')}`;
  return [{ title: 'Add to the counters with UPDATE', statement: replaceSpan(text, span, update) }];
}
