import { qualifiedName } from '../../cql/names.ts';
import type { RowsResult } from '../../cql/statement.ts';
import { type CqlType, EMPTY, type Value } from '../../values/index.ts';
import { formatValue, type Style } from '../cqlsh/display.ts';
import type { Reply } from '../outcome.ts';
import { count } from '../words.ts';
import { csvWriter } from './csv.ts';
import { type CopyJob, columnList } from './job.ts';
import type { CopyOptions } from './options.ts';
import { timeWriter } from './time-format.ts';

const PAGE_SIZE = 1000;
const ROUNDED =
  'As in cqlsh, floats and doubles are rounded. FLOATPRECISION = 17 AND DOUBLEPRECISION = 17 keeps them whole.';

export function exportRows(job: CopyJob): Reply {
  const { host, table, columns = table.columns, file, options } = job;
  const style = styleOf(options);
  const record = csvWriter(options);
  const field = (value: Value, i: number): string =>
    formatValue(columns[i].type, value === EMPTY ? null : value, style);
  const lines = options.header ? [record(columns.map(({ name }) => name))] : [];
  for (const { rows } of pages(job)) for (const row of rows) lines.push(record(row.map(field)));
  if (file === undefined) return { output: lines.join('\n'), notices: [] };
  host.writeFile(file, [...lines, ''].join('\r\n'));
  const notices = [`${count(lines.length - Number(options.header), 'row')} exported to ${file}.`];
  if (columns.some(({ type }) => isRounded(type, options))) notices.push(ROUNDED);
  return { output: '', notices };
}

function* pages({ session, table, columns = table.columns, options }: CopyJob): Generator<RowsResult> {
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
    const [whole, fraction] = (/e/i.test(digits) ? digits : digits.replace(/\.0*$|(?<=\.\d+?)0+$/, '')).split('.');
    const grouped = /e/i.test(whole) ? whole : whole.replace(/\B(?=(?:\d{3})+$)/g, () => thousandsSeparator);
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
