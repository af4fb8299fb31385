import {
  CURLY_DOUBLE_QUOTED,
  CURLY_DOUBLES,
  CURLY_SINGLES,
  CURLY_WITH_DOUBLING,
  ODD_SPACE,
  ODD_SPACES,
  pasteNotices,
} from '../pasted.ts';
import { lineEnd } from '../scanning.ts';
import { OPENING_WORDS } from './words.ts';

export const NOTICES = {
  ...pasteNotices('cqlsh'),
  dashes: 'Typographic dashes were read as hyphens, which are all that cqlsh accepts.',
  endedAtPrompt: 'This statement has no semicolon, so it was ended at the next prompt.',
} as const;

/** Everything that `Scanner.step` has to look at. Any other text is passed over in one search. */
const NOTABLE = new RegExp(`[;'"$/\\n\\r${CURLY_SINGLES}${CURLY_DOUBLES}–—−${ODD_SPACES}-]`, 'g');
const INDENT = `[ \\t${ODD_SPACES}]*`;
const NAME_AND_ARROW = '(?:[\\w.-]+@)?cqlsh(?::\\w+)?\\s?>';
const PROMPT = new RegExp(`${INDENT}(?:${NAME_AND_ARROW}|\\.\\.\\.(?!\\.)|…)`, 'y');
const OPENING = `(?:[:?]|(?:${OPENING_WORDS.join('|')})\\b)`;
/** A line break, and a prompt at which another statement begins. */
export const NEXT_PROMPTED = new RegExp(`\\n${INDENT}${NAME_AND_ARROW}${INDENT}${OPENING}`, 'iy');
/** The first prompt of a transcript comes within so many characters. */
const MAX_BANNER = 2000;
/** A header, its rule, rows and a row count, or the table of a conditional write. */
const RESULT_TABLE =
  /[^\r\n;]+\r?\n-[-+]+[ \t]*(?:\r?\n(?!.*cqlsh(?::\w+)?>).+)*(?:\s*\(\d+ rows\)|(?<=\n *(?:True|False)\b.*))/y;
/** What cqlsh says in one line: an error, or the level that it has set. */
const MESSAGE =
  /(?:[A-Z]\w+: Error from server|(?:SyntaxException|NoHostAvailable):|(?:Serial c|C)onsistency level set to ).*/y;
/** Any other lines before a prompt, such as a banner or a list of names, unless they look as if they were meant to run. */
const LINES_TO_PROMPT = new RegExp(
  `(?!${OPENING})(?:(?![ \\t]*(?::|nodetool\\b))[^;\\n]*\\n){1,1000}?(?=${INDENT}${NAME_AND_ARROW})`,
  'iy',
);

/**
 * Walks a script as cqlsh does, knowing only what hides a semicolon: strings, quoted names and comments. On the way it
 * mends what web pages and word processors do to code. A repair never changes the length of the text, so a position in
 * the mended text is the same position in the user's own. Nothing inside a string or a comment is ever mended.
 */
export class Scanner {
  position = 0;
  /** Whether the script ended inside a string or a comment. */
  unclosed = false;
  private repairs: { readonly start: number; readonly text: string }[] = [];
  private readonly notices = new Set<string>();
  /** Whether output may come next: at the start of a transcript, and after a statement that came with a prompt. */
  private inTranscript: boolean;

  constructor(readonly text: string) {
    this.inTranscript = /cqlsh[:>]/.test(text.slice(0, MAX_BANNER));
    this.skipPrompts();
  }

  get done(): boolean {
    return this.position >= this.text.length;
  }

  /** What a sticky pattern matches here. */
  peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.position;
    return pattern.exec(this.text)?.[0];
  }

  /** Moves to the next character that `step` cares about. */
  skipPlainText(): void {
    NOTABLE.lastIndex = this.position;
    this.position = NOTABLE.test(this.text) ? NOTABLE.lastIndex - 1 : this.text.length;
  }

  /** Moves past one string, quoted name or comment, or else one character, and tells whether it was part of the code. */
  step(): boolean {
    const character = this.text[this.position];
    const pair = character + this.text[this.position + 1];
    if (character === "'" || character === '"') this.skipEnclosed(character, character);
    else if (pair === '$$') this.skipEnclosed(pair, pair);
    else if (this.skipBlank()) return false;
    else if (CURLY_SINGLES.includes(character)) this.straighten(CURLY_WITH_DOUBLING, "'");
    else if (CURLY_DOUBLES.includes(character)) this.straighten(CURLY_DOUBLE_QUOTED, '"');
    else if ('–—−'.includes(character)) this.replace('-', NOTICES.dashes);
    else if (pair === '/*') this.skipEnclosed('/*', '*/');
    else this.position++;
    return true;
  }

  /** Moves to the first word of the next statement. */
  skipGap(): void {
    while (!this.done) {
      if (this.text[this.position] === ';') this.position++;
      else if (!this.skipBlank() && !this.skipPastedComment() && !this.skipOutput()) return;
    }
  }

  /** The mended text of a stretch, and what was mended since the last call. */
  take(start: number, end: number): { source: string; notices: string[] } {
    let source = '';
    let from = start;
    for (const repair of this.repairs) {
      if (repair.start < start || repair.start >= end) continue;
      source += this.text.slice(from, repair.start) + repair.text;
      from = repair.start + repair.text.length;
    }
    const notices = this.notices.size > 0 ? [...this.notices] : [];
    this.inTranscript = notices.includes(NOTICES.prompts);
    this.repairs = [];
    if (notices.length > 0) this.notices.clear();
    return { source: source + this.text.slice(from, end), notices };
  }

  /** Moves past one space, line break or closed comment, if there is one. */
  private skipBlank(): boolean {
    const { text, position } = this;
    const character = text[position];
    if (character === '\n' || character === '\r') {
      this.position++;
      this.skipPrompts();
    } else if (character === ' ' || character === '\t') this.position++;
    else if (text.startsWith('--', position) || text.startsWith('//', position)) this.skipLine();
    else if (text.startsWith('/*', position)) this.position = Math.max(position, closeOf(text, position, '/*', '*/'));
    else if (ODD_SPACE.test(character)) this.replace(' ', NOTICES.spaces);
    return this.position > position;
  }

  private skipLine(): void {
    this.position = lineEnd(this.text, this.position);
  }

  private skipEnclosed(open: string, close: string): void {
    const end = closeOf(this.text, this.position, open, close);
    this.unclosed = end < 0;
    this.position = this.unclosed ? this.text.length : end;
  }

  private skipPrompts(): void {
    for (let prompt = this.peek(PROMPT); prompt; prompt = this.peek(PROMPT)) {
      this.replace(' '.repeat(prompt.length), NOTICES.prompts);
    }
  }

  /** Blog engines turn the two hyphens that start a comment into one dash. */
  private skipPastedComment(): boolean {
    if (!'–—'.includes(this.text[this.position])) return false;
    this.notices.add(NOTICES.dashes);
    this.skipLine();
    return true;
  }

  private skipOutput(): boolean {
    if (!this.inTranscript || this.notices.has(NOTICES.prompts)) return false;
    const output = this.peek(RESULT_TABLE) ?? this.peek(MESSAGE) ?? this.peek(LINES_TO_PROMPT)?.slice(0, -1);
    if (!output) return false;
    this.notices.add(NOTICES.output);
    this.position += output.length;
    return true;
  }

  private straighten(pattern: RegExp, quote: string): void {
    const quoted = this.peek(pattern);
    if (quoted) this.replace(quote + quoted.slice(1, -1).replaceAll('’’', "''") + quote, NOTICES.quotes);
    else this.position++;
  }

  private replace(text: string, notice: string): void {
    this.repairs.push({ start: this.position, text });
    this.notices.add(notice);
    this.position += text.length;
  }
}

/** Where the thing that opens at `start` ends, or -1. */
function closeOf(text: string, start: number, open: string, close: string): number {
  const found = text.indexOf(close, start + open.length);
  return found < 0 ? -1 : found + close.length;
}
