/** Refusals of UPDATE and DELETE that come from how data is stored. No fix loses a value that the user did not name. */
import { type Fix, invalid, type Refusal, type Span } from '../../errors.ts';
import type { Column, Table } from '../../schema/model.ts';
import { quoteName } from '../../values/index.ts';
import { replaceSpan, textOf } from '../names.ts';
import type { Planning } from '../statement.ts';
import type { Assignment, ColumnPart, Delete, Update } from '../syntax/ast.ts';
import { commaList, howPlaced, howSorted, inWords } from '../where/wording.ts';
import { namesPart } from './parts.ts';

export function refuseKeyChange(
  assignment: Assignment,
  column: Column,
  update: Update,
  table: Table,
  planning: Planning,
): Refusal {
  const layout = column.kind === 'partition_key' ? howPlaced(table) : howSorted(table);
  return invalid(`${quoteName(column.name)} is part of the primary key, so UPDATE cannot set it.`, {
    span: assignment.target.span,
    why: `${layout} A row with another key is another row, stored in another place. To change a key, insert the new row and delete the old one.`,
    fixes: waysToChangeKey(update, table, planning.text),
  });
}

function waysToChangeKey(update: Update, table: Table, text: string): Fix[] {
  const { assignments, where } = update;
  const primaryKey = [...table.partitionKey, ...table.clustering];
  const old = new Map<string, string>();
  for (const relation of where.relations) {
    if (relation.kind === 'compare' && relation.operator === '=')
      old.set(relation.column.text, textOf(text, relation.value.span));
  }
  const namesOneRow = where.relations.length === primaryKey.length && primaryKey.every(({ name }) => old.has(name));
  if (!namesOneRow || assignments.some(({ operation, target }) => operation !== 'set' || namesPart(target))) return [];

  const changes = assignments.filter(({ target, value }) => old.get(target.column.text) !== textOf(text, value.span));
  if (!changes.some(({ target }) => old.has(target.column.text))) {
    if (changes.length === 0) return [];
    const all = { start: assignments[0].span.start, end: assignments[assignments.length - 1].span.end };
    const kept = changes.map(({ span }) => textOf(text, span)).join(', ');
    return [{ title: 'Give the key only in WHERE', statement: replaceSpan(text, all, kept) }];
  }
  const read = readFirst('Read the old row, to copy its values', '*', update, text);
  if (update.if || update.using) return [read];
  const row = new Map([
    ...old,
    ...changes.map(({ target, value }) => [target.column.text, textOf(text, value.span)] as const),
  ]);
  const from = textOf(text, update.table.span);
  const insert = `INSERT INTO ${from} (${[...row.keys()].map(quoteName).join(', ')}) VALUES (${[...row.values()].join(', ')})`;
  if (!table.columns.every(({ name }) => row.has(name))) {
    return [
      read,
      {
        title: 'Insert a row under the new key, and keep the old one',
        statement: replaceSpan(text, update.span, insert),
      },
    ];
  }
  const move = `DELETE FROM ${from} ${textOf(text, where.span)};\n${insert}`;
  return [{ title: 'Delete the old row and insert the new one', statement: replaceSpan(text, update.span, move) }];
}

function readFirst(title: string, selection: string, { table, where }: Update | Delete, text: string): Fix {
  return { title, statement: `SELECT ${selection} FROM ${textOf(text, table.span)} ${textOf(text, where.span)};` };
}

export function refuseKeyDeletion({ span }: ColumnPart, { name }: Column): Refusal {
  return invalid(`${quoteName(name)} is part of the primary key, so it cannot be deleted from a row.`, {
    span,
    why: "A key column is no cell: it is the address of the row's cells. To delete the row, name no column: DELETE FROM … WHERE ….",
  });
}

export function refuseRangeOfCells(ast: Delete, table: Table, { text }: Planning): Refusal {
  const primaryKey = [...table.partitionKey, ...table.clustering];
  return invalid(`To delete a column, WHERE must give each of ${inWords(primaryKey)} with = or IN.`, {
    span: ast.where.span,
    why: "A range tombstone covers whole rows. A column's tombstone is a cell, so it has to be stored in one row, and DELETE does not look for the rows.",
    fixes: [readFirst('List the keys of these rows first', commaList(primaryKey), ast, text)],
  });
}

export function refuseCounterAssignment(
  { operation, value, span }: Assignment,
  column: Column,
  { text }: Planning,
): Refusal {
  const name = quoteName(column.name);
  const amount = textOf(text, value.span);
  const isAmount = value.kind === 'marker' || (value.kind === 'constant' && value.type === 'integer');
  const message =
    operation === 'set'
      ? `${name} is a counter, so it can be raised or lowered but not set.`
      : `A counter's name comes first in its sum: ${name} = ${name} + ….`;
  return invalid(message, {
    span,
    why: 'Each replica stores only what it has counted itself, and the value is the sum of those counts. No one cell holds it.',
    fixes: isAmount
      ? [{ title: `Add ${amount} to ${name}`, statement: replaceSpan(text, span, `${name} = ${name} + ${amount}`) }]
      : [],
  });
}

export function refuseArithmetic({ span }: Assignment, column: Column, update: Update, { text }: Planning): Refusal {
  const name = quoteName(column.name);
  return invalid(
    `Only a counter or a collection can be added to or taken from, and ${name} is of type ${column.type.name}.`,
    {
      span,
      why: `A write does not read, so the old value is unknown. Read it and write the new one, with IF ${name} = … if others may change it meanwhile, or keep the number in a counter table.`,
      fixes: [readFirst(`Read ${name} first`, name, update, text)],
    },
  );
}

export function refuseFrozen({ name, type }: Column, span: Span): Refusal {
  return invalid(`${quoteName(name)} is of type ${type.name}, so it can only be replaced whole.`, {
    span,
    why: 'A frozen value is stored in one cell. Without frozen, each element or field is a cell of its own, which can be written alone.',
  });
}
