/** User-defined functions, aggregates and triggers. None can be made here, but a mistake in one is a syntax error. */
import type { SchemaStatement } from './ast.ts';
import type { Cursor } from './cursor.ts';
import { acceptIfExists, acceptIfNotExists, parseField } from './parse-definitions.ts';
import { parseFunctionName, parseString, parseTerm } from './parse-terms.ts';
import { parseType } from './parse-types.ts';

export function parseCreateRoutine(cursor: Cursor, start: number): SchemaStatement {
  if (cursor.accept('trigger')) {
    const ifNotExists = acceptIfNotExists(cursor);
    const name = cursor.name('<new name>');
    cursor.expect('on');
    const table = cursor.qualifiedName('<table>');
    cursor.expect('using');
    return {
      kind: 'create_trigger',
      ifNotExists,
      name,
      table,
      className: parseString(cursor),
      span: cursor.spanFrom(start),
    };
  }
  cursor.acceptPhrase('or', 'replace');
  const routine = cursor.expectOneOf(['function', 'aggregate']);
  const ifNotExists = acceptIfNotExists(cursor);
  const name = parseFunctionName(cursor);
  if (routine === 'function') functionBody(cursor);
  else aggregateBody(cursor);
  return { kind: `create_${routine}`, ifNotExists, name, span: cursor.spanFrom(start) };
}

export function parseDropRoutine(cursor: Cursor, start: number): SchemaStatement {
  const routine = cursor.expectOneOf(['function', 'aggregate', 'trigger']);
  const ifExists = acceptIfExists(cursor);
  if (routine === 'trigger') {
    const name = cursor.name('<new name>');
    cursor.expect('on');
    return {
      kind: 'drop_trigger',
      ifExists,
      name,
      table: cursor.qualifiedName('<table>'),
      span: cursor.spanFrom(start),
    };
  }
  const name = parseFunctionName(cursor);
  if (cursor.at('(')) cursor.enclosed('(', parseType, ')');
  return { kind: `drop_${routine}`, ifExists, name, span: cursor.spanFrom(start) };
}

function functionBody(cursor: Cursor): void {
  cursor.enclosed('(', parseField, ')');
  if (!cursor.acceptPhrase('returns', 'null')) cursor.expect('called');
  for (const word of ['on', 'null', 'input', 'returns']) cursor.expect(word);
  parseType(cursor);
  cursor.expect('language');
  cursor.name('<new name>');
  cursor.expect('as');
  parseString(cursor);
}

function aggregateBody(cursor: Cursor): void {
  cursor.enclosed('(', parseType, ')');
  cursor.expect('sfunc');
  cursor.name('<function>');
  cursor.expect('stype');
  parseType(cursor);
  if (cursor.accept('finalfunc')) cursor.name('<function>');
  if (cursor.accept('initcond')) parseTerm(cursor);
}
