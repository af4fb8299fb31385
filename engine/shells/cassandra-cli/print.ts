/** Rows and columns in the layout of cassandra-cli 2.1. */
import type { Request } from '../../cluster/request.ts';
import { invalid, Refusal } from '../../errors.ts';
import type { Value } from '../../values/index.ts';
import type { Reply } from '../outcome.ts';
import { type Lens, valueType } from './client.ts';
import type { ThriftColumn } from './family.ts';
import { convert, type Marshal } from './marshal.ts';
import type { ThriftRow } from './rows.ts';

/** With whatever the coordinator had to say. */
export function replyTo({ warnings, notices }: Request, output: string, summary: string): Reply {
  const remarks = warnings.length === 0 ? notices : [...warnings.map((warning) => `Warning: ${warning}`), ...notices];
  if (output === '') remarks.push(summary);
  return { output, notices: remarks, summary };
}

function printAs(stored: Marshal, shown: Marshal, value: Value): string {
  try {
    return shown.print(convert(stored, shown, value));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw invalid(`The stored bytes cannot be shown as ${shown.name}. ${error.message}`, {
      why: 'assume, get … as and functions tell only this client how to read bytes. Any bytes can be read as bytes.',
    });
  }
}

export function printColumn(
  lens: Lens,
  { name, cell, validator }: ThriftColumn,
  shown = valueType(lens, name),
): string {
  const label = printAs(lens.family.names, lens.names, name);
  if (validator.type.kind === 'counter') return `(counter=${label}, value=${String(cell.value)})`;
  const { timestampMicros, ttlSeconds } = cell.stamp;
  const ttl = ttlSeconds > 0 ? `, ttl=${ttlSeconds}` : '';
  return `(name=${label}, value=${printAs(validator, shown, cell.value)}, timestamp=${timestampMicros}${ttl})`;
}

/** A line for each column, each with its line break. */
export function printColumns(lens: Lens, { supers, columns }: ThriftRow): string {
  let text = '';
  for (const column of columns) text += `=> ${printColumn(lens, column)}\n`;
  for (const { name, columns } of supers) {
    text += `=> (super_column=${printAs(lens.family.supers as Marshal, lens.supers as Marshal, name)},`;
    for (const column of columns) text += `\n     ${printColumn(lens, column)}`;
    text += ')\n';
  }
  return text;
}

export function printRows(lens: Lens, rows: readonly ThriftRow[]): string {
  let text = '';
  for (const row of rows)
    text += `-------------------\nRowKey: ${printAs(lens.family.keys, lens.keys, row.key)}\n${printColumns(lens, row)}`;
  return `${text && `${text}\n`}${rows.length} Row${rows.length > 1 ? 's' : ''} Returned.`;
}
