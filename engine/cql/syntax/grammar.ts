/** The top of a recursive-descent parser. The `parse-*.ts` files hold the rest. */
import type { Statement } from './ast.ts';
import { Cursor, STUCK } from './cursor.ts';
import { parseAccessControl } from './parse-access.ts';
import { acceptModification, parseBatch, parseSelect } from './parse-data.ts';
import { acceptTableWord, parseAlter, parseCreate, parseDescribe, parseDrop } from './parse-schema.ts';

/** Reads one statement. If the grammar gets stuck, gives the cursor, which says where and what would have fitted. */
export function attempt(text: string): Statement | Cursor {
  const cursor = new Cursor(text);
  try {
    const statement = parseStatement(cursor);
    while (cursor.accept(';'));
    return cursor.token.kind === 'end' ? statement : cursor;
  } catch (error) {
    if (error !== STUCK) throw error;
    return cursor;
  }
}

function parseStatement(cursor: Cursor): Statement {
  if (cursor.at('select')) return parseSelect(cursor);
  const modification = acceptModification(cursor);
  if (modification) return modification;
  if (cursor.at('begin')) return parseBatch(cursor);
  const { start } = cursor.token;
  const verb = cursor.expectOneOf([
    'create',
    'alter',
    'drop',
    'use',
    'truncate',
    'describe',
    'desc',
    'grant',
    'revoke',
    'list',
    'add',
  ]);
  switch (verb) {
    case 'create':
      return parseCreate(cursor, start);
    case 'alter':
      return parseAlter(cursor, start);
    case 'drop':
      return parseDrop(cursor, start);
    case 'use':
      return { kind: 'use', keyspace: cursor.name('<keyspace>'), span: cursor.spanFrom(start) };
    case 'truncate':
      acceptTableWord(cursor);
      return { kind: 'truncate', table: cursor.qualifiedName('<table>'), span: cursor.spanFrom(start) };
    case 'describe':
    case 'desc':
      return parseDescribe(cursor, start);
    default:
      return parseAccessControl(cursor, verb, start);
  }
}
