/** Every write adds a cell to one region's MemStore: a put, a delete marker, or a counter's next version. */
import type { Cluster } from '../cluster/cluster.ts';
import { type Bytes, DELETE, DELETE_COLUMN, DELETE_FAMILY, DELETE_FAMILY_VERSION, PUT } from '../regions/cell.ts';
import type { HTable } from '../regions/region.ts';
import { integer } from '../values/index.ts';
import type { Integer } from '../values/type.ts';
import { fromLong, quoted, viewOf } from './bytes.ts';
import { familyNamed, requireServer } from './catalogue.ts';
import { flushBytes } from './options.ts';
import { type Column, checkRowKey, newestCell } from './read.ts';
import { badArgument, doNotRetry } from './refusal.ts';
import { traceOf } from './trace.ts';
import { relieve } from './upkeep.ts';

const MAX_CELL_BYTES = 10 * 2 ** 20;
/** Java's largest long, which as a timestamp means "now". */
const LATEST = 2n ** 63n - 1n;

function add(
  cluster: Cluster,
  table: HTable,
  row: Bytes,
  column: Column,
  type: number,
  value: Bytes,
  timestamp: Integer | undefined,
  ttlMillis = 0,
): void {
  const { descriptor } = table;
  const { qualifier = '' } = column;
  checkRowKey(row);
  if (timestamp !== undefined && (timestamp < 0 || timestamp > LATEST))
    throw badArgument('A timestamp is milliseconds since 1970: not negative, and within 64 bits.');
  if (qualifier.length + value.length > MAX_CELL_BYTES) throw badArgument('A cell holds at most 10 MB.');
  const family = familyNamed(table, column.family).name;
  if (descriptor.attributes.get('READONLY') === 'true') {
    throw doNotRetry(`The table ${quoted(descriptor.name)} is read-only.`, {
      first: `alter ${quoted(descriptor.name)}, READONLY => 'false'`,
    });
  }
  const region = table.regionOf(row);
  requireServer(cluster, region.info);
  let { lastMillis, aheadMillis, nextSequence: sequence } = cluster.state.hbase.counters;
  let timestampMillis = timestamp;
  if (timestampMillis === undefined || timestampMillis === LATEST) {
    // A real shell takes over a millisecond for each write, so each gets its own. The clock runs ahead to make room.
    const { nowMillis } = cluster.clock;
    lastMillis = Math.max(nowMillis + aheadMillis, lastMillis + 1);
    aheadMillis = lastMillis - nowMillis;
    timestampMillis = lastMillis;
  }
  const cell = { row, family, qualifier, timestampMillis, type, value, ttlMillis, sequence };
  cluster.apply({ kind: 'hbase-cell', table: descriptor.name, cell, lastMillis, aheadMillis });
  traceOf(cluster, table, region, row)?.wrote(cell);
  if (region.memstoreBytes >= flushBytes(descriptor)) relieve(cluster, table, region);
}

export function put(
  cluster: Cluster,
  table: HTable,
  row: Bytes,
  column: Column,
  value: Bytes,
  timestamp?: Integer,
  ttlMillis?: number,
): void {
  add(cluster, table, row, column, PUT, value, timestamp, ttlMillis);
}

/** Marks exactly one version. Without a timestamp that is the newest, so the one before it may show again. */
export function deleteVersion(cluster: Cluster, table: HTable, row: Bytes, column: Column, timestamp?: Integer): void {
  if (column.qualifier === undefined) add(cluster, table, row, column, DELETE_FAMILY_VERSION, '', timestamp);
  else
    add(cluster, table, row, column, DELETE, '', timestamp ?? newestCell(cluster, table, row, column)?.timestampMillis);
}

/** Marks every version up to a time, in a column, a family or the row. A row has no marker of its own: each family gets one. */
export function deleteUpTo(cluster: Cluster, table: HTable, row: Bytes, column?: Column, timestamp?: Integer): void {
  let upTo = timestamp;
  for (const each of column ? [column] : table.descriptor.families.map(({ name }): Column => ({ family: name }))) {
    add(cluster, table, row, each, each.qualifier === undefined ? DELETE_FAMILY : DELETE_COLUMN, '', upTo);
    if (upTo === undefined || upTo === LATEST) upTo = cluster.state.hbase.counters.lastMillis;
  }
}

/** Reads a cell and writes its next version, which must be the newest even if the last is dated in the future. */
function revise(cluster: Cluster, table: HTable, row: Bytes, column: Column, change: (old?: Bytes) => Bytes): Bytes {
  const old = newestCell(cluster, table, row, column);
  const value = change(old?.value);
  const { lastMillis, aheadMillis } = cluster.state.hbase.counters;
  const isAhead = old && old.timestampMillis > Math.max(lastMillis, cluster.clock.nowMillis + aheadMillis - 1);
  put(cluster, table, row, column, value, isAhead ? integer(BigInt(old.timestampMillis) + 1n) : undefined);
  return value;
}

/** A counter is an ordinary cell of eight bytes. */
export function counterIn(value: Bytes): Integer {
  if (value.length === 8) return integer(viewOf(value).getBigInt64(0));
  throw doNotRetry(`This cell is no counter: its value is not 8 bytes long, but ${value.length}.`, {
    why: 'put stores a number as its digits. A counter is a 64-bit number, which incr starts by itself.',
  });
}

export function increment(cluster: Cluster, table: HTable, row: Bytes, column: Column, amount: Integer): Integer {
  const sum = (old?: Bytes): Bytes => fromLong(BigInt(old === undefined ? 0 : counterIn(old)) + BigInt(amount));
  return counterIn(revise(cluster, table, row, column, sum));
}

export function append(cluster: Cluster, table: HTable, row: Bytes, column: Column, value: Bytes): Bytes {
  return revise(cluster, table, row, column, (old = '') => old + value);
}
