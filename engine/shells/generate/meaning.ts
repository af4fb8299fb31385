/** What a column is likely to hold, going by its name and type. Generated data and the schema review both rest on it. */
import type { Column, Table } from '../../schema/model.ts';
import { MILLIS_PER_DAY } from '../../values/calendar.ts';
import type { CqlType } from '../../values/index.ts';
import { categoriesFor } from './vocabulary.ts';

/** The longest that each can last, finest first. */
export const PERIOD_MILLIS = {
  minute: 60_000,
  hour: 3_600_000,
  day: MILLIS_PER_DAY,
  week: 7 * MILLIS_PER_DAY,
  month: 31 * MILLIS_PER_DAY,
  year: 366 * MILLIS_PER_DAY,
} as const;
export type Period = keyof typeof PERIOD_MILLIS;
export const PERIODS = Object.keys(PERIOD_MILLIS) as Period[];

export type Meaning =
  /** The time of the row, cut down to a period, so that all rows of that period share the value. */
  | { readonly kind: 'bucket'; readonly period: Period }
  | {
      /**
       * `instant`: the time of the row. `shard`: a small number that only spreads rows out. `identifier`: it names one
       * thing. `category`: one of a few values, however many rows there are.
       */
      readonly kind: 'instant' | 'shard' | 'identifier' | 'category' | 'other';
    };

type Field = Pick<Column, 'name' | 'type'>;

const BUCKET_TYPES = ['date', 'timestamp', 'text', 'ascii', 'tinyint', 'smallint', 'int', 'bigint', 'varint'];
const PERIOD_SPELLINGS: Readonly<Record<Period, RegExp>> = {
  minute: /\bminute\b/,
  hour: /\b(hour|yyyymmddhh)\b/,
  day: /\b(day|yyyymmdd|ymd)\b/,
  week: /\bweek\b/,
  month: /\b(month|yyyymm|yearmonth)\b/,
  year: /\byear\b/,
};
/** Dates that say something about a thing, and do not move on as rows arrive. */
const NOT_NOW = /\b(birth\w*|born|dob|released?|founded|built|model|of week|per)\b/;
const TIME_WORD = /\b(ts|time|timestamp|epoch|millis|at)$/;
const IDENTIFIER = /\b(\w*id|uuid|email|username|login|handle|sku|isbn|serial|phone|token|url|slug|code|key)$/;
const ENDS_LIKE_ID = /\b(paid|valid|invalid|grid|liquid|bid|humid|void)$/;

/** `sensorId` and `sensor_id` both become `sensor id`. */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[\W_]+/g, ' ')
    .toLowerCase()
    .trim();
}

function periodOf({ name, type }: Field): Period | undefined {
  const words = wordsOf(name);
  if (!BUCKET_TYPES.includes(type.kind) || NOT_NOW.test(words)) return undefined;
  const named = PERIODS.find((period) => PERIOD_SPELLINGS[period].test(words));
  return named ?? (type.kind === 'date' || (type.kind !== 'timestamp' && /\bdate$/.test(words)) ? 'day' : undefined);
}

function isInstant({ name, type }: Field): boolean {
  const words = wordsOf(name);
  if (NOT_NOW.test(words)) return false;
  return isTime(type) || (type.kind === 'bigint' && TIME_WORD.test(words));
}

export function isTime({ kind }: CqlType): boolean {
  return kind === 'timestamp' || kind === 'timeuuid';
}

export function meaningOf(column: Column, table: Table): Meaning {
  const { type, kind } = column;
  const words = wordsOf(column.name);
  const period = periodOf(column);
  if (period) return { kind: 'bucket', period };
  if (BUCKET_TYPES.includes(type.kind) && /\b(bucket|shard|salt|period)\b/.test(words)) {
    // A plain "bucket" stands for time, unless another column already does or the rows have no time.
    const timed = isTime(type) || (table.columns.some(isInstant) && !table.partitionKey.some(periodOf));
    return timed && !/\b(shard|salt)\b/.test(words) ? { kind: 'bucket', period: 'day' } : { kind: 'shard' };
  }
  if (type.kind === 'timeuuid' && kind === 'partition_key') return { kind: 'identifier' };
  if (isInstant(column)) return { kind: 'instant' };
  if (type.kind === 'boolean' || categoriesFor(words)) return { kind: 'category' };
  const names = type.kind === 'uuid' || (IDENTIFIER.test(words) && !ENDS_LIKE_ID.test(words));
  return { kind: names ? 'identifier' : 'other' };
}
