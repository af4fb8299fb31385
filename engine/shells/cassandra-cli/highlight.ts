import { type Colour, type Highlighter, highlighterOf } from '../../cql/assist/highlight.ts';
import { type Token, tokenAt } from './lexer.ts';

function colourOf(line: string, { kind, text, start, end }: Token): Colour | undefined {
  switch (kind) {
    case 'word':
      if (/^[A-Z]\w*(?:Type|Strategy)$|^(?:Super|Standard|KEYS)$/.test(text)) return 'type';
      if (line[end] === '(') return 'function';
      return /[=[]\s*$/.test(line.slice(Math.max(0, start - 3), start)) ? 'string' : 'name';
    case 'keyword':
    case 'string':
    case 'comment':
      return kind;
    case 'integer':
    case 'decimal':
      return 'literal';
    case 'unclosed':
      return text === '/*' ? 'comment' : 'string';
    default:
      return undefined;
  }
}

/** A bare word that stands for a key, a name or a value is text, and gets the colour of a string. */
export const cliStrokeAt: Highlighter = /* @__PURE__ */ highlighterOf(tokenAt, colourOf);
