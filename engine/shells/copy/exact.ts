/** The formats that lose nothing: what they write, COPY FROM reads back as the same values. */
import { type CqlType, exactJson, exactText, isNative, type Value } from '../../values/index.ts';
import { csvWriter, type Dialect, guarded } from './csv.ts';

type Columns = readonly { readonly name: string; readonly type: CqlType }[];

/** How one format lays out a file. */
export interface Sheet {
  readonly header?: string;
  line(row: readonly Value[]): string;
  file(lines: readonly string[]): string;
}

const STANDARD_CSV: Dialect = { delimiter: ',', quote: '"', escape: '"' };

export function spreadsheet(columns: Columns, dialect = STANDARD_CSV): Sheet {
  const record = csvWriter(dialect);
  const field = (value: Value, i: number): string => {
    const { type } = columns[i];
    return value === null ? '' : guarded(isNative(type) ? exactText(type, value) : type.literal(value));
  };
  return {
    header: record(columns.map(({ name }) => guarded(name))),
    line: (row) => record(row.map(field)),
    // Without a byte order mark, Excel does not take the file for UTF-8.
    file: (lines) => `\ufeff${[...lines, ''].join('\r\n')}`,
  };
}

export function jsonLines(columns: Columns): Sheet {
  const names = columns.map(({ name }) => JSON.stringify(name));
  return {
    line: (row) => `{${columns.map(({ type }, i) => `${names[i]}: ${exactJson(type, row[i])}`).join(', ')}}`,
    file: (lines) => [...lines, ''].join('\n'),
  };
}

export function jsonArray(columns: Columns): Sheet {
  return { ...jsonLines(columns), file: (lines) => `[${lines.map((line) => `\n  ${line}`).join(',')}\n]\n` };
}
