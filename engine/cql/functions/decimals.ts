/** Decimal arithmetic, with the scales and rounding that Cassandra's results have. */
import { invalid } from '../../errors.ts';
import { decimal, magnitude, precision, unscaledAt } from '../../values/decimal.ts';
import type { Decimal } from '../../values/index.ts';
import { checkDigits } from '../../values/integers.ts';

export const MAX_PRECISION = 10_000;
export const MIN_PRECISION = 32;
const MAX_QUOTIENT_SCALE = 1000;

export type Rounding = 'down' | 'half_up' | 'half_even';

export function whole(unscaled: bigint): Decimal {
  return { unscaled, scale: 0 };
}

export function checkDivisor(divisor: number | bigint): void {
  if (divisor === 0 || divisor === 0n) throw invalid('Division by zero.');
}

export function powerOfTen(exponent: number): bigint {
  checkDigits(exponent);
  return 10n ** BigInt(exponent);
}

/** The quotient, with exactly `scale` places. */
export function quotient(a: Decimal, b: Decimal, scale: number, rounding: Rounding): Decimal {
  checkDivisor(b.unscaled);
  const shift = scale - a.scale + b.scale;
  if (a.unscaled === 0n || (shift < 0 && -shift > precision(a))) return decimal(0n, scale);
  const top = magnitude(a.unscaled) * powerOfTen(Math.max(shift, 0));
  const bottom = magnitude(b.unscaled) * powerOfTen(Math.max(-shift, 0));
  let digits = top / bottom;
  const excess = (top % bottom) * 2n - bottom;
  const tieGoesUp = rounding === 'half_up' || digits % 2n === 1n;
  if (rounding !== 'down' && (excess > 0n || (excess === 0n && tieGoesUp))) digits++;
  return decimal(a.unscaled < 0n === b.unscaled < 0n ? digits : -digits, scale);
}

export function rescale(value: Decimal, scale: number, rounding: Rounding): Decimal {
  return quotient(value, whole(1n), scale, rounding);
}

export function toPrecision(value: Decimal, digits: number, rounding: Rounding): Decimal {
  const extra = precision(value) - digits;
  return extra > 0 ? toPrecision(rescale(value, value.scale - extra, rounding), digits, rounding) : value;
}

/** Drops trailing zeros, but not past `leastScale`. */
function trim({ unscaled, scale }: Decimal, leastScale: number): Decimal {
  const digits = unscaled.toString();
  let zeros = 0;
  while (zeros < scale - leastScale && digits.at(-1 - zeros) === '0') zeros++;
  return decimal(unscaled / powerOfTen(zeros), scale - zeros);
}

export function negate({ unscaled, scale }: Decimal): Decimal {
  return { unscaled: -unscaled, scale };
}

export function exactSum(a: Decimal, b: Decimal): Decimal {
  checkDigits(Math.abs(a.scale - b.scale));
  const scale = Math.max(a.scale, b.scale);
  return { unscaled: unscaledAt(a, scale) + unscaledAt(b, scale), scale };
}

export function exactProduct(a: Decimal, b: Decimal): Decimal {
  return decimal(a.unscaled * b.unscaled, a.scale + b.scale);
}

/** At least 32 places and 32 digits, less any trailing zeros. */
export function divide(a: Decimal, b: Decimal): Decimal {
  const firstDigit = precision(a) - a.scale - (precision(b) - b.scale);
  const scale = Math.min(Math.max(MIN_PRECISION - firstDigit, a.scale, b.scale, MIN_PRECISION), MAX_QUOTIENT_SCALE);
  const result = quotient(a, b, scale, 'half_up');
  return result.unscaled === 0n ? whole(0n) : trim(result, -Infinity);
}

export function remainder(a: Decimal, b: Decimal): Decimal {
  const times = quotient(a, b, 0, 'down');
  const scale = a.scale - b.scale;
  const scaled = scale >= 0 || times.unscaled === 0n ? rescale(times, scale, 'down') : trim(times, scale);
  return exactSum(a, negate(exactProduct(scaled, b)));
}
