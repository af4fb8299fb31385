import type { Span } from '../../errors.ts';
import { columnNamed } from '../../schema/lookup.ts';
import type { Column, Table } from '../../schema/model.ts';
import { quoteName } from '../../values/index.ts';
import { qualifiedName } from '../names.ts';
import type { Token } from '../syntax/lexer.ts';
import { FUNCTIONS, KEYSPACE_OPTIONS, PHRASES, TABLE_OPTIONS } from './glossary.ts';
import { codeTokens, isName, qualifierOf, type Scope, subjectTable, tableNamed } from './scope.ts';

export interface Help {
  readonly span: Span;
  readonly title: string;
  readonly text: string;
}

const LONGEST_PHRASE_WORDS = 3;

export function columnRole(table: Table, { kind, slot, descending, type }: Column): string {
  switch (kind) {
    case 'partition_key':
      return `${table.partitionKey.length > 1 ? 'Part of the partition' : 'Partition'} key: it decides the token, and so the nodes that hold the row.`;
    case 'clustering':
      return `Clustering column ${slot + 1} of ${table.clustering.length}: it sorts a partition’s rows, ${descending ? 'descending' : 'ascending'}.`;
    case 'static':
      return 'Static column: one value for the whole partition.';
    case 'regular':
      return `Regular column: ${type.multiCell ? 'each element is a cell' : 'one cell in each row,'} with its own timestamp.`;
  }
}

export function keyOf({ partitionKey, clustering }: Table): string {
  const names = (columns: readonly Column[]): string => columns.map(({ name }) => quoteName(name)).join(', ');
  const partitioned = `Partitioned by ${names(partitionKey)}`;
  return clustering.length > 0 ? `${partitioned}, sorted by ${names(clustering)}.` : `${partitioned}, one row in each.`;
}

function phraseHelp(tokens: readonly Token[], index: number): Help | undefined {
  for (let length = LONGEST_PHRASE_WORDS; length > 0; length--) {
    for (let first = Math.max(0, index - length + 1); first <= index; first++) {
      const words = tokens.slice(first, first + length);
      const title = words.map(({ kind, text }) => (kind === 'word' ? text.toUpperCase() : '')).join(' ');
      const text = words.length === length && PHRASES.get(title);
      if (text) return { span: { start: words[0].start, end: words[length - 1].end }, title, text };
    }
  }
  return undefined;
}

/** What the word at `offset` of a statement means, if there is something to say. */
export function helpAt(statement: string, offset: number, scope: Scope): Help | undefined {
  const tokens = codeTokens(statement);
  const index = tokens.findIndex((token) => isName(token) && token.start <= offset && offset <= token.end);
  if (index < 0) return undefined;
  const { text: name, start, end } = tokens[index];
  const span = { start, end };

  const called = tokens[index + 1]?.text === '(' && FUNCTIONS.get(name);
  if (called) return { span, title: `${name}(${called[0]})`, text: called[1] };
  const subject = subjectTable(tokens, offset, scope);
  const column = subject && columnNamed(subject, name);
  if (column) return { span, title: `${quoteName(name)} ${column.type.name}`, text: columnRole(subject, column) };
  const table = tableNamed(name, qualifierOf(tokens, index), scope);
  if (table) return { span, title: qualifiedName(table.keyspace, name), text: keyOf(table) };
  const option = TABLE_OPTIONS.get(name) ?? KEYSPACE_OPTIONS.get(name);
  return option && tokens[index + 1]?.text === '=' ? { span, title: name, text: option } : phraseHelp(tokens, index);
}
