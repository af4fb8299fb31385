/**
 * Cuts CQL into tokens. It never throws: what it cannot read becomes a token too, so that the editor can colour and
 * split half-written text with the very rules that run it.
 */
import type { Span } from '../../errors.ts';

export type TokenKind =
  | 'word' // a keyword or a name
  | 'quoted' // a name in double quotes
  | 'string'
  | 'integer'
  | 'float'
  | 'duration'
  | 'uuid'
  | 'hex'
  | 'symbol'
  | 'comment'
  | 'unclosed' // a string, name or comment that runs to the end of the text
  | 'stray' // a character that CQL has no use for
  | 'end';

export interface Token extends Span {
  readonly kind: TokenKind;
  /** A word in lower case; a string or quoted name without its quotes; for `unclosed`, the opening mark. */
  readonly text: string;
}

const UUID = /[\da-f]{8}-[\da-f]{4}-[\da-f]{4}-[\da-f]{4}-[\da-f]{12}/iy;
const HEX = /0x[\da-f]*/iy;
const UNIT_DURATION = /-?(?:\d+(?:mo|ms|us|µs|ns|[ywdhms]))+/iy;
const ISO_DURATION =
  /-?P(?:\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d|\d+W|(?=T?\d+[YMDHS])(?:\d+Y)?(?:\d+M)?(?:\d+D)?(?:T(?=\d)(?:\d+H)?(?:\d+M)?(?:\d+S)?)?)(?!\w)/y;
/** `1..2` is a slice and `1...2` a slice from `1.`, so a point that only starts `..` is not the number's. */
const FLOAT = /-?\d+(?:\.(?!\.(?!\.))\d*(?:e[+-]?\d+)?|e[+-]?\d+)|-(?:nan|infinity)(?!\w)/iy;
const LINE_COMMENT = /[^\r\n]*/y;
const PAIRS = new Set(['<=', '>=', '!=', '+=', '-=', '..']);
const SINGLES = new Set('(),;.=<>[]{}:?*+-/%');
const UUID_FIRST_DASH = 8;

/** Every token but white space, comments included. There is no `end` token. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (let token = tokenAt(text, 0); token.kind !== 'end'; token = tokenAt(text, token.end)) tokens.push(token);
  return tokens;
}

/** The first token at or after `offset`. */
export function tokenAt(text: string, offset: number): Token {
  let start = offset;
  while (start < text.length && isSpace(text.charCodeAt(start))) start++;
  if (start >= text.length) return token('end', '', text.length, text.length);
  const code = text.charCodeAt(start);
  if (isLetter(code)) return word(text, start);
  if (isDigit(code)) return number(text, start);
  const character = text[start];
  switch (character) {
    case "'":
      return quoted('string', text, start);
    case '"':
      return quoted('quoted', text, start);
    case '(':
    case ')':
    case ',':
      return token('symbol', character, start, start + 1);
    default:
      return punctuation(text, start);
  }
}

function token(kind: TokenKind, text: string, start: number, end: number): Token {
  return { kind, text, start, end };
}

function match(kind: TokenKind, pattern: RegExp, text: string, start: number): Token | undefined {
  pattern.lastIndex = start;
  return pattern.test(text) ? token(kind, text.slice(start, pattern.lastIndex), start, pattern.lastIndex) : undefined;
}

function uuid(text: string, start: number): Token | undefined {
  return text[start + UUID_FIRST_DASH] === '-' ? match('uuid', UUID, text, start) : undefined;
}

function word(text: string, start: number): Token {
  const literal = uuid(text, start) ?? (text[start] === 'P' ? match('duration', ISO_DURATION, text, start) : undefined);
  if (literal) return literal;
  let end = start + 1;
  while (end < text.length && isWordPart(text.charCodeAt(end))) end++;
  return token('word', text.slice(start, end).toLowerCase(), start, end);
}

/** `start` is at a digit, or at a minus sign before one. */
function number(text: string, start: number): Token {
  const end = endOfDigits(text, start + 1);
  const plainEnd = text[end] === '.' ? endOfDigits(text, end + 1) : end;
  const next = text[plainEnd];
  const endsPlainly =
    next === undefined || next === ',' || next === ' ' || next === ')' || next === ';' || next === '\n';
  if (endsPlainly) return token(plainEnd === end ? 'integer' : 'float', text.slice(start, plainEnd), start, plainEnd);
  return (
    uuid(text, start) ??
    match('float', FLOAT, text, start) ??
    match('hex', HEX, text, start) ??
    match('duration', UNIT_DURATION, text, start) ??
    token('integer', text.slice(start, end), start, end)
  );
}

function endOfDigits(text: string, start: number): number {
  let end = start;
  while (end < text.length && isDigit(text.charCodeAt(end))) end++;
  return end;
}

/** Inside either kind of quotes, the quote itself is written twice. A backslash is an ordinary character. */
function quoted(kind: 'string' | 'quoted', text: string, start: number): Token {
  const quote = text[start];
  let close = text.indexOf(quote, start + 1);
  let escaped = false;
  while (close !== -1 && text[close + 1] === quote) {
    escaped = true;
    close = text.indexOf(quote, close + 2);
  }
  if (close === -1) return token('unclosed', quote, start, text.length);
  const content = text.slice(start + 1, close);
  return token(kind, escaped ? content.replaceAll(quote + quote, quote) : content, start, close + 1);
}

function punctuation(text: string, start: number): Token {
  const pair = text.slice(start, start + 2);
  if (pair === '--' || pair === '//') return match('comment', LINE_COMMENT, text, start) as Token;
  if (pair === '/*') return fenced('comment', '*/', text, start);
  if (pair === '$$') return fenced('string', '$$', text, start);
  if (pair[0] === '-') {
    if (isDigit(pair.charCodeAt(1))) return number(text, start);
    const negative = match('float', FLOAT, text, start) ?? match('duration', ISO_DURATION, text, start);
    if (negative) return negative;
  }
  if (PAIRS.has(pair)) return token('symbol', pair, start, start + 2);
  if (SINGLES.has(pair[0])) return token('symbol', pair[0], start, start + 1);
  const [stray] = pair;
  return token('stray', stray, start, start + stray.length);
}

/** A token between two marks of two characters each. */
function fenced(kind: TokenKind, closing: string, text: string, start: number): Token {
  const close = text.indexOf(closing, start + 2);
  if (close === -1) return token('unclosed', text.slice(start, start + 2), start, text.length);
  return token(kind, text.slice(start + 2, close), start, close + 2);
}

function isSpace(code: number): boolean {
  return code === 32 || code === 10 || code === 9 || code === 13;
}

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

function isLetter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90);
}

function isWordPart(code: number): boolean {
  return isLetter(code) || isDigit(code) || code === 95;
}
