/** Terms are the values of a statement: literals, markers, calls and arithmetic on them. They never name a column. */
import type {
  Arithmetic,
  Cast,
  Constant,
  ConstantType,
  IntegerTerm,
  MapLiteral,
  Marker,
  Name,
  NullLiteral,
  QualifiedName,
  Sequence,
  Term,
} from './ast.ts';
import { type Cursor, isName, syntaxError } from './cursor.ts';
import { SELECTOR_WORDS } from './keywords.ts';
import type { Token } from './lexer.ts';
import { MAX_NUMBER_LENGTH } from './limits.ts';
import { parseNativeType, parseType, typeHintLength } from './parse-types.ts';

const WORD_CONSTANTS = new Map<string, readonly [ConstantType, string]>([
  ['true', ['boolean', 'true']],
  ['false', ['boolean', 'false']],
  ['nan', ['float', 'NaN']],
  ['-nan', ['float', 'NaN']],
  ['infinity', ['float', 'Infinity']],
  ['-infinity', ['float', '-Infinity']],
]);
const LITERAL_KINDS = new Set<string>(['string', 'integer', 'float', 'duration', 'uuid', 'hex']);
const OPENING_SYMBOLS = new Set(['(', '[', '{', '?', ':']);

export function acceptConstant(cursor: Cursor): Constant | undefined {
  const { kind, text, start, end } = cursor.token;
  const named = kind === 'word' || kind === 'float' ? WORD_CONSTANTS.get(text.toLowerCase()) : undefined;
  if (!named && !LITERAL_KINDS.has(kind)) return undefined;
  if (text.length > MAX_NUMBER_LENGTH && kind !== 'string' && kind !== 'hex') {
    throw syntaxError(`A number can be at most ${MAX_NUMBER_LENGTH} characters long.`, cursor.token);
  }
  cursor.advance();
  const span = { start, end };
  return named
    ? { kind: 'constant', type: named[0], text: named[1], span }
    : { kind: 'constant', type: kind as ConstantType, text, span };
}

export function parseString(cursor: Cursor): Constant {
  return (cursor.token.kind === 'string' && acceptConstant(cursor)) || cursor.fail('<string>');
}

export function parseInteger(cursor: Cursor): Constant {
  return (cursor.token.kind === 'integer' && acceptConstant(cursor)) || cursor.fail('<whole number>');
}

export function parseIntegerTerm(cursor: Cursor): IntegerTerm {
  return acceptMarker(cursor) ?? parseInteger(cursor);
}

export function acceptMarker(cursor: Cursor): Marker | undefined {
  if (!cursor.sees('?') && !cursor.sees(':')) return undefined;
  const { text, start } = cursor.advance();
  const name = text === ':' ? cursor.name('<new name>') : undefined;
  return { kind: 'marker', index: cursor.markerCount++, name, span: cursor.spanFrom(start) };
}

/** A constant, null or a marker. */
export function acceptLiteral(cursor: Cursor): Constant | NullLiteral | Marker | undefined {
  const literal = acceptConstant(cursor) ?? acceptMarker(cursor);
  if (literal || !cursor.sees('null')) return literal;
  return { kind: 'null', span: cursor.spanFrom(cursor.advance().start) };
}

/** Whether a token can only be the start of a value. */
export function opensValue({ kind, text }: Token): boolean {
  if (kind === 'word') return text === 'null' || WORD_CONSTANTS.has(text);
  return kind === 'symbol' ? OPENING_SYMBOLS.has(text) : LITERAL_KINDS.has(kind);
}

/** Whether `name(` or `keyspace.name(` lies so far ahead. */
export function seesCall(cursor: Cursor, distance = 0): boolean {
  const last = isName(cursor.peek(distance)) && cursor.sees('.', distance + 1) ? distance + 2 : distance;
  return cursor.sees('(', last + 1) && (isName(cursor.peek(last)) || cursor.sees('token', last));
}

/** Whether a name that starts no call lies so far ahead. */
export function seesColumn(cursor: Cursor, distance = 0): boolean {
  return isName(cursor.peek(distance)) && !seesCall(cursor, distance);
}

export function parseFunctionName(cursor: Cursor): QualifiedName {
  return cursor.qualifiedName('<function>', () => {
    if (cursor.sees('token') || cursor.sees('count')) return cursor.takeName();
    if (cursor.token.kind === 'word' && SELECTOR_WORDS.has(cursor.token.text)) cursor.fail('<function>');
    return cursor.name('<function>');
  });
}

/** The grammar of `+ - * / %`, which terms and selectors share. `stops` can leave an operator to the caller. */
export function arithmeticOver<E>(
  operand: (cursor: Cursor) => E,
  combine: (node: Arithmetic<E>) => E,
  stops: (cursor: Cursor) => boolean = () => false,
): (cursor: Cursor) => E {
  const level = (operators: readonly Arithmetic<E>['operator'][], next: (cursor: Cursor) => E) => {
    return (cursor: Cursor): E => {
      const { start } = cursor.token;
      const { depth } = cursor;
      let left = next(cursor);
      while (cursor.token.kind === 'symbol') {
        const operator = operators[operators.indexOf(cursor.token.text as Arithmetic<E>['operator'])];
        if (!operator || stops(cursor)) break;
        cursor.descend();
        cursor.advance();
        left = combine({ kind: 'arithmetic', operator, left, right: next(cursor), span: cursor.spanFrom(start) });
      }
      cursor.depth = depth;
      return left;
    };
  };
  return level(['+', '-'], level(['*', '/', '%'], operand));
}

/** Stops before `+ column`, which in `SET l = [1] + l` belongs to the assignment. */
export const parseTerm = arithmeticOver<Term>(
  signedTerm,
  (node) => node,
  (cursor) => cursor.sees('+') && seesColumn(cursor, 1),
);

export function parseTuple(cursor: Cursor): Sequence<Term> {
  const { start } = cursor.token;
  return { kind: 'tuple', elements: cursor.parenthesized(parseTerm), span: cursor.spanFrom(start) };
}

function signedTerm(cursor: Cursor): Term {
  if (!cursor.sees('-')) return simpleTerm(cursor);
  const { start } = cursor.advance();
  return { kind: 'negate', operand: simpleTerm(cursor), span: cursor.spanFrom(start) };
}

function simpleTerm(cursor: Cursor): Term {
  return acceptLiteral(cursor) ?? cursor.nested(compoundTerm);
}

function compoundTerm(cursor: Cursor): Term {
  const { start } = cursor.token;
  if (cursor.sees('[')) {
    return { kind: 'list', elements: cursor.enclosed('[', parseTerm, ']'), span: cursor.spanFrom(start) };
  }
  if (cursor.sees('{')) {
    return seesColumn(cursor, 1) ? userTypeLiteral(cursor) : parseBraces(cursor, parseTerm);
  }
  if (cursor.sees('(')) {
    const length = typeHintLength(cursor);
    if (length === 0 || !(opensValue(cursor.peek(length)) || seesCall(cursor, length))) return parseTuple(cursor);
    const [type] = cursor.parenthesized(parseType);
    return { kind: 'hint', type, operand: simpleTerm(cursor), span: cursor.spanFrom(start) };
  }
  if (!seesCall(cursor)) {
    cursor.offer('<function>');
    cursor.fail('<value>');
  }
  if (cursor.sees('cast')) return parseCast(cursor, simpleTerm);
  const name = parseFunctionName(cursor);
  return {
    kind: 'call',
    function: name,
    arguments: cursor.enclosed('(', parseTerm, ')'),
    span: cursor.spanFrom(start),
  };
}

export function parseCast<E>(cursor: Cursor, parseOperand: (cursor: Cursor) => E): Cast<E> {
  const { start } = cursor.token;
  cursor.acceptPhrase('cast', '(');
  const operand = parseOperand(cursor);
  cursor.expect('as');
  const type = parseNativeType(cursor);
  cursor.expect(')');
  return { kind: 'cast', operand, type, span: cursor.spanFrom(start) };
}

/** A set or a map. */
export function parseBraces<E>(cursor: Cursor, element: (cursor: Cursor) => E): Sequence<E> | MapLiteral<E> {
  const { start } = cursor.advance();
  if (cursor.accept('}')) return { kind: 'set', elements: [], span: cursor.spanFrom(start) };
  const first = element(cursor);
  if (!cursor.accept(':')) {
    const elements = [first];
    while (cursor.accept(',')) elements.push(element(cursor));
    cursor.expect('}');
    return { kind: 'set', elements, span: cursor.spanFrom(start) };
  }
  const entries = [{ key: first, value: element(cursor) }];
  while (cursor.accept(',')) {
    const key = element(cursor);
    cursor.expect(':');
    entries.push({ key, value: element(cursor) });
  }
  cursor.expect('}');
  return { kind: 'map', entries, span: cursor.spanFrom(start) };
}

function userTypeLiteral(cursor: Cursor): Term {
  const { start } = cursor.token;
  const field = (): { name: Name; value: Term } => {
    const name = cursor.name('<field>');
    cursor.expect(':');
    return { name, value: parseTerm(cursor) };
  };
  return { kind: 'udt', fields: cursor.enclosed('{', field, '}'), span: cursor.spanFrom(start) };
}
