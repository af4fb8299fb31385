/** Walks the tree that the parser made. Nothing that the user typed is ever run as JavaScript. */
import { HBaseRefusal } from '../../../hbase/refusal.ts';
import type { BlockNode, CallNode, Node } from './ast.ts';
import { HASH_METHODS, itemsOf, LIST_METHODS } from './collections.ts';
import { checkBytes, checkTurns } from './limits.ts';
import { NUMBER_METHODS } from './numbers.ts';
import { STRING_METHODS } from './strings.ts';
import {
  type Block,
  className,
  compare,
  equal,
  inspect,
  isInteger,
  isTruthy,
  methods,
  RubyFloat,
  RubyObject,
  RubyRange,
  type RubyValue,
  toBytes,
} from './values.ts';

/** What lies outside the language: the commands and constants. It refuses a name that it does not know. */
export type Surroundings = (name: string, args: RubyValue[], variables: Iterable<string>) => RubyValue;

const COMMON_METHODS = methods<RubyValue>({
  '==': (self, [other]) => equal(self, other),
  '!=': (self, [other]) => !equal(self, other),
  '<': (self, [other]) => compare(self, other) < 0,
  '<=': (self, [other]) => compare(self, other) <= 0,
  '>': (self, [other]) => compare(self, other) > 0,
  '>=': (self, [other]) => compare(self, other) >= 0,
  '!': (self) => !isTruthy(self),
  'nil?': (self) => self === null,
  to_s: toBytes,
  inspect: (self) => inspect(self),
});

/** Undefined if the value has no such method. */
function ownMethod(self: RubyValue, name: string, args: RubyValue[], block: Block | undefined): RubyValue | undefined {
  if (typeof self === 'string') return STRING_METHODS.get(name)?.(self, args, block);
  if (isInteger(self) || self instanceof RubyFloat) return NUMBER_METHODS.get(name)?.(self, args, block);
  if (self instanceof RubyObject) return self.send(name, args);
  if (self instanceof Map && HASH_METHODS.has(name)) return HASH_METHODS.get(name)?.(self, args, block);
  const isList = Array.isArray(self) || self instanceof Map || self instanceof RubyRange;
  return isList ? LIST_METHODS.get(name)?.(itemsOf(self), args, block) : undefined;
}

function send(self: RubyValue, name: string, args: RubyValue[], block: Block | undefined): RubyValue {
  const result = ownMethod(self, name, args, block);
  if (result !== undefined) return result;
  const common = COMMON_METHODS.get(name);
  if (common) return common(self, args, block);
  throw new HBaseRefusal('NoMethodError', `In Ringside’s Ruby, ${className(self)} has no method ${name}.`);
}

/** A block's own variables, and the way out to those around it. */
interface Scope {
  readonly variables: Map<string, RubyValue>;
  readonly outer?: Scope;
}

function scopeWith(scope: Scope | undefined, name: string): Scope | undefined {
  let found = scope;
  while (found && !found.variables.has(name)) found = found.outer;
  return found;
}

/** `break` and `next` are thrown to the loop that they leave. */
const JUMPS = {
  break: new HBaseRefusal('SyntaxError', 'break belongs inside a loop.'),
  next: new HBaseRefusal('SyntaxError', 'next belongs inside a loop.'),
};

function until(jump: keyof typeof JUMPS, work: () => RubyValue): RubyValue {
  try {
    return work();
  } catch (error) {
    if (error === JUMPS[jump]) return null;
    throw error;
  }
}

export class Interpreter {
  /** The shell's variables, which last from one statement to the next. */
  readonly top: Scope = { variables: new Map() };
  /** The call that began last. After a refusal, it is the one at fault. */
  current: CallNode | undefined = undefined;
  private turns = 0;

  constructor(private readonly surroundings: Surroundings) {}

  run(program: readonly Node[]): RubyValue {
    this.turns = 0;
    this.current = undefined;
    return this.sequence(program, this.top);
  }

  private sequence(nodes: readonly Node[], scope: Scope): RubyValue {
    let value: RubyValue = null;
    for (const node of nodes) value = this.evaluate(node, scope);
    return value;
  }

  private evaluate(node: Node, scope: Scope): RubyValue {
    switch (node.kind) {
      case 'literal':
        return node.value;
      case 'call':
        return this.call(node, scope);
      case 'sequence':
        return this.sequence(node.parts, scope);
      case 'interpolation': {
        let text = '';
        for (const part of node.parts) text += toBytes(this.evaluate(part, scope));
        checkBytes(text.length);
        return text;
      }
      case 'array':
        return node.parts.map((part) => this.evaluate(part, scope));
      case 'hash':
        return new Map(node.entries.map(([key, value]) => [this.evaluate(key, scope), this.evaluate(value, scope)]));
      case 'range':
        return new RubyRange(this.evaluate(node.first, scope), this.evaluate(node.last, scope), node.exclusive);
      case 'assign': {
        const value = this.evaluate(node.value, scope);
        (scopeWith(scope, node.name) ?? scope).variables.set(node.name, value);
        return value;
      }
      case 'and':
      case 'or': {
        const left = this.evaluate(node.left, scope);
        return isTruthy(left) === (node.kind === 'and') ? this.evaluate(node.right, scope) : left;
      }
      case 'if':
        return this.sequence(isTruthy(this.evaluate(node.condition, scope)) ? node.yes : node.no, scope);
      case 'while':
        return until('break', () => {
          while (isTruthy(this.evaluate(node.condition, scope)))
            this.turn({ parameters: [], body: node.body }, [], scope);
          return null;
        });
      case 'for':
        return until('break', () => {
          for (const item of itemsOf(this.evaluate(node.over, scope))) this.turn(node, [item], scope);
          return null;
        });
      case 'break':
      case 'next':
        throw JUMPS[node.kind];
    }
  }

  /** One turn of a loop or block. Several parameters take an array apart. */
  private turn({ parameters, body }: BlockNode, args: RubyValue[], scope: Scope): RubyValue {
    checkTurns(++this.turns);
    const values = parameters.length > 1 && args.length === 1 && Array.isArray(args[0]) ? args[0] : args;
    for (let i = 0; i < parameters.length; i++) scope.variables.set(parameters[i], values[i] ?? null);
    return until('next', () => this.sequence(body, scope));
  }

  private call(node: CallNode, scope: Scope): RubyValue {
    const { name, block } = node;
    if (!node.receiver && node.args.length === 0) {
      const holder = scopeWith(scope, name);
      if (holder) return holder.variables.get(name) as RubyValue;
    }
    const self = node.receiver && this.evaluate(node.receiver, scope);
    const args = node.args.map((arg) => this.evaluate(arg, scope));
    this.current = node;
    if (self === undefined) {
      if (block) throw new HBaseRefusal('NotImplementedError', `In Ringside’s Ruby, ${name} takes no block.`);
      return this.surroundings(name, args, scope.variables.keys());
    }
    if (!block) return send(self, name, args, undefined);
    const body: Block = (...items) => this.turn(block, items, { variables: new Map(), outer: scope });
    return until('break', () => send(self, name, args, body));
  }
}
