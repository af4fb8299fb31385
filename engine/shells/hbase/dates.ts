/** Ruby's and Java's times, as far as people need them to turn a date into a timestamp and back. The zone is UTC. */
import { badArgument } from '../../hbase/refusal.ts';
import { asCount, asString, RubyFloat, type RubyValue, rubyObject, toBytes } from './ruby/values.ts';

const MAX_MILLIS = Date.UTC(10_000, 0) - 1;
/** SimpleDateFormat's and strftime's names for the fields of an ISO date, in its order. */
const JAVA_FIELDS = 'yMdHmsS';
const RUBY_FIELDS = 'YmdHMSL';
const JAVA_PART = /'([^']*)'|([a-z])\2*|./gis;

function dateAt(millis: number): Date {
  if (millis >= 0 && millis <= MAX_MILLIS) return new Date(millis);
  throw badArgument('Ringside’s Ruby has dates from 1970 to 9999.');
}

function field(date: Date, names: string, letter: string): string {
  return date.toISOString().split(/\D/)[fieldIndex(names, letter)];
}

function fieldIndex(names: string, letter: string): number {
  if (letter !== '' && names.includes(letter)) return names.indexOf(letter);
  throw badArgument(`Ringside’s date formats have ${[...names].join(', ')}, and not ${letter}.`);
}

function utc([year = 1970, month = 1, day = 1, ...time]: readonly (number | undefined)[]): Date {
  return dateAt(Date.UTC(year, month - 1, day, ...Array.from(time, (part) => part ?? 0)));
}

function rubyTime(date: Date): RubyValue {
  const strftime = (format: string): string =>
    format.replace(/%(.?)/gs, (_, letter) => field(date, RUBY_FIELDS, letter));
  const time: RubyValue = rubyObject(strftime('%Y-%m-%d %H:%M:%S UTC'), {
    to_i: () => Math.floor(date.getTime() / 1000),
    to_f: () => new RubyFloat(date.getTime() / 1000),
    utc: () => time,
    strftime: ([format]) => strftime(asString(format, 'The format')),
  });
  return time;
}

function javaDate(date: Date): RubyValue {
  const [weekday, day, month, year, time] = date.toUTCString().split(/,? /);
  const text = `${weekday} ${month} ${day} ${time} UTC ${year}`;
  return rubyObject(text, { getTime: () => date.getTime(), toString: () => text });
}

function parseDate(pattern: string, text: string): Date {
  const fields: number[] = [];
  const parts = [...pattern.matchAll(JAVA_PART)];
  let rest = text;
  for (const [i, [part, quoted, letter]] of parts.entries()) {
    // Only a field with another right after it has a fixed width.
    const digits = /^\d*/.exec(parts[i + 1]?.[2] ? rest.slice(0, part.length) : rest)?.[0] ?? '';
    const read = letter ? digits : (quoted ?? part);
    if ((letter && !digits) || !rest.startsWith(read))
      throw badArgument(`${text} is not a date in the form ${pattern}.`);
    const century = part === 'yy' && digits.length === 2 ? (Number(digits) < 70 ? 2000 : 1900) : 0;
    if (letter) fields[fieldIndex(JAVA_FIELDS, letter)] = century + Number(digits);
    rest = rest.slice(read.length);
  }
  return utc(fields);
}

export function dateClasses(nowMillis: () => number): ReturnType<typeof rubyObject>[] {
  const fromParts = (parts: RubyValue[]): RubyValue =>
    rubyTime(utc(parts.slice(0, 6).map((part) => asCount(part, 'A part of a date'))));
  const dateFormat = ([pattern]: RubyValue[]): RubyValue =>
    rubyObject('SimpleDateFormat', {
      parse: ([text]) => javaDate(parseDate(asString(pattern, 'The format'), toBytes(text ?? null))),
    });
  return [
    rubyObject('Time', {
      now: () => rubyTime(dateAt(nowMillis())),
      at: ([seconds]) =>
        rubyTime(dateAt(1000 * (seconds instanceof RubyFloat ? seconds.value : asCount(seconds, 'The time')))),
      utc: fromParts,
      local: fromParts,
    }),
    rubyObject('Date', { new: ([millis = nowMillis()]) => javaDate(dateAt(asCount(millis, 'The time'))) }),
    rubyObject('SimpleDateFormat', { new: dateFormat }),
    rubyObject('ParsePosition', { new: () => rubyObject('ParsePosition', {}) }),
  ];
}
