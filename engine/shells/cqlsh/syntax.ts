import type { CqlSession } from '../../cql/session.ts';
import type { Planning } from '../../cql/statement.ts';
import { Cursor, STUCK, syntaxError } from '../../cql/syntax/cursor.ts';
import type { Token, TokenKind } from '../../cql/syntax/lexer.ts';
import { excerpt } from '../../values/quoting.ts';

/** Reads what follows a command's first word with CQL's own tokens. `read` must take everything up to the semicolon. */
export function parseCommand<T>(text: string, usage: string, read: (cursor: Cursor) => T): T {
  const cursor = new Cursor(text);
  try {
    cursor.advance();
    const command = read(cursor);
    cursor.accept(';');
    return cursor.token.kind === 'end' ? command : cursor.fail();
  } catch (error) {
    if (error !== STUCK) throw error;
    const { token } = cursor;
    const endsEarly = atEnd(cursor);
    const problem = endsEarly
      ? 'The command ends too early'
      : `${excerpt(text.slice(token.start, token.end))} does not fit here`;
    throw syntaxError(`${problem}. Write ${usage}`, endsEarly ? cursor.peek(-1) : token);
  }
}

export function atEnd(cursor: Cursor): boolean {
  return cursor.token.kind === 'end' || cursor.sees(';');
}

export function takeToken(cursor: Cursor, ...kinds: TokenKind[]): Token {
  return kinds.includes(cursor.token.kind) ? cursor.advance() : cursor.fail();
}

/** What a command's names are looked up in. */
export function namesIn({ cluster, keyspace, strict }: CqlSession, text: string): Planning {
  return { text, schema: cluster.schema, cluster, keyspace, strict, variables: [] };
}
