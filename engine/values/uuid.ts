import { invalid } from '../errors.ts';
import type { Random } from '../random.ts';
import { toHex } from './bytes.ts';
import { excerpt } from './quoting.ts';
import type { Integer } from './type.ts';

/** A timeuuid counts ticks of 100 ns from the first day of the Gregorian calendar, in 1582. */
const TICKS_BEFORE_1970 = 122_192_928_000_000_000n;
const TICKS_PER_MILLI = 10_000n;

const VERSION_AT = 14;
/** Where each of the 16 bytes starts in the text. */
const BYTES_AT = [0, 2, 4, 6, 9, 11, 14, 16, 19, 21, 24, 26, 28, 30, 32, 34];
/** The digits of the time, most significant first. The text starts with the least, so it does not sort by time. */
const TIME_AT = [15, 16, 17, 9, 10, 11, 12, 0, 1, 2, 3, 4, 5, 6, 7];

function digitAt(uuid: string, at: number): number {
  const code = uuid.charCodeAt(at);
  return code > 57 ? code - 87 : code - 48;
}

function byteAt(uuid: string, at: number): number {
  return (digitAt(uuid, at) << 4) | digitAt(uuid, at + 1);
}

function compareTimes(a: string, b: string): number {
  for (let i = 0; i < TIME_AT.length; i++) {
    const difference = a.charCodeAt(TIME_AT[i]) - b.charCodeAt(TIME_AT[i]);
    if (difference !== 0) return difference;
  }
  return 0;
}

/** By version, then by time if the version is 1, then by unsigned bytes. */
export function compareUuids(a: string, b: string): number {
  const version = digitAt(a, VERSION_AT);
  const order = version - digitAt(b, VERSION_AT) || (version === 1 ? compareTimes(a, b) : 0);
  return order || (a === b ? 0 : a < b ? -1 : 1);
}

/** By time, then by the last eight bytes, each read as signed. */
export function compareTimeUuids(a: string, b: string): number {
  let order = compareTimes(a, b);
  for (let i = 8; order === 0 && i < 16; i++) order = (byteAt(a, BYTES_AT[i]) ^ 0x80) - (byteAt(b, BYTES_AT[i]) ^ 0x80);
  return order;
}

export function encodeUuid(uuid: string): Uint8Array {
  const bytes = new Uint8Array(16);
  for (let i = 0; i < 16; i++) bytes[i] = byteAt(uuid, BYTES_AT[i]);
  return bytes;
}

export function decodeUuid(bytes: Uint8Array): string {
  const hex = toHex(bytes);
  return [hex.slice(0, 8), hex.slice(8, 12), hex.slice(12, 16), hex.slice(16, 20), hex.slice(20)].join('-');
}

export function parseUuid(text: string): string {
  if (!/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text)) {
    throw invalid(`${excerpt(text)} is not a UUID, which has hex digits in groups of 8, 4, 4, 4 and 12.`);
  }
  return text.toLowerCase();
}

export function checkTimeUuid(uuid: string): string {
  const version = digitAt(uuid, VERSION_AT);
  if (version === 1) return uuid;
  throw invalid(`${uuid} is a version ${version} UUID, and a timeuuid must be version 1.`, {
    why: 'A timeuuid sorts by the time inside it, and only version 1 UUIDs carry one. now() makes them.',
  });
}

function randomBytes(random: Random, count: number): Uint8Array {
  const bytes = new Uint8Array(16);
  for (let i = 16 - count, word = 0; i < 16; i++, word >>>= 8) {
    if (i % 4 === 0) word = random() * 2 ** 32;
    bytes[i] = word;
  }
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return bytes;
}

/** A version 4 UUID. */
export function randomUuid(random: Random): string {
  const bytes = randomBytes(random, 16);
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  return decodeUuid(bytes);
}

function atTicks(ticksSince1970: bigint, tail: string): string {
  const time = BigInt.asUintN(60, ticksSince1970 + TICKS_BEFORE_1970)
    .toString(16)
    .padStart(15, '0');
  return [time.slice(7), time.slice(3, 7), `1${time.slice(0, 3)}`, tail].join('-');
}

/** A version 1 UUID. */
export function timeUuid(micros: Integer, random: Random): string {
  return atTicks(BigInt(micros) * 10n, decodeUuid(randomBytes(random, 8)).slice(19));
}

/** No timeuuid of that millisecond sorts before this one. */
export function minTimeUuid(millis: Integer): string {
  return atTicks(BigInt(millis) * TICKS_PER_MILLI, '8080-808080808080');
}

/** No timeuuid of that millisecond sorts after this one. */
export function maxTimeUuid(millis: Integer): string {
  return atTicks((BigInt(millis) + 1n) * TICKS_PER_MILLI - 1n, '7f7f-7f7f7f7f7f7f');
}

export function timeUuidMillis(uuid: string): number {
  const ticks = BigInt(`0x${uuid.slice(15, 18)}${uuid.slice(9, 13)}${uuid.slice(0, 8)}`);
  return Number((ticks - TICKS_BEFORE_1970) / TICKS_PER_MILLI);
}
