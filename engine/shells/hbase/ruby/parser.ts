/** Reads the part of Ruby that people type into the HBase shell. The rest is refused by name. */
import { insertAt, replaceSpan } from '../../../cql/syntax/edit.ts';
import { type Fix, Refusal } from '../../../errors.ts';
import { fromText } from '../../../hbase/bytes.ts';
import { matchEnd } from '../../scanning.ts';
import type { BlockNode, CallNode, Node } from './ast.ts';
import { KEYWORDS, PLAIN_LINE, type Token, tokenAt } from './lexer.ts';
import { MAX_NESTING } from './limits.ts';
import { doubleQuoted, numberOf, singleQuoted, straightened } from './literals.ts';
import type { RubyValue } from './values.ts';

const PRECEDENCE = new Map(
  ['.. ...', '||', '&&', '== != <=>', '< <= > >=', '| ^', '&', '<< >>', '+ -', '* / %', '**'].flatMap((level, i) =>
    level.split(' ').map((operator): [string, number] => [operator, i + 1]),
  ),
);
const TIGHTEST = PRECEDENCE.get('**') as number;
const ASSIGNMENTS = new Set(['=', '+=', '-=', '*=', '/=', '%=']);
const SEVERAL_NAMES = /\w+(?:, *\w+)+ *=(?![=>])/y;
const WORD_VALUES = new Map<string, RubyValue>(Object.entries({ true: true, false: false, nil: null }));
const CLOSERS = new Set(['end', 'else', 'elsif', '}', ')']);
const MISSING_RUBY = new Map(
  Object.entries({
    def: 'method definitions',
    class: 'classes',
    module: 'modules',
    begin: 'begin and rescue',
    case: 'case',
    return: 'return',
    yield: 'yield',
    '->': 'lambdas',
    '/': 'regular expression literals',
    '=~': 'regular expression literals',
    $: 'global variables',
    '@': 'instance variables',
    '`': 'commands of the operating system',
    '<<': 'here documents',
  }),
);

export function parse(text: string): Node[] {
  const plain = plainCall(text);
  if (plain) return [plain];
  const parser = new Parser(text, 0, 0);
  const statements = parser.statements();
  parser.finish('');
  return statements;
}

function plainCall(text: string): CallNode | undefined {
  const name = matchEnd(PLAIN_LINE, text, 0) === text.length && text.slice(0, text.indexOf(' '));
  if (!name || KEYWORDS.has(name)) return undefined;
  const args: Node[] = [];
  for (let start = name.length + 1, end = 0; start < text.length; start = end + ', '.length) {
    const isString = text[start] === "'";
    end = isString ? text.indexOf("'", start + 1) + 1 : text.indexOf(',', start);
    if (end < 0) end = text.length;
    args.push(literal(isString ? text.slice(start + 1, end - 1) : Number(text.slice(start, end))));
  }
  return { kind: 'call', receiver: undefined, name, args, block: undefined, start: 0, end: name.length };
}

function literal(value: RubyValue): Node {
  return { kind: 'literal', value };
}

function call(receiver: Node | undefined, at: Token, name: string, args: readonly Node[], block?: BlockNode): CallNode {
  return { kind: 'call', receiver, name, args, block, start: at.start, end: at.end };
}

/** The block that a symbol stands for: it calls that method of its first parameter, with the others. */
function sending(at: Token, method: string, others: number): BlockNode {
  const parameters = ['self', 'other'].slice(0, others + 1);
  const [self, ...args] = parameters.map((name) => call(undefined, at, name, []));
  return { parameters, body: [call(self, at, method, args)] };
}

class Parser {
  private token: Token;
  /** In the head of a loop, `do` belongs to the loop and not to a call. */
  private inLoopHead = false;

  constructor(
    private readonly text: string,
    private previousEnd: number,
    private depth: number,
  ) {
    this.token = this.read(previousEnd);
  }

  statements(): Node[] {
    const statements: Node[] = [];
    for (;;) {
      while (this.accept('\n') || this.accept(';'));
      if (this.atClose()) return statements;
      statements.push(this.statement());
      if (!this.atClose() && !this.at('\n') && !this.at(';')) throw this.unexpected('the end of the command');
    }
  }

  finish(closer: string): void {
    if (!this.at(closer)) throw this.unexpected(closer || 'a command');
  }

  private statement(): Node {
    const { depth } = this;
    let node = matchEnd(SEVERAL_NAMES, this.text, this.token.start) > 0 ? this.unpacking() : this.logical();
    for (let { text } = this.token; /^(?:if|unless|while|until)$/.test(text); { text } = this.token) {
      const condition = this.condition();
      this.deepen();
      node =
        text === 'if' || text === 'unless'
          ? { kind: 'if', condition, yes: [node], no: [] }
          : { kind: 'while', condition, body: [node] };
    }
    this.depth = depth;
    return node;
  }

  /** `a, b = 1, 2` */
  private unpacking(): Node {
    return { kind: 'unpack', names: this.names('='), values: this.list('') };
  }

  private logical(): Node {
    const { depth } = this;
    let left = this.expression();
    while (this.at('and') || this.at('or')) {
      this.deepen();
      left = { kind: this.advance().text as 'and' | 'or', left, right: this.expression() };
    }
    this.depth = depth;
    return left;
  }

  private expression(): Node {
    this.deepen();
    this.skipNewlines();
    const first = this.token;
    let node = this.accept('not') ? call(this.expression(), first, '!', []) : this.binary(1);
    if (this.accept('?')) {
      const yes = [this.expression()];
      this.expect(':');
      node = { kind: 'if', condition: node, yes, no: [this.expression()] };
    } else if (this.token.kind === 'operator' && ASSIGNMENTS.has(this.token.text)) node = this.assignment(node);
    this.depth--;
    return node;
  }

  private assignment(target: Node): Node {
    const sign = this.token;
    if (target.kind !== 'call' || (target.name !== '[]' && (target.receiver || target.args.length > 0)))
      throw this.refuse('Only a variable, or an item of an array or hash, can be assigned to.');
    this.advance();
    const right = this.expression();
    const value = sign.text === '=' ? right : call(target, sign, sign.text[0], [right]);
    return target.receiver
      ? call(target.receiver, sign, '[]=', [...target.args, value])
      : { kind: 'assign', name: target.name, value };
  }

  private binary(least: number): Node {
    const { depth } = this;
    let left = this.unary();
    for (;;) {
      const level = this.token.kind === 'operator' ? (PRECEDENCE.get(this.token.text) ?? 0) : 0;
      if (level < least) break;
      this.deepen();
      const sign = this.advance();
      this.skipNewlines();
      const right = this.binary(level === TIGHTEST ? level : level + 1);
      if (level === 1) left = { kind: 'range', first: left, last: right, exclusive: sign.text === '...' };
      else if (level <= 3) left = { kind: sign.text === '&&' ? 'and' : 'or', left, right };
      else left = call(left, sign, sign.text, [right]);
    }
    this.depth = depth;
    return left;
  }

  private unary(): Node {
    const sign = this.token;
    if (!this.accept('-') && !this.accept('!')) return this.postfix(this.primary());
    this.deepen();
    // A minus is part of a number, so -5.abs is 5; but it binds less tightly than **.
    if (sign.text === '-' && this.token.kind === 'number' && this.read(this.token.end).text === '.')
      return this.postfix(call(this.primary(), sign, '-@', []));
    return call(this.binary(TIGHTEST), sign, sign.text === '-' ? '-@' : '!', []);
  }

  private postfix(primary: Node): Node {
    for (let node = primary; ; this.deepen()) {
      const { token } = this;
      if (token.kind !== 'operator') return node;
      if (!token.spaced && this.accept('[')) node = call(node, token, '[]', this.list(']'));
      else if (this.accept('.') || this.accept('::')) {
        this.skipNewlines();
        if (this.token.kind !== 'word') throw this.unexpected('the name of a method');
        node = this.invocation(node);
      } else return node;
    }
  }

  private primary(): Node {
    const { token } = this;
    const { kind, text } = token;
    if (kind === 'string') return this.string();
    if (kind === 'word' && !KEYWORDS.has(text) && !WORD_VALUES.has(text)) return this.invocation(undefined);
    if (kind === 'number') {
      const value = numberOf(text);
      if (value === undefined)
        throw this.refuse(`In Ruby a leading 0 makes ${text} an octal number. Put it in quotes.`);
      this.advance();
      return literal(value);
    }
    if (kind === 'symbol') return literal(Symbol.for(this.advance().text.slice(1)));
    if (kind === 'words') {
      const words = this.advance().text.slice(3, -1).match(/\S+/g) ?? [];
      return { kind: 'array', parts: words.map((word) => literal(fromText(word))) };
    }
    if (WORD_VALUES.has(text)) return literal(WORD_VALUES.get(this.advance().text) as RubyValue);
    if (this.accept('[')) return { kind: 'array', parts: this.list(']') };
    if (this.accept('{')) return this.hash();
    if (this.accept('(')) return { kind: 'sequence', parts: this.body(')') };
    if (text === 'if' || text === 'unless') return this.conditional();
    if (text === 'break' || text === 'next') return { kind: this.advance().text as typeof text };
    if (text === 'while' || text === 'until')
      return { kind: 'while', condition: this.loopHead(() => this.condition()), body: this.body('end') };
    if (this.accept('for')) {
      const parameters = this.names('in');
      return { kind: 'for', parameters, over: this.loopHead(() => this.expression()), body: this.body('end') };
    }
    throw this.unexpected('a value');
  }

  private string(): Node {
    const { start, text: typed } = this.advance();
    const text = straightened(typed);
    if (text[0] === "'") return literal(singleQuoted(text.slice(1, -1)));
    const parts = doubleQuoted(text).map((piece): Node => {
      if (typeof piece === 'string') return literal(piece);
      const inner = new Parser(this.text, start + piece.codeAt, this.depth + 1);
      const code = inner.statements();
      inner.finish('}');
      return code.length === 1 && code[0].kind !== 'literal' ? code[0] : { kind: 'sequence', parts: code };
    });
    return parts.length === 1 && parts[0].kind === 'literal' ? parts[0] : { kind: 'interpolation', parts };
  }

  /** A name, with the arguments and the block that follow it. */
  private invocation(receiver: Node | undefined): Node {
    const name = this.advance();
    let args: Node[] = [];
    const bracketed = !this.token.spaced && this.accept('(');
    if (bracketed && this.at('&')) return call(receiver, name, name.text, [], this.methodAsBlock());
    if (bracketed) args = this.list(')');
    else if (this.startsArgument(name.text)) args = this.list('');
    const last = args.at(-1);
    if (/^(?:inject|reduce)$/.test(name.text) && last?.kind === 'literal' && typeof last.value === 'symbol')
      return call(receiver, name, name.text, args.slice(0, -1), sending(name, last.value.description as string, 1));
    const braces = (bracketed || args.length === 0) && this.accept('{');
    if (!braces && (this.inLoopHead || !this.accept('do'))) return call(receiver, name, name.text, args);
    const parameters = this.accept('|') ? this.names('|') : [];
    return call(receiver, name, name.text, args, { parameters, body: this.body(braces ? '}' : 'end') });
  }

  /** `&:name)` */
  private methodAsBlock(): BlockNode {
    this.advance();
    if (this.token.kind !== 'symbol') throw this.unexpected('a method’s name, such as :to_s,');
    const symbol = this.advance();
    this.expect(')');
    return sending(symbol, symbol.text.slice(1), /^:\w/.test(symbol.text) ? 0 : 1);
  }

  private startsArgument(name: string): boolean {
    const { kind, text, spaced } = this.token;
    if (kind === 'operator') return spaced && ('([!'.includes(text) || (text === '-' && name === 'puts'));
    return kind === 'word' ? !KEYWORDS.has(text) : kind !== 'newline' && kind !== 'end';
  }

  /** Values with commas between. Pairs at its end are one hash, without braces. Arguments without brackets have no closer. */
  private list(closer: string): Node[] {
    const items: Node[] = [];
    const entries: [Node, Node][] = [];
    do {
      this.skipNewlines();
      if (closer && this.at(closer)) break;
      const isLabel = this.token.kind === 'label';
      const first = isLabel ? literal(Symbol.for(this.advance().text.slice(0, -1))) : this.expression();
      if (isLabel || this.accept('=>')) entries.push([first, this.expression()]);
      else if (entries.length > 0 || closer === '}') throw this.unexpected('=>');
      else items.push(first);
      if (closer) this.skipNewlines();
    } while (this.accept(','));
    if (closer) this.expect(closer);
    if (entries.length > 0 || closer === '}') items.push({ kind: 'hash', entries });
    return items;
  }

  private hash(): Node {
    return this.list('}')[0];
  }

  private conditional(): Node {
    this.deepen();
    const condition = this.condition();
    this.accept('then');
    const yes = this.statements();
    if (this.at('elsif')) return { kind: 'if', condition, yes, no: [this.conditional()] };
    const no = this.accept('else') ? this.statements() : [];
    this.expect('end');
    return { kind: 'if', condition, yes, no };
  }

  /** A keyword and the test after it. */
  private condition(): Node {
    const keyword = this.advance();
    const test = this.logical();
    return keyword.text.startsWith('un') ? call(test, keyword, '!', []) : test;
  }

  private loopHead(read: () => Node): Node {
    this.inLoopHead = true;
    const head = read();
    this.inLoopHead = false;
    this.accept('do');
    return head;
  }

  private names(closer: string): string[] {
    const names: string[] = [];
    do {
      if (this.token.kind !== 'word' || KEYWORDS.has(this.token.text)) throw this.unexpected('the name of a variable');
      names.push(this.advance().text);
    } while (this.accept(','));
    this.expect(closer);
    return names;
  }

  private body(closer: string): Node[] {
    const statements = this.statements();
    this.expect(closer);
    return statements;
  }

  private deepen(): void {
    if (++this.depth > MAX_NESTING) throw this.refuse(`Ringside’s Ruby is nested at most ${MAX_NESTING} deep.`);
  }

  private read(from: number): Token {
    const token = tokenAt(this.text, from);
    return token.kind === 'comment' ? tokenAt(this.text, token.end) : token;
  }

  private advance(): Token {
    const { token } = this;
    this.previousEnd = token.end;
    this.token = this.read(token.end);
    return token;
  }

  private at(text: string): boolean {
    return this.token.text === text;
  }

  private atClose(): boolean {
    return this.token.kind === 'end' || (this.token.kind !== 'string' && CLOSERS.has(this.token.text));
  }

  private accept(text: string): boolean {
    if (!this.at(text)) return false;
    this.advance();
    return true;
  }

  private expect(text: string): void {
    if (!this.accept(text)) throw this.unexpected(text);
  }

  private skipNewlines(): void {
    while (this.token.kind === 'newline') this.advance();
  }

  private unexpected(expected: string): Refusal {
    const { kind, text } = this.token;
    if (kind === 'unclosed') return this.refuse('This string has no closing quote.');
    if (expected === '=>' && (text === '->' || text === ':'))
      return this.refuse('An option and its value are joined by =>.', {
        title: 'Use =>',
        statement: replaceSpan(this.text, this.token, '=>'),
      });
    if (MISSING_RUBY.has(text)) return this.refuse(`Ringside’s Ruby does not have ${MISSING_RUBY.get(text)}.`);
    if (kind === 'string' || kind === 'number' || text === '{')
      return this.refuse('A comma is missing before this.', {
        title: 'Add a comma',
        statement: insertAt(this.text, this.previousEnd, ','),
      });
    const found = kind === 'end' || kind === 'newline' ? 'The command ends' : `There is ${text}`;
    return this.refuse(`${found} where ${expected} should be.`);
  }

  private refuse(message: string, ...fixes: Fix[]): Refusal {
    const { start, end } = this.token;
    const span = start < end ? { start, end } : { start: Math.max(this.previousEnd - 1, 0), end: this.previousEnd };
    return new Refusal('syntax', message, { span, fixes, exception: 'SyntaxError' });
  }
}
