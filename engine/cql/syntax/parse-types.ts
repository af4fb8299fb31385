import type { NativeKind } from '../../values/type.ts';
import type { Name, QualifiedName, TypeNode } from './ast.ts';
import { type Cursor, isName, syntaxError } from './cursor.ts';
import { FUTURE_TYPE_WORDS, NATIVE_TYPE_WORDS, SELECTOR_WORDS } from './keywords.ts';

const GENERIC_TYPES = ['list', 'set', 'map', 'tuple', 'vector', 'frozen'] as const;

export function parseType(cursor: Cursor): TypeNode {
  const { kind, text, start } = cursor.token;
  if (kind === 'string') return { kind: 'custom', className: cursor.advance().text, span: cursor.spanFrom(start) };
  if (kind === 'word' && NATIVE_TYPE_WORDS.has(text) && !cursor.sees('.', 1)) {
    return { kind: 'native', name: parseNativeType(cursor), span: cursor.spanFrom(start) };
  }
  const generic = GENERIC_TYPES.find((word) => cursor.sees(word));
  if (generic && (generic === 'set' || cursor.sees('<', 1))) {
    cursor.advance();
    cursor.expect('<');
    return cursor.nested(() => genericType(cursor, generic, start));
  }
  const name = cursor.qualifiedName('<type>', () => userTypeName(cursor, '<type>'));
  return { kind: 'udt', name, span: name.span };
}

export function parseNativeType(cursor: Cursor): NativeKind {
  const native = cursor.token.kind === 'word' ? NATIVE_TYPE_WORDS.get(cursor.token.text) : undefined;
  if (!native) return cursor.fail('<type>');
  cursor.advance();
  return native;
}

export function parseUserTypeName(cursor: Cursor, slot: '<user type>' | '<new name>'): QualifiedName {
  return cursor.qualifiedName(slot, () => userTypeName(cursor, slot));
}

/** How many tokens the `(type)` that starts here takes, or 0 if this is some other parenthesis. */
export function typeHintLength(cursor: Cursor): number {
  const first = cursor.peek(1);
  if (!isName(first) && first.kind !== 'string' && !cursor.sees('set', 1)) return 0;
  let length = cursor.sees('.', 2) ? 4 : 2;
  for (let open = 0; open > 0 || cursor.sees('<', length); length++) {
    if (cursor.sees('<', length)) open++;
    else if (cursor.sees('>', length)) open--;
    else if (cursor.peek(length).kind === 'end' || cursor.sees('(', length)) return 0;
  }
  return cursor.sees(')', length) ? length + 1 : 0;
}

function genericType(cursor: Cursor, kind: (typeof GENERIC_TYPES)[number], start: number): TypeNode {
  const close = (): TypeNode['span'] => {
    cursor.expect('>');
    return cursor.spanFrom(start);
  };
  if (kind === 'tuple') return { kind, elements: cursor.list(parseType), span: close() };
  const first = parseType(cursor);
  if (kind === 'list' || kind === 'set') return { kind, element: first, span: close() };
  if (kind === 'frozen') {
    const span = close();
    if (first.kind !== 'native' && first.kind !== 'custom') return { kind, inner: first, span };
    const why = 'Freezing packs the parts of a value into one cell, and this type has no parts.';
    throw syntaxError('Only collections, tuples, vectors and user types can be frozen.', span, why);
  }
  cursor.expect(',');
  if (kind === 'map') return { kind, key: first, value: parseType(cursor), span: close() };
  if (cursor.token.kind !== 'integer') cursor.fail('<whole number>');
  return { kind, element: first, dimensions: Number(cursor.advance().text), span: close() };
}

function userTypeName(cursor: Cursor, slot: '<type>' | '<user type>' | '<new name>'): Name {
  const { token } = cursor;
  if (token.kind === 'word') {
    if (SELECTOR_WORDS.has(token.text) || NATIVE_TYPE_WORDS.has(token.text)) cursor.fail(slot);
    if (FUTURE_TYPE_WORDS.has(token.text)) {
      throw syntaxError(`CQL has no type ${token.text}, and keeps the name for itself.`, token);
    }
  }
  return cursor.name(slot);
}
