/** Mistakes in quotes, characters and the spelling of values. */
import { excerpt, quoteName, quoteText } from '../../../values/quoting.ts';
import { isName } from '../cursor.ts';
import { replaceSpan } from '../edit.ts';
import { isKeyword, RESERVED_WORDS } from '../keywords.ts';
import { type Advice, type Lesson, repair, type Scene } from './scene.ts';

const NAME_SLOTS = ['<column>', '<table>', '<field>', '<new name>', '<index>', '<view>', '<keyspace>'];
const QUOTES_WHY = 'Single quotes make a string. Double quotes make a name, which then keeps its capitals.';

function expectsName(scene: Scene): boolean {
  return NAME_SLOTS.some((slot) => scene.expects(slot));
}

function expectsValue(scene: Scene): boolean {
  return scene.expects('<value>') || scene.expects('<string>');
}

const unclosed: Lesson = (scene) => {
  const last = scene.token(scene.tokens.length - 2);
  if (last.kind !== 'unclosed') return undefined;
  const escaped = scene.text.indexOf("\\'");
  if (last.text === "'" && escaped !== -1) {
    return {
      message: "A backslash escapes nothing in CQL. Write a quote inside a string twice: 'it''s'.",
      span: { start: escaped, end: escaped + 2 },
      repairs: repair('Double the quote', scene.text.replaceAll("\\'", "''")),
    };
  }
  const before = scene.token(scene.at - 1);
  if (last.text === "'" && before.kind === 'string' && before.end === scene.token().start) {
    const span = { start: before.end - 1, end: before.end };
    const repairs = repair('Double the quote', replaceSpan(scene.text, span, "''"));
    return { message: "This quote ends the string. Write a quote inside a string twice: 'it''s'.", span, repairs };
  }
  if (last !== scene.token() && last.text !== "'") return undefined;
  const what = last.text === '/*' ? 'comment' : last.text === '"' ? 'quoted name' : 'string';
  if (last === scene.token()) return { message: `This ${what} is never closed.` };
  return before.kind === 'string'
    ? { message: 'A string is never closed, probably this one.', span: scene.span(scene.at - 1) }
    : undefined;
};

/** What other languages and word processors write, each with CQL's way. */
const FOREIGN: readonly (readonly [RegExp, (inner: string) => string, string])[] = [
  [/[‘’]([^‘’]*)[‘’']/y, quoteText, 'These are curly quotes. CQL needs straight ones.'],
  [/[“”]([^“”]*)[“”"]/y, (inner) => `"${inner}"`, 'These are curly quotes. CQL needs straight ones.'],
  [/`([^`]+)`/y, (inner) => quoteName(inner.toLowerCase()), 'CQL quotes a name with double quotes, not backticks.'],
  [/#()/y, () => '--', 'A comment starts with -- or //, or lies between /* and */.'],
  [/&&()/y, () => ' AND ', 'CQL joins conditions with AND.'],
  [/\|\|()/y, () => '+', 'CQL joins text with +.'],
  [/[^\S\n]()/y, () => ' ', 'This looks like a space, but is another character.'],
];

const strayCharacter: Lesson = (scene) => {
  const { kind, start, text } = scene.token();
  if (kind !== 'stray' || /[\p{L}_]/u.test(text)) return undefined;
  for (const [pattern, convert, message] of FOREIGN) {
    pattern.lastIndex = start;
    const match = pattern.exec(scene.text);
    if (!match) continue;
    const span = { start, end: pattern.lastIndex };
    const spelling = convert(match[1]);
    return {
      message,
      span,
      repairs: repair(`Use ${excerpt(spelling.trim()) || 'a plain space'}`, replaceSpan(scene.text, span, spelling)),
    };
  }
  const code = text.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  return { message: `CQL has no use for ${/[!-~]/.test(text) ? text : `the character U+${code}`} outside a string.` };
};

/** The run of tokens around the stuck one that have no space or punctuation between them. */
function gluedRun(scene: Scene): [from: number, to: number] {
  const glued = (left: number): boolean =>
    scene.token(left).end === scene.token(left + 1).start &&
    [left, left + 1].every(
      (index) =>
        !['end', 'string', 'quoted'].includes(scene.token(index).kind) &&
        !scene.is(index, '(|)|[|]|{|}|,|;|=|<|>|<=|>=|*'),
    );
  let [from, to] = [scene.at, scene.at + 1];
  while (from > 0 && glued(from - 1)) from--;
  while (glued(to - 1)) to++;
  return [from, to];
}

const BARE_DATE = /\d{4}-\d\d?-\d\d?(?:[ T]\d\d?:[\d:.]+(?:Z|[+-][\d:]+)?)?(?![\w-])/y;

const bareDate: Lesson = (scene) => {
  const { start } = scene.token(gluedRun(scene)[0]);
  BARE_DATE.lastIndex = start;
  const [written] = BARE_DATE.exec(scene.text) ?? [];
  if (!written) return undefined;
  const span = { start, end: BARE_DATE.lastIndex };
  return {
    message: 'A date needs single quotes.',
    span,
    repairs: repair(`Use '${written}'`, replaceSpan(scene.text, span, quoteText(written))),
  };
};

const needsQuotes: Lesson = (scene) => {
  const [from, to] = gluedRun(scene);
  const written = scene.source(from, to);
  const span = scene.span(from, to);
  const offer = (message: string, spelling: string): Advice | undefined => {
    const edited = scene.replace(from, to, spelling);
    return scene.isHelpedBy(edited)
      ? { message, span, repairs: repair(`Use ${excerpt(spelling)}`, edited) }
      : undefined;
  };
  if (/^\.\d+$/.test(written)) return offer('A number needs a digit before its point.', `0${written}`);
  if (/^\+[\d.]+$/.test(written)) return offer('A number takes no plus sign.', written.slice(1));
  if (/^\d[\d-]*[:.][\d:.]+$|^[\w.]+@[\w.]+$/.test(written))
    return offer('This value needs single quotes.', quoteText(written));
  if (/^0x/i.test(written) && to - from > 1) return { message: 'A blob is 0x and hexadecimal digits.', span };
  if (/^[\da-f]{8}-[\w-]{20,}$|^[\da-f]{32}$/i.test(written) && to - from > 1) {
    return { message: 'A UUID is 32 hexadecimal digits in groups of 8, 4, 4, 4 and 12.', span };
  }
  if (/^(%s|[@$]\w+)$/.test(written)) return { message: 'A bind marker in CQL is ? or :name.', span };
  if (!/^[\p{L}\d_-]*[\p{L}_][\p{L}\d_-]*$/u.test(written) || /^[a-z]\w*$/i.test(written)) return undefined;
  const message = 'A name starts with a letter from a to z, and goes on with those letters, digits and underscores.';
  const plain = written.replaceAll('-', '_');
  return offer(message, /^[a-z]\w*$/i.test(plain) ? plain : quoteName(plain));
};

const stringInDoubleQuotes: Lesson = (scene) => {
  const { kind, text } = scene.token();
  if (kind !== 'quoted' || !expectsValue(scene)) return undefined;
  return {
    message: `"${excerpt(text)}" is read as a name, and a value is needed here.`,
    why: QUOTES_WHY,
    repairs: repair('Use single quotes', scene.replace(scene.at, scene.at + 1, quoteText(text))),
  };
};

const nameInSingleQuotes: Lesson = (scene) => {
  const { kind, text } = scene.token();
  if (kind !== 'string' || !expectsName(scene)) return undefined;
  const edited = scene.replace(scene.at, scene.at + 1, quoteName(text.toLowerCase()));
  if (!scene.isHelpedBy(edited)) return undefined;
  return {
    message: 'This is a string, and a name is needed here.',
    why: QUOTES_WHY,
    repairs: repair('Remove the quotes', edited),
  };
};

const numberInQuotes: Lesson = (scene) => {
  const { kind, text } = scene.token();
  if (kind !== 'string' || !scene.expects('<whole number>') || !/^-?\d+$/.test(text)) return undefined;
  return {
    message: 'A whole number is needed here, without quotes.',
    repairs: repair('Remove the quotes', scene.replace(scene.at, scene.at + 1, text)),
  };
};

const reservedWord: Lesson = (scene) => {
  const { kind, text } = scene.token();
  if (kind !== 'word' || !RESERVED_WORDS.has(text) || !expectsName(scene)) return undefined;
  const edited = scene.replace(scene.at, scene.at + 1, `"${text}"`);
  if (!scene.isHelpedBy(edited)) return undefined;
  return {
    message: `${text.toUpperCase()} is a reserved word. As a name it needs double quotes.`,
    repairs: repair(`Use "${text}"`, edited),
  };
};

const NOW = 'current_timestamp|current_date|current_time';

const nameAsValue: Lesson = (scene) => {
  const { at } = scene;
  if (!isName(scene.token()) || !expectsValue(scene)) return undefined;
  let end = at + 1;
  while (scene.token(end).kind === 'word' && !isKeyword(scene.token(end).text)) end++;
  const written = scene.source(at, end);
  if (scene.is(at, NOW)) {
    return {
      message: `${written} is a function, and needs its parentheses.`,
      repairs: repair(`Use ${written}()`, scene.insert(at + 1, '()')),
    };
  }
  const why = scene.is(0, 'update')
    ? 'A write does not read the row, so it cannot use what a column holds. Only counters and collections change in place.'
    : undefined;
  const alone = !scene.is(at + 1, '+|-|*|/|.') && !scene.is(at - 1, '+|-') && scene.token(at + 1).kind !== 'string';
  return {
    message: `${excerpt(written)} is read as a name, and only a value can stand here.`,
    span: scene.span(at, end),
    why,
    repairs: alone ? repair('Make it a string', scene.replace(at, end, quoteText(written))) : [],
  };
};

/** These go by the characters alone, and come before all other lessons. */
export const CHARACTER_LESSONS: readonly Lesson[] = [unclosed, bareDate, needsQuotes, strayCharacter];

export const QUOTING_LESSONS: readonly Lesson[] = [
  stringInDoubleQuotes,
  nameInSingleQuotes,
  numberInQuotes,
  reservedWord,
  nameAsValue,
];
