import { invalid } from '../errors.ts';
import { ByteReader, encodeVint, joinBytes } from './bytes.ts';
import { magnitude } from './decimal.ts';
import { parseLong } from './integers.ts';
import { excerpt } from './quoting.ts';
import type { Duration } from './type.ts';

/** Months, days and nanoseconds are counted apart, because neither a month nor a day has a fixed length. */
const MONTHS = 0;
const DAYS = 1;
const NANOS = 2;
const LIMITS = [2n ** 31n - 1n, 2n ** 31n - 1n, 2n ** 63n - 1n];

/** From large to small, which is the order they must be written in. */
const UNITS = [
  { symbol: 'y', part: MONTHS, size: 12n },
  { symbol: 'mo', part: MONTHS, size: 1n },
  { symbol: 'w', part: DAYS, size: 7n },
  { symbol: 'd', part: DAYS, size: 1n },
  { symbol: 'h', part: NANOS, size: 3_600_000_000_000n },
  { symbol: 'm', part: NANOS, size: 60_000_000_000n },
  { symbol: 's', part: NANOS, size: 1_000_000_000n },
  { symbol: 'ms', part: NANOS, size: 1_000_000n },
  { symbol: 'us', part: NANOS, size: 1000n },
  { symbol: 'ns', part: NANOS, size: 1n },
];

/** The ISO 8601 forms, each with the unit of each of its groups. */
const ISO_FORMS: readonly (readonly [RegExp, readonly string[]])[] = [
  [/^P(\d+)W$/, ['w']],
  [/^P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?$/, ['y', 'mo', 'd', 'h', 'm', 's']],
  [/^P(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)$/, ['y', 'mo', 'd', 'h', 'm', 's']],
];

function amounts(text: string): (readonly [count: string, symbol: string])[] {
  for (const [form, symbols] of ISO_FORMS) {
    const match = form.exec(text);
    if (match) return symbols.map((symbol, i) => [match[i + 1] ?? '0', symbol]);
  }
  const found = [...text.matchAll(/(\d+)(y|mo|w|d|h|ms|us|µs|ns|m|s)/giy)];
  if (found.length === 0 || found.map(([whole]) => whole).join('') !== text) {
    throw invalid(`'${excerpt(text)}' is not a duration, such as 1h30m or P2DT12H.`);
  }
  return found.map(([, count, symbol]) => [count, symbol.toLowerCase().replace(/[µμ]/, 'u')]);
}

export function parseDuration(text: string): Duration {
  const sign = text.startsWith('-') ? -1n : 1n;
  const parts = [0n, 0n, 0n];
  let previous = -1;
  for (const [count, symbol] of amounts(text.replace(/^-/, ''))) {
    const place = UNITS.findIndex((unit) => unit.symbol === symbol);
    if (place <= previous) throw invalid(`The units of ${excerpt(text)} must go from large to small, once each.`);
    previous = place;
    const { part, size } = UNITS[place];
    parts[part] += BigInt(parseLong(count)) * size;
    if (parts[part] > LIMITS[part]) {
      throw invalid(`A duration holds at most ${LIMITS[part]} ${['months', 'days', 'nanoseconds'][part]}.`);
    }
  }
  return { months: Number(sign * parts[MONTHS]), days: Number(sign * parts[DAYS]), nanos: sign * parts[NANOS] };
}

function partsOf({ months, days, nanos }: Duration): bigint[] {
  return [BigInt(months), BigInt(days), nanos];
}

/** In the largest units that fit, weeks aside. A duration of nothing is the empty string, as in Cassandra. */
export function formatDuration(duration: Duration): string {
  const parts = partsOf(duration);
  const rest = parts.map(magnitude);
  let text = parts.some((part) => part < 0n) ? '-' : '';
  for (const { symbol, part, size } of UNITS) {
    if (symbol === 'w' || rest[part] < size) continue;
    text += `${rest[part] / size}${symbol}`;
    rest[part] %= size;
  }
  return text;
}

/** Three variable-length integers, each with its sign moved to the lowest bit. */
export function encodeDuration(duration: Duration): Uint8Array {
  return joinBytes(partsOf(duration).map((part) => encodeVint((part << 1n) ^ (part >> 63n))));
}

export function decodeDuration(bytes: Uint8Array): Duration {
  const reader = new ByteReader(bytes, 'duration');
  const parts = LIMITS.map((limit) => {
    const zigzag = reader.vint();
    const part = (zigzag >> 1n) ^ -(zigzag & 1n);
    if (part > limit || part < -limit - 1n)
      throw invalid('The months and days of a duration must each fit in 32 bits.');
    return part;
  });
  if (parts.some((part) => part < 0n) && parts.some((part) => part > 0n)) {
    throw invalid('The months, days and nanoseconds of a duration must all have the same sign.');
  }
  return { months: Number(parts[MONTHS]), days: Number(parts[DAYS]), nanos: parts[NANOS] };
}
