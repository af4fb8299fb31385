/** What web pages and word processors do to code. Every shell reads past the same marks, and says so in the same words. */

/** The inside of a character class. */
export const ODD_SPACES = '\\u00a0\\u00ad\\u1680\\u2000-\\u200f\\u2028\\u2029\\u202f\\u205f\\u2060\\u3000\\ufeff';
export const ODD_SPACE = new RegExp(`[${ODD_SPACES}]`);

/** The marks that may open a string. Word processors turn a quote either way. */
export const CURLY_SINGLES = '‘’‚';
export const CURLY_DOUBLES = '“”„';

/**
 * A string in curly single quotes, in a language where `escaped` closes nothing. Nor does the apostrophe of ‘O’Brien’. After
 * a digit, blog engines close a string with a prime: ‘42′.
 */
function singleQuoted(escaped: string): RegExp {
  return new RegExp(
    `[${CURLY_SINGLES}](?:${escaped}|(?!${escaped})(?:[^‘’'′\\r\\n]|’(?=[\\p{L}\\p{N}])))*[‘’'′]`,
    'uy',
  );
}

export const CURLY_WITH_DOUBLING = singleQuoted("’’|''");
export const CURLY_WITH_BACKSLASHES = singleQuoted('\\\\.');
export const CURLY_DOUBLE_QUOTED = new RegExp(`[${CURLY_DOUBLES}][^“”"″\\r\\n]*[“”"″]`, 'y');

export type PasteNotices = Readonly<Record<'quotes' | 'spaces' | 'prompts' | 'output' | 'semicolon', string>>;

/** `shell` is the real one, which mends nothing. */
export function pasteNotices(shell: string): PasteNotices {
  return {
    quotes: `Curly quotes were read as straight ones, which are all that ${shell} accepts.`,
    spaces: `Non-breaking or invisible spaces, which ${shell} refuses, were read as plain spaces.`,
    prompts: 'Pasted prompts were left out.',
    output: 'Pasted output was left out.',
    semicolon: `The last statement has no semicolon. It ran all the same; ${shell} would wait for one.`,
  };
}
