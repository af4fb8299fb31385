import { closest, replaceSpan } from '../../cql/names.ts';
import type { Token } from '../../cql/syntax/lexer.ts';
import { invalid } from '../../errors.ts';
import { quoteText } from '../../values/index.ts';
import type { Dialect } from './csv.ts';
import type { Conventions } from './fields.ts';

export type Direction = 'from' | 'to';

/** `csv` is cqlsh's. The rest are Ringside's own, and lose nothing. */
const FORMATS = ['csv', 'spreadsheet', 'json', 'jsonl'] as const;
type FileFormat = (typeof FORMATS)[number];

export interface Setting {
  readonly name: Token;
  readonly value: Token;
}

export interface CopyOptions extends Dialect, Conventions {
  readonly format: FileFormat;
  readonly header: boolean;
  readonly encoding: string;
  readonly skipRows: number;
  readonly skipColumns: readonly string[];
  readonly maxRows: number;
  readonly maxParseErrors: number;
  readonly maxInsertErrors: number;
  readonly errorFile: string | undefined;
  readonly ttl: number | undefined;
  readonly floatPrecision: number;
  readonly doublePrecision: number;
  readonly beginToken: string | undefined;
  readonly endToken: string | undefined;
}

const words = (text: string): string[] => text.split(' ');
const SHARED = words(
  'format header delimiter quote escape null boolstyle datetimeformat decimalsep thousandssep encoding',
);
const OWN: Readonly<Record<Direction, readonly string[]>> = {
  from: words('skiprows skipcols maxrows maxparseerrors maxinserterrors errfile ttl'),
  to: words('floatprecision doubleprecision begintoken endtoken'),
};
/** These pace cqlsh's worker processes and change nothing in the data. */
const TUNING = words(
  'maxattempts reportfrequency numprocesses chunksize ingestrate maxbatchsize minbatchsize preparedstatements ' +
    'pagesize pagetimeout maxrequests maxinflightmessages maxbackoffattempts maxpendingchunks requesttimeout childtimeout',
);
const UNSUPPORTED = words('configfile ratefile maxoutputsize');
const ONLY_FOR_CSV = words('header delimiter quote escape null');
/** The formats that lose nothing write each value in one way. */
const ONLY_FOR_CQLSH = words('null boolstyle datetimeformat decimalsep thousandssep floatprecision doubleprecision');
const MAX_PRECISION = 50;

/** Checks the WITH clause, and fills in cqlsh's defaults. */
export function readOptions(
  text: string,
  direction: Direction,
  settings: readonly Setting[],
  notices: string[],
): CopyOptions {
  for (const { name } of settings) checkName(text, direction, name, notices);
  const given = new Map(settings.map(({ name, value }) => [name.text, value]));
  const option = (name: string): string | undefined => given.get(name)?.text;
  const refuse = (name: string, rule: string): never => {
    throw invalid(`${name.toUpperCase()} must be ${rule}.`, { span: given.get(name) });
  };
  const character = (name: string, fallback: string): string => {
    const value = (option(name) ?? fallback).replace(/^\\t$/, '\t');
    return value === fallback || /^[^\r\n\d]$/.test(value) ? value : refuse(name, 'one character, and not a digit');
  };
  /** As in cqlsh, a negative number means that there is no limit. */
  const whole = (name: string): number | undefined => {
    const value = option(name) ?? '-1';
    if (!/^-?\d{1,15}$/.test(value)) refuse(name, 'a whole number');
    return Number(value) < 0 ? undefined : Number(value);
  };
  const list = (name: string): string[] | undefined =>
    option(name)
      ?.split(',')
      .map((item) => item.trim());

  const [yes, no, ...more] = list('boolstyle') ?? ['True', 'False'];
  if (!yes || !no || more.length > 0 || yes.toLowerCase() === no.toLowerCase()) {
    refuse('boolstyle', "two different words, as in 'yes,no'");
  }
  const format =
    FORMATS.find((name) => name === (option('format')?.toLowerCase() ?? 'csv')) ??
    refuse('format', `one of ${FORMATS.map(quoteText).join(', ')}`);
  if (given.has('format')) notices.push('FORMAT is an option of Ringside alone. cqlsh has only its own CSV.');
  const unfit = [
    ...(format.startsWith('json') ? ONLY_FOR_CSV : []),
    ...(format !== 'csv' && direction === 'to' ? ONLY_FOR_CQLSH : []),
  ].find((name) => given.has(name));
  if (unfit) refuse(unfit, `left out with FORMAT = '${format}'`);
  const isSpreadsheet = format === 'spreadsheet';
  // People who type a file put a space after each comma.
  const spaced = isSpreadsheet && direction === 'from' ? /^[,;] $/.exec(option('delimiter') ?? '')?.[0] : undefined;
  const header = option('header')?.toLowerCase() ?? String(isSpreadsheet);
  if (header !== 'true' && header !== 'false') refuse('header', 'true or false');
  const options: CopyOptions = {
    format,
    guards: isSpreadsheet,
    delimiter: character('delimiter', spaced ?? ','),
    quote: character('quote', '"'),
    escape: character('escape', isSpreadsheet ? character('quote', '"') : '\\'),
    nullText: option('null') ?? '',
    booleans: [yes, no],
    decimalSeparator: character('decimalsep', '.'),
    thousandsSeparator: character('thousandssep', ''),
    timeFormat: option('datetimeformat'),
    header: header === 'true',
    encoding: option('encoding') ?? 'UTF-8',
    skipRows: whole('skiprows') ?? 0,
    skipColumns: (direction === 'from' && list('skipcols')?.filter(Boolean)) || [],
    maxRows: whole('maxrows') ?? Infinity,
    maxParseErrors: whole('maxparseerrors') ?? Infinity,
    maxInsertErrors: given.has('maxinserterrors') ? (whole('maxinserterrors') ?? Infinity) : 1000,
    errorFile: option('errfile'),
    ttl: whole('ttl'),
    floatPrecision: Math.min(whole('floatprecision') ?? 5, MAX_PRECISION),
    doublePrecision: Math.min(whole('doubleprecision') ?? 12, MAX_PRECISION),
    beginToken: option('begintoken') || undefined,
    endToken: option('endtoken') || undefined,
  };
  if ([options.quote, options.escape].includes(options.delimiter))
    refuse('delimiter', 'different from QUOTE and ESCAPE');
  if (options.decimalSeparator === options.thousandsSeparator) refuse('thousandssep', 'different from DECIMALSEP');
  if (direction === 'to' && !/^utf-?8$/i.test(options.encoding)) refuse('encoding', 'UTF-8 in an export');
  return options;
}

function checkName(text: string, direction: Direction, name: Token, notices: string[]): void {
  const known = [...SHARED, ...OWN[direction]];
  const spelling = name.text.toUpperCase();
  if (known.includes(name.text)) return;
  if (UNSUPPORTED.includes(name.text))
    throw invalid(`Ringside does not support the option ${spelling}.`, { span: name });
  if ([...TUNING, ...OWN.from, ...OWN.to].includes(name.text)) {
    notices.push(`${spelling} has no effect on COPY ${direction.toUpperCase()} in Ringside.`);
    return;
  }
  const meant = closest(name.text, known)?.toUpperCase();
  throw invalid(`COPY has no option ${spelling}. HELP COPY lists them.`, {
    span: name,
    fixes: meant ? [{ title: `Use ${meant}`, statement: replaceSpan(text, name, meant) }] : [],
  });
}
