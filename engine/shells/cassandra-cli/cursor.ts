import { replaceSpan, textOf } from '../../cql/syntax/edit.ts';
import { type Lesson, Refusal, type Span } from '../../errors.ts';
import { excerpt } from '../../values/quoting.ts';
import type { Literal } from './ast.ts';
import { COMMANDS } from './glossary.ts';
import { type Token, tokenAt } from './lexer.ts';

/** The kinds of place in a statement, as an error names them. Completion fills each from the schema or the glossary. */
const SLOTS = {
  family: "a column family's name",
  keyspace: "a keyspace's name",
  name: 'a name',
  key: 'a row key',
  column: "a column's name",
  value: 'a value',
  number: 'a whole number',
  type: 'a type',
  attribute: "an attribute's name",
  setting: "the attribute's value",
  option: "an option's name",
  part: 'keys, comparator, sub_comparator or validator',
  level: 'a consistency level',
} as const;
export type Slot = keyof typeof SLOTS;

const ESCAPES: Readonly<Record<string, string>> = { 0: '\0', b: '\b', n: '\n', r: '\r', t: '\t', Z: '\x1a' };

/** Text as a string of this language. */
export function quoted(text: string): string {
  return `'${text.replace(/['\\]/g, '\\$&')}'`;
}

export function syntaxError(message: string, lesson: Lesson): Refusal {
  return new Refusal('syntax', message, lesson);
}

/** Walks the tokens of one statement. */
export class Cursor {
  token: Token;
  /** Where the token before this one ended. */
  end = 0;
  /** The statement's first word, once it is known. */
  command = '';
  /** What could have come where the text ran out. */
  expected: { readonly words: string[]; readonly slots: Slot[] } | undefined = undefined;

  constructor(readonly text: string) {
    this.token = this.codeAt(0);
  }

  advance(): Token {
    const { token } = this;
    this.end = token.end;
    this.token = this.codeAt(token.end);
    return token;
  }

  /** Takes a keyword or a symbol, if it comes next. */
  accept(text: string): boolean {
    const { token } = this;
    const found = token.text === text && token.kind !== 'string';
    if (found) this.advance();
    else this.expected?.words.push(...(token.kind === 'end' ? [text] : []));
    return found;
  }

  /** The same, for a word that is a keyword only here. */
  acceptWord(word: string): boolean {
    if (this.token.kind !== 'word' || this.token.text.toLowerCase() !== word) return this.accept(word);
    this.advance();
    return true;
  }

  expect(text: string): void {
    if (!this.accept(text)) this.fail(text);
  }

  /** A word, string or whole number, if one comes next. */
  optional(slot: Slot): Literal | undefined {
    const { kind } = this.token;
    if (kind === 'string') return this.unescaped(this.advance());
    if (kind === 'word' || kind === 'integer' || (kind === 'decimal' && slot === 'setting'))
      return this.advance() as Literal;
    if (kind === 'end') this.expected?.slots.push(slot);
    return undefined;
  }

  literal(slot: Slot): Literal {
    return this.optional(slot) ?? this.failAtLiteral(slot);
  }

  integer(): Literal {
    return this.token.kind === 'integer' ? (this.advance() as Literal) : this.fail(SLOTS.number);
  }

  fail(wanted: string, lesson?: Lesson): never {
    const { token, text, command } = this;
    if (token.kind === 'unclosed')
      throw syntaxError(`This ${token.text === '/*' ? 'comment' : 'string'} is never closed.`, { span: token });
    const over = token.kind === 'end' || (token.kind === 'symbol' && token.text === ';');
    const span: Span = over ? { start: Math.max(0, this.end - 1), end: this.end } : token;
    const problem = over ? 'The statement ends too early' : `${excerpt(textOf(text, token))} does not fit here`;
    const why = command ? `Write ${command} ${COMMANDS[command].usage}` : undefined;
    throw syntaxError(`${problem}: expected ${wanted}.`, { span, why, ...lesson });
  }

  private failAtLiteral(slot: Slot): never {
    const { token, text } = this;
    if (token.text === '"') {
      const statement = text.replace(/'(?:[^'\\]|\\.)*'|"([^"]*)"/g, (all, inner) =>
        inner === undefined ? all : quoted(inner),
      );
      const span = { start: token.start, end: text.indexOf('"', token.end) + 1 || token.end };
      throw syntaxError('Text goes in single quotes.', { span, fixes: [{ title: 'Use single quotes', statement }] });
    }
    if (token.kind !== 'keyword' && token.kind !== 'decimal') return this.fail(SLOTS[slot]);
    const word = textOf(text, token);
    throw syntaxError(
      `${word} is ${token.kind === 'keyword' ? 'a keyword' : 'a fraction'}, so as ${SLOTS[slot]} it needs quotes.`,
      {
        span: token,
        fixes: [{ title: `Use '${word}'`, statement: replaceSpan(text, token, `'${word}'`) }],
      },
    );
  }

  private unescaped(token: Token): Literal {
    if (!token.text.includes('\\')) return token as Literal;
    const text = token.text.replace(/\\(?:u([\da-fA-F]{4})|(.))/gs, (_, hex: string | undefined, mark: string) => {
      if (hex) return String.fromCharCode(Number.parseInt(hex, 16));
      if (/[1-9u]/.test(mark))
        throw syntaxError(`\\${mark} is no escape. A backslash itself is \\\\.`, { span: token });
      return ESCAPES[mark] ?? mark;
    });
    return { kind: 'string', text, start: token.start, end: token.end };
  }

  private codeAt(offset: number): Token {
    let token = tokenAt(this.text, offset);
    while (token.kind === 'comment') token = tokenAt(this.text, token.end);
    return token;
  }
}
