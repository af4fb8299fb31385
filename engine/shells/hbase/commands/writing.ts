/** put, the deletes, counters and append. */
import { printable } from '../../../hbase/bytes.ts';
import { enabledTable } from '../../../hbase/catalogue.ts';
import { type Column, NEWEST, newestCell, scan } from '../../../hbase/read.ts';
import { badArgument } from '../../../hbase/refusal.ts';
import { traceRequest } from '../../../hbase/trace.ts';
import { append, counterIn, deleteUpTo, deleteVersion, increment, put } from '../../../hbase/write.ts';
import type { Bytes } from '../../../regions/cell.ts';
import type { HTable } from '../../../regions/region.ts';
import type { Integer } from '../../../values/type.ts';
import { asCount, asHash, asInteger, asString, isInteger, type RubyValue, toBytes } from '../ruby/values.ts';
import { type Commands, type Console, tableName } from './command.ts';
import { checkOptions, columnOf, keyRange } from './reading.ts';

const PUT_OPTIONS = ['TTL', 'TIMESTAMP'];

/** The table, row and column that a command's first three arguments name. */
function cellAt(args: readonly RubyValue[], console: Console): { table: HTable; row: Bytes; column: Column } {
  const table = enabledTable(console.cluster, tableName(args[0]));
  const row = toBytes(args[1]);
  const column = columnOf(asString(args[2], 'A column'));
  console.touched = { table: table.descriptor.name, row, family: column.family, qualifier: column.qualifier ?? '' };
  traceRequest(console.cluster, table, row);
  return { table, row, column };
}

function timestampOf(value: RubyValue | undefined): Integer | undefined {
  if (value === undefined || value === null || isInteger(value)) return value ?? undefined;
  throw badArgument('The argument in this place is a timestamp: a whole number of milliseconds, without quotes.', {
    why: "A command writes one cell, and its column is one string, 'family:qualifier'.",
  });
}

export const WRITING: Commands = {
  put: {
    usage: "'table', 'row', 'family:qualifier', value[, timestamp][, {TTL => milliseconds}]",
    summary: 'Writes one version of one cell. The qualifier need not have been used before.',
    takes: [4, 6],
    options: PUT_OPTIONS,
    run(args, console) {
      const { table, row, column } = cellAt(args, console);
      const last = args.length > 4 ? args[args.length - 1] : null;
      const timestamp = timestampOf(args[4] instanceof Map ? args[4].get('TIMESTAMP') : args[4]);
      const options = args.length === 6 || last instanceof Map ? asHash(last, 'The last argument') : undefined;
      if (options) checkOptions(console, options, PUT_OPTIONS);
      const ttlMillis = options?.has('TTL') ? Math.max(asCount(options.get('TTL'), 'TTL'), Number.MIN_VALUE) : 0;
      put(console.cluster, table, row, column, toBytes(args[3]), timestamp, ttlMillis);
      return null;
    },
  },
  delete: {
    usage: "'table', 'row', 'family:qualifier'[, timestamp]",
    summary: 'Marks one version as deleted: the newest, or the one at that timestamp. An older one may then show.',
    takes: [3, 4],
    run(args, console) {
      const { table, row, column } = cellAt(args, console);
      deleteVersion(console.cluster, table, row, column, timestampOf(args[3]));
      if (column.qualifier === undefined && args.length === 3)
        console.notice(
          'This marks only the family’s cells at this very millisecond. deleteall removes a family’s cells.',
        );
      return null;
    },
  },
  deleteall: {
    usage: "'table', 'row' | {ROWPREFIXFILTER => 'prefix'}[, 'family[:qualifier]'[, timestamp]]",
    summary: 'Marks as deleted every version, up to now or a timestamp, in a row, a family or a column.',
    takes: [2, 4],
    options: ['ROWPREFIXFILTER', 'CACHE'],
    run([name, target, columnName = null, upTo], console) {
      const { cluster } = console;
      const table = enabledTable(cluster, tableName(name));
      const column = toBytes(columnName) === '' ? undefined : columnOf(asString(columnName, 'A column'));
      const timestamp = timestampOf(upTo);
      const rows: Bytes[] = [];
      if (target instanceof Map) {
        const prefix = asString(target.get('ROWPREFIXFILTER'), 'ROWPREFIXFILTER');
        checkOptions(console, target, ['ROWPREFIXFILTER', 'CACHE']);
        scan(
          cluster,
          table,
          keyRange(new Map([['ROWPREFIXFILTER', prefix]])),
          NEWEST,
          ([{ row }]) => rows.push(row) > 0,
        );
      } else rows.push(toBytes(target));
      for (const row of rows) {
        traceRequest(cluster, table, row);
        deleteUpTo(cluster, table, row, column, timestamp);
      }
      console.touched = { table: table.descriptor.name, row: rows[0], ...column };
      return null;
    },
  },
  incr: {
    usage: "'table', 'row', 'family:qualifier'[, amount]",
    summary: 'Adds to a 64-bit counter in one step, starting from 0.',
    takes: [3, 4],
    run(args, console) {
      const { table, row, column } = cellAt(args, console);
      const amount = asInteger(args[3] ?? 1, 'The amount');
      if (BigInt.asIntN(64, BigInt(amount)) !== BigInt(amount)) throw badArgument('The amount must fit in 64 bits.');
      console.print(`COUNTER VALUE = ${increment(console.cluster, table, row, column, amount)}`);
      return null;
    },
  },
  get_counter: {
    usage: "'table', 'row', 'family:qualifier'",
    summary: 'Reads a cell’s eight bytes as a number.',
    takes: [3, 3],
    run(args, console) {
      const { table, row, column } = cellAt(args, console);
      const cell = newestCell(console.cluster, table, row, column);
      console.print(cell ? `COUNTER VALUE = ${counterIn(cell.value)}` : 'No counter found at specified coordinates');
      return null;
    },
  },
  append: {
    usage: "'table', 'row', 'family:qualifier', value",
    summary: 'Writes a new version that is the old value with more at its end.',
    takes: [4, 4],
    run(args, console) {
      const { table, row, column } = cellAt(args, console);
      console.print(`CURRENT VALUE = ${printable(append(console.cluster, table, row, column, toBytes(args[3])))}`);
      return null;
    },
  },
};
