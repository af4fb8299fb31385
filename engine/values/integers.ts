import { invalid } from '../errors.ts';
import { fromHex, int32At, setInt32, toHex } from './bytes.ts';
import { excerpt } from './quoting.ts';
import type { Integer } from './type.ts';

/** The most digits in a varint or a decimal. Cassandra has no such limit, but its clients run out of patience too. */
const MAX_DIGITS = 100_000;

const LARGEST_SAFE = BigInt(Number.MAX_SAFE_INTEGER);
const WORD = 2 ** 32;

/** The one form of a whole number: a `number` if that is exact. */
export function integer(value: bigint): Integer {
  return value >= -LARGEST_SAFE && value <= LARGEST_SAFE ? Number(value) : value;
}

export function checkDigits(count: number): void {
  if (count > MAX_DIGITS) throw invalid(`Ringside keeps numbers of up to ${MAX_DIGITS} digits, and this one has more.`);
}

export function isIntegerText(text: string): boolean {
  return /^[-+]?\d+$/.test(text);
}

/** The most digits that a double always holds exactly. */
const EXACT_DIGITS = 15;

/** The value of a short run of digits, or NaN if there is anything else. It is several times quicker than `Number`. */
export function digitsValue(text: string, start = 0, end = text.length): number {
  let value = end > start && end - start <= EXACT_DIGITS ? 0 : Number.NaN;
  for (let i = start; i < end && value >= 0; i++) {
    const digit = text.charCodeAt(i) - 48;
    value = digit >= 0 && digit <= 9 ? 10 * value + digit : Number.NaN;
  }
  return value;
}

export function parseInteger(text: string): Integer {
  const plain = digitsValue(text);
  if (plain >= 0) return plain;
  if (!isIntegerText(text)) throw invalid(`'${excerpt(text)}' is not a whole number.`);
  checkDigits(text.length - 1);
  return integer(BigInt(text));
}

/** A parser that refuses numbers outside `low` to `high`. */
export function boundedParser(what: string, low: Integer, high: Integer): (text: string) => Integer {
  const [roughLow, roughHigh] = [Number(low), Number(high)];
  return (text) => {
    const value = parseInteger(text);
    if (typeof value === 'number' ? value < roughLow || value > roughHigh : value < low || value > high)
      throw invalid(`${excerpt(text)} does not fit ${what}, which holds ${low} to ${high}.`);
    return value;
  };
}

export const parseLong = boundedParser('64 bits', -(2n ** 63n), 2n ** 63n - 1n);

/** Big-endian two's complement, in up to four bytes. */
export function encodeSmall(value: number, width: number): Uint8Array {
  const bytes = new Uint8Array(width);
  for (let i = 0; i < width; i++) bytes[i] = value >> (8 * (width - 1 - i));
  return bytes;
}

export function decodeSmall(bytes: Uint8Array): number {
  let value = (bytes[0] << 24) >> 24;
  for (let i = 1; i < bytes.length; i++) value = (value << 8) | bytes[i];
  return value;
}

export function encodeLong(value: Integer): Uint8Array {
  const bytes = new Uint8Array(8);
  const small = typeof value === 'number';
  setInt32(bytes, 0, small ? Math.floor(value / WORD) : Number(value >> 32n));
  setInt32(bytes, 4, small ? value : Number(value & 0xffffffffn));
  return bytes;
}

export function decodeLong(bytes: Uint8Array): Integer {
  const high = int32At(bytes, 0);
  const low = int32At(bytes, 4) >>> 0;
  const value = high * WORD + low;
  return Number.isSafeInteger(value) ? value : (BigInt(high) << 32n) + BigInt(low);
}

/** The fewest bytes that hold the number and its sign. */
export function varintSize(value: Integer): number {
  if (typeof value === 'number') {
    let size = 1;
    for (let limit = 128; value >= limit || value < -limit; limit *= 256) size++;
    return size;
  }
  const digits = (value < 0n ? ~value : value).toString(16);
  const signNeedsRoom = digits.length % 2 === 1 || digits[0] >= '8';
  return (digits.length >> 1) + (signNeedsRoom ? 1 : 0);
}

export function encodeVarint(value: Integer): Uint8Array {
  const size = varintSize(value);
  const digits = BigInt.asUintN(size * 8, BigInt(value)).toString(16);
  return fromHex(digits.padStart(size * 2, '0'));
}

export function decodeVarint(bytes: Uint8Array): bigint {
  checkDigits(Math.floor((bytes.length - 1) * Math.log10(256)));
  return BigInt.asIntN(bytes.length * 8, BigInt(`0x${toHex(bytes)}`));
}
