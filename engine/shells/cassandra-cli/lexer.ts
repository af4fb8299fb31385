/** The tokens of cassandra-cli. Unlike in CQL, a bare word is text, and a string escapes with a backslash. */
import type { Span } from '../../errors.ts';
import { lineEnd } from '../scanning.ts';

export interface Token extends Span {
  readonly kind: 'word' | 'keyword' | 'string' | 'integer' | 'decimal' | 'symbol' | 'comment' | 'unclosed' | 'end';
  /** A keyword in lower case; a string without its quotes, escapes and all; for `unclosed`, the mark that opened it. */
  readonly text: string;
}

/** None of these can be a name or a value unless it is in quotes. */
export const KEYWORDS: ReadonlySet<string> = new Set(
  `and as assume by cluster column columns config connect consistencylevel count create decr del describe drop exit family
  file get help incr index keyspace keyspaces limit list on quit reversed schema set show truncate ttl update use where
  with`.split(/\s+/),
);

const FRACTION = /\.\d+(?:e[+-]?\d+)?/iy;
const [QUOTE, BACKSLASH, HYPHEN, SLASH, DOT, UNDERSCORE] = [..."'\\-/._"].map((mark) => mark.charCodeAt(0));

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

function isAlphanumeric(code: number): boolean {
  return isDigit(code) || ((code | 32) >= 97 && (code | 32) <= 122);
}

/** Where the string that opens at `start` ends, or -1. */
export function endOfString(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) return at + 1;
    if (code === BACKSLASH) at++;
  }
  return -1;
}

function token(kind: Token['kind'], text: string, start: number, end: number): Token {
  return { kind, text, start, end };
}

/** The first token at or after an offset. */
export function tokenAt(text: string, offset: number): Token {
  let start = offset;
  while (start < text.length && text.charCodeAt(start) <= 32) start++;
  if (start >= text.length) return token('end', '', text.length, text.length);
  const code = text.charCodeAt(start);
  if (code === QUOTE) {
    const end = endOfString(text, start);
    return end < 0
      ? token('unclosed', "'", start, text.length)
      : token('string', text.slice(start + 1, end - 1), start, end);
  }
  if (isAlphanumeric(code) || (code === HYPHEN && isDigit(text.charCodeAt(start + 1)))) return wordAt(text, start);
  if (code === HYPHEN && text[start + 1] === '-') return token('comment', '', start, lineEnd(text, start));
  if (code === SLASH && text[start + 1] === '*') {
    const end = text.indexOf('*/', start + 2);
    return end < 0 ? token('unclosed', '/*', start, text.length) : token('comment', '', start, end + 2);
  }
  const mark = text[start];
  return (mark === '<' || mark === '>') && text[start + 1] === '='
    ? token('symbol', `${mark}=`, start, start + 2)
    : token('symbol', mark, start, start + 1);
}

/** A word may start with a digit and hold hyphens, so `12` is a number, and `12a` and `1-2` are words. */
function wordAt(text: string, start: number): Token {
  const negative = text.charCodeAt(start) === HYPHEN;
  let end = negative ? start + 1 : start;
  while (isDigit(text.charCodeAt(end))) end++;
  const digitsEnd = end;
  if (end > start && !negative && text.charCodeAt(end) === DOT) {
    FRACTION.lastIndex = end;
    if (FRACTION.test(text)) return token('decimal', text.slice(start, FRACTION.lastIndex), start, FRACTION.lastIndex);
  }
  for (let code = text.charCodeAt(end); !negative && (isAlphanumeric(code) || code === HYPHEN || code === UNDERSCORE); )
    code = text.charCodeAt(++end);
  const word = text.slice(start, end);
  if (end === digitsEnd) return token('integer', word, start, end);
  const folded = word.toLowerCase();
  return KEYWORDS.has(folded) ? token('keyword', folded, start, end) : token('word', word, start, end);
}
