import { precision } from '../../values/decimal.ts';
import { type Decimal, type Integer, NATIVE, NUMBER_KINDS, type NumberKind } from '../../values/index.ts';
import { checkDigits } from '../../values/integers.ts';
import {
  checkDivisor,
  divide,
  exactProduct,
  exactSum,
  MAX_PRECISION,
  negate,
  remainder,
  toPrecision,
  whole,
} from './decimals.ts';
import { convert, decimalOfDouble, isFloating, type Numeric, wrap } from './numbers.ts';
import { fixed, type Library, type Scalar, unary } from './overload.ts';
import { shifts } from './time.ts';

interface Operator {
  readonly float: (a: number, b: number) => number;
  readonly big: (a: bigint, b: bigint) => bigint;
  readonly decimal: (a: Decimal, b: Decimal) => Decimal;
  readonly divides?: true;
}

const rounded = (value: Decimal): Decimal => toPrecision(value, MAX_PRECISION, 'half_up');

const ADD: Operator = { float: (a, b) => a + b, big: (a, b) => a + b, decimal: (a, b) => rounded(exactSum(a, b)) };
const SUBTRACT: Operator = {
  float: (a, b) => a - b,
  big: (a, b) => a - b,
  decimal: (a, b) => ADD.decimal(a, negate(b)),
};
const MULTIPLY: Operator = {
  float: (a, b) => a * b,
  big: (a, b) => a * b,
  decimal: (a, b) => rounded(exactProduct(a, b)),
};
const DIVIDE: Operator = { float: (a, b) => a / b, big: (a, b) => a / b, decimal: divide, divides: true };
const MODULO: Operator = { float: (a, b) => a % b, big: (a, b) => a % b, decimal: remainder, divides: true };

/** The result is as wide as the wider operand, and has a fraction if either has. */
function resultKind(left: NumberKind, right: NumberKind): NumberKind {
  const either = (...kinds: NumberKind[]): boolean => kinds.includes(left) || kinds.includes(right);
  if (either('decimal')) return 'decimal';
  if (either('float', 'double'))
    return either('varint') ? 'decimal' : either('double', 'bigint', 'counter') ? 'double' : 'float';
  const widest = NUMBER_KINDS[Math.max(NUMBER_KINDS.indexOf(left), NUMBER_KINDS.indexOf(right))];
  return widest === 'counter' ? 'bigint' : widest;
}

function calculator(operator: Operator, kind: NumberKind): (a: Numeric, b: Numeric) => Numeric {
  if (kind === 'decimal') return (a, b) => operator.decimal(a as Decimal, b as Decimal);
  if (isFloating(kind)) return (a, b) => convert(operator.float(a as number, b as number), 'double', kind);
  return (a, b) => {
    if (operator.divides) checkDivisor(b as Integer);
    if (typeof a === 'number' && typeof b === 'number') {
      const result = Math.trunc(operator.float(a, b));
      if (Number.isSafeInteger(result)) return wrap(kind, result);
    }
    const result = operator.big(BigInt(a as Integer), BigInt(b as Integer));
    if (kind === 'varint') checkDigits(precision(whole(result)));
    return wrap(kind, result);
  };
}

/** A fixed-width integer reaches decimal arithmetic by way of a double, so 3 joins it as 3.0. */
function widen(value: Numeric, from: NumberKind, to: NumberKind): Numeric {
  const viaDouble = to === 'decimal' && from !== 'decimal' && from !== 'varint';
  return viaDouble ? decimalOfDouble(Number(value)) : convert(value, from, to);
}

function numeric(operator: Operator): Scalar[] {
  return NUMBER_KINDS.flatMap((left) =>
    NUMBER_KINDS.map((right): Scalar => {
      const kind = resultKind(left, right);
      const calculate = calculator(operator, kind);
      return {
        parameters: [NATIVE[left], NATIVE[right]],
        returns: NATIVE[kind],
        apply: ([a, b]) => calculate(widen(a as Numeric, left, kind), widen(b as Numeric, right, kind)),
        fails: true,
      };
    }),
  );
}

function joins(): Scalar[] {
  const { ascii, text } = NATIVE;
  return [ascii, text].flatMap((left) =>
    [ascii, text].map((right) => ({
      parameters: [left, right],
      returns: left === right ? left : text,
      apply: ([a, b]) => (a as string) + (b as string),
    })),
  );
}

export function negated(kind: NumberKind, value: Numeric): Numeric {
  if (kind === 'decimal') return negate(value as Decimal);
  return isFloating(kind) ? -(value as number) : wrap(kind, -(value as Integer));
}

/** An operator is a function like any other, under Cassandra's name for it, misspelling and all. */
export const OPERATOR_NAMES = { '+': '_add', '-': '_substract', '*': '_multiply', '/': '_divide', '%': '_modulo' };

export const ARITHMETIC: Library = {
  _add: fixed(() => [...numeric(ADD), ...shifts(1), ...joins()]),
  _substract: fixed(() => [...numeric(SUBTRACT), ...shifts(-1)]),
  _multiply: fixed(() => numeric(MULTIPLY)),
  _divide: fixed(() => numeric(DIVIDE)),
  _modulo: fixed(() => numeric(MODULO)),
  _negate: fixed(() =>
    NUMBER_KINDS.map((kind) => unary<Numeric>(NATIVE[kind], NATIVE[kind], (value) => negated(kind, value))),
  ),
};
