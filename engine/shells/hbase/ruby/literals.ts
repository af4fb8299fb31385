/** What a number or a string that was typed stands for. */
import { fromText } from '../../../hbase/bytes.ts';
import type { Bytes } from '../../../regions/cell.ts';
import { integer } from '../../../values/index.ts';
import { CURLY_DOUBLES, CURLY_SINGLES } from '../../pasted.ts';
import { closeOf } from './lexer.ts';
import { NAMED_ESCAPES, RubyFloat, type RubyValue } from './values.ts';

const ESCAPES: Readonly<Record<string, Bytes>> = { ...NAMED_ESCAPES, s: ' ', '\n': '' };
const ESCAPE =
  /\\(?:x([\da-fA-F]{1,2})|([0-7]{1,3})|u([\da-fA-F]{4})|u\{(10[\da-fA-F]{4}|[\da-fA-F]{1,5})\}|([\s\S]))/g;

/** Undefined for a number with a leading zero, which makes it octal, and a digit that octal lacks. */
export function numberOf(text: string): RubyValue | undefined {
  if (/^(?:0|[1-9]\d{0,14})$/.test(text)) return Number(text);
  const digits = text.replaceAll('_', '');
  if (/^0x/i.test(digits)) return digits.length > 2 ? integer(BigInt(digits)) : undefined;
  if (/[.e]/i.test(digits)) return new RubyFloat(Number(digits));
  if (!digits.startsWith('0')) return integer(BigInt(digits));
  return /[89]/.test(digits) ? undefined : integer(BigInt(`0o${digits}`));
}

/** Curly quotes made straight, those around a filter's arguments too. Each character keeps its place. */
export function straightened(literal: string): string {
  if (CURLY_SINGLES.includes(literal[0])) return `'${literal.slice(1, -1).replaceAll('\\’', "\\'")}'`;
  return CURLY_DOUBLES.includes(literal[0]) ? `"${literal.slice(1, -1).replace(/[‘’′]/g, "'")}"` : literal;
}

/** In single quotes a backslash is itself, except before a quote or another backslash. */
export function singleQuoted(body: string): Bytes {
  return fromText(body.includes('\\') ? body.replace(/\\([\\'])/g, '$1') : body);
}

function unescaped(text: string): Bytes {
  return fromText(text).replace(ESCAPE, (_, hex, octal, unit, point, other) => {
    if (other !== undefined) return ESCAPES[other] ?? other;
    if (hex ?? octal) return String.fromCharCode(Number.parseInt(hex ?? octal, hex ? 16 : 8) & 0xff);
    return fromText(String.fromCodePoint(Number.parseInt(unit ?? point, 16)));
  });
}

/** The pieces of a string in double quotes: bytes, and where the code of each `#{…}` starts. */
export function doubleQuoted(literal: string): (Bytes | { readonly codeAt: number })[] {
  const pieces: (Bytes | { codeAt: number })[] = [];
  let from = 1;
  for (let at = 1; at < literal.length - 1; at++) {
    if (literal[at] === '\\') at++;
    else if (literal.startsWith('#{', at) && closeOf(literal, at + 1) > 0) {
      pieces.push(unescaped(literal.slice(from, at)), { codeAt: at + 2 });
      from = closeOf(literal, at + 1);
      at = from - 1;
    }
  }
  return [...pieces, unescaped(literal.slice(from, -1))].filter((piece) => piece !== '');
}
