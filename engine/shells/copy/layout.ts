/** Which field of a file goes into which column, as far as its first line tells. */
import { invalid } from '../../errors.ts';
import type { Column } from '../../schema/model.ts';
import { excerpt } from '../../values/quoting.ts';
import { type CsvRecord, readCsv } from './csv.ts';
import { type CopyJob, columnList } from './job.ts';

const COMMON_DELIMITERS = [',', ';', '\t', '|'];

function simplified(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

/** The column that each field names, if any. Headers are loose about case and spaces. */
function columnsNamed(fields: readonly string[], columns: readonly Column[]): (Column | undefined)[] {
  return fields.map(
    (field) =>
      columns.find(({ name }) => name === field) ?? columns.find(({ name }) => simplified(name) === simplified(field)),
  );
}

export function isHeader(fields: readonly string[], columns: readonly Column[]): boolean {
  return new Set(columnsNamed(fields, columns).filter(Boolean)).size === columns.length;
}

/** Refuses a file whose first record fits the columns only with another delimiter. */
export function checkDelimiter({ options, file, withOption }: CopyJob, first: CsvRecord, fieldCount: number): void {
  const fits = ({ fields, problem }: CsvRecord): boolean => !problem && fields.length === fieldCount;
  if (fits(first)) return;
  for (const delimiter of COMMON_DELIMITERS) {
    readCsv(first.text, { ...options, delimiter }, (record) => {
      if (!fits(record)) return false;
      const option = `DELIMITER = '${delimiter.replace('\t', '\\t')}'`;
      const fixes = file === undefined ? [] : [{ title: `Add ${option}`, statement: withOption(option) }];
      throw invalid(`The fields seem to need ${option}.`, { fixes });
    });
  }
}

/**
 * The column of each field under a header. cqlsh never looks at a header, and so puts fields into the wrong columns when
 * their order is not the table's. A column list in the command is still obeyed.
 */
export function columnsUnder(header: readonly string[], job: CopyJob, notices: Set<string>): readonly Column[] {
  const byPosition = job.columns ?? job.table.columns;
  const named = columnsNamed(header, byPosition);
  if (named.length === byPosition.length && named.every((column, i) => column === byPosition[i])) return byPosition;
  if (job.columns || (named.every((column, i) => !column || column === byPosition[i]) && named.includes(undefined))) {
    notices.add(`The header was skipped, and the fields were read by position as ${columnList(byPosition)}.`);
    return byPosition;
  }
  const stray = named.findIndex((column, i) => !column || named.indexOf(column) < i);
  if (stray >= 0) {
    throw invalid(
      `Field ${stray + 1} of the header, '${excerpt(header[stray])}', has no column of its own, and the other names are not in the table's order. List the columns after the table's name, in the order of the file.`,
    );
  }
  const columns = named as Column[];
  notices.add(
    `Fields were matched by the header's names. cqlsh goes by position, and needs (${columnList(columns)}) after the table's name.`,
  );
  return columns;
}
