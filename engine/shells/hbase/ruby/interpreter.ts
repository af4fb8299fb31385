/** Walks the tree that the parser made. Nothing that the user typed is ever run as JavaScript. */
import { HBaseRefusal } from '../../../hbase/refusal.ts';
import type { BlockNode, CallNode, Node } from './ast.ts';
import { HASH_METHODS, itemsOf, LIST_METHODS } from './collections.ts';
import { ENUMERATORS, each, finish, ITERATORS, SIEVES } from './iterators.ts';
import { checkBytes, checkLimit, checkTurns, MAX_LOOP_SECONDS, MAX_MADE_BYTES } from './limits.ts';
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
  type Work,
} from './values.ts';

/** A loop pauses this often, so that it can be cancelled. */
const PAUSE_MILLIS = 15;
const ITEM_BYTES = 8;

/** What lies outside the language. */
export interface Surroundings {
  /** Runs a command, or gives a constant. It refuses a name that it does not know. */
  invoke(name: string, args: RubyValue[], variables: Iterable<string>): RubyValue;
  /** From 0 up to 1. */
  random(): number;
}

const COMMON_METHODS = methods<RubyValue>({
  '==': (self, [other]) => equal(self, other),
  '!=': (self, [other]) => !equal(self, other),
  '<': (self, [other]) => compare(self, other) < 0,
  '<=': (self, [other]) => compare(self, other) <= 0,
  '>': (self, [other]) => compare(self, other) > 0,
  '>=': (self, [other]) => compare(self, other) >= 0,
  '<=>': (self, [other]) => compare(self, other),
  '!': (self) => !isTruthy(self),
  'nil?': (self) => self === null,
  to_s: toBytes,
  inspect: (self) => inspect(self),
});

const CHANCE_METHODS = new Map<string, (items: RubyValue[], random: () => number) => RubyValue>([
  ['sample', (items, random) => items[Math.floor(random() * items.length)] ?? null],
  [
    'shuffle',
    (items, random) =>
      items
        .map((item) => ({ item, place: random() }))
        .sort((a, b) => a.place - b.place)
        .map(({ item }) => item),
  ],
]);

function isList(value: RubyValue): boolean {
  return Array.isArray(value) || value instanceof Map || value instanceof RubyRange;
}

/** Undefined if the value has no such method. */
function ownMethod(self: RubyValue, name: string, args: RubyValue[]): RubyValue | undefined {
  if (typeof self === 'string') return STRING_METHODS.get(name)?.(self, args);
  if (isInteger(self) || self instanceof RubyFloat) return NUMBER_METHODS.get(name)?.(self, args);
  if (self instanceof RubyObject) return self.send(name, args);
  if (self instanceof Map && HASH_METHODS.has(name)) return HASH_METHODS.get(name)?.(self, args);
  return isList(self) ? LIST_METHODS.get(name)?.(itemsOf(self), args) : undefined;
}

function send(self: RubyValue, name: string, args: RubyValue[]): RubyValue {
  const result = ownMethod(self, name, args);
  if (result !== undefined) return result;
  const common = COMMON_METHODS.get(name);
  if (common) return common(self, args);
  if (isList(self) && ITERATORS.has(name))
    throw new HBaseRefusal('ArgumentError', `In Ringside’s Ruby, ${name} needs a block, such as { |x| … }.`);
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

function* until(jump: keyof typeof JUMPS, work: Work): Work {
  try {
    return yield* work;
  } catch (error) {
    if (error === JUMPS[jump]) return null;
    throw error;
  }
}

function assign(scope: Scope, name: string, value: RubyValue): RubyValue {
  (scopeWith(scope, name) ?? scope).variables.set(name, value);
  return value;
}

const ALWAYS: Node = { kind: 'literal', value: true };

/**
 * Loops, and the statements around them, are generators, which can be paused. An expression is worked out in one go,
 * which is quicker, even if there is a loop inside it.
 */
export class Interpreter {
  /** The shell's variables, which last from one statement to the next. */
  readonly top: Scope = { variables: new Map() };
  /** The call that began last. After a refusal, it is the one at fault. */
  current: CallNode | undefined = undefined;
  turns = 0;
  private madeBytes = 0;
  /** The time that the statement's loops ran before their last pause, and when they went on. */
  private spentMillis = 0;
  private resumedAt = 0;

  constructor(private readonly surroundings: Surroundings) {}

  /** Each `next` runs as far as a pause. A lone command has none, and is spared the cost of a generator. */
  run(program: readonly Node[]): Iterator<undefined, RubyValue> {
    this.turns = 0;
    this.madeBytes = 0;
    this.spentMillis = 0;
    this.current = undefined;
    const [first] = program;
    const isOneCommand = program.length === 1 && first.kind === 'call' && !first.block;
    return isOneCommand
      ? { next: () => ({ done: true, value: this.call(first, this.top) }) }
      : this.sequence(program, this.top);
  }

  private *sequence(nodes: readonly Node[], scope: Scope): Work {
    let value: RubyValue = null;
    for (const node of nodes)
      value = node.kind === 'call' && !node.block ? this.call(node, scope) : yield* this.statement(node, scope);
    return value;
  }

  private *statement(node: Node, scope: Scope): Work {
    switch (node.kind) {
      case 'sequence':
        return yield* this.sequence(node.parts, scope);
      case 'assign':
        return assign(scope, node.name, yield* this.statement(node.value, scope));
      case 'if':
        return yield* this.sequence(isTruthy(this.evaluate(node.condition, scope)) ? node.yes : node.no, scope);
      case 'while':
        return yield* until('break', this.repeat(node.condition, node.body, scope));
      case 'for': {
        const items = itemsOf(this.evaluate(node.over, scope));
        return yield* until(
          'break',
          each(items, (item) => this.turn(node, [item], scope), null),
        );
      }
      case 'call':
        return node.block ? yield* until('break', this.iterate(node, node.block, scope)) : this.call(node, scope);
      default:
        return this.evaluate(node, scope);
    }
  }

  private evaluate(node: Node, scope: Scope): RubyValue {
    switch (node.kind) {
      case 'literal':
        return node.value;
      case 'call':
        return node.block ? finish(this.statement(node, scope)) : this.call(node, scope);
      case 'interpolation': {
        let text = '';
        for (const part of node.parts) text += toBytes(this.evaluate(part, scope));
        checkBytes(text.length);
        return this.made(text);
      }
      case 'array':
        return node.parts.map((part) => this.evaluate(part, scope));
      case 'hash': {
        const hash = new Map<RubyValue, RubyValue>();
        for (const [key, value] of node.entries) hash.set(this.evaluate(key, scope), this.evaluate(value, scope));
        return hash;
      }
      case 'range':
        return new RubyRange(this.evaluate(node.first, scope), this.evaluate(node.last, scope), node.exclusive);
      case 'unpack': {
        const values = node.values.map((value) => this.evaluate(value, scope));
        const items = values.length === 1 && Array.isArray(values[0]) ? values[0] : values;
        for (const [i, name] of node.names.entries()) assign(scope, name, items[i] ?? null);
        return items;
      }
      case 'and':
      case 'or': {
        const left = this.evaluate(node.left, scope);
        return isTruthy(left) === (node.kind === 'and') ? this.evaluate(node.right, scope) : left;
      }
      case 'break':
      case 'next':
        throw JUMPS[node.kind];
      case 'sequence':
      case 'assign':
      case 'if':
      case 'while':
      case 'for':
        return finish(this.statement(node, scope));
    }
  }

  private *repeat(condition: Node, body: readonly Node[], scope: Scope): Work {
    while (isTruthy(this.evaluate(condition, scope))) yield* this.turn({ parameters: [], body }, [], scope);
    return null;
  }

  /** One turn of a loop or block. Several parameters take an array apart. */
  private *turn({ parameters, body }: BlockNode, args: RubyValue[], scope: Scope): Work {
    checkTurns(++this.turns);
    if (this.turns === 1) this.resumedAt = performance.now();
    const millis = performance.now() - this.resumedAt;
    if (millis > PAUSE_MILLIS) {
      this.spentMillis += millis;
      checkLimit(this.spentMillis / 1000, MAX_LOOP_SECONDS, 'seconds of looping in one statement');
      yield;
      this.resumedAt = performance.now();
    }
    const values = parameters.length > 1 && args.length === 1 && Array.isArray(args[0]) ? args[0] : args;
    for (let i = 0; i < parameters.length; i++) scope.variables.set(parameters[i], values[i] ?? null);
    return yield* until('next', this.sequence(body, scope));
  }

  /** A call with a block. */
  private *iterate(node: CallNode, block: BlockNode, scope: Scope): Work {
    const { name, receiver } = node;
    if (!receiver && name === 'loop')
      return yield* this.repeat(ALWAYS, block.body, { variables: new Map(), outer: scope });
    const self = receiver && (yield* this.statement(receiver, scope));
    const args = node.args.map((arg) => this.evaluate(arg, scope));
    const body: Block = (...items) => this.turn(block, items, { variables: new Map(), outer: scope });
    const iterator = ITERATORS.get(name);
    this.current = node;
    if (self !== undefined && iterator && isList(self)) {
      const result = yield* iterator(itemsOf(self), body, args);
      return self instanceof Map && SIEVES.has(name) ? new Map(result as [RubyValue, RubyValue][]) : result;
    }
    if (self !== undefined && ENUMERATORS.has(name)) return yield* each(itemsOf(send(self, name, args)), body, self);
    throw new HBaseRefusal('NotImplementedError', `Ringside’s Ruby has no ${name} that takes a block.`);
  }

  private call(node: CallNode, scope: Scope): RubyValue {
    const { name } = node;
    if (!node.receiver && node.args.length === 0) {
      const holder = scopeWith(scope, name);
      if (holder) return holder.variables.get(name) as RubyValue;
    }
    const self = node.receiver && this.evaluate(node.receiver, scope);
    const args = node.args.map((arg) => this.evaluate(arg, scope));
    this.current = node;
    if (self === undefined) return this.made(this.surroundings.invoke(name, args, scope.variables.keys()));
    const byChance = Array.isArray(self) && args.length === 0 && CHANCE_METHODS.get(name);
    const result = byChance ? byChance(self, () => this.surroundings.random()) : send(self, name, args);
    return result === self || (name === '[]' && args.length === 1 && isInteger(args[0])) ? result : this.made(result);
  }

  private made(value: RubyValue): RubyValue {
    if (typeof value === 'string') this.madeBytes += value.length;
    else if (Array.isArray(value)) this.madeBytes += ITEM_BYTES * value.length;
    checkLimit(this.madeBytes, MAX_MADE_BYTES, 'bytes of new strings and arrays in one statement');
    return value;
  }
}
