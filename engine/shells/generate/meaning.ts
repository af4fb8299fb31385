/** What a table and its columns are likely to hold, going by names and types. Generated data and the review rest on it. */
import { isKeyColumn } from '../../schema/lookup.ts';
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

/** How fast rows come: as a machine writes them, as people act, or as things are added to a catalogue. */
export type Pace = 'machine' | 'human' | 'catalogue';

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
const TIME_AS_TEXT = /\b(ts|time|timestamp)$/;
const IDENTIFIER = /\b(\w*id|uuid|email|username|login|handle|sku|isbn|serial|phone|token|url|slug|code|key)$/;
const ENDS_LIKE_ID = /\b(paid|valid|invalid|grid|liquid|bid|humid|void)$/;

const STREAM =
  /\b(events?|logs?|messages?|chat|clicks?|views?|readings?|metrics?|measurements?|temperatures?|activit(y|ies)|locations?|positions?|ticks?|feed|timeline|telemetry|(sensor|device|weather) data)( (data|history|stream))?$/;
const MEASURED = /\b(temp|temperature|celsius|humidity|pressure|voltage|cpu)$/;
const CATALOGUE = /\b(movies|films|videos|episodes|albums|songs|books|recipes|courses|cities|towns|airports)$/;
const PEOPLE =
  /\b(users?|username|customers?|authors?|members?|owners?|students?|patients?|guests?|employees?|people|persons?|contacts?|players?)\b/;
const BY_HAND =
  /\b(accounts?|email|orders?|carts?|invoices?|comments?|reviews?|ratings?|bookings?|reservations?|posts?|videos?|playlists?)\b/;

/** `sensorId` and `sensor_id` both become `sensor id`. */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[\W_]+/g, ' ')
    .toLowerCase()
    .trim();
}

/** What the rows are, in words: `orders_by_customer` holds `orders`. */
export function entityWords({ name }: Table): string {
  return wordsOf(name).replace(/ by .*/, '');
}

export function holdsPeople(table: Table): boolean {
  return PEOPLE.test(entityWords(table));
}

/** Undefined if the names do not say. */
export function paceOf(table: Table): Pace | undefined {
  const entity = entityWords(table);
  if (CATALOGUE.test(entity)) return 'catalogue';
  const measures = table.clustering.some(isInstant) && table.columns.some(({ name }) => MEASURED.test(wordsOf(name)));
  if (measures || STREAM.test(entity)) return 'machine';
  const names = [table, ...table.partitionKey].map(({ name }) => wordsOf(name));
  return names.some((name) => PEOPLE.test(name) || BY_HAND.test(name)) ? 'human' : undefined;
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
  if (type.kind === 'text' || type.kind === 'ascii') return TIME_AS_TEXT.test(words);
  return isTime(type) || (type.kind === 'bigint' && TIME_WORD.test(words));
}

/** An hour of the day comes round again unless the key has the day too, and a film's year is a fact about the film. */
function movesOn(column: Column, period: Period, table: Table): boolean {
  const others = table.columns.filter((other) => other !== column);
  if (/ of (day|month|year)$/.test(wordsOf(column.name))) {
    return others.some(
      (other) => isKeyColumn(other) && PERIODS.indexOf(periodOf(other) ?? period) > PERIODS.indexOf(period),
    );
  }
  return (
    period !== 'year' || paceOf(table) !== 'catalogue' || others.some((other) => isInstant(other) || periodOf(other))
  );
}

export function isTime({ kind }: CqlType): boolean {
  return kind === 'timestamp' || kind === 'timeuuid';
}

export function meaningOf(column: Column, table: Table): Meaning {
  const { type, kind } = column;
  const words = wordsOf(column.name);
  const period = periodOf(column);
  if (period && movesOn(column, period, table)) return { kind: 'bucket', period };
  if (BUCKET_TYPES.includes(type.kind) && /\b(bucket|shard|salt|period)\b/.test(words)) {
    // A plain "bucket" stands for time, unless another column already does or the rows have no time.
    const inTime = table.columns.some(isInstant) || paceOf(table) === 'machine';
    const timed = isTime(type) || (inTime && !table.partitionKey.some(periodOf));
    return timed && !/\b(shard|salt)\b/.test(words) ? { kind: 'bucket', period: 'day' } : { kind: 'shard' };
  }
  if (type.kind === 'timeuuid' && kind === 'partition_key') return { kind: 'identifier' };
  if (isInstant(column)) return { kind: 'instant' };
  if (type.kind === 'boolean' || categoriesFor(words)) return { kind: 'category' };
  const names = type.kind === 'uuid' || (IDENTIFIER.test(words) && !ENDS_LIKE_ID.test(words));
  return { kind: names ? 'identifier' : 'other' };
}

/** Those of a table's `columns` that mean any of these. */
export function columnsMeaning(table: Table, columns: readonly Column[], ...kinds: Meaning['kind'][]): Column[] {
  return columns.filter((column) => kinds.includes(meaningOf(column, table).kind));
}

/** The periods of the time buckets in the primary key, finest first. */
export function keyPeriods(table: Table): Period[] {
  const meanings = table.columns.filter(isKeyColumn).map((column) => meaningOf(column, table));
  return PERIODS.filter((period) => meanings.some((meaning) => meaning.kind === 'bucket' && meaning.period === period));
}
