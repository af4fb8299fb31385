import { MILLIS_PER_DAY } from './calendar.ts';

/**
 * An abbreviation names a region and not an offset, so noon PST in July is read as summer time. These are the regions
 * that Java, and so Cassandra, picks; for BST and IST they are not the ones that most people mean.
 */
const REGIONS: Readonly<Record<string, string>> = {
  'America/New_York': 'EST EDT',
  'America/Chicago': 'CST CDT',
  'America/Denver': 'MST MDT',
  'America/Los_Angeles': 'PST PDT',
  'America/Anchorage': 'AKST AKDT',
  'Pacific/Honolulu': 'HST',
  'Pacific/Bougainville': 'BST',
  'Atlantic/Reykjavik': 'IST',
  'Europe/Lisbon': 'WET WEST',
  'Europe/Paris': 'CET CEST',
  'Europe/Bucharest': 'EET EEST',
  'Europe/Moscow': 'MSK',
  'Asia/Tokyo': 'JST',
  'Asia/Seoul': 'KST',
  'Asia/Singapore': 'SGT',
  'Asia/Hong_Kong': 'HKT',
  'Australia/Sydney': 'AEST AEDT',
  'Pacific/Auckland': 'NZST NZDT',
};

const LARGEST_OFFSET_MILLIS = 18 * 3_600_000;
/** The reach of `Date`, less the days that `offsetIn` looks either way. */
const LARGEST_DATE = 8.63e15;
const formats = new Map<string, Intl.DateTimeFormat>();

function parseOffset(text: string): number | undefined {
  const match = /^([-+])(\d\d)(?::?([0-5]\d)(?::(\d\d))?)?$/.exec(text);
  if (!match) return undefined;
  const [, sign, hours, minutes = 0, seconds = 0] = match;
  const millis = ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000;
  if (millis > LARGEST_OFFSET_MILLIS) return undefined;
  return sign === '-' ? -millis : millis;
}

function regionFormat(name: string): Intl.DateTimeFormat | undefined {
  if (!formats.has(name)) {
    const abbreviated = Object.keys(REGIONS).find((region) => REGIONS[region].split(' ').includes(name));
    if (!abbreviated && !/^[A-Z]([a-z]|.*\/[A-Z])[^\d]*$/.test(name)) return undefined;
    try {
      formats.set(name, new Intl.DateTimeFormat('en', { timeZone: abbreviated ?? name, timeZoneName: 'longOffset' }));
    } catch {
      return undefined;
    }
  }
  return formats.get(name);
}

/** When clocks change, a time that happens twice or never takes the offset from before the change. */
function offsetIn(format: Intl.DateTimeFormat, localMillis: number): number {
  const local = Math.max(-LARGEST_DATE, Math.min(LARGEST_DATE, localMillis));
  const offsetAt = (millis: number): number => parseOffset(format.format(millis).split('GMT')[1]) ?? 0;
  const before = offsetAt(local - MILLIS_PER_DAY);
  const after = offsetAt(local + MILLIS_PER_DAY);
  return offsetAt(local - before) !== before && offsetAt(local - after) === after ? after : before;
}

/** How far the zone written after a time is ahead of UTC, or undefined if it is no zone. */
export function zoneOffsetMillis(suffix: string, localMillis: number): number | undefined {
  if (/^( ?Z| UTC?| GMT)?$/.test(suffix)) return 0;
  if (/^( ?[-+]\d\d(:?\d\d)?| (UTC?|GMT)[-+]\d\d:\d\d)$/.test(suffix))
    return parseOffset(suffix.replace(/^[^-+]+/, ''));
  const format = suffix.startsWith(' ') ? regionFormat(suffix.slice(1)) : undefined;
  return format && offsetIn(format, localMillis);
}
