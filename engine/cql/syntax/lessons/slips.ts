/** Slips of the finger. Each lesson tries a small edit, and speaks only if the grammar then gets clearly further. */
import { Cursor } from '../cursor.ts';
import { closest } from '../edit.ts';
import { type Lesson, repair, reread, type Scene } from './scene.ts';

function keywordsIn(expected: readonly string[]): string[] {
  return expected.filter((text) => /^\w/.test(text));
}

/** What the grammar would have taken in place of an earlier token. */
function expectedAt(scene: Scene, index: number): readonly string[] {
  const outcome = index === scene.at ? undefined : reread(scene.replace(index, index + 1, '\0'));
  return outcome instanceof Cursor ? outcome.expected : scene.expected;
}

function keywordLike(word: string, expected: readonly string[]): string | undefined {
  const keywords = keywordsIn(expected);
  const cutShort = word.length > 3 ? keywords.find((keyword) => keyword.startsWith(word)) : undefined;
  return (closest(word, keywords) ?? cutShort)?.toUpperCase();
}

/** A misspelt keyword is often taken for a name, so that the grammar gets stuck only a little later. */
const misspeltKeyword: Lesson = (scene) => {
  for (let index = scene.at; index >= Math.max(0, scene.at - 2); index--) {
    const { kind, text } = scene.token(index);
    if (kind !== 'word') continue;
    const meant = keywordLike(text, expectedAt(scene, index));
    if (meant === undefined) continue;
    const edited = scene.replace(index, index + 1, meant);
    if (!scene.isHelpedBy(edited)) continue;
    return {
      message: `${scene.source(index)} is not a keyword here. Did you mean ${meant}?`,
      span: scene.span(index),
      repairs: repair(`Use ${meant}`, edited),
    };
  }
  return undefined;
};

/** With nothing after it, a first word leaves no statement to mend, but what was meant is still plain. */
const misspeltAlone: Lesson = (scene) => {
  const { kind, text } = scene.token();
  const meant = scene.at === 0 && kind === 'word' && scene.endsAt(1) && keywordLike(text, scene.expected);
  return meant ? { message: `No statement starts with ${scene.source(0)}. Did you mean ${meant}?` } : undefined;
};

const secondStatement: Lesson = (scene) => {
  const { at } = scene;
  const separated = scene.is(at - 1, ';');
  if (
    !scene.expects(';') ||
    !(separated || scene.is(at, 'select|insert|update|delete|create|alter|drop|use|truncate|begin|describe'))
  )
    return undefined;
  if (separated) return { message: 'A request holds one statement, and more text follows this one.' };
  return {
    message: 'A semicolon is missing before this statement.',
    repairs: repair('Add the semicolon', `${scene.source(0, at)};`, scene.text.slice(scene.token().start)),
  };
};

const missingComma: Lesson = (scene) => {
  const { at } = scene;
  const places = [...(scene.expects(',') ? [at] : []), ...(scene.is(at - 2, 'primary key (') ? [at - 2] : [])];
  const index = places.find((place) => scene.isHelpedBy(scene.insert(place, ',')));
  if (index === undefined) return undefined;
  const alias =
    scene.expects('as') && scene.token().kind !== 'string'
      ? repair('Make it an alias with AS', scene.insert(at, ' AS'))
      : [];
  return {
    message: `A comma is missing between ${scene.mention(index - 1)} and ${scene.mention(index)}.`,
    span: scene.span(index),
    repairs: [...repair('Add the comma', scene.insert(index, ',')), ...alias],
  };
};

const spareComma: Lesson = (scene) => {
  const index = scene.at - 1;
  if (!scene.is(index, ',') || !scene.isHelpedBy(scene.remove(index))) return undefined;
  return {
    message: 'Nothing follows this comma.',
    span: scene.span(index),
    repairs: repair('Remove the comma', scene.remove(index)),
  };
};

/** What people write, and what they may have meant. */
const MIX_UPS = new Map([
  [',', ['and', ':']],
  ['and', [',']],
  ['with', ['and']],
  ['=', [':']],
  [':', ['=']],
  [';', [',']],
  ['[', ['(']],
]);

const wrongSeparator: Lesson = (scene) => {
  const { at } = scene;
  const bracket = scene.is(at, '[') && scene.expects('(');
  const end = bracket ? scene.after(at) : at + 1;
  for (const meant of MIX_UPS.get(scene.token().text) ?? []) {
    const spelling = meant.toUpperCase();
    const edited = scene.replace(
      at,
      end,
      bracket ? `(${scene.source(at + 1, end - 1)})` : scene.is(at, ',') && meant === 'and' ? ' AND' : spelling,
    );
    if (!scene.expects(meant) || !scene.isHelpedBy(edited)) continue;
    return {
      message: `${spoken(meant)} is needed here, not ${spoken(scene.token().text)}.`,
      repairs: repair(`Use ${spoken(meant)}`, edited),
    };
  }
  return undefined;
};

const missingMark: Lesson = (scene) => {
  const marks = scene.expected.filter(
    (text) => !/^<\w/.test(text) && text !== ';' && (text !== '=' || !scene.is(scene.at, '[|storage')),
  );
  const phrases = scene.is(0, 'begin') && scene.expects('apply') ? ['apply batch'] : marks;
  const fitting = scene.at === 0 ? [] : phrases.filter((mark) => scene.isHelpedBy(added(scene, mark)));
  if (fitting.length !== 1) return undefined;
  const [mark] = fitting;
  const place = scene.endsAt(scene.at) ? 'at the end' : `before ${scene.mention(scene.at)}`;
  return {
    message: `${spoken(mark)} is missing ${place}.`,
    repairs: repair(`Add ${spoken(mark)}`, added(scene, mark)),
  };
};

function added(scene: Scene, mark: string): string {
  return scene.insert(
    scene.at,
    /\w/.test(mark)
      ? ` ${mark.toUpperCase()}${scene.token(scene.at - 1).end === scene.token().start && !scene.endsAt(scene.at) ? ' ' : ''}`
      : mark,
  );
}

/** The last resort. It throws the user's words away, so it is never applied unseen on the way to another fix. */
export const spareToken: Lesson = (scene) => {
  // Without NOT, an opening bracket or the end of a value, the statement would run and mean something else.
  const endsValue =
    scene.token().kind !== 'symbol' &&
    scene.token(scene.at - 1).kind !== 'symbol' &&
    scene.token(scene.at - 1).end === scene.token().start;
  if (scene.endsAt(scene.at) || scene.is(scene.at, 'not|(') || endsValue) return undefined;
  if (!scene.isHelpedBy(scene.remove(scene.at))) return undefined;
  return {
    message: `${scene.mention(scene.at)} does not belong here.`,
    repairs: repair('Remove it', scene.remove(scene.at)),
  };
};

/** A keyword, symbol or slot as a message names it. */
export function spoken(expected: string): string {
  if (!/^<\w/.test(expected)) return /\w/.test(expected) ? expected.toUpperCase() : `'${expected}'`;
  const slot = expected === '<new name>' ? 'name' : expected.slice(1, -1);
  return `${/^[io]/.test(slot) ? 'an' : 'a'} ${slot}`;
}

/** These are sure enough to come before the lessons about SQL. */
export const CLEAR_SLIPS: readonly Lesson[] = [misspeltKeyword, spareComma];

export const OTHER_SLIPS: readonly Lesson[] = [
  misspeltAlone,
  secondStatement,
  missingComma,
  wrongSeparator,
  missingMark,
];
