/** Finds the versions of a row as they were written, before any merge hides the losers. */
import type { Layout } from '../storage/layout.ts';
import type { NodeSet } from '../storage/node-set.ts';
import type { Fragment, Partition } from '../storage/partition.ts';
import { EMPTY_HEADER, type PartitionHeader, type Row, SHADOWING_TTL, type Stamp } from '../storage/row.ts';
import type { Value } from '../values/type.ts';
import { memo } from './memo.ts';
import { type Subject, stateOf } from './subject.ts';

/** Stands for a clustering key, to mean the static row. */
export const STATICS = undefined;
export type RowKey = readonly Value[] | typeof STATICS;

export function rowIn(layout: Layout, { header, rows, order }: Fragment, key: RowKey): Row | undefined {
  if (key === STATICS) return header.staticRow;
  const position = order.seek(layout, rows, key, -1);
  const found = position !== order.end && rows.compareTo(layout, order.idAt(position), key) === 0;
  return found ? rows.row(order.idAt(position)) : undefined;
}

export interface LoggedWrite {
  readonly holders: NodeSet;
  readonly header: PartitionHeader;
  readonly row: Row | undefined;
}

/** The commit log's writes to a partition: those to the rows from `first` to `last`, and those to the whole of it. */
export function loggedWrites(subject: Subject, partition: Partition, first: RowKey, last: RowKey): LoggedWrite[] {
  const { layout, memtables } = subject.store;
  const { partitions, holders, contents, rows } = memtables.log;
  const entries = memo(partition, 'log entries', stateOf(subject), () => {
    const found: number[] = [];
    for (let at = partitions.indexOf(partition); at >= 0; at = partitions.indexOf(partition, at + 1)) found.push(at);
    return found;
  });
  const writes: LoggedWrite[] = [];
  for (const entry of entries) {
    const content = contents[entry];
    if (typeof content !== 'number') writes.push({ holders: holders[entry], header: content, row: undefined });
    else if (
      first &&
      last &&
      rows.compareTo(layout, content, first) >= 0 &&
      rows.compareTo(layout, content, last) <= 0
    ) {
      writes.push({ holders: holders[entry], header: EMPTY_HEADER, row: rows.row(content) });
    }
  }
  return writes;
}

/** When something was written, and when its time is up. The views count down from these by the database's clock. */
export interface StampPicture {
  readonly timestampMicros: string;
  /** Present if it has a TTL. */
  readonly expiresAtSeconds?: number;
  /** Once it is dead, a compaction may purge it from this time on. */
  readonly purgeableAtSeconds: number;
}

export function stampPicture({ table }: Layout, stamp: Stamp): StampPicture {
  const { timestampMicros, writtenAtSeconds, ttlSeconds } = stamp;
  return {
    timestampMicros: String(timestampMicros),
    expiresAtSeconds: ttlSeconds === 0 ? undefined : writtenAtSeconds + (ttlSeconds === SHADOWING_TTL ? 0 : ttlSeconds),
    purgeableAtSeconds: writtenAtSeconds + table.options.gc_grace_seconds + 1,
  };
}
