export const MILLIS_PER_DAY = 86_400_000;

/** The Gregorian calendar repeats every 400 years, which brings any year within the reach of `Date`. */
const CYCLE_YEARS = 400;
const CYCLE_DAYS = 146_097;

export interface CalendarDay {
  readonly year: number;
  /** From 1. */
  readonly month: number;
  readonly day: number;
}

/** Days since 1970-01-01. A month or day beyond its range carries over. */
export function epochDay(year: number, month: number, day: number): number {
  const cycles = Math.floor((year - 2000) / CYCLE_YEARS);
  return Date.UTC(year - cycles * CYCLE_YEARS, month - 1, day) / MILLIS_PER_DAY + cycles * CYCLE_DAYS;
}

export function calendarDay(daysSince1970: number): CalendarDay {
  const cycles = Math.floor(daysSince1970 / CYCLE_DAYS);
  const date = new Date((daysSince1970 - cycles * CYCLE_DAYS) * MILLIS_PER_DAY);
  return { year: date.getUTCFullYear() + cycles * CYCLE_YEARS, month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

export function daysInMonth(year: number, month: number): number {
  return epochDay(year, month + 1, 1) - epochDay(year, month, 1);
}
