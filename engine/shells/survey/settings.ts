import { quoteText } from '../../values/index.ts';
import { importOptions } from '../copy/index.ts';
import type { CopyOptions } from '../copy/options.ts';

type OptionName =
  | 'FORMAT'
  | 'ENCODING'
  | 'DELIMITER'
  | 'HEADER'
  | 'SKIPROWS'
  | 'SKIPCOLS'
  | 'NULL'
  | 'DATETIMEFORMAT'
  | 'DECIMALSEP'
  | 'THOUSANDSSEP';

/** Options of COPY FROM, as text. An empty one says that the default was chosen. */
export type ImportSettings = Readonly<Partial<Record<OptionName, string>>>;

const DEFAULTS: ImportSettings = { FORMAT: 'csv', ENCODING: 'utf-8', DELIMITER: ',', SKIPROWS: '0', DECIMALSEP: '.' };

/** Each as `NAME = value`, less those that say nothing. */
export function clausesOf(settings: ImportSettings): string[] {
  const defaults = { ...DEFAULTS, HEADER: String(settings.FORMAT === 'spreadsheet') };
  return Object.entries(settings)
    .filter(([name, value]) => value !== '' && value !== defaults[name as OptionName])
    .map(
      ([name, value]) =>
        `${name} = ${name === 'HEADER' || name === 'SKIPROWS' ? value : quoteText(value.replace('\t', '\\t'))}`,
    );
}

/** Checked and filled in by COPY itself, so that a survey reads a file as the import will. */
export function optionsFrom(settings: ImportSettings): CopyOptions {
  return importOptions(['WITH MAXROWS = -1', ...clausesOf(settings)].join(' AND '));
}
