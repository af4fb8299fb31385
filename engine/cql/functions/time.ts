import type { Cluster } from '../../cluster/cluster.ts';
import { invalid } from '../../errors.ts';
import { calendarDay, daysInMonth, epochDay, MILLIS_PER_DAY } from '../../values/calendar.ts';
import {
  type CqlType,
  DATE_OF_1970,
  type Duration,
  type Integer,
  integer,
  NATIVE,
  randomUuid,
  timeUuid,
  timeUuidMillis,
  type Value,
} from '../../values/index.ts';
import { dateOfDay, joinTimestamp, NANOS_PER_DAY, splitTimestamp } from '../../values/times.ts';
import { maxTimeUuid, minTimeUuid } from '../../values/uuid.ts';
import type { Execution } from '../statement.ts';
import { type Definition, fixed, type Library, type Scalar, unary } from './overload.ts';

const { date, duration, time, timestamp, timeuuid } = NATIVE;
const NANOS_PER_MILLI = 1_000_000n;

/** Dates, timestamps and timeuuids all name an instant, and convert by way of its milliseconds. */
function toMillis(type: CqlType, value: Value): Integer {
  if (type === timeuuid) return timeUuidMillis(value as string);
  return type === date ? joinTimestamp((value as number) - DATE_OF_1970, 0) : (value as Integer);
}

function fromMillis(type: CqlType, millis: Integer): Value {
  return type === date ? dateOfDay(Number(BigInt(millis) / BigInt(MILLIS_PER_DAY))) : millis;
}

function conversions(sources: readonly CqlType[], target: CqlType): Definition {
  return fixed(() =>
    sources.map((source) => unary(source, target, (value) => fromMillis(target, toMillis(source, value)))),
  );
}

function checkResolution(type: CqlType, { nanos }: Duration): void {
  if (type === date && nanos !== 0n)
    throw invalid('A date goes in whole days, so the duration may hold only days, weeks, months and years.');
  if (nanos % NANOS_PER_MILLI !== 0n)
    throw invalid('A timestamp goes in whole milliseconds, and this duration is finer.');
}

/** Months move first. A day that the new month lacks becomes its last. */
function shift(millis: Integer, { months, days, nanos }: Duration, times: number): Integer {
  const [start, millisOfDay] = splitTimestamp(millis);
  const from = calendarDay(start);
  const count = from.year * 12 + from.month - 1 + months * times;
  const year = Math.floor(count / 12);
  const month = count - year * 12 + 1;
  const day = epochDay(year, month, Math.min(from.day, daysInMonth(year, month)));
  return joinTimestamp(day + days * times, millisOfDay + Number(nanos / NANOS_PER_MILLI) * times);
}

/** The overloads of + or - that move a time by a duration. */
export function shifts(sign: 1 | -1): Scalar[] {
  return [timestamp, date].map((type) => ({
    parameters: [type, duration],
    returns: type,
    apply: ([value, by]) => {
      checkResolution(type, by as Duration);
      return fromMillis(type, shift(toMillis(type, value), by as Duration, sign));
    },
    fails: true,
  }));
}

function checkStep({ months, days, nanos }: Duration): void {
  if (months < 0 || days < 0 || nanos < 0n) throw invalid('floor() needs a duration that is not negative.');
}

/** The latest of `start`, `start + step`, `start + 2 × step`… that is not after `millis`. */
function floorMillis(millis: Integer, step: Duration, start: Integer): Integer {
  if (start > millis)
    throw invalid('floor() counts from its third argument, or else from 1970, and this time is earlier.');
  checkStep(step);
  const elapsed = BigInt(millis) - BigInt(start);
  const fixedPart = BigInt(step.days) * BigInt(MILLIS_PER_DAY) + step.nanos / NANOS_PER_MILLI;
  if (step.months === 0) return fixedPart === 0n ? millis : integer(BigInt(millis) - (elapsed % fixedPart));
  const meanMonthMillis = 2_629_746_000;
  const estimate = Math.floor(Number(elapsed) / (step.months * meanMonthMillis + Number(fixedPart)));
  const steps = [estimate + 1, estimate].find((count) => shift(start, step, count) <= millis) ?? estimate - 1;
  return shift(start, step, steps);
}

function floors(): Scalar[] {
  const ofInstants = [timestamp, timeuuid, date].flatMap((type) => {
    const returns = type === date ? date : timestamp;
    const apply: Scalar['apply'] = ([value, step, start]) => {
      checkResolution(type, step as Duration);
      const origin = start === undefined ? 0 : toMillis(returns, start);
      return fromMillis(returns, floorMillis(toMillis(type, value), step as Duration, origin));
    };
    return [
      { parameters: [type, duration], returns, apply },
      { parameters: [type, duration, returns], returns, apply },
    ];
  });
  const ofTime: Scalar['apply'] = ([value, given]) => {
    const step = given as Duration;
    checkStep(step);
    if (step.months !== 0 || step.days !== 0 || step.nanos > NANOS_PER_DAY) {
      throw invalid('floor() of a time of day needs a duration of at most 24h, in hours or smaller units.');
    }
    return step.nanos === 0n ? value : Number(value) - (Number(value) % Number(step.nanos));
  };
  return [...ofInstants, { parameters: [time, duration], returns: time, apply: ofTime }];
}

/** A clock this far behind the last timeuuid has been set back, and is believed. */
const LONGEST_LEAD_MICROS = 1_000_000;
const lastTimeUuidMicros = new WeakMap<Cluster, number>();

/** Each is later than the one before, even within a statement, so rows keyed by now() sort as they were written. */
function nextTimeUuid({ cluster, nowMicros }: Execution): string {
  const next = (lastTimeUuidMicros.get(cluster) ?? 0) + 1;
  const micros = next > nowMicros && next < nowMicros + LONGEST_LEAD_MICROS ? next : nowMicros;
  lastTimeUuidMicros.set(cluster, micros);
  return timeUuid(micros, cluster.random);
}

export function nowMillis({ nowMicros }: Execution): number {
  return Math.floor(nowMicros / 1000);
}

function reading(returns: CqlType, read: (execution: Execution) => Value): Definition {
  return fixed(() => [{ parameters: [], returns, apply: (_, execution) => read(execution), volatile: true }]);
}

export const TIME: Library = {
  uuid: reading(NATIVE.uuid, ({ cluster }) => randomUuid(cluster.random)),
  now: reading(timeuuid, nextTimeUuid),
  current_timeuuid: reading(timeuuid, nextTimeUuid),
  current_timestamp: reading(timestamp, nowMillis),
  current_date: reading(date, (execution) => fromMillis(date, nowMillis(execution))),
  current_time: reading(time, (execution) => (nowMillis(execution) % MILLIS_PER_DAY) * 1_000_000),
  min_timeuuid: fixed(() => [unary(timestamp, timeuuid, minTimeUuid)]),
  max_timeuuid: fixed(() => [unary(timestamp, timeuuid, maxTimeUuid)]),
  to_date: conversions([timeuuid, timestamp], date),
  to_timestamp: conversions([timeuuid, date], timestamp),
  to_unix_timestamp: conversions([timeuuid, timestamp, date], NATIVE.bigint),
  floor: fixed(floors),
};
