import type { Schema, Table } from '../../schema/model.ts';
import { type Token, tokenize } from '../syntax/lexer.ts';

/** What the names in a statement are looked up in. */
export interface Scope {
  readonly schema: Schema;
  readonly keyspace: string | undefined;
}

const BEFORE_TABLE = new Set(['from', 'into', 'update', 'table', 'on', 'view', 'truncate', 'exists', 'copy']);
const STARTS_WRITE = new Set(['insert', 'update', 'delete']);

export function isName(token: Token | undefined): token is Token {
  return token?.kind === 'word' || token?.kind === 'quoted';
}

export function codeTokens(text: string): Token[] {
  return tokenize(text).filter(({ kind }) => kind !== 'comment');
}

/** The name before the dot that precedes a token, if there is one. */
export function qualifierOf(tokens: readonly Token[], index: number): string | undefined {
  return tokens[index - 1]?.text === '.' && isName(tokens[index - 2]) ? tokens[index - 2].text : undefined;
}

export function tableNamed(name: string, keyspace: string | undefined, scope: Scope): Table | undefined {
  return scope.schema.keyspaces.get(keyspace ?? scope.keyspace ?? '')?.tables.get(name);
}

/**
 * The table that a half-written statement is about. It is found from the tokens, since such text does not parse.
 * In a batch, it is the table of the write that `offset` lies in.
 */
export function subjectTable(tokens: readonly Token[], offset: number, scope: Scope): Table | undefined {
  const write = tokens.findLastIndex(
    ({ kind, text, end }) => kind === 'word' && end <= offset && STARTS_WRITE.has(text),
  );
  for (let at = Math.max(write, 0); at < tokens.length; at++) {
    if (tokens[at].kind !== 'word' || !BEFORE_TABLE.has(tokens[at].text)) continue;
    const last = tokens[at + 2]?.text === '.' ? at + 3 : at + 1;
    const table = isName(tokens[last]) && tableNamed(tokens[last].text, qualifierOf(tokens, last), scope);
    if (table) return table;
  }
  return undefined;
}
