import { qualifiedName } from '../../cql/names.ts';
import type { RowsResult } from '../../cql/statement.ts';
import type { Column } from '../../schema/model.ts';
import { type CqlType, EMPTY, type Value } from '../../values/index.ts';
import { formatValue, type Style } from '../cqlsh/display.ts';
import { OutputLines, UNFINISHED } from '../files.ts';
import type { Reply } from '../outcome.ts';
import { count } from '../words.ts';
import { csvWriter } from './csv.ts';
import { jsonArray, jsonLines, type Sheet, spreadsheet } from './exact.ts';
import { assureUnchanged, type CopyJob, columnList } from './job.ts';
import type { CopyOptions } from './options.ts';
import { timeWriter } from './time-format.ts';

const PAGE_SIZE = 1000;
const ROUNDED =
  'As in cqlsh, floats and doubles are rounded. FLOATPRECISION = 17 AND DOUBLEPRECISION = 17 keeps them whole.';

export function exportRows(job: CopyJob): Reply {
  const { host, table, file, options } = job;
  const columns = job.columns?.filter((column) => column !== undefined) ?? table.columns;
  const sheet = { csv: cqlshSheet, spreadsheet, json: jsonArray, jsonl: jsonLines }[options.format](columns, options);
  const output = new OutputLines(options.header && sheet.header !== undefined ? [sheet.header] : []);
  const source = pages(job, columns);
  let done = 0;

  function run(): Reply {
    assureUnchanged(job);
    const { rows, pagingState } = source.next().value as RowsResult;
    for (const row of rows) output.add(sheet.line(row));
    done += rows.length;
    if (pagingState) return { ...UNFINISHED, rest: { done, total: 0, run } };
    const { lines } = output;
    const notices = [...job.notices];
    if (file === undefined)
      return { output: options.format === 'json' ? sheet.file(lines).trimEnd() : lines.join('\n'), notices };
    host.writeFile(file, sheet.file(lines));
    notices.push(`${count(done, 'row')} exported to ${file}.`);
    if (options.format === 'csv' && columns.some(({ type }) => isRounded(type, options))) notices.push(ROUNDED);
    return { output: '', notices };
  }

  return run();
}

function cqlshSheet(columns: readonly Column[], options: CopyOptions): Sheet {
  const style = styleOf(options);
  const record = csvWriter(options);
  const field = (value: Value, i: number): string =>
    formatValue(columns[i].type, value === EMPTY ? null : value, style);
  return {
    header: record(columns.map(({ name }) => name)),
    line: (row) => record(row.map(field)),
    file: (lines) => [...lines, ''].join('\r\n'),
  };
}

function* pages({ session, table, options }: CopyJob, columns: readonly Column[]): Generator<RowsResult> {
  const { partitioner } = session.cluster.ring;
  const bounds = [
    ['>', options.beginToken],
    ['<=', options.endToken],
  ].filter((bound): bound is string[] => bound[1] !== undefined);
  const where = bounds.map(
    ([operator], i) => ` ${i ? 'AND' : 'WHERE'} token(${columnList(table.partitionKey)}) ${operator} ?`,
  );
  const values = bounds.map(([, token]) => partitioner.toValue(partitioner.parse(token)));
  const select = `SELECT ${columnList(columns)} FROM ${qualifiedName(table.keyspace, table.name)}${where.join('')}`;
  let pagingState: Uint8Array | undefined;
  do {
    const page = session.execute(select, { values, pageSize: PAGE_SIZE, pagingState }).result as RowsResult;
    yield page;
    pagingState = page.pagingState;
  } while (pagingState);
}

function isRounded({ kind, name }: CqlType, { floatPrecision, doublePrecision }: CopyOptions): boolean {
  return /\b(?:float|double)\b/.test(name) && (kind === 'double' ? doublePrecision : floatPrecision) < 17;
}

/** Text goes out as it is, where cqlsh would add backslashes that its own import then keeps. */
function styleOf(options: CopyOptions): Style {
  const { decimalSeparator, thousandsSeparator, timeFormat = '%Y-%m-%d %H:%M:%S.%f%z' } = options;
  const separated = (digits: string): string => {
    const [whole, decimals = ''] = digits.split('.');
    const fraction = /e/i.test(digits) ? decimals : decimals.replace(/(?<!0)0+$/, '');
    const mark = (_: string, at: number): string => ((whole.length - at) % 3 === 0 ? thousandsSeparator : '');
    const grouped = /e/i.test(whole) ? whole : whole.replace(/(?<=\d)(?=\d)/g, mark);
    return fraction ? grouped + decimalSeparator + fraction : grouped;
  };
  const isPlain = decimalSeparator === '.' && thousandsSeparator === '';
  const unchanged = (text: string): string => text;
  return {
    ...options,
    driverOrder: true,
    text: unchanged,
    number: isPlain ? unchanged : separated,
    timestamp: timeWriter(timeFormat),
  };
}
