import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { Tag } from '@lezer/highlight';
import { type Colour, strokeAt } from '../../engine/index.ts';

const COLOURS: readonly Colour[] = ['keyword', 'type', 'function', 'string', 'literal', 'comment', 'name'];
const TAGS = Object.fromEntries(COLOURS.map((colour) => [`cql-${colour}`, Tag.define()]));

/** The editor colours text with the lexer that runs it. */
export const cql: Extension = [
  StreamLanguage.define<{ open: string }>({
    startState: () => ({ open: '' }),
    token(stream, state) {
      if (!state.open && stream.eatSpace()) return null;
      const { end, colour, open } = strokeAt(stream.string, stream.pos, state.open);
      stream.pos = end;
      state.open = open;
      return colour ? `cql-${colour}` : null;
    },
    tokenTable: TAGS,
    languageData: { commentTokens: { line: '--', block: { open: '/*', close: '*/' } } },
  }),
  syntaxHighlighting(HighlightStyle.define(Object.entries(TAGS).map(([name, tag]) => ({ tag, class: name })))),
];
