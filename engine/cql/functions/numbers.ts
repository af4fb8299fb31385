/** Conversions between the number types. They follow Java's: integers wrap, and floating point is cut and clamped. */
import { invalid } from '../../errors.ts';
import { parseDecimal } from '../../values/decimal.ts';
import { parseFloat32 } from '../../values/floats.ts';
import {
  type Decimal,
  formatDecimal,
  formatDouble,
  type Integer,
  integer,
  type NumberKind,
} from '../../values/index.ts';
import { rescale, whole } from './decimals.ts';

export type IntegerKind = Exclude<NumberKind, 'float' | 'double' | 'decimal'>;
export type Numeric = Integer | Decimal;

const BITS = { tinyint: 8, smallint: 16, int: 32, bigint: 64, counter: 64 };

export function isFloating(kind: NumberKind): kind is 'float' | 'double' {
  return kind === 'float' || kind === 'double';
}

/** Keeps the low bits, as an overflow does. A `number` must be a safe integer. */
export function wrap(kind: IntegerKind, value: Integer): Integer {
  if (typeof value === 'bigint') return integer(kind === 'varint' ? value : BigInt.asIntN(BITS[kind], value));
  if (kind === 'varint' || BITS[kind] === 64) return value + 0;
  const spare = 32 - BITS[kind];
  return (value << spare) >> spare;
}

/** Drops the fraction. NaN becomes 0, and anything too large stops at the end of an int or a bigint. */
export function truncate(kind: Exclude<IntegerKind, 'varint'>, value: number): Integer {
  if (Number.isNaN(value)) return 0;
  const limit = 1n << (BITS[kind] === 64 ? 63n : 31n);
  return wrap(kind, value >= limit ? limit - 1n : value <= -limit ? -limit : BigInt(Math.trunc(value)));
}

function toDouble(value: Numeric): number {
  return Number(typeof value === 'object' ? formatDecimal(value) : value);
}

/** The digits that the double prints as, so 3 gives 3.0. */
export function decimalOfDouble(value: number, bits: 24 | 53 = 53): Decimal {
  if (!Number.isFinite(value)) throw invalid(`${value} cannot be a decimal.`);
  return parseDecimal(formatDouble(value, bits));
}

export function convert(value: Numeric, from: NumberKind, to: NumberKind): Numeric {
  if (to === 'double') return toDouble(value);
  if (to === 'float') {
    if (typeof value === 'number') return Math.fround(value);
    return parseFloat32(typeof value === 'bigint' ? String(value) : formatDecimal(value));
  }
  if (typeof value === 'object') return to === 'decimal' ? value : wrap(to, rescale(value, 0, 'down').unscaled);
  if (!isFloating(from)) return to === 'decimal' ? whole(BigInt(value)) : wrap(to, value);
  if (to === 'decimal') return decimalOfDouble(value as number, from === 'float' ? 24 : 53);
  return truncate(to === 'varint' ? 'bigint' : to, value as number);
}
