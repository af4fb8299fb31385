/** get, scan and count. */
import { pastPrefix, printable } from '../../../hbase/bytes.ts';
import { enabledTable } from '../../../hbase/catalogue.ts';
import { allOf } from '../../../hbase/filters/filter.ts';
import { firstKeyOnly } from '../../../hbase/filters/library.ts';
import { type Column, get, type KeyRange, NEWEST, type Query, scan } from '../../../hbase/read.ts';
import { badArgument, HBaseRefusal } from '../../../hbase/refusal.ts';
import type { Bytes, KeyValue } from '../../../regions/cell.ts';
import { integer } from '../../../values/index.ts';
import { filterOf } from '../java.ts';
import { describeCell, FORMATTERS, type Formatter, twoColumns } from '../print.ts';
import {
  asCount,
  asHash,
  asInteger,
  asString,
  isInteger,
  isTruthy,
  type RubyHash,
  type RubyValue,
  toBytes,
} from '../ruby/values.ts';
import { type Commands, type Console, noticeIgnored, printCount, tableName } from './command.ts';

export const SCAN_HEADING = twoColumns('ROW', 'COLUMN+CELL');
const NO_OPTIONS: RubyHash = new Map();
const CELL_OPTIONS = ['COLUMN', 'COLUMNS', 'VERSIONS', 'TIMESTAMP', 'TIMERANGE', 'FILTER'];
const PRINT_OPTIONS = ['MAXLENGTH', 'FORMATTER'];
const RANGE_OPTIONS = ['STARTROW', 'STOPROW', 'ROWPREFIXFILTER', 'REVERSED', 'LIMIT'];
/** These tune a real client's requests, and change no answer. */
const TUNING_OPTIONS = ['CACHE', 'CACHE_BLOCKS', 'CONSISTENCY', 'ISOLATION_LEVEL', 'READ_TYPE', 'MAX_RESULT_SIZE'];
const GET_OPTIONS = [...CELL_OPTIONS, ...PRINT_OPTIONS, 'CONSISTENCY'];
const SCAN_OPTIONS = [...RANGE_OPTIONS, ...CELL_OPTIONS, 'RAW', 'BATCH', ...PRINT_OPTIONS, ...TUNING_OPTIONS];
const COUNT_OPTIONS = [
  'INTERVAL',
  'FILTER',
  'COLUMN',
  'COLUMNS',
  'STARTROW',
  'STOPROW',
  'ROWPREFIXFILTER',
  'TIMERANGE',
  ...TUNING_OPTIONS,
];
export const MISSING_OPTIONS = [
  'ATTRIBUTES',
  'AUTHORIZATIONS',
  'VISIBILITY',
  'ALL_METRICS',
  'METRICS',
  'FORMATTER_CLASS',
  'REGION_REPLICA_ID',
];
const FORMATTER_SUFFIX = /:(?:c\((?:org\.apache\.hadoop\.hbase\.util\.)?Bytes\)\.)?(to\w+)$/;

/** A column splits at its first colon. Without one it is a whole family. */
export function columnOf(name: Bytes): Column {
  const colon = name.indexOf(':');
  return colon < 0
    ? { family: name, qualifier: undefined }
    : { family: name.slice(0, colon), qualifier: name.slice(colon + 1) };
}

export function checkOptions(console: Console, options: RubyHash, known: readonly string[]): void {
  if (options.size === 0) return;
  const missing = MISSING_OPTIONS.find((option) => options.has(option));
  if (missing) throw new HBaseRefusal('NotImplementedError', `Ringside does not have the option ${missing}.`);
  noticeIgnored(console, options, known);
}

/** What a read asks for, and how it wants the cells printed. */
class Reading {
  readonly query: Query = NEWEST;
  /** For rows, qualifiers, and the values of columns that name no formatter of their own. */
  readonly formatter: Formatter = printable;
  private formatters: Map<Bytes, Formatter> | undefined = undefined;
  /** The column that was printed last. */
  private last: (Column & { readonly name: string }) | undefined = undefined;
  private readonly maxLength: number = -1;

  constructor(options: RubyHash, names: RubyValue = options.get('COLUMNS') ?? options.get('COLUMN') ?? []) {
    const columns = (Array.isArray(names) ? names.flat() : [names]).map((name) =>
      this.column(asString(name, 'A column')),
    );
    if (columns.length > 0) this.query = { ...NEWEST, columns };
    if (options.size === 0) return;
    const filter = options.get('FILTER') ?? undefined;
    this.query = {
      ...this.query,
      ...timeRange(options),
      versions: Math.max(asCount(options.get('VERSIONS') ?? 1, 'VERSIONS'), 1),
      filter: filter === undefined ? undefined : filterOf(filter),
    };
    this.maxLength = asCount(options.get('MAXLENGTH') ?? -1, 'MAXLENGTH');
    const name = asString(options.get('FORMATTER') ?? 'toStringBinary', 'FORMATTER');
    const known = [...FORMATTERS.keys()];
    if (!known.includes(name)) throw badArgument(`FORMATTER is one of ${known.join(', ')}.`, { typed: name, known });
    this.formatter = FORMATTERS.get(name) as Formatter;
  }

  name({ family, qualifier }: KeyValue): string {
    if (family !== this.last?.family || qualifier !== this.last.qualifier)
      this.last = { family, qualifier, name: [this.formatter(family), this.formatter(qualifier)].join(':') };
    return this.last.name;
  }

  contents(cell: KeyValue): string {
    const text = describeCell(cell, this.formatters?.get(`${cell.family}:${cell.qualifier}`) ?? this.formatter);
    return this.maxLength < 0 ? text : text.slice(0, this.maxLength);
  }

  private column(name: Bytes): Column {
    const match = name.indexOf(':') === name.lastIndexOf(':') ? null : FORMATTER_SUFFIX.exec(name);
    const formatter = match && FORMATTERS.get(match[1]);
    if (!match || !formatter) return columnOf(name);
    this.formatters = (this.formatters ?? new Map()).set(name.slice(0, match.index), formatter);
    return columnOf(name.slice(0, match.index));
  }
}

function timeRange(options: RubyHash): Pick<Query, 'fromMillis' | 'toMillis'> {
  const [exact, range] = [options.get('TIMESTAMP'), options.get('TIMERANGE')];
  if (range === undefined) {
    if (exact === undefined) return { fromMillis: 0, toMillis: Infinity };
    const fromMillis = asInteger(exact, 'TIMESTAMP');
    return { fromMillis, toMillis: integer(BigInt(fromMillis) + 1n) };
  }
  const [fromMillis, toMillis] = Array.isArray(range) ? range : [];
  if (isInteger(fromMillis) && isInteger(toMillis) && fromMillis >= 0 && fromMillis <= toMillis)
    return { fromMillis, toMillis };
  throw badArgument('TIMERANGE is [from, to], in milliseconds, with the earlier first. The second is not included.');
}

export function keyRange(options: RubyHash): KeyRange {
  const key = (option: string): Bytes => asString(options.get(option) ?? '', option);
  const reversed = isTruthy(options.get('REVERSED') ?? false);
  if (!options.has('ROWPREFIXFILTER')) return { start: key('STARTROW'), stop: key('STOPROW'), reversed };
  return { start: key('ROWPREFIXFILTER'), stop: pastPrefix(key('ROWPREFIXFILTER')), reversed };
}

/** Zero, or less, sets no limit. */
function limitOf(options: RubyHash, option: string): number {
  const limit = asCount(options.get(option) ?? 0, option);
  return limit > 0 ? limit : Infinity;
}

function checkGetOptions(console: Console, options: RubyHash): void {
  checkOptions(console, options, GET_OPTIONS);
  if (!options.has('VERSIONS')) return;
  if (asCount(options.get('VERSIONS'), 'VERSIONS') < 1) throw badArgument('VERSIONS is at least 1.');
  if (['COLUMN', 'COLUMNS', 'TIMESTAMP', 'TIMERANGE'].some((option) => options.has(option))) return;
  throw badArgument('get does not take VERSIONS alone, or with only a FILTER.', {
    why: "The shell reads it only beside a column or a time, as in {COLUMN => 'family', VERSIONS => 3}.",
    typed: 'VERSIONS',
  });
}

export const READING: Commands = {
  get: {
    usage: "'table', 'row'[, 'family:qualifier', … | {OPTION => value, …}]",
    summary: 'Reads one row: the newest version of each cell, unless told otherwise.',
    takes: [2, Infinity],
    options: GET_OPTIONS,
    run(args, console) {
      const table = enabledTable(console.cluster, tableName(args[0]));
      const row = toBytes(args[1]);
      const options = args[2] instanceof Map ? args[2] : undefined;
      if (options) checkGetOptions(console, options);
      const reading = options ? new Reading(options) : new Reading(NO_OPTIONS, args.slice(2));
      const cells = get(console.cluster, table, row, reading.query);
      console.print(twoColumns('COLUMN', 'CELL'));
      for (const cell of cells) console.print(twoColumns(` ${reading.name(cell)}`, reading.contents(cell)));
      printCount(console, Math.min(cells.length, 1));
      const { family, qualifier } = cells[0] ?? reading.query.columns[0] ?? {};
      console.touched = { table: table.descriptor.name, row, family, qualifier };
      return null;
    },
  },
  scan: {
    usage: "'table'[, {OPTION => value, …}]",
    summary: 'Reads rows in the byte order of their keys, from STARTROW up to, but without, STOPROW.',
    takes: [1, 2],
    options: SCAN_OPTIONS,
    run([name, given = NO_OPTIONS], console) {
      const table = enabledTable(console.cluster, tableName(name));
      const options = asHash(given, 'What follows the table’s name');
      checkOptions(console, options, SCAN_OPTIONS);
      const reading = new Reading(options);
      const query = { ...reading.query, raw: isTruthy(options.get('RAW') ?? false) };
      const [range, limit, batch] = [keyRange(options), limitOf(options, 'LIMIT'), limitOf(options, 'BATCH')];
      if (range.reversed && options.has('ROWPREFIXFILTER'))
        console.notice(
          'ROWPREFIXFILTER sets the bounds for a forward scan. With REVERSED, use FILTER => "PrefixFilter(…)".',
        );
      let rows = 0;
      let first: KeyValue | undefined;
      console.print(SCAN_HEADING);
      scan(console.cluster, table, range, query, (cells) => {
        const left = twoColumns(` ${reading.formatter(cells[0].row)}`, 'column=');
        const shown = Math.min(cells.length, (limit - rows) * batch);
        for (let i = 0; i < shown; i++)
          console.print(`${left}${reading.name(cells[i])}, ${reading.contents(cells[i])}`);
        first ??= cells[0];
        // With BATCH, each piece of a row counts as one.
        rows += Math.max(Math.ceil(shown / batch), 1);
        return rows < limit;
      });
      printCount(console, rows);
      console.touched = {
        table: table.descriptor.name,
        row: first?.row,
        family: first?.family,
        qualifier: first?.qualifier,
      };
      return null;
    },
  },
  count: {
    usage: "'table'[, {OPTION => value, …}]",
    summary: 'Counts rows by scanning them all: HBase keeps no count.',
    takes: [1, 2],
    options: COUNT_OPTIONS,
    run([name, given = NO_OPTIONS], console) {
      const table = enabledTable(console.cluster, tableName(name));
      const options = isInteger(given)
        ? new Map([['INTERVAL', given]])
        : asHash(given, 'What follows the table’s name');
      checkOptions(console, options, COUNT_OPTIONS);
      const interval = asCount(options.get('INTERVAL') ?? 1000, 'INTERVAL');
      const { query } = new Reading(options);
      const filter = query.filter && allOf([query.filter, firstKeyOnly]);
      let rows = 0;
      scan(console.cluster, table, keyRange(options), { ...query, filter }, (cells) => {
        if (++rows % interval === 0) console.print(`Current count: ${rows}, row: ${printable(cells[0].row)}`);
        return true;
      });
      printCount(console, rows);
      console.touched = { table: table.descriptor.name };
      return rows;
    },
  },
};
