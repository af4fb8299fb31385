import type { Span } from '../../errors.ts';
import { isKeyword, NATIVE_TYPE_WORDS, RESERVED_WORDS } from '../syntax/keywords.ts';
import { type Token, tokenAt } from '../syntax/lexer.ts';

export type Colour = 'keyword' | 'type' | 'function' | 'string' | 'literal' | 'comment' | 'name';

export interface Stroke {
  readonly end: number;
  readonly colour: Colour | undefined;
  /** The mark that opened a string, name or comment which goes on in the next line. */
  readonly open: string;
}

const LITERAL_WORDS = new Set(['true', 'false', 'null', 'nan', 'infinity']);
const GENERIC_TYPE_WORDS = new Set(['list', 'set', 'map', 'tuple', 'frozen', 'vector']);
/** Unreserved words that are seldom anything but keywords. Others, such as `type` and `user`, often name columns. */
const USUAL_KEYWORDS = new Set(
  'ann as clustering compact contains custom exists filtering like per static values'.split(' '),
);

function wordColour(line: string, { text, start, end }: Token): Colour {
  const next = tokenAt(line, end);
  const capitals = line.slice(start, end) === text.toUpperCase() && text.length > 1;
  if (LITERAL_WORDS.has(text)) return 'literal';
  if (NATIVE_TYPE_WORDS.has(text) || (GENERIC_TYPE_WORDS.has(text) && next.text === '<')) return 'type';
  if (RESERVED_WORDS.has(text) || USUAL_KEYWORDS.has(text) || (capitals && isKeyword(text))) return 'keyword';
  return next.text === '(' && next.start === end ? 'function' : 'name';
}

function colourOf(line: string, token: Token): Colour | undefined {
  switch (token.kind) {
    case 'word':
      return wordColour(line, token);
    case 'quoted':
      return 'name';
    case 'string':
    case 'comment':
      return token.kind;
    case 'unclosed':
      return token.text === '/*' ? 'comment' : token.text === '"' ? 'name' : 'string';
    case 'symbol':
    case 'stray':
    case 'end':
      return undefined;
    default:
      return 'literal';
  }
}

/** Colours the token at `offset`, for an editor that works a line at a time. `open` comes from the stroke before. */
export type Highlighter = (line: string, offset: number, open: string) => Stroke;

/** Any language's highlighter, from its lexer. `markOf` gives the mark that opened an `unclosed` token. */
export function highlighterOf<T extends Span & { readonly kind: string; readonly text: string }>(
  read: (text: string, offset: number) => T,
  colour: (line: string, token: T) => Colour | undefined,
  markOf = ({ text }: T): string => text,
): Highlighter {
  return (line, offset, open) => {
    // With its opening mark put back, the rest of a token is read by the same rule as its start.
    const text = open ? open + line.slice(offset) : line;
    const token = read(text, open ? 0 : offset);
    return {
      end: open ? token.end - open.length + offset : token.end,
      colour: colour(text, token),
      open: token.kind === 'unclosed' ? markOf(token) : '',
    };
  };
}

export const strokeAt: Highlighter = /* @__PURE__ */ highlighterOf(tokenAt, colourOf);
