/** CSV as cqlsh writes it, where a backslash escapes a character, and as spreadsheets do, where a quote is doubled. */
import Papa from 'papaparse';
import { invalid } from '../../errors.ts';
import { MAX_FIELDS, MAX_ROW_CHARACTERS, type Place } from './source.ts';

export interface Dialect {
  readonly delimiter: string;
  readonly quote: string;
  /** If it is the same as `quote`, there are no escapes but the doubled quote. */
  readonly escape: string;
}

export interface CsvRecord extends Place {
  readonly fields: readonly string[];
  /** Why its fields cannot be trusted. */
  readonly problem: string | undefined;
}

export const COMMON_DELIMITERS = [',', ';', '\t', '|'];
/** A file is parsed this many characters at a time, so that an import can pause. */
const WINDOW = 2 ** 16;

/** Under its last row, a spreadsheet may save a million empty ones. A look at the start of a file does not wait for them. */
const MAX_BLANK_LINES = 10_000;
const BAD_QUOTE = 'A quoted field does not end with a quote and a delimiter.';
const TOO_WIDE = `A row has at most ${MAX_FIELDS} fields.`;

/** Half of a surrogate pair, which decoded text never holds alone. It stands for an escape while Papa Parse looks on. */
const MASK = 0xdc00;
const MASKED = /\udc00[\udc00-\udc04]/gu;

function anyOf(characters: string): string {
  return `[${characters.replace(/[\\\]^-]/g, '\\$&')}]`;
}

/** The records in turn. An escape before an ordinary character is kept as text. */
export function* csvRecords(text: string, dialect: Dialect): Generator<CsvRecord> {
  const { delimiter, quote, escape: escapeMark } = dialect;
  const specials = `${escapeMark}${quote}${delimiter}`;
  const escapes = new RegExp(anyOf(escapeMark) + anyOf(specials), 'g');
  const mask = (pair: string): string => String.fromCharCode(MASK, MASK + specials.indexOf(pair[1]));
  const unmask = (field: string): string => field.replace(MASKED, (pair) => specials[pair.charCodeAt(1) - MASK]);
  // The first line break may lie inside a quoted field, so quoted text does not count.
  const bare = text.slice(0, WINDOW).replace(new RegExp(`${anyOf(quote)}[^]*?${anyOf(quote)}`, 'g'), '');
  const newline = bare.includes('\r') && !bare.includes('\n') ? '\r' : '\n';
  let line = 1;
  for (let start = 0, size = WINDOW; start < text.length; ) {
    const window = text.slice(start, start + size);
    const hasEscapes = escapeMark !== quote && window.includes(escapeMark);
    const masked = hasEscapes ? window.replace(escapes, mask) : window;
    const records: CsvRecord[] = [];
    let from = 0;
    const step = ({ data: [data], errors, meta }: Papa.ParseStepResult<string[][]>): void => {
      const own = window.slice(from, meta.cursor);
      const last = data.length - 1;
      // Lines are cut at \n, so that a file may mix endings. That leaves a \r on a last field without quotes.
      const endsBare = (): boolean =>
        (delimiter + masked.slice(from, meta.cursor)).endsWith(`${delimiter}${data[last]}\n`);
      if (data[last].endsWith('\r') && endsBare()) data[last] = data[last].slice(0, -1);
      const isTooWide = last >= MAX_FIELDS && data.splice(MAX_FIELDS).some((field) => field !== '');
      const problem = errors.length > 0 ? BAD_QUOTE : isTooWide ? TOO_WIDE : undefined;
      const fields = hasEscapes ? data.map(unmask) : data;
      if (own !== '') records.push({ fields, line, end: start + meta.cursor, text: own, problem });
      for (let at = own.indexOf(newline); at >= 0; at = own.indexOf(newline, at + 1)) line++;
      from = meta.cursor;
    };
    const config = { delimiter, newline, quoteChar: quote, escapeChar: quote, fastMode: false, step } as const;
    new Papa.Parser(config).parse(masked, 0, start + size < text.length);
    yield* records;
    start += from;
    if (from === 0 && size > MAX_ROW_CHARACTERS) {
      const problem = `A row has at most ${MAX_ROW_CHARACTERS.toLocaleString('en')} characters. Is a quote left open?`;
      yield { fields: [''], line, end: text.length, text: text.slice(start), problem };
      return;
    }
    size = from === 0 ? 2 * size : WINDOW;
  }
}

export function isBlank({ fields, text, problem }: CsvRecord): boolean {
  return fields.length > 1 && !problem ? fields.every((field) => field.trim() === '') : text.trim() === '';
}

/** The first records that are not blank. */
export function firstRecords(text: string, dialect: Dialect, limit: number): CsvRecord[] {
  const records: CsvRecord[] = [];
  let blanks = 0;
  for (const record of csvRecords(text, dialect)) {
    if (isBlank(record) ? ++blanks > MAX_BLANK_LINES : records.push(record) >= limit) break;
  }
  if (records.length === 0 && blanks > MAX_BLANK_LINES)
    throw invalid(`The file starts with more than ${MAX_BLANK_LINES} blank lines.`);
  return records;
}

/** Without the empty fields at the end, which a spreadsheet adds to make its rows equally long. */
export function filledFields({ fields }: CsvRecord): readonly string[] {
  return fields.slice(0, fields.findLastIndex((field) => field.trim() !== '') + 1);
}

/**
 * What gets an apostrophe before it in a spreadsheet's file: text that would run as a formula (a plain negative number
 * would not), empty text, which would pass for null, and text that only looks as if it had one.
 */
const NEEDS_GUARD = /^'*(?:(?!-[\d.]+(?:e[+-]?\d+)?$)\s*[=+\-@＝＋－＠]|[\t\r]|\s*$)/i;

export function guarded(text: string): string {
  return NEEDS_GUARD.test(text) ? `'${text}` : text;
}

export function unguarded(field: string): string {
  return field[0] === "'" && NEEDS_GUARD.test(field) ? field.slice(1) : field;
}

/** Makes the function that writes one record, without its line ending. */
export function csvWriter({ delimiter, quote, escape: escapeMark }: Dialect): (fields: readonly string[]) => string {
  const escaped = new RegExp(anyOf(quote + escapeMark), 'g');
  const quoted = new RegExp(anyOf(`${delimiter}\r\n${escapeMark === quote ? quote + COMMON_DELIMITERS.join('') : ''}`));
  const write = (field: string): string => {
    const text = field.replace(escaped, (character) => escapeMark + character);
    return quoted.test(field) ? quote + text + quote : text;
  };
  // A record of one empty field would otherwise be a blank line.
  return (fields) => fields.map(write).join(delimiter) || quote + quote;
}
