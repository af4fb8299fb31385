/** Looks at the start of a data file, and suggests the options to import it with and the types of its fields. */
import { attempt, invalid, Refusal } from '../../errors.ts';
import { type CqlType, NATIVE } from '../../values/index.ts';
import type { Json } from '../../values/json-syntax.ts';
import { COMMON_DELIMITERS, type CsvRecord, filledFields, firstRecords } from '../copy/csv.ts';
import { MAX_TITLE_LINES } from '../copy/csv-source.ts';
import { FieldReader } from '../copy/fields.ts';
import { jsonRecords, jsonText } from '../copy/json.ts';
import { MAX_FIELDS } from '../copy/source.ts';
import { decodeFile } from '../files.ts';
import { type ImportSettings, optionsFrom } from './settings.ts';
import { type Question, suggestDayFormat, suggestNull, suggestSeparators } from './spelling.ts';
import { strayValue, typeOfFields, typeOfMembers } from './types.ts';

/** A survey, and the preview that follows it, read this many rows, or fewer if they hold more values than this. */
const SAMPLE_ROWS = 2000;
const SAMPLE_VALUES = 50_000;
const ROWS_FOR_LAYOUT = 5 * MAX_TITLE_LINES;

const WHICH_ENCODING: Question = {
  text: 'The file is not UTF-8. How was it saved? “How to read the file” has other encodings.',
  answers: [
    { title: 'As CSV, by Excel on Windows', settings: { ENCODING: 'windows-1252' } },
    { title: 'As Unicode text (UTF-16)', settings: { ENCODING: 'utf-16' } },
  ],
};

export interface Field {
  readonly name: string;
  /** Its values in the rows that were read, less the empty ones. */
  readonly texts: readonly string[];
  readonly type: CqlType;
  /** The value for whose sake the type is text. */
  readonly stray?: string;
}

export interface Survey {
  /** Those that were given, and suggestions for the rest. */
  readonly settings: ImportSettings;
  readonly questions: readonly Question[];
  readonly fields: readonly Field[];
  readonly rows: number;
}

export function survey(name: string, bytes: Uint8Array, given: ImportSettings): Survey {
  const text = given.ENCODING ? decodeFile(bytes, name, given.ENCODING) : attempt(() => decodeFile(bytes, name));
  if (text instanceof Refusal) return { settings: given, questions: [WHICH_ENCODING], fields: [], rows: 0 };
  if (text.trim() === '') throw invalid(`${name} is empty.`);
  if (/^[^\r\n]*\0/.test(text)) throw invalid(`${name} has zero bytes in it, so it is no text in this encoding.`);
  const FORMAT = given.FORMAT ?? formatOf(name, text);
  const { ENCODING = 'utf-8', DATETIMEFORMAT } = given;
  if (FORMAT !== 'json') return surveyCsv(text, { FORMAT, ENCODING, ...given });
  return surveyJson(text, { FORMAT, ENCODING, ...(DATETIMEFORMAT !== undefined && { DATETIMEFORMAT }) });
}

/** cqlsh writes a backslash before a quote, where a spreadsheet doubles it. */
function formatOf(name: string, text: string): string {
  if (/\.(?:json|jsonl|ndjson)$/i.test(name) || /^\s*(?:\[\s*)?\{\s*"/.test(text)) return 'json';
  return /\\"[^",;\t|\r\n]/.test(text) && !text.includes('\\""') ? 'csv' : 'spreadsheet';
}

/** The most common number of fields, and how many records have it. */
function usualWidth(records: readonly CsvRecord[]): [width: number, records: number] {
  const tally = new Map<number, number>();
  for (const { fields, problem } of records)
    if (!problem) tally.set(fields.length, (tally.get(fields.length) ?? 0) + 1);
  return [...tally].sort(([a, m], [b, n]) => Number(b > 1) - Number(a > 1) || n - m || b - a)[0] ?? [1, 0];
}

/** The one that cuts the most records into the same number of fields. */
function delimiterOf(text: string, settings: ImportSettings): string {
  const spaced = settings.FORMAT === 'csv' ? [] : [', ', '; '];
  const scored = [...spaced, ...COMMON_DELIMITERS].map((DELIMITER) => {
    const records = firstRecords(text, optionsFrom({ ...settings, DELIMITER }), ROWS_FOR_LAYOUT);
    const [width, agreeing] = usualWidth(records);
    return { DELIMITER, width, share: width > 1 ? agreeing / records.length : 0 };
  });
  const [best] = scored.toSorted((a, b) => b.share - a.share || b.width - a.width);
  // A file of one column needs a delimiter that it does not hold.
  return (best.share >= 0.2 ? best : (scored.slice(spaced.length).find(({ width }) => width === 1) ?? best)).DELIMITER;
}

/** Titles and notes fill fewer fields than the rows under them. */
function titleLines(records: readonly CsvRecord[]): number {
  const filled = records.map(({ fields }) => fields.filter((field) => field.trim() !== '').length);
  const [width] = usualWidth(records);
  const typical = filled.toSorted((a, b) => a - b)[filled.length >> 1];
  const first = records.findIndex(
    ({ fields }, i) => 2 * filled[i] > typical && (fields.length >= width || filled[i] >= typical),
  );
  return first > MAX_TITLE_LINES ? 0 : Math.max(first, 0);
}

/** Names are text, so a line is no header if most of its fields, or any that is not a year, would be of another type. */
function isHeader(record: CsvRecord): boolean {
  const reader = new FieldReader(optionsFrom({}));
  const names = filledFields(record).map((field) => field.trim());
  return names.every(
    (name, i) => (i > 0 && /^(?:19|20)\d\d$/.test(name)) || typeOfFields(reader, name ? [name] : []) === NATIVE.text,
  );
}

function withStray(reader: FieldReader, field: Field): Field {
  return field.type === NATIVE.text ? { ...field, stray: strayValue(reader, field.texts) } : field;
}

/** Takes suggestions in, unless the user has chosen already. */
class Decisions {
  readonly questions: Question[] = [];

  constructor(public settings: ImportSettings) {}

  take(name: keyof ImportSettings, suggest: () => ImportSettings | Question): void {
    if (this.settings[name] !== undefined) return;
    const suggestion = suggest();
    if ('answers' in suggestion) this.questions.push(suggestion);
    else this.settings = { ...this.settings, ...suggestion };
  }

  get reader(): FieldReader {
    return new FieldReader(optionsFrom(this.settings));
  }
}

/** Here SKIPROWS counts the lines above the header. */
function surveyCsv(text: string, given: ImportSettings): Survey {
  const decisions = new Decisions(given);
  decisions.take('DELIMITER', () => ({ DELIMITER: delimiterOf(text, given) }));
  const dialect = optionsFrom(decisions.settings);
  const start = firstRecords(text, dialect, ROWS_FOR_LAYOUT);
  decisions.take('SKIPROWS', () => ({ SKIPROWS: String(titleLines(start)) }));
  const { skipRows } = optionsFrom(decisions.settings);
  const limit = Math.min(SAMPLE_ROWS, Math.ceil(SAMPLE_VALUES / usualWidth(start)[0]));
  const records = firstRecords(text, dialect, skipRows + limit + 1).slice(skipRows);
  if (records.length === 0) throw invalid('The file has no rows.');
  if (records[0].problem) throw invalid(`Line ${records[0].line} cannot be read. ${records[0].problem}`);
  decisions.take('HEADER', () => ({ HEADER: String(isHeader(records[0])) }));
  const header = decisions.settings.HEADER === 'true' ? records.shift() : undefined;
  const [usual] = usualWidth(records);
  const widths = records.filter(({ fields }) => fields.length === usual).map((record) => filledFields(record).length);
  const width = header
    ? Math.max(filledFields(header).length, Math.min(header.fields.length, Math.max(0, ...widths)))
    : Math.max(1, ...widths);
  const rows = records.filter(
    (record) =>
      !record.problem &&
      record.fields.length >= width &&
      filledFields(record).length <= width &&
      record.text.trim() !== header?.text.trim(),
  );
  const columns = (): Omit<Field, 'type'>[] =>
    Array.from({ length: width }, (_, i) => ({
      name: header?.fields[i].trim() || `column ${i + 1}`,
      texts: rows.map(({ fields }) => fields[i].trim()).filter((field) => field && field !== decisions.settings.NULL),
    }));
  decisions.take('NULL', () => suggestNull(columns()));
  const sampled = columns();
  decisions.take('DECIMALSEP', () => suggestSeparators(sampled, dialect.delimiter));
  decisions.take('DATETIMEFORMAT', () => suggestDayFormat(sampled));
  const { settings, questions, reader } = decisions;
  const fields = sampled.map((column) => withStray(reader, { ...column, type: typeOfFields(reader, column.texts) }));
  return { settings, questions, fields, rows: records.length };
}

function surveyJson(text: string, given: ImportSettings): Survey {
  const members = new Map<string, Json[]>();
  let rows = 0;
  let values = 0;
  let problem: string | undefined;
  for (const record of jsonRecords(text, () => false)) {
    const own = attempt(record.members);
    if (own instanceof Refusal) problem ??= `Line ${record.line}: ${own.message}`;
    for (const [name, member] of own instanceof Refusal ? [] : own) {
      if (!members.get(name)?.push(member)) members.set(name, [member]);
      values++;
    }
    if (members.size > MAX_FIELDS) throw invalid(`The rows of a file have at most ${MAX_FIELDS} different members.`);
    if (++rows >= SAMPLE_ROWS || values >= SAMPLE_VALUES) break;
  }
  if (members.size === 0) throw invalid(problem ?? 'The file has no rows.');
  const sampled = [...members].map(([name, own]) => ({
    name,
    texts: own.filter((member) => member !== null && member !== '').map(jsonText),
  }));
  const decisions = new Decisions(given);
  decisions.take('DATETIMEFORMAT', () => suggestDayFormat(sampled));
  const { settings, questions, reader } = decisions;
  const fields = sampled.map((field) =>
    withStray(reader, { ...field, type: typeOfMembers(reader, members.get(field.name) ?? []) }),
  );
  return { settings, questions, fields, rows };
}
