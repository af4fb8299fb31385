import { invalid } from '../errors.ts';
import { calendarDay, daysInMonth, epochDay, MILLIS_PER_DAY } from './calendar.ts';
import { boundedParser, digitsValue, integer, parseLong } from './integers.ts';
import { excerpt } from './quoting.ts';
import type { Integer } from './type.ts';
import { zoneOffsetMillis } from './zones.ts';

/** A date is unsigned so that its bytes sort, which puts 1970-01-01 in the middle of the range. */
export const DATE_OF_1970 = 2 ** 31;
export const NANOS_PER_DAY = MILLIS_PER_DAY * 1_000_000;

const NUMBER = /^-?\d+$/;
const DAY_AND_TIME = /^(?!0+-)(\d{1,9})-(\d+)-(\d+)[T ](\d+):(\d+)(?::(\d+)(?:\.(\d{0,9}))?)?(.*)$/;
const DAY_AND_REST = /^(\d{4}|-(?!0+-)\d{4,9}|\+\d{5,9})-(\d\d)-(\d\d)(.*)$/;

const parseDayCount = boundedParser('a date counted in days', 0, 2 ** 32 - 1);
const parseNanoCount = boundedParser('a time counted in nanoseconds', 0, NANOS_PER_DAY - 1);

export function pad(value: number, width: number): string {
  return String(value).padStart(width, '0');
}

/** The day since 1970 and the millisecond within it. Both are exact even where the timestamp is a `bigint`. */
export function splitTimestamp(millis: Integer): [day: number, millisOfDay: number] {
  if (typeof millis === 'number') {
    const rest = ((millis % MILLIS_PER_DAY) + MILLIS_PER_DAY) % MILLIS_PER_DAY;
    return [Math.round((millis - rest) / MILLIS_PER_DAY), rest];
  }
  const [carry, rest] = splitTimestamp(Number(millis % BigInt(MILLIS_PER_DAY)));
  return [Number(millis / BigInt(MILLIS_PER_DAY)) + carry, rest];
}

/** The inverse of `splitTimestamp`. It wraps at 64 bits. */
export function joinTimestamp(day: number, millisOfDay: number): Integer {
  const midnight = day * MILLIS_PER_DAY;
  if (Math.abs(midnight) < 2 ** 52) return midnight + millisOfDay;
  return integer(BigInt.asIntN(64, BigInt(day) * BigInt(MILLIS_PER_DAY) + BigInt(millisOfDay)));
}

function readTimestamp(text: string): Integer | undefined {
  const match = DAY_AND_TIME.exec(text) ?? DAY_AND_REST.exec(text);
  if (!match) return undefined;
  const fields = match.slice(1, -1);
  const [year, month, day, hour = 0, minute = 0, second = 0] = fields.map((field) => Number(field ?? 0));
  const fraction = Number((fields[6] ?? '').padEnd(9, '0'));
  const endOfDay = hour === 24 && minute + second + fraction === 0;
  if (month < 1 || month > 12 || day < 1 || day > 31 || (hour > 23 && !endOfDay) || minute > 59 || second > 59) {
    return undefined;
  }
  // Java forgives the 31st of a shorter month, and takes its last day.
  const days = epochDay(year, month, Math.min(day, daysInMonth(year, month)));
  const millis = ((hour * 60 + minute) * 60 + second) * 1000 + Math.floor(fraction / 1_000_000);
  const offset = zoneOffsetMillis(match[match.length - 1], days * MILLIS_PER_DAY + millis);
  return offset === undefined ? undefined : joinTimestamp(days, millis - offset);
}

/** A time without a zone is in the server's, which in Ringside is always UTC. */
export function parseTimestamp(text: string): Integer {
  const plain = digitsValue(text);
  if (plain >= 0) return plain;
  const millis = NUMBER.test(text) ? parseLong(text) : readTimestamp(text);
  if (millis !== undefined) return millis;
  throw invalid(`'${excerpt(text)}' is not a timestamp, such as '2024-03-09' or '2024-03-09 14:05:07+0100'.`);
}

export function parseDate(text: string): number {
  if (NUMBER.test(text)) return parseDayCount(text) as number;
  const match = DAY_AND_REST.exec(text);
  if (match?.[4] !== '') throw invalid(`'${excerpt(text)}' is not a date, such as '2024-03-09'.`);
  const [year, month, day] = match.slice(1).map(Number);
  if (month < 1 || month > 12 || day < 1 || day > daysInMonth(year, month)) {
    throw invalid(`The calendar has no day ${text}.`);
  }
  return dateOfDay(epochDay(year, month, day));
}

export function dateOfDay(daysSince1970: number): number {
  if (daysSince1970 !== (daysSince1970 | 0)) throw invalid('A date must lie between the years -5877641 and 5881580.');
  return daysSince1970 + DATE_OF_1970;
}

export function parseTime(text: string): number {
  if (NUMBER.test(text)) return parseNanoCount(text) as number;
  const match = /^\+?(\d+):\+?(\d+):\+?(\d+)(?:\.(\d{1,9}))?$/.exec(text.trim());
  const [hour, minute, second] = match?.slice(1).map(Number) ?? [];
  if (!match || hour > 23 || minute > 59 || second > 59) {
    throw invalid(`'${excerpt(text)}' is not a time of day, such as '14:05:00' or '14:05:07.25'.`);
  }
  return ((hour * 60 + minute) * 60 + second) * 1e9 + Number((match[4] ?? '').padEnd(9, '0'));
}

export function formatDate(date: number): string {
  const { year, month, day } = calendarDay(date - DATE_OF_1970);
  return `${year < 0 ? '-' : year > 9999 ? '+' : ''}${pad(Math.abs(year), 4)}-${pad(month, 2)}-${pad(day, 2)}`;
}

export function formatTime(nanos: number): string {
  const seconds = Math.floor(nanos / 1e9);
  const clock = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return `${clock.map((field) => pad(field, 2)).join(':')}.${pad(nanos % 1e9, 9)}`;
}

/** In ISO 8601, in UTC, to the millisecond. */
export function formatTimestamp(millis: Integer): string {
  const [day, millisOfDay] = splitTimestamp(millis);
  return `${formatDate(day + DATE_OF_1970)}T${formatTime(millisOfDay * 1_000_000).slice(0, 12)}Z`;
}
