/** Ruby's tokens. It never throws, and it reads past what web pages do to code: prompts, curly quotes and odd spaces. */
import type { Span } from '../../../errors.ts';
import { CURLY_DOUBLE_QUOTED, CURLY_WITH_BACKSLASHES, ODD_SPACE } from '../../pasted.ts';
import { lineEnd, matchEnd } from '../../scanning.ts';

export type TokenKind =
  'word' | 'label' | 'symbol' | 'number' | 'string' | 'words' | 'unclosed' | 'operator' | 'comment' | 'newline' | 'end';

export interface Token extends Span {
  readonly kind: TokenKind;
  /** As it was typed. A string keeps its quotes, and any line break is a line feed. */
  readonly text: string;
  /** Whether a space comes before it, which in Ruby tells `f [1]` from `f[1]`. */
  readonly spaced: boolean;
}

export const KEYWORDS: ReadonlySet<string> = new Set(
  'if elsif else unless then while until for in do end and or not break next def class module begin rescue ensure case when return yield'.split(
    ' ',
  ),
);

/** `hbase(main):001:0>`, `hbase:002:1*` and the like. */
export const PROMPT = /[ \t]*hbase(?:\(main\))?(?:(?::\d+){2}[>*"']|>)/y;
/** Most lines of a long script are a command with plain strings and numbers. They need no tokens to be read. */
export const PLAIN_LINE = /[a-z_]+ (?:(?:'[ -&(-[\]-~]*'|[1-9]\d{0,14})(?:, (?=['\d])|(?=\r?\n|$)))+(?=\r?\n|$)/y;

const NUMBER = /0x[\da-f_]+|\d+(?:_\d+)*(?:\.\d+)?(?:e[-+]?\d+)?/iy;
const OPERATOR = /\.\.\.?|<=>|=>|->|::|\*\*|[=!]~|<<|>>|&&|\|\||[-+*/%<>=!]=|[\s\S]/uy;
const WORDS = /%w(?:\[[^\]]*\]|\([^)]*\))/y;
const LINE_BREAK = /\r\n?|\n/y;

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

function isLetter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95;
}

function wordEnd(text: string, start: number): number {
  let end = start;
  while (isLetter(text.charCodeAt(end)) || isDigit(text.charCodeAt(end))) end++;
  return (text[end] === '?' || text[end] === '!') && text[end + 1] !== '=' ? end + 1 : end;
}

/** Where the string or the `#{` that opens at `start` is closed, or -1. One may hold the other, to any depth. */
export function closeOf(text: string, start: number): number {
  let open = text[start];
  let outer = '';
  for (let at = start + 1; at < text.length; at++) {
    const character = text[at];
    if (character === (open === '{' ? '}' : open)) {
      if (outer === '') return at + 1;
      [open, outer] = [outer[outer.length - 1], outer.slice(0, -1)];
    } else if (character === '\\') at++;
    else if (open === '"' && character === '#' && text[at + 1] === '{') [open, outer] = [text[++at], outer + open];
    else if (open === '{' && '{"\''.includes(character)) [open, outer] = [character, outer + open];
  }
  return -1;
}

function blankEnd(text: string, from: number): number {
  let at = from;
  for (;;) {
    const code = text.charCodeAt(at);
    const prompt = text[at - 1] === '\n' || at === 0 ? matchEnd(PROMPT, text, at) : -1;
    if (prompt > 0) at = prompt;
    else if (code === 32 || code === 9 || (code > 127 && ODD_SPACE.test(text[at]))) at++;
    else if (code === 13 && text[at + 1] === '\n') at++;
    else if (code === 92 && matchEnd(LINE_BREAK, text, at + 1) > 0) at = LINE_BREAK.lastIndex;
    else return at;
  }
}

/** The first token at or after an offset. */
export function tokenAt(text: string, from: number): Token {
  const start = blankEnd(text, from);
  const character = text[start];
  const code = text.charCodeAt(start);
  let kind: TokenKind = 'operator';
  let end = start + 1;
  if (start >= text.length) [kind, end] = ['end', start];
  else if (character === "'" || character === '"') {
    end = closeOf(text, start);
    kind = end < 0 ? 'unclosed' : 'string';
    if (end < 0) end = text.length;
  } else if (isLetter(code)) {
    end = wordEnd(text, start);
    kind = text[end] === ':' && text[end + 1] !== ':' ? 'label' : 'word';
    if (kind === 'label') end++;
  } else if (isDigit(code)) [kind, end] = ['number', matchEnd(NUMBER, text, start)];
  else if (character === '\n' || character === '\r') kind = 'newline';
  else if (character === '#') [kind, end] = ['comment', lineEnd(text, start)];
  else if (character === ':' && isLetter(text.charCodeAt(end))) [kind, end] = ['symbol', wordEnd(text, end)];
  else if (character === ':' && /^[-+*][),]/.test(text.slice(end, end + 2))) [kind, end] = ['symbol', end + 1];
  else if (character !== ',') {
    const words = matchEnd(WORDS, text, start);
    const curly = Math.max(matchEnd(CURLY_WITH_BACKSLASHES, text, start), matchEnd(CURLY_DOUBLE_QUOTED, text, start));
    kind = words > 0 ? 'words' : curly > 0 ? 'string' : 'operator';
    end = kind === 'operator' ? matchEnd(OPERATOR, text, start) : Math.max(words, curly);
  }
  return { kind, text: kind === 'newline' ? '\n' : text.slice(start, end), start, end, spaced: start > from };
}
