/** Cuts a script into statements, and mends what pasting did. A repair keeps the length, and so every position. */
import { toolAt } from '../cqlsh/split.ts';
import { isTool } from '../cqlsh/words.ts';
import { locator } from '../locate.ts';
import type { ScriptStatement } from '../outcome.ts';
import { CURLY_WITH_BACKSLASHES, ODD_SPACE, ODD_SPACES, pasteNotices } from '../pasted.ts';
import { lineEnd, matchEnd } from '../scanning.ts';
import { COMMAND_WORDS } from './glossary.ts';
import { endOfString, tokenAt } from './lexer.ts';

const NOTICES = pasteNotices('cassandra-cli');
const PROMPT = /\[[\w.-]+@\w+\]|\.\.\.(?!\.)|…/y;
const NAMED_PROMPT = new RegExp(`[ \\t${ODD_SPACES}]*\\[[\\w.-]+@\\w+\\]`, 'y');
/** Text that needs no second look. Most statements are nothing else. */
const PLAIN = /(?:[\w [\]=(),{}:<>]+|'[^'\\]*'){1,100}/y;
const NO_NOTICES: readonly string[] = [];

class Splitter {
  private at = 0;
  private notices = NO_NOTICES;
  /** The mended text of the statement, as far as `copied`. */
  private mended = '';
  private copied = 0;
  /** Whether the last statement came with a prompt, and so may be followed by its output. */
  private inTranscript = false;
  private readonly locate: ReturnType<typeof locator>;

  constructor(private readonly script: string) {
    this.locate = locator(script);
  }

  next(): ScriptStatement | undefined {
    const { script } = this;
    this.notices = NO_NOTICES;
    this.skipGap();
    const start = this.at;
    if (start >= script.length) return undefined;
    this.inTranscript = this.notices.includes(NOTICES.prompts);
    const { line, column } = this.locate(start);
    if (isTool(script, start)) {
      const tool = toolAt(script, start);
      this.at = tool.end;
      return { ...tool, line, column, notices: [...this.notices, ...tool.notices] };
    }
    this.mended = '';
    this.copied = start;
    const { end, complete } = this.scanStatement();
    const text = script.slice(start, end);
    const source = this.mended ? (this.mended + script.slice(this.copied, end)).slice(0, text.length) : text;
    return { text, start, end, line, column, complete, source, notices: this.notices };
  }

  private skipGap(): void {
    const { script } = this;
    while (this.at < script.length) {
      const { at } = this;
      const mark = script[at];
      if (mark <= ' ' || mark === ';') this.at++;
      else if (mark >= 'a' && mark <= 'z' && !this.inTranscript) return;
      else if (ODD_SPACE.test(mark)) this.at++;
      else if (matchEnd(PROMPT, script, at) > at) {
        this.at = PROMPT.lastIndex;
        this.inTranscript = false;
        this.note(NOTICES.prompts);
      } else if (!this.skipRemark()) return;
    }
  }

  /** Moves past a comment, or a line of a transcript that is no command. */
  private skipRemark(): boolean {
    const { script, at } = this;
    const first = tokenAt(script, at);
    if (first.kind === 'comment') this.at = first.end;
    else if (this.inTranscript && !COMMAND_WORDS.includes(script.slice(at, first.end)) && !isTool(script, at)) {
      this.at = lineEnd(script, at + 1);
      this.note(NOTICES.output);
    }
    return this.at > at;
  }

  private scanStatement(): { end: number; complete: boolean } {
    const { script } = this;
    let end = this.at;
    while (this.at < script.length) {
      const from = this.at;
      this.at = Math.max(matchEnd(PLAIN, script, from), from);
      const mark = script[this.at];
      if (mark === ';') return { end: ++this.at, complete: true };
      if (this.at > from) {
        const { length } = script.slice(from, this.at).trimEnd();
        if (length > 0) end = from + length;
      } else if (mark === '\n' && matchEnd(NAMED_PROMPT, script, from + 1) > from + 1) return { end, complete: true };
      else if (this.step()) end = this.at;
    }
    if (tokenAt(script, end).kind !== 'unclosed') this.note(NOTICES.semicolon);
    return { end, complete: false };
  }

  /** Moves past one string, comment or character, and tells whether it was part of the code. */
  private step(): boolean {
    const { script, at } = this;
    const mark = script[at];
    if (mark === "'") {
      const end = endOfString(script, at);
      this.at = end < 0 ? script.length : end;
    } else if (mark <= ' ') {
      this.at++;
      return false;
    } else if (ODD_SPACE.test(mark)) return this.mend(' ', NOTICES.spaces);
    else if (script[at - 1] === '\n' && matchEnd(PROMPT, script, at) > at)
      return this.mend(' '.repeat(PROMPT.lastIndex - at), NOTICES.prompts);
    else if (matchEnd(CURLY_WITH_BACKSLASHES, script, at) > at)
      return this.mend(`'${script.slice(at + 1, CURLY_WITH_BACKSLASHES.lastIndex - 1)}'`, NOTICES.quotes);
    else {
      const { kind, end } = tokenAt(script, at);
      this.at = end;
      return kind !== 'comment';
    }
    return true;
  }

  private mend(text: string, notice: string): boolean {
    this.mended += this.script.slice(this.copied, this.at) + text;
    this.at += text.length;
    this.copied = this.at;
    this.note(notice);
    return text.trim() !== '';
  }

  private note(notice: string): void {
    if (!this.notices.includes(notice)) this.notices = [...this.notices, notice];
  }
}

export function* statementsOf(script: string): Generator<ScriptStatement> {
  const splitter = new Splitter(script);
  for (let statement = splitter.next(); statement; statement = splitter.next()) yield statement;
}
