import { type Decimal, NATIVE, NUMBER_KINDS, type NumberKind } from '../../values/index.ts';
import { negated } from './arithmetic.ts';
import { rescale } from './decimals.ts';
import { decimalExp, decimalLog } from './logarithms.ts';
import { convert, isFloating, type Numeric, truncate } from './numbers.ts';
import { type Definition, fixed, type Library, unary } from './overload.ts';

/** Each of these returns the type it is given, so the log of an int is an int. */
function math(apply: (kind: NumberKind, value: Numeric) => Numeric): Definition {
  return fixed(() =>
    NUMBER_KINDS.map((kind) => unary<Numeric>(NATIVE[kind], NATIVE[kind], (value) => apply(kind, value))),
  );
}

function real(ofDouble: (value: number) => number, ofDecimal: (value: Decimal) => Decimal): Definition {
  return math((kind, value) =>
    kind === 'decimal' || kind === 'varint'
      ? convert(ofDecimal(convert(value, kind, 'decimal') as Decimal), 'decimal', kind)
      : convert(ofDouble(Number(value)), 'double', kind),
  );
}

export const MATH: Library = {
  abs: math((kind, value) => {
    const negative = (typeof value === 'object' ? value.unscaled : value) < 0 || Object.is(value, -0);
    return negative ? negated(kind, value) : value;
  }),
  exp: real(Math.exp, decimalExp),
  log: real(Math.log, (value) => decimalLog(value, 'e')),
  log10: real(Math.log10, (value) => decimalLog(value, 10)),
  round: math((kind, value) => {
    if (kind === 'decimal') return rescale(value as Decimal, 0, 'half_up');
    if (!isFloating(kind)) return value;
    // Java rounds to an integer of the same width, and so clamps.
    return convert(truncate(kind === 'float' ? 'int' : 'bigint', Math.round(value as number)), 'bigint', kind);
  }),
};
