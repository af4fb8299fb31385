/** CSV as cqlsh writes it, where a backslash escapes a character, and as spreadsheets do, where a quote is doubled. */
import Papa from 'papaparse';

export interface Dialect {
  readonly delimiter: string;
  readonly quote: string;
  /** If it is the same as `quote`, there are no escapes but the doubled quote. */
  readonly escape: string;
}

export interface CsvRecord {
  readonly fields: readonly string[];
  /** The line it starts on, counting from 1. */
  readonly line: number;
  /** As it stands in the file, with its line ending. */
  readonly text: string;
  /** Why its fields cannot be trusted. */
  readonly problem: string | undefined;
}

/** Half of a surrogate pair, which decoded text never holds alone. It stands for an escape while Papa Parse looks on. */
const MASK = 0xdc00;
const MASKED = /\udc00[\udc00-\udc04]/gu;

function anyOf(characters: string): string {
  return `[${characters.replace(/[\\\]^-]/g, '\\$&')}]`;
}

/** Hands each record to `take`, until that returns false. An escape before an ordinary character is kept as text. */
export function readCsv(text: string, dialect: Dialect, take: (record: CsvRecord) => boolean): void {
  const { delimiter, quote, escape: escapeMark } = dialect;
  const specials = `${escapeMark}${quote}${delimiter}`;
  const hasEscapes = escapeMark !== quote && text.includes(escapeMark);
  const mask = (pair: string): string => String.fromCharCode(MASK, MASK + specials.indexOf(pair[1]));
  const unmask = (field: string): string => field.replace(MASKED, (pair) => specials[pair.charCodeAt(1) - MASK]);
  const masked = hasEscapes ? text.replace(new RegExp(anyOf(escapeMark) + anyOf(specials), 'g'), mask) : text;
  const newline = text.includes('\n') ? '\n' : '\r';
  let start = 0;
  let line = 1;
  Papa.parse<string[]>(masked, {
    delimiter,
    newline,
    quoteChar: quote,
    escapeChar: quote,
    step: ({ data, errors, meta }, parser) => {
      const own = text.slice(start, meta.cursor);
      const last = data.length - 1;
      // Lines are cut at \n, so that a file may mix endings. That leaves a \r on a last field without quotes.
      const endsBare = (): boolean =>
        (delimiter + masked.slice(start, meta.cursor)).endsWith(`${delimiter}${data[last]}\n`);
      if (data[last].endsWith('\r') && endsBare()) data[last] = data[last].slice(0, -1);
      const problem = errors.length > 0 ? 'A quoted field does not end with a quote and a delimiter.' : undefined;
      if (own !== '' && !take({ fields: hasEscapes ? data.map(unmask) : data, line, text: own, problem }))
        parser.abort();
      for (let at = own.indexOf(newline); at >= 0; at = own.indexOf(newline, at + 1)) line++;
      start = meta.cursor;
    },
  });
}

/** Makes the function that writes one record, without its line ending. */
export function csvWriter({ delimiter, quote, escape: escapeMark }: Dialect): (fields: readonly string[]) => string {
  const escaped = new RegExp(anyOf(quote + escapeMark), 'g');
  const quoted = new RegExp(anyOf(`${delimiter}\r\n${escapeMark === quote ? quote : ''}`));
  const write = (field: string): string => {
    const text = field.replace(escaped, (character) => escapeMark + character);
    return quoted.test(field) ? quote + text + quote : text;
  };
  // A record of one empty field would otherwise be a blank line.
  return (fields) => fields.map(write).join(delimiter) || quote + quote;
}
