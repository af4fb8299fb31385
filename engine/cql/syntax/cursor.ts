import { invalid, Refusal, type Span } from '../../errors.ts';
import type { Name, QualifiedName } from './ast.ts';
import { RESERVED_WORDS } from './keywords.ts';
import { type Token, tokenAt } from './lexer.ts';
import { MAX_NESTING, MAX_STATEMENT_LENGTH } from './limits.ts';

/** A place in a statement that takes something other than a fixed word or symbol. */
export type Slot =
  | 'keyspace'
  | 'table'
  | 'view'
  | 'index'
  | 'column'
  | 'field'
  | 'type'
  | 'user type'
  | 'function'
  | 'option'
  | 'new name'
  | 'value'
  | 'string'
  | 'whole number';

/** The grammar cannot go on from the cursor's token. It is no `Error`, because a stack trace would only cost time. */
export const STUCK: unique symbol = Symbol('stuck');

/** A position in a statement's tokens. It remembers all that was tried there, for error messages and completion. */
export class Cursor {
  /** Without comments. The last one is `end`. */
  readonly tokens: Token[] = [];
  index = 0;
  token: Token;
  markerCount = 0;
  /** How far down the tree the node being parsed is. */
  depth = 0;
  /** Only the first `triedCount` belong to this position; the array is reused to spare allocation. */
  private readonly tried: string[] = [];
  private triedCount = 0;

  constructor(readonly text: string) {
    if (text.length > MAX_STATEMENT_LENGTH) {
      throw invalid(`A statement can be at most ${MAX_STATEMENT_LENGTH} characters long; this one has ${text.length}.`);
    }
    let token = tokenAt(text, 0);
    for (; token.kind !== 'end'; token = tokenAt(text, token.end)) {
      if (token.kind !== 'comment') this.tokens.push(token);
    }
    this.tokens.push(token);
    this.token = this.tokens[0];
  }

  /** The keywords (in lower case) and symbols that could have come here, and each `Slot` in angle brackets. */
  get expected(): string[] {
    return [...new Set(this.tried.slice(0, this.triedCount))];
  }

  /** Looks ahead, or behind, without leaving the statement. */
  peek(distance: number): Token {
    return this.tokens[this.index + distance] ?? this.tokens[this.tokens.length - 1];
  }

  /** Whether a keyword or symbol lies so far ahead. This is not remembered as an expectation. */
  sees(text: string, distance = 0): boolean {
    return isMark(this.peek(distance), text);
  }

  advance(): Token {
    const { token } = this;
    this.token = this.tokens[++this.index];
    this.triedCount = 0;
    return token;
  }

  /** Whether a keyword or symbol is next. */
  at(text: string): boolean {
    if (isMark(this.token, text)) return true;
    this.tried[this.triedCount++] = text;
    return false;
  }

  /** Notes that a slot could be filled here. */
  offer(slot: `<${Slot}>`): void {
    this.tried[this.triedCount++] = slot;
  }

  accept(text: string): boolean {
    if (!this.at(text)) return false;
    this.advance();
    return true;
  }

  /** Takes a phrase such as `order by`, which its first word commits to. */
  acceptPhrase(first: string, ...rest: string[]): boolean {
    if (!this.accept(first)) return false;
    for (const text of rest) this.expect(text);
    return true;
  }

  acceptOneOf<const T extends string>(choices: readonly T[]): T | undefined {
    for (const choice of choices) if (this.accept(choice)) return choice;
    return undefined;
  }

  expect(text: string): void {
    if (!this.accept(text)) this.fail();
  }

  expectOneOf<const T extends string>(choices: readonly T[]): T {
    return this.acceptOneOf(choices) ?? this.fail();
  }

  fail(slot?: `<${Slot}>`): never {
    if (slot) this.offer(slot);
    throw STUCK;
  }

  /** From `start` to the end of the last token taken. */
  spanFrom(start: number): Span {
    return { start, end: this.tokens[this.index - 1].end };
  }

  name(slot: `<${Slot}>`): Name {
    if (!isName(this.token)) this.fail(slot);
    return this.takeName();
  }

  /** Takes the next token as a name, even if it is a reserved word. */
  takeName(): Name {
    const { kind, text, start, end } = this.advance();
    return { text, quoted: kind === 'quoted', span: { start, end } };
  }

  /** `name` or `keyspace.name`. `last` reads the name itself. */
  qualifiedName(slot: `<${Slot}>`, last: () => Name = () => this.name(slot)): QualifiedName {
    const { start } = this.token;
    const keyspace = this.sees('.', 1) ? this.name('<keyspace>') : undefined;
    if (keyspace) this.advance();
    else this.offer('<keyspace>');
    return { keyspace, name: last(), span: this.spanFrom(start) };
  }

  /** One or more items. */
  list<T>(item: (cursor: Cursor) => T, separator = ','): T[] {
    const items = [item(this)];
    while (this.accept(separator)) items.push(item(this));
    return items;
  }

  /** One or more items in parentheses. */
  parenthesized<T>(item: (cursor: Cursor) => T): T[] {
    this.expect('(');
    const items = this.list(item);
    this.expect(')');
    return items;
  }

  /** Any number of items between two brackets. */
  enclosed<T>(open: string, item: (cursor: Cursor) => T, close: string): T[] {
    this.expect(open);
    const items = this.at(close) ? [] : this.list(item);
    this.expect(close);
    return items;
  }

  descend(): void {
    if (++this.depth > MAX_NESTING) {
      throw syntaxError(`Expressions and types can nest at most ${MAX_NESTING} deep.`, this.token);
    }
  }

  /** Parses something that may hold more of its own kind. */
  nested<T>(inner: (cursor: Cursor) => T): T {
    const { depth } = this;
    this.descend();
    const result = inner(this);
    this.depth = depth;
    return result;
  }
}

export function isMark(token: Token, text: string): boolean {
  return token.text === text && (token.kind === 'word' || token.kind === 'symbol');
}

export function isName({ kind, text }: Token): boolean {
  return kind === 'word' ? !RESERVED_WORDS.has(text) : kind === 'quoted' && text !== '';
}

export function syntaxError(message: string, { start, end }: Span, why?: string): Refusal {
  return new Refusal('syntax', message, { span: { start, end }, why });
}
