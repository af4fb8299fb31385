/** The time of a row, as a column of any type would hold it. */
import type { Random } from '../../random.ts';
import { calendarDay, epochDay, MILLIS_PER_DAY } from '../../values/calendar.ts';
import { type CqlType, DATE_OF_1970, formatTimestamp, timeUuid, type Value } from '../../values/index.ts';
import { PERIOD_MILLIS, type Period } from './meaning.ts';

/** 1970 began on a Thursday, and weeks begin on Monday. */
const WEEK_OFFSET_MILLIS = 3 * MILLIS_PER_DAY;
const TEXT_LENGTH: Readonly<Record<Period, number>> = { minute: 16, hour: 13, day: 10, week: 10, month: 7, year: 4 };
const USUALLY_WITHIN = { minute: 'hour', hour: 'day', day: 'month', week: 'year' } as const;

export function instantValue({ kind }: CqlType, millis: number, random: Random): Value {
  if (kind === 'text' || kind === 'ascii') return formatTimestamp(millis);
  return kind === 'timeuuid' ? timeUuid(millis * 1000, random) : millis;
}

export function periodStart(period: Period, millis: number): number {
  if (period === 'month' || period === 'year') {
    const { year, month } = calendarDay(Math.floor(millis / MILLIS_PER_DAY));
    return epochDay(year, period === 'month' ? month : 1, 1) * MILLIS_PER_DAY;
  }
  const offset = period === 'week' ? WEEK_OFFSET_MILLIS : 0;
  return Math.floor((millis + offset) / PERIOD_MILLIS[period]) * PERIOD_MILLIS[period] - offset;
}

/**
 * The period that holds a time. A number spells it out, as 202603 does a month, unless it stands `within` a longer
 * period that another column gives, or its type is too small: then it counts within that period, as 3 does.
 */
export function bucketValue({ kind }: CqlType, period: Period, within: Period | undefined, millis: number): Value {
  const start = periodStart(period, millis);
  if (kind === 'timestamp') return start;
  if (kind === 'date') return DATE_OF_1970 + Math.floor(start / MILLIS_PER_DAY);
  const text = formatTimestamp(start).slice(0, TEXT_LENGTH[period]);
  if (kind === 'text' || kind === 'ascii') return text;
  const digits = text.replace(/\D/g, '');
  const narrow = kind === 'tinyint' || (kind === 'smallint' && period !== 'year');
  if (!within && !narrow) return period === 'minute' ? start / PERIOD_MILLIS.minute : Number(digits);
  if (period === 'month' || period === 'year') return Number(digits.slice(-2));
  const largest = kind === 'tinyint' ? 2 ** 7 - 1 : kind === 'smallint' ? 2 ** 15 - 1 : Number.POSITIVE_INFINITY;
  const outer = within && PERIOD_MILLIS[within] / PERIOD_MILLIS[period] <= largest ? within : USUALLY_WITHIN[period];
  const first = period === 'day' || period === 'week' ? 1 : 0;
  return first + Math.floor((millis - periodStart(outer, millis)) / PERIOD_MILLIS[period]);
}
