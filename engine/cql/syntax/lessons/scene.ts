import { Refusal, type Span } from '../../../errors.ts';
import { excerpt } from '../../../values/quoting.ts';
import { Cursor, isMark } from '../cursor.ts';
import { insertAt, replaceSpan, textOf } from '../edit.ts';
import { attempt } from '../grammar.ts';
import type { Token } from '../lexer.ts';

/** Text that mends one mistake. It may still hold others. */
export interface Repair {
  readonly title: string;
  readonly statements: readonly string[];
}

export interface Advice {
  readonly message: string;
  /** By default, the token where the grammar got stuck. */
  readonly span?: Span;
  readonly why?: string;
  readonly repairs?: readonly Repair[];
}

/** Recognises one kind of mistake. */
export type Lesson = (scene: Scene) => Advice | undefined;

/** A guess is believed if the grammar then gets this many tokens further. */
const CONVINCING_TOKENS = 3;

export function repair(title: string, ...statements: string[]): Repair[] {
  return [{ title, statements }];
}

/** A statement at the point where the grammar got stuck. Tokens go by their index; a range leaves out its end. */
export class Scene {
  readonly text: string;
  readonly tokens: readonly Token[];
  /** The token that did not fit. */
  readonly at: number;
  readonly expected: readonly string[];

  constructor(cursor: Cursor) {
    this.text = cursor.text;
    this.tokens = cursor.tokens;
    this.at = cursor.index;
    this.expected = cursor.expected;
  }

  token(index = this.at): Token {
    return this.tokens[index] ?? this.tokens[this.tokens.length - 1];
  }

  /** Whether these keywords and symbols start at `index`. `a|b` is either, and `_` is any token. */
  is(index: number, pattern: string): boolean {
    return pattern
      .split(' ')
      .every((choices, i) => choices === '_' || choices.split('|').some((text) => isMark(this.token(index + i), text)));
  }

  /** Where the pattern starts, if that is at the stuck token or up to `reach` tokens before it. */
  near(pattern: string, reach = 0): number | undefined {
    for (let index = this.at; index >= Math.max(0, this.at - reach); index--) if (this.is(index, pattern)) return index;
    return undefined;
  }

  expects(text: string): boolean {
    return this.expected.includes(text);
  }

  /** The first index from `from` on, outside any brackets opened since, where the pattern starts or the list ends. */
  until(from: number, pattern = ';'): number {
    let index = from;
    for (let depth = 0; index < this.tokens.length - 1; index++) {
      if (depth === 0 && (this.is(index, pattern) || this.is(index, ')|]|}|;'))) break;
      if (this.is(index, '(|[|{')) depth++;
      else if (this.is(index, ')|]|}')) depth--;
    }
    return index;
  }

  /** The index after the bracket that closes the one at `open`. */
  after(open: number): number {
    return Math.min(this.until(open + 1) + 1, this.tokens.length - 1);
  }

  /** Whether the statement is over at `index`. */
  endsAt(index: number): boolean {
    return this.token(index).kind === 'end' || this.is(index, ';');
  }

  span(from: number, to = from + 1): Span {
    return { start: this.token(from).start, end: this.token(Math.max(from, to - 1)).end };
  }

  source(from: number, to = from + 1): string {
    return textOf(this.text, this.span(from, to));
  }

  /** A token as a message names it. */
  mention(index: number): string {
    return this.token(index).kind === 'symbol' ? `'${this.source(index)}'` : excerpt(this.source(index));
  }

  replace(from: number, to: number, by: string): string {
    return replaceSpan(this.text, this.span(from, to), by);
  }

  /** Also removes the space before. */
  remove(from: number, to = from + 1): string {
    const start = from === 0 ? this.token(0).start : this.token(from - 1).end;
    const { end } = this.span(from, to);
    const joins = /\w/.test(this.text[start - 1] ?? '') && /\w/.test(this.text[end] ?? '');
    return replaceSpan(this.text, { start, end }, joins ? ' ' : '');
  }

  /** Adds text straight after the token before `index`. */
  insert(index: number, addition: string): string {
    return insertAt(this.text, this.token(index - 1).end, addition);
  }

  /** Whether an edit at or before the stuck token lets the grammar get clearly further. */
  isHelpedBy(edited: string): boolean {
    const outcome = reread(edited);
    if (!(outcome instanceof Cursor)) return outcome;
    const remaining = ({ tokens, index }: Pick<Cursor, 'index'> & Pick<Scene, 'tokens'>): number =>
      tokens.length - index;
    return remaining(outcome) + CONVINCING_TOKENS <= remaining({ tokens: this.tokens, index: this.at });
  }
}

/** Whether text parses, or the cursor if the grammar gets stuck in it. */
export function reread(text: string): boolean | Cursor {
  try {
    const outcome = attempt(text);
    return outcome instanceof Cursor ? outcome : true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}
