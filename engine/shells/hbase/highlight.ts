import type { Colour, Stroke } from '../../cql/assist/highlight.ts';
import { KEYWORDS, type Token, tokenAt } from './ruby/lexer.ts';

/** Nothing but the start of a line or of a block, or an assignment, stands before a command. */
const BEFORE_COMMAND = /(?:^|[;{|=>]|\b(?:do|then|else|if|unless))\s*$/;

function colourOf(line: string, { kind, text, start, end }: Token): Colour | undefined {
  if (kind === 'string' || kind === 'unclosed' || kind === 'words') return 'string';
  if (kind === 'symbol') return line.slice(0, start).trim() === '' ? 'keyword' : 'literal';
  if (kind === 'comment') return 'comment';
  if (kind === 'number' || /^(?:true|false|nil)$/.test(text)) return 'literal';
  if (kind !== 'word' && kind !== 'label') return undefined;
  if (line[start - 1] === '.') return 'function';
  if (/^[A-Z]/.test(text)) return 'type';
  const isCalled = /^(?:\s*$|\(|\s*['"‘“]|\s+[\w([])/.test(line.slice(end, end + 40));
  const before = line.slice(Math.max(start - 40, 0), start);
  return KEYWORDS.has(text) || (isCalled && BEFORE_COMMAND.test(before)) ? 'keyword' : 'name';
}

export function hbaseStrokeAt(line: string, offset: number, open: string): Stroke {
  const text = open ? open + line.slice(offset) : line;
  const token = tokenAt(text, open ? 0 : offset);
  return {
    end: open ? token.end - open.length + offset : token.end,
    colour: colourOf(text, token),
    open: token.kind === 'unclosed' ? token.text[0] : '',
  };
}
