import { HBaseRefusal } from '../../../hbase/refusal.ts';
import { integer } from '../../../values/index.ts';
import type { Integer } from '../../../values/type.ts';
import { checkLimit, checkTurns, MAX_INTEGER_BITS } from './limits.ts';
import {
  asCount,
  asInteger,
  type Method,
  methods,
  numeric,
  RubyFloat,
  type RubyValue,
  toBytes,
  wrongType,
} from './values.ts';

type Numeric = Integer | RubyFloat;

function real(value: RubyValue | undefined): number {
  const number = numeric(value);
  if (number === undefined) throw wrongType('What a number is combined with', 'a number', value);
  return Number(number);
}

function bitsIn(value: bigint): number {
  return 4 * value.toString(16).length;
}

function bounded(value: bigint): Integer {
  checkLimit(bitsIn(value), MAX_INTEGER_BITS, 'bits in an integer');
  return integer(value);
}

/** Two integers give an integer, and anything else a float. `divides` rounds down, as Ruby's division does. */
function arithmetic(
  onReals: (a: number, b: number) => number,
  exact: (a: bigint, b: bigint) => bigint,
  divides = false,
): Method<Numeric> {
  return (self, [other]) => {
    const result = onReals(real(self), real(other));
    if (self instanceof RubyFloat || other instanceof RubyFloat) return new RubyFloat(result);
    if (divides && other === 0) throw new HBaseRefusal('ZeroDivisionError', 'An integer cannot be divided by 0.');
    const isSmall = typeof self === 'number' && typeof other === 'number' && Number.isSafeInteger(result);
    return isSmall && !divides ? result + 0 : bounded(exact(BigInt(self), BigInt(other as Integer)));
  };
}

function modulo(a: bigint, b: bigint): bigint {
  return ((a % b) + b) % b;
}

function power(base: bigint, exponent: bigint): bigint {
  if (exponent < 0n) throw new HBaseRefusal('NotImplementedError', 'Ringside’s Ruby does not have fractions.');
  checkLimit((base.toString(2).length - 1) * Number(exponent), MAX_INTEGER_BITS, 'bits in an integer');
  return base ** exponent;
}

function bitwise(combine: (a: bigint, b: bigint) => bigint): Method<Numeric> {
  return (self, [other]) => bounded(combine(BigInt(whole(self)), BigInt(asInteger(other, 'The other operand'))));
}

function whole(self: Numeric): Integer {
  return asInteger(self, 'This number');
}

function rounding(round: (value: number) => number): Method<Numeric> {
  return (self, [digits = 0]) => {
    const scale = 10 ** asCount(digits, 'The number of digits');
    if (!(self instanceof RubyFloat) && scale >= 1) return self;
    const rounded = round(real(self) * scale) / scale;
    if (scale > 1) return new RubyFloat(rounded);
    if (!Number.isFinite(rounded)) throw new HBaseRefusal('RangeError', `${rounded} is no integer.`);
    return integer(BigInt(Math.round(rounded)));
  };
}

/** Both ends are included. */
export function itemsBetween(first: Integer, last: Integer, step: number): Integer[] {
  if (step === 0) throw new HBaseRefusal('ArgumentError', 'A step cannot be 0.');
  const length = Math.max(Math.floor(Number(BigInt(last) - BigInt(first)) / step) + 1, 0);
  checkTurns(length);
  if (typeof first === 'number' && typeof last === 'number') return Array.from({ length }, (_, i) => first + i * step);
  return Array.from({ length }, (_, i) => integer(BigInt(first) + BigInt(i * step)));
}

const plus = arithmetic(
  (a, b) => a + b,
  (a, b) => a + b,
);

export function sum(items: readonly RubyValue[]): RubyValue {
  return items.reduce((total, item) => plus(total as Numeric, [item]), 0);
}

const minus = arithmetic(
  (a, b) => a - b,
  (a, b) => a - b,
);

export const NUMBER_METHODS = methods<Numeric>({
  '+': plus,
  'succ next': (self) => plus(whole(self), [1]),
  '-': minus,
  '*': arithmetic(
    (a, b) => a * b,
    (a, b) => a * b,
  ),
  '/': arithmetic(
    (a, b) => a / b,
    (a, b) => (a - modulo(a, b)) / b,
    true,
  ),
  '%': arithmetic((a, b) => a - b * Math.floor(a / b), modulo, true),
  '**': arithmetic((a, b) => a ** b, power),
  '&': bitwise((a, b) => a & b),
  '|': bitwise((a, b) => a | b),
  '^': bitwise((a, b) => a ^ b),
  '<<': bitwise((a, b) => a * power(2n, b)),
  '>>': bitwise((a, b) => (b < 0n ? a * power(2n, -b) : a >> b)),
  '-@': (self) => minus(0, [self]),
  abs: (self) => (real(self) < 0 ? minus(0, [self]) : self),
  to_s(self, [radix]) {
    if (radix === undefined) return toBytes(self);
    if (typeof radix === 'number' && radix >= 2 && radix <= 36) return whole(self).toString(radix);
    throw wrongType('The base', 'from 2 to 36', radix);
  },
  to_i: rounding(Math.trunc),
  floor: rounding(Math.floor),
  ceil: rounding(Math.ceil),
  round: rounding((value) => Math.sign(value) * Math.round(Math.abs(value))),
  to_f: (self) => new RubyFloat(real(self)),
  chr(self) {
    if (whole(self) >= 0 && whole(self) < 256) return String.fromCharCode(Number(self));
    throw new HBaseRefusal('RangeError', 'chr takes a byte, from 0 to 255.');
  },
  'even?': (self) => BigInt(whole(self)) % 2n === 0n,
  'odd?': (self) => BigInt(whole(self)) % 2n !== 0n,
  'zero?': (self) => real(self) === 0,
  times: (self) => itemsBetween(0, Number(whole(self)) - 1, 1),
  upto: (self, [last]) => itemsBetween(whole(self), asInteger(last, 'The end'), 1),
  downto: (self, [last]) => itemsBetween(whole(self), asInteger(last, 'The end'), -1),
  step: (self, [last, by = 1]) => itemsBetween(whole(self), asInteger(last, 'The end'), asCount(by, 'The step')),
});
