/** Which field of a CSV file goes into which column, as far as its first lines tell. */
import { invalid, type Refusal } from '../../errors.ts';
import { isKeyColumn } from '../../schema/lookup.ts';
import type { Column } from '../../schema/model.ts';
import { excerpt, quoteText } from '../../values/quoting.ts';
import { count } from '../words.ts';
import { COMMON_DELIMITERS, type CsvRecord, csvRecords, filledFields, firstRecords, isBlank } from './csv.ts';
import type { FieldReader } from './fields.ts';
import { type CopyJob, columnList } from './job.ts';
import { columnFinder, type FileRow, type Source, simplified } from './source.ts';

/** A header is looked for under so many lines of titles and notes. */
export const MAX_TITLE_LINES = 20;
const BACKSLASH_KEPT = `A backslash before an ordinary character was kept. cqlsh drops it, unless ESCAPE = '"'.`;

/** The column of each field, or undefined for a field that is skipped. */
type Placing = readonly (Column | undefined)[];

export function csvSource(job: CopyJob, text: string, reader: FieldReader): Source {
  const { options } = job;
  const { notices } = reader;
  const header = findHeader(job, text);
  const placing = header ? placingUnder(header, job, notices) : byPosition(job);
  const columns = placing.filter((column) => column !== undefined);
  const fieldOf = new Map(placing.map((column, field) => [column, field]));
  const find = columnFinder(columns);
  let isFirst = true;

  function open(record: CsvRecord): ReturnType<FileRow['open']> {
    const { fields, problem, text: own } = record;
    if (problem) throw invalid(`${problem} The row takes up ${count(own.trimEnd().split('\n').length, 'line')}.`);
    if (
      fields.length !== placing.length &&
      (fields.length < placing.length || filledFields(record).length > placing.length)
    ) {
      throw invalid(`It has ${count(fields.length, 'field')}, and needs ${placing.length}: ${columnList(placing)}.`);
    }
    if (header?.fields.length !== 1 && header?.fields.every((name, i) => name === fields[i]?.replace(/^\ufeff/, ''))) {
      throw invalid('It repeats the header.');
    }
    if (isFirst && !header && placing.every((column, i) => !column || find(fields[i]))) {
      throw invalid('It is a header. HEADER = true skips the first line, and SKIPROWS the lines after that.');
    }
    isFirst = false;
    if (options.escape === '\\' && own.includes('\\') && /\\\w/.test(own.replaceAll('\\\\', ''))) {
      notices.add(BACKSLASH_KEPT);
    }
    return (column) => reader.read(column.type, fields[fieldOf.get(column) as number]);
  }

  function* rows(): Generator<FileRow> {
    for (const record of csvRecords(text, options)) {
      if (record.line > (header?.line ?? 0) && !isBlank(record)) yield { place: record, open: () => open(record) };
    }
  }

  if (header && header.line > firstRecords(text, options, 1)[0].line) {
    notices.add(`The header is on line ${header.line}, and what stands above it was skipped. cqlsh needs SKIPROWS.`);
  }
  return { columns, rows: rows() };
}

function byPosition({ columns, table, options }: CopyJob): Placing {
  return columns ?? table.columns.map((column) => (options.skipColumns.includes(column.name) ? undefined : column));
}

function refusalWith(option: string, message: string, { file, withOption }: CopyJob): Refusal {
  return invalid(message, {
    fixes: file === undefined ? [] : [{ title: `Add ${option}`, statement: withOption(option) }],
  });
}

/** Also refuses a file whose first lines fit the columns only with another delimiter. */
function findHeader(job: CopyJob, text: string): CsvRecord | undefined {
  const { options, table } = job;
  const key = table.columns.filter(isKeyColumn);
  const find = columnFinder(key);
  const namesKey = ({ fields }: CsvRecord): boolean =>
    key.every((column) => fields.some((name) => find(name) === column));
  const width = byPosition(job).length;

  const look = (delimiter: string): { first: CsvRecord | undefined; fits: boolean } => {
    const records = firstRecords(text, { ...options, delimiter }, MAX_TITLE_LINES + 1);
    const isWider = (record: CsvRecord): boolean => filledFields(record).length > filledFields(records[0]).length;
    const titled = options.header && options.skipRows === 0 && records.find((each) => isWider(each) && namesKey(each));
    const first = titled || records[options.header ? 0 : options.skipRows];
    const fits = !first || (!first.problem && (first.fields.length === width || (options.header && namesKey(first))));
    return { first, fits };
  };

  const { first, fits } = look(options.delimiter);
  const better = fits ? undefined : COMMON_DELIMITERS.find((each) => each !== options.quote && look(each).fits);
  if (better) {
    const option = `DELIMITER = '${better.replace('\t', '\\t')}'`;
    throw refusalWith(option, `The fields seem to need ${option}.`, job);
  }
  if (!options.header || !first) return undefined;
  if (first.problem) throw invalid(`The header cannot be read. ${first.problem}`);
  return first;
}

/**
 * cqlsh never looks at a header, and so puts fields into the wrong columns when their order is not the table's. A column
 * list in the command is still obeyed.
 */
function placingUnder(record: CsvRecord, job: CopyJob, notices: Set<string>): Placing {
  const header = filledFields(record);
  const usual = byPosition(job);
  const find = columnFinder(job.table.columns);
  const skipped = new Set(job.options.skipColumns.map(simplified));
  const isSkipped = (name: string): boolean => skipped.has(simplified(name));
  const named = header.map((name) => (isSkipped(name) ? undefined : find(name)));
  const sameWidth = named.length === usual.length;
  if (sameWidth && usual.every((column, i) => !column || column === named[i])) return usual;
  if (
    job.columns ||
    (sameWidth && named.every((column, i) => (column ? column === usual[i] : !isSkipped(header[i]))))
  ) {
    notices.add(`The header was skipped, and the fields were read by position as ${columnList(usual)}.`);
    return usual;
  }
  const stray = header.findIndex((name, i) => !isSkipped(name) && (!named[i] || named.indexOf(named[i]) < i));
  if (stray >= 0) {
    const name = header[stray];
    const problem = `Field ${stray + 1} of the header, '${excerpt(name)}', has no column of its own. List the columns after the table's name, in the order of the file.`;
    const canSkip = skipped.size === 0 && !named[stray] && named.some(Boolean) && /^[^,]+$/.test(name.trim());
    throw canSkip ? refusalWith(`SKIPCOLS = ${quoteText(name)}`, problem, job) : invalid(problem);
  }
  notices.add(
    `Fields were matched by the header's names. cqlsh goes by position, and needs (${columnList(named)}) after the table's name.`,
  );
  return named;
}
