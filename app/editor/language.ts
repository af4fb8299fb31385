import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { type Extension, Facet } from '@codemirror/state';
import { placeholder } from '@codemirror/view';
import { Tag } from '@lezer/highlight';
import { type Colour, HIGHLIGHTERS, type LanguageName } from '../../engine/index.ts';
import { LANGUAGES } from '../scripts/languages.ts';

const COLOURS: readonly Colour[] = ['keyword', 'type', 'function', 'string', 'literal', 'comment', 'name'];
const TAGS = Object.fromEntries(COLOURS.map((colour) => [`cql-${colour}`, Tag.define()]));

/** The language of the script in the editor. */
export const languageName = Facet.define<LanguageName, LanguageName>({ combine: ([name]) => name });

/** The engine colours the text, by the rules that it reads it by. */
export function language(name: LanguageName): Extension {
  return [
    languageName.of(name),
    placeholder(LANGUAGES[name].placeholder),
    StreamLanguage.define<{ open: string }>({
      startState: () => ({ open: '' }),
      token(stream, state) {
        if (!state.open && stream.eatSpace()) return null;
        const { end, colour, open } = HIGHLIGHTERS[name](stream.string, stream.pos, state.open);
        stream.pos = end;
        state.open = open;
        return colour ? `cql-${colour}` : null;
      },
      tokenTable: TAGS,
      languageData: { commentTokens: LANGUAGES[name].comments },
    }),
    syntaxHighlighting(HighlightStyle.define(Object.entries(TAGS).map(([name, tag]) => ({ tag, class: name })))),
  ];
}
