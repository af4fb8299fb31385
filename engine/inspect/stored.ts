/** Finds the versions of a row as they were written, before any merge hides the losers. */

import type { NodeSet } from '../storage/node-set.ts';
import type { Fragment, Partition } from '../storage/partition.ts';
import type { Layout } from '../storage/rows/layout.ts';
import { EMPTY_HEADER, expiresAtSeconds, type PartitionHeader, type Row, type Stamp } from '../storage/rows/row.ts';
import { firstIndex } from '../storage/search.ts';
import type { Value } from '../values/type.ts';
import { memo } from './memo.ts';
import type { Subject } from './subject.ts';

/** Stands for a clustering key, to mean the static row. */
export const STATICS = undefined;
export type RowKey = readonly Value[] | typeof STATICS;

export function rowIn(layout: Layout, fragment: Fragment, key: RowKey): Row | undefined {
  return key === STATICS ? fragment.header.staticRow : fragment.rowAt(layout, key);
}

/** A cell that is written over and over can fill a whole commit log. */
export const MAX_LOGGED_WRITES = 100;

export interface LoggedWrite {
  readonly holders: NodeSet;
  readonly header: PartitionHeader;
  readonly row: Row | undefined;
}

/** The commit log's latest writes to each of these rows, given in stored order, and to their partition as a whole. */
export function loggedWrites(
  subject: Subject,
  partition: Partition,
  keys: readonly (readonly Value[])[],
): { byRow: LoggedWrite[][]; whole: LoggedWrite[] } {
  const { layout, memtables } = subject.store;
  const { log } = memtables;
  const { rows } = log;
  const byRow = keys.map((): LoggedWrite[] => []);
  const whole: LoggedWrite[] = [];
  if (!subject.keyspace.durableWrites) return { byRow, whole };
  const newestFirst = memo(subject, partition, 'log entries', () => log.entriesOf(partition).reverse());
  for (const entry of newestFirst) {
    const content = log.contentAt(entry);
    if (typeof content !== 'number') {
      if (whole.length < MAX_LOGGED_WRITES)
        whole.push({ holders: log.holdersAt(entry), header: content, row: content.staticRow });
    } else if (
      keys.length > 0 &&
      rows.compareTo(layout, content, keys[0]) >= 0 &&
      rows.compareTo(layout, content, keys[keys.length - 1]) <= 0
    ) {
      const at = firstIndex(keys.length, (i) => rows.compareTo(layout, content, keys[i]) <= 0);
      if (byRow[at].length < MAX_LOGGED_WRITES && rows.compareTo(layout, content, keys[at]) === 0) {
        byRow[at].push({ holders: log.holdersAt(entry), header: EMPTY_HEADER, row: rows.row(content) });
      }
    }
  }
  return { byRow, whole };
}

/** When something was written, and when its time is up. The views count down from these by the database's clock. */
export interface StampPicture {
  readonly timestampMicros: string;
  /** Present if it has a TTL. */
  readonly expiresAtSeconds?: number;
  /** If it is a tombstone, a compaction may purge it from this time on. */
  readonly purgeableAtSeconds: number;
}

export function stampPicture({ table }: Layout, stamp: Stamp): StampPicture {
  const { timestampMicros, writtenAtSeconds, ttlSeconds } = stamp;
  return {
    timestampMicros: String(timestampMicros),
    expiresAtSeconds: ttlSeconds === 0 ? undefined : expiresAtSeconds(stamp),
    purgeableAtSeconds: writtenAtSeconds + table.options.gc_grace_seconds + 1,
  };
}
