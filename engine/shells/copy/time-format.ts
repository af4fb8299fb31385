/** DATETIMEFORMAT, which is written in the directives of `strftime`. */
import { utcFormat, utcParse } from 'd3-time-format';
import { invalid } from '../../errors.ts';

const SAME_IN_D3 = 'aAbBdeHIjmMpSyY%';
/** cqlsh cuts `%f` to milliseconds, which is all that a timestamp holds. */
const IN_D3: Readonly<Record<string, string>> = {
  f: '%L',
  z: '%Z',
  Z: 'UTC',
  F: '%Y-%m-%d',
  T: '%H:%M:%S',
  R: '%H:%M',
  D: '%m/%d/%y',
};
const CLOCK = /(?<=^|[\dT,] |T)(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?)(?:\s?([ap])m)?$/i;
const DAY_AND_TIME = /^(.*?)(?:,? |T)(\d\d?:\d\d.*)$/;
const OFFSET = /(?:Z|[+-]\d\d:?\d\d)$/;

function translate(format: string): string {
  return format.replace(/%(.?)/gs, (directive, letter: string) => {
    if (letter !== '' && SAME_IN_D3.includes(letter)) return directive;
    if (letter in IN_D3) return IN_D3[letter];
    throw invalid(`Ringside does not support ${directive} in DATETIMEFORMAT.`);
  });
}

export function timeWriter(format: string): (millis: number) => string {
  const write = utcFormat(translate(format));
  return (millis) => write(new Date(millis));
}

/** Respells the time of day at the end of some text, such as `9:05 PM`, with two digits for each of 24 hours. */
export function with24Hours(text: string): string {
  return text.replace(CLOCK, (whole, hour: string, rest: string, half: string | undefined) => {
    if (half && Number(hour) > 12) return whole;
    const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
    return String(hours).padStart(2, '0') + rest;
  });
}

/** Makes the function that respells a time of this format in ISO 8601, or gives undefined if it is not of the format. */
export function timeReader(format: string): (text: string) => string | undefined {
  const hasOffset = format.endsWith('%z');
  const local = translate(hasOffset ? format.slice(0, -2) : format);
  const [parse, write] = [utcParse(local), utcFormat(local)];
  const numbers = (text: string): string => text.replace(/\D|(?<!\d)0+/g, '');
  const respell = (text: string): string | undefined => {
    // The parser would take the 24 of 1/2/24 for the year 24.
    if (local.includes('%Y') && !/\d{4}/.test(text)) return undefined;
    const offset = (hasOffset && OFFSET.exec(text)?.[0]) || '';
    const rest = text
      .slice(0, text.length - offset.length)
      .replace(/(?<=:\d\d[.,])\d+/, (fraction) => fraction.padEnd(3, '0').slice(0, 3));
    const time = parse(rest);
    // The parser rolls a 13th month over into the next year, so the time must also print as it was read.
    return time && numbers(write(time)) === numbers(rest) ? time.toISOString().slice(0, -1) + offset : undefined;
  };
  if (/%[HI]/.test(local)) return respell;
  // The format of a day serves for timestamps too, so that one file can have both.
  return (text) => {
    const [, day = text, time] = DAY_AND_TIME.exec(text) ?? [];
    const iso = respell(day);
    return iso && time ? `${iso.slice(0, 10)} ${time}` : iso;
  };
}
