/** exp, log and log10 of a decimal. They sum series in fixed point, with guard digits beyond those they keep. */
import { invalid } from '../../errors.ts';
import { decimal, precision } from '../../values/decimal.ts';
import type { Decimal } from '../../values/index.ts';
import { MAX_PRECISION, MIN_PRECISION, powerOfTen, rescale, toPrecision, whole } from './decimals.ts';

const GUARD_DIGITS = 30;
/** With more digits before the point, the exponent of the result would not fit in a decimal's scale. */
const MAX_EXPONENT_DIGITS = 10;

function digitsFor(value: Decimal): number {
  return Math.min(Math.max(precision(value), MIN_PRECISION), MAX_PRECISION);
}

/** ln(top / bottom) × `one`, by the series of 2 atanh((top - bottom) / (top + bottom)). */
function lnRatio(top: bigint, bottom: bigint, one: bigint): bigint {
  const [rise, run] = [(top - bottom) ** 2n, (top + bottom) ** 2n];
  let sum = 0n;
  for (
    let power = (one * (top - bottom)) / (top + bottom), n = 1n;
    power !== 0n;
    power = (power * rise) / run, n += 2n
  ) {
    sum += power / n;
  }
  return 2n * sum;
}

function lnTen(one: bigint): bigint {
  return 3n * lnRatio(2n, 1n, one) + lnRatio(5n, 4n, one);
}

export function decimalExp(value: Decimal): Decimal {
  if (value.unscaled === 0n) return whole(1n);
  if (precision(value) - value.scale > MAX_EXPONENT_DIGITS) throw invalid('The result of exp() is beyond any decimal.');
  const digits = digitsFor(value);
  const places = digits + GUARD_DIGITS;
  const one = powerOfTen(places);
  const exponent = rescale(value, places, 'down').unscaled;
  const ten = lnTen(one);
  const rest = exponent % ten;
  let sum = 0n;
  for (let term = one, n = 1n; term !== 0n; term = (term * rest) / (one * n++)) sum += term;
  return toPrecision(decimal(sum, places - Number(exponent / ten)), digits, 'half_even');
}

export function decimalLog(given: Decimal, base: 'e' | 10): Decimal {
  if (given.unscaled <= 0n) throw invalid('Only a number above zero has a logarithm.');
  const digits = digitsFor(given);
  const value = toPrecision(given, digits + GUARD_DIGITS, 'down');
  // Near 1, as many digits cancel as the number has.
  const places = digits + precision(value) + GUARD_DIGITS;
  const one = powerOfTen(places);
  // The value is its leading digits, times a power of ten, times a ratio so near 1 that the series is short.
  const lead = toPrecision(value, 8, 'down');
  const leadPlaces = precision(lead) - 1;
  const ten = lnTen(one);
  const ln =
    lnRatio(value.unscaled, rescale(lead, value.scale, 'down').unscaled, one) +
    lnRatio(lead.unscaled, powerOfTen(leadPlaces), one) +
    BigInt(leadPlaces - lead.scale) * ten;
  if (ln === 0n) return whole(0n);
  return toPrecision(decimal(base === 10 ? (ln * one) / ten : ln, places), digits, 'half_even');
}
