import { type Colour, type Highlighter, highlighterOf } from '../../cql/assist/highlight.ts';
import { KEYWORDS, type Token, tokenAt } from './ruby/lexer.ts';

/** Nothing but the start of a line or of a block, or an assignment, stands before a command. */
const BEFORE_COMMAND = /(?:^|[;{|=>]|\b(?:do|then|else|if|unless))\s*$/;

function colourOf(line: string, { kind, text, start, end }: Token): Colour | undefined {
  if (kind === 'string' || kind === 'unclosed' || kind === 'words') return 'string';
  if (kind === 'comment') return 'comment';
  if (kind === 'number' || kind === 'symbol' || /^(?:true|false|nil)$/.test(text)) return 'literal';
  if (kind !== 'word' && kind !== 'label') return undefined;
  if (line[start - 1] === '.') return 'function';
  if (/^[A-Z]/.test(text)) return 'type';
  const isCalled = /^(?:\s*$|\(|\s*['"‘“]|\s+[\w([])/.test(line.slice(end, end + 40));
  const before = line.slice(Math.max(start - 40, 0), start);
  return KEYWORDS.has(text) || (isCalled && BEFORE_COMMAND.test(before)) ? 'keyword' : 'name';
}

export const hbaseStrokeAt: Highlighter = /* @__PURE__ */ highlighterOf(tokenAt, colourOf, ({ text }) => text[0]);
