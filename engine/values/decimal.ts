import { invalid } from '../errors.ts';
import { int32At, joinBytes } from './bytes.ts';
import { checkDigits, decodeVarint, encodeSmall, encodeVarint } from './integers.ts';
import { excerpt } from './quoting.ts';
import type { Decimal } from './type.ts';

/** Scales this close are cheaper to line up than to reason about. */
const NEAR_SCALES = 40;

/** Refuses a scale that does not fit the four bytes it is stored in. */
export function decimal(unscaled: bigint, scale: number): Decimal {
  if (scale !== (scale | 0)) throw invalid('The exponent of a decimal must fit in 32 bits.');
  return { unscaled, scale: scale | 0 };
}

export function parseDecimal(text: string): Decimal {
  const [, sign, whole, fraction = '', exponent = '0'] = /^([-+]?)(\d*)(?:\.(\d*))?(?:e([-+]?\d+))?$/i.exec(text) ?? [];
  if (!whole && !fraction) throw invalid(`${excerpt(text)} is not a decimal number.`);
  checkDigits(whole.length + fraction.length);
  return decimal(BigInt(sign + whole + fraction), fraction.length - Number(exponent));
}

export function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value;
}

export function precision({ unscaled }: Decimal): number {
  return magnitude(unscaled).toString().length;
}

/** The unscaled value at a scale no smaller than its own. */
export function unscaledAt(value: Decimal, scale: number): bigint {
  if (scale === value.scale || value.unscaled === 0n) return value.unscaled;
  return value.unscaled * 10n ** BigInt(scale - value.scale);
}

/** By size alone, so 1.0 equals 1.00. Far-apart exponents are never multiplied out. */
export function compareDecimals(a: Decimal, b: Decimal): number {
  if (Math.abs(a.scale - b.scale) > NEAR_SCALES) {
    const sign = Math.sign(Number(a.unscaled));
    const signs = sign - Math.sign(Number(b.unscaled));
    if (signs !== 0 || sign === 0) return signs;
    const exponents = precision(a) - a.scale - (precision(b) - b.scale);
    if (exponents !== 0) return sign * exponents;
  }
  const scale = Math.max(a.scale, b.scale);
  const x = unscaledAt(a, scale);
  const y = unscaledAt(b, scale);
  return x < y ? -1 : x > y ? 1 : 0;
}

/** As Java prints a BigDecimal. It reads back with the same digits and scale. */
export function formatDecimal({ unscaled, scale }: Decimal): string {
  const sign = unscaled < 0n ? '-' : '';
  const digits = magnitude(unscaled).toString();
  const exponent = digits.length - 1 - scale;
  if (scale === 0) return sign + digits;
  if (scale > 0 && exponent >= -6) {
    const padded = digits.padStart(scale + 1, '0');
    return `${sign}${padded.slice(0, -scale)}.${padded.slice(-scale)}`;
  }
  const fraction = digits.length > 1 ? `.${digits.slice(1)}` : '';
  return `${sign}${digits[0]}${fraction}E${exponent >= 0 ? '+' : ''}${exponent}`;
}

export function encodeDecimal({ unscaled, scale }: Decimal): Uint8Array {
  return joinBytes([encodeSmall(scale, 4), encodeVarint(unscaled)]);
}

export function decodeDecimal(bytes: Uint8Array): Decimal {
  if (bytes.length < 5) throw invalid(`A decimal takes at least 5 bytes, and these are ${bytes.length}.`);
  return { unscaled: decodeVarint(bytes.subarray(4)), scale: int32At(bytes, 0) };
}
