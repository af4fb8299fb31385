/** WHERE and IF. Both are flat lists joined by AND, with a column on the left and a value on the right. */
import type {
  ColumnPart,
  Comparison,
  Condition,
  IfClause,
  InValues,
  Marker,
  Name,
  Relation,
  Term,
  Where,
} from './ast.ts';
import { type Cursor, isName } from './cursor.ts';
import { acceptMarker, parseTerm, parseTuple } from './parse-terms.ts';

const COMPARISONS: readonly Comparison[] = ['=', '<', '<=', '>', '>=', '!='];

export function parseColumnName(cursor: Cursor): Name {
  return cursor.name('<column>');
}

export function parseWhereClause(cursor: Cursor): Where {
  const { start } = cursor.token;
  cursor.expect('where');
  return { relations: parseRelations(cursor), span: cursor.spanFrom(start) };
}

export function parseRelations(cursor: Cursor): Relation[] {
  return cursor.list(relation, 'and');
}

export function parseColumnPart(cursor: Cursor): ColumnPart {
  const column = parseColumnName(cursor);
  const key = cursor.sees('[') ? bracketedKey(cursor) : undefined;
  const field = !key && cursor.sees('.') && cursor.advance() ? cursor.name('<field>') : undefined;
  return { column, key, field, span: cursor.spanFrom(column.span.start) };
}

/** The IF of an UPDATE or a DELETE. */
export function acceptIfClause(cursor: Cursor): IfClause | undefined {
  const { start } = cursor.token;
  if (!cursor.accept('if')) return undefined;
  const next = cursor.peek(1);
  const namesColumn =
    (next.kind === 'symbol' && next.text !== ';') || cursor.sees('in', 1) || cursor.sees('contains', 1);
  if (!namesColumn && cursor.accept('exists')) return { kind: 'exists', span: cursor.spanFrom(start) };
  return { kind: 'conditions', conditions: cursor.list(condition, 'and'), span: cursor.spanFrom(start) };
}

function condition(cursor: Cursor): Condition {
  const target = parseColumnPart(cursor);
  const { start } = target.span;
  if (cursor.accept('in')) return { target, operator: 'IN', values: inValues(cursor), span: cursor.spanFrom(start) };
  const contains = target.key || target.field ? undefined : acceptContains(cursor);
  const operator = contains ?? cursor.expectOneOf(COMPARISONS);
  return { target, operator, value: parseTerm(cursor), span: cursor.spanFrom(start) };
}

function relation(cursor: Cursor): Relation {
  const { start } = cursor.token;
  if (cursor.at('(')) {
    if (isName(cursor.peek(1)) && (cursor.sees(',', 2) || cursor.sees(')', 2))) return tupleRelation(cursor);
    cursor.advance();
    const inner = cursor.nested(relation);
    cursor.expect(')');
    return { ...inner, span: cursor.spanFrom(start) };
  }
  if (cursor.accept('token')) {
    const columns = cursor.parenthesized(parseColumnName);
    const operator = cursor.expectOneOf(COMPARISONS);
    return { kind: 'token', columns, operator, value: parseTerm(cursor), span: cursor.spanFrom(start) };
  }
  if (cursor.sees('expr') && cursor.sees('(', 1)) {
    cursor.acceptPhrase('expr', '(');
    const index = cursor.qualifiedName('<index>');
    cursor.expect(',');
    const value = parseTerm(cursor);
    cursor.expect(')');
    return { kind: 'expression', index, value, span: cursor.spanFrom(start) };
  }
  return columnRelation(cursor);
}

function columnRelation(cursor: Cursor): Relation {
  const column = parseColumnName(cursor);
  const { start } = column.span;
  const operator =
    cursor.acceptOneOf(COMPARISONS) ?? acceptContains(cursor) ?? (cursor.accept('like') ? 'LIKE' : undefined);
  if (operator) return { kind: 'compare', column, operator, value: parseTerm(cursor), span: cursor.spanFrom(start) };
  if (cursor.accept('in')) return { kind: 'in', column, values: inValues(cursor), span: cursor.spanFrom(start) };
  if (cursor.acceptPhrase('is', 'not', 'null')) return { kind: 'not_null', column, span: cursor.spanFrom(start) };
  const key = bracketedKey(cursor);
  const comparison = cursor.expectOneOf(COMPARISONS);
  return { kind: 'entry', column, key, operator: comparison, value: parseTerm(cursor), span: cursor.spanFrom(start) };
}

function tupleRelation(cursor: Cursor): Relation {
  const { start } = cursor.token;
  const columns = cursor.parenthesized(parseColumnName);
  if (!cursor.accept('in')) {
    const operator = cursor.expectOneOf(COMPARISONS);
    const value = acceptMarker(cursor) ?? parseTuple(cursor);
    return { kind: 'tuple', columns, operator, value, span: cursor.spanFrom(start) };
  }
  // The list holds only markers or only tuples.
  const marker = (): Marker => acceptMarker(cursor) ?? cursor.fail();
  const holdsMarkers = cursor.sees('?', 1) || cursor.sees(':', 1);
  const values =
    acceptMarker(cursor) ?? (holdsMarkers ? cursor.parenthesized(marker) : cursor.enclosed('(', parseTuple, ')'));
  return { kind: 'tuple_in', columns, values, span: cursor.spanFrom(start) };
}

function acceptContains(cursor: Cursor): 'CONTAINS' | 'CONTAINS KEY' | undefined {
  if (!cursor.accept('contains')) return undefined;
  return cursor.accept('key') ? 'CONTAINS KEY' : 'CONTAINS';
}

function inValues(cursor: Cursor): InValues {
  return acceptMarker(cursor) ?? cursor.enclosed('(', parseTerm, ')');
}

function bracketedKey(cursor: Cursor): Term {
  cursor.expect('[');
  const key = parseTerm(cursor);
  cursor.expect(']');
  return key;
}
