import { invalid } from '../errors.ts';
import { compareDecimals, parseDecimal } from './decimal.ts';
import { digitsValue } from './integers.ts';
import { excerpt } from './quoting.ts';

const scratch = new DataView(new ArrayBuffer(8));
const scratchBytes = new Uint8Array(scratch.buffer);

/** Unlike `<`, this is a total order: -0 comes before 0, and NaN after everything. */
export function compareFloats(a: number, b: number): number {
  if (a < b) return -1;
  if (a > b) return 1;
  if (a !== b) return Number(Number.isNaN(a)) - Number(Number.isNaN(b));
  return a === 0 ? Number(Object.is(b, -0)) - Number(Object.is(a, -0)) : 0;
}

export function encodeFloat(value: number, width: 4 | 8): Uint8Array {
  // A NaN has many bit patterns, and a key must always hash the same.
  if (Number.isNaN(value)) scratch.setBigUint64(0, width === 4 ? 0x7fc0n << 48n : 0x7ff8n << 48n);
  else if (width === 4) scratch.setFloat32(0, value);
  else scratch.setFloat64(0, value);
  return scratchBytes.slice(0, width);
}

export function decodeFloat(bytes: Uint8Array): number {
  scratchBytes.set(bytes);
  return bytes.length === 4 ? scratch.getFloat32(0) : scratch.getFloat64(0);
}

const POWERS_OF_TEN = Array.from({ length: 15 }, (_, power) => Number(`1e${power}`));

/** A few digits and their power of ten are both exact, so one division rounds rightly. NaN for any other text. */
function shortDecimalValue(text: string): number {
  const point = text.indexOf('.');
  if (point < 0 || text.length > POWERS_OF_TEN.length) return digitsValue(text);
  const scale = POWERS_OF_TEN[text.length - point - 1];
  return (digitsValue(text, 0, point) * scale + digitsValue(text, point + 1)) / scale;
}

export function parseDouble(text: string): number {
  const short = shortDecimalValue(text);
  if (short >= 0) return short;
  const value = Number(text);
  if (/^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(text)) return value;
  if (/^[-+]?nan$/i.test(text)) return Number.NaN;
  if (/^[-+]?infinity$/i.test(text)) return text[0] === '-' ? -Infinity : Infinity;
  throw invalid(`${excerpt(text)} is not a number.`);
}

/** The nearest 32-bit float. Rounding to a double first can land on a tie that the digits themselves would break. */
export function parseFloat32(text: string): number {
  const double = parseDouble(text);
  const nearest = Math.fround(double);
  const other = 2 * double - nearest;
  if (nearest === double || !Number.isFinite(other) || Math.fround(other) !== other) return nearest;
  const side = compareDecimals(parseDecimal(text), parseDecimal(double.toExponential(100)));
  if (side === 0) return nearest;
  return side > 0 ? Math.max(nearest, other) : Math.min(nearest, other);
}

/** The double with the fewest digits that stands for a 32-bit float: 0.1 for 0.10000000149011612. */
function shortestFloat32(value: number): number {
  if (value === 0 || !Number.isFinite(value)) return value;
  for (let digits = 1; digits < 9; digits++) {
    const text = value.toPrecision(digits);
    if (parseFloat32(text) === value) return Number(text);
  }
  return Number(value.toPrecision(9));
}

/** Where a float lies exactly between two shortest spellings, JavaScript takes the larger and Java the even one. */
function shortestEven(value: number): string {
  const shortest = shortestFloat32(value).toExponential();
  const exact = value.toExponential();
  const tie = exact.length === shortest.length + 1 && /[02468]5e/.test(exact);
  return tie ? exact.replace('5e', 'e') : shortest;
}

/** The shortest digits that read back, except that the Java under Cassandra 5.0 gives a large whole number a few more. */
function scientific(value: number, bits: 24 | 53): string {
  const size = Math.abs(value);
  if (size < 2 ** bits || size >= 2 ** 63) return bits === 24 ? shortestEven(value) : value.toExponential();
  const exact = BigInt(size);
  const spareBits = Math.max(0, exact.toString(2).length - bits - 2);
  const unit = 10n ** BigInt(Math.floor(spareBits * Math.log10(2)));
  const digits = String(((exact + unit / 2n) / unit) * unit);
  return `${value < 0 ? '-' : ''}${digits[0]}.${digits.slice(1).replace(/(?<=.)0+$/, '')}e${digits.length - 1}`;
}

/** As Java prints a double, or with 24 bits a float: with a point, and with an exponent outside 0.001 to 10,000,000. */
export function formatDouble(value: number, bits: 24 | 53 = 53): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  const text = scientific(value, bits);
  const size = Math.abs(Number(text));
  const [digits, exponent] = (size >= 1e-3 && size < 1e7 ? String(Number(text)) : text).split('e');
  return (digits.includes('.') ? digits : `${digits}.0`) + (exponent ? `E${Number(exponent)}` : '');
}
