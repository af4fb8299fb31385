import { assert, Refusal } from '../../errors.ts';
import type { Statement, Where } from './ast.ts';
import { Cursor, type Slot, syntaxError } from './cursor.ts';
import { attempt } from './grammar.ts';
import { explain } from './lessons/explain.ts';
import { tokenAt } from './lexer.ts';
import { parseRelations } from './parse-where.ts';

export type { Slot } from './cursor.ts';

/** Reads exactly one statement, with or without its semicolon. Throws a `Refusal`. */
export function parse(text: string, strict = false): Statement {
  const outcome = attempt(text);
  if (outcome instanceof Cursor) throw explain(outcome);
  if (strict) refuseUnendedComment(text, outcome.span.end);
  return outcome;
}

/** Cassandra's own lexer needs a line break after `--` or `//`. cqlsh removes comments, so only drivers notice. */
function refuseUnendedComment(text: string, offset: number): void {
  for (let token = tokenAt(text, offset); token.kind !== 'end'; token = tokenAt(text, token.end)) {
    if (token.kind === 'comment' && token.end === text.length && !text.startsWith('/*', token.start)) {
      throw syntaxError('A comment that starts with -- or // must end with a line break.', token);
    }
  }
}

/** Reads the stored condition of a materialized view, which lacks the word WHERE. */
export function parseWhere(text: string): Where {
  const cursor = new Cursor(text);
  const relations = parseRelations(cursor);
  assert(cursor.token.kind === 'end', 'a stored condition parses');
  return { relations, span: cursor.spanFrom(0) };
}

export interface Expected {
  /** In upper case. */
  readonly keywords: readonly string[];
  readonly symbols: readonly string[];
  readonly slots: readonly Slot[];
}

/** What can follow the start of a statement. Nothing can, if that start already holds a mistake. Never throws. */
export function expectedAfter(start: string): Expected {
  const expected = expectationsAtEnd(start);
  return {
    keywords: expected.filter((text) => /^\w/.test(text)).map((text) => text.toUpperCase()),
    symbols: expected.filter((text) => !/\w/.test(text)),
    slots: expected.filter((text) => /^<\w/.test(text)).map((text) => text.slice(1, -1) as Slot),
  };
}

function expectationsAtEnd(start: string): string[] {
  try {
    // No rule takes this character, so the grammar tries all that it can there.
    const outcome = attempt(`${start}\0`);
    return outcome instanceof Cursor && outcome.token.start === start.length ? outcome.expected : [];
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}
