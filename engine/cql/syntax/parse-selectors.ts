/** Selectors are the expressions of a select list. Unlike terms, they can name columns. */
import type { Clause, SelectItem, Selector } from './ast.ts';
import { type Cursor, isName } from './cursor.ts';
import {
  acceptLiteral,
  arithmeticOver,
  opensValue,
  parseBraces,
  parseCast,
  parseFunctionName,
  parseTerm,
  seesCall,
} from './parse-terms.ts';
import { parseType, typeHintLength } from './parse-types.ts';

const CELL_FUNCTIONS = ['writetime', 'maxwritetime', 'ttl'] as const;

export const parseSelector = arithmeticOver<Selector>(signedSelector, (node) => node);

export function parseSelection(cursor: Cursor): Clause<SelectItem> {
  const { start } = cursor.token;
  return { items: cursor.accept('*') ? [] : cursor.list(selectItem), span: cursor.spanFrom(start) };
}

/** Whether a selector starts so far ahead. `AS name` is the alias of what came before, not a column called `as`. */
export function seesSelector(cursor: Cursor, distance: number): boolean {
  if (cursor.sees('as', distance) && isName(cursor.peek(distance + 1))) return cursor.sees('as', distance + 1);
  const token = cursor.peek(distance);
  return isName(token) || opensValue(token) || cursor.sees('token', distance);
}

function selectItem(cursor: Cursor): SelectItem {
  const { start } = cursor.token;
  const selector = parseSelector(cursor);
  return { selector, alias: cursor.accept('as') ? cursor.name('<new name>') : undefined, span: cursor.spanFrom(start) };
}

function signedSelector(cursor: Cursor): Selector {
  const { start } = cursor.token;
  return cursor.nested(() => {
    if (!cursor.sees('-')) return withParts(cursor, simpleSelector(cursor));
    cursor.advance();
    return { kind: 'negate', operand: signedSelector(cursor), span: cursor.spanFrom(start) };
  });
}

/** Adds any `.field`, `[key]` and `[from..to]` that follow. */
function withParts(cursor: Cursor, whole: Selector): Selector {
  const { start } = whole.span;
  let operand = whole;
  while (cursor.sees('.') || cursor.sees('[')) {
    cursor.descend();
    if (cursor.advance().text === '.') {
      operand = { kind: 'field', operand, field: cursor.name('<field>'), span: cursor.spanFrom(start) };
      continue;
    }
    const from = cursor.at('..') ? undefined : parseTerm(cursor);
    if (from && cursor.accept(']')) {
      operand = { kind: 'element', operand, key: from, span: cursor.spanFrom(start) };
      continue;
    }
    cursor.expect('..');
    const to = from && cursor.at(']') ? undefined : parseTerm(cursor);
    cursor.expect(']');
    operand = { kind: 'slice', operand, from, to, span: cursor.spanFrom(start) };
  }
  return operand;
}

function simpleSelector(cursor: Cursor): Selector {
  const { start } = cursor.token;
  const literal = acceptLiteral(cursor);
  if (literal) return literal;
  if (seesCall(cursor)) return call(cursor);
  if (cursor.sees('{')) return parseBraces(cursor, parseSelector);
  if (cursor.sees('[')) {
    return { kind: 'list', elements: cursor.enclosed('[', parseSelector, ']'), span: cursor.spanFrom(start) };
  }
  if (!cursor.sees('(')) {
    cursor.offer('<function>');
    return column(cursor);
  }
  const length = typeHintLength(cursor);
  if (length === 0 || !seesSelector(cursor, length)) {
    return { kind: 'tuple', elements: cursor.parenthesized(parseSelector), span: cursor.spanFrom(start) };
  }
  const [type] = cursor.parenthesized(parseType);
  return { kind: 'hint', type, operand: cursor.nested(simpleSelector), span: cursor.spanFrom(start) };
}

function column(cursor: Cursor): Selector {
  const name = cursor.name('<column>');
  return { kind: 'column', name, span: name.span };
}

function call(cursor: Cursor): Selector {
  const { start } = cursor.token;
  if (cursor.sees('(', 1)) {
    if (cursor.sees('cast')) return parseCast(cursor, parseSelector);
    if (cursor.sees('count') && cursor.sees('*', 2)) {
      cursor.acceptPhrase('count', '(', '*', ')');
      return { kind: 'count_rows', span: cursor.spanFrom(start) };
    }
    const kind = CELL_FUNCTIONS.find((word) => cursor.sees(word));
    if (kind) {
      cursor.acceptPhrase(kind, '(');
      const operand = withParts(cursor, column(cursor));
      cursor.expect(')');
      return { kind, operand, span: cursor.spanFrom(start) };
    }
  }
  const name = parseFunctionName(cursor);
  const operands = cursor.enclosed('(', parseSelector, ')');
  return { kind: 'call', function: name, arguments: operands, span: cursor.spanFrom(start) };
}
