/** Rows as they stand before and after a write, for the writes that must read first: counters and views. */

import type { Fragment } from '../partition.ts';
import { coveringDeletion, mergeHeaders } from '../rows/header.ts';
import type { Layout } from '../rows/layout.ts';
import { mergeRows, newerDeletion } from '../rows/reconcile.ts';
import {
  EMPTY_HEADER,
  type PartitionHeader,
  type PartitionUpdate,
  type Row,
  type Slice,
  sliceOf,
  WHOLE_PARTITION,
} from '../rows/row.ts';
import { MergedRows, storedRows } from './merge.ts';

export interface RowChange {
  readonly before: Row | undefined;
  readonly after: Row;
}

/** Sorts rows, and merges those that are versions of one row. */
export function distinctRows(layout: Layout, rows: readonly Row[]): Row[] {
  const distinct: Row[] = [];
  for (const row of rows.toSorted((a, b) => layout.compare(a.clustering, b.clustering))) {
    const last = distinct.at(-1);
    if (last && layout.compare(last.clustering, row.clustering) === 0)
      distinct[distinct.length - 1] = mergeRows(layout, [last, row]);
    else distinct.push(row);
  }
  return distinct;
}

/** Merges versions of a row, and makes any partition or range tombstone over it a tombstone of its own. */
function standalone(layout: Layout, header: PartitionHeader, versions: readonly Row[]): Row {
  const covering = coveringDeletion(layout, header, versions[0].clustering);
  const row = mergeRows(layout, versions, covering);
  return { ...row, deletion: newerDeletion(row.deletion, covering) };
}

/** The stored rows of a slice, each with the tombstone that covers it as its own. */
export function rowsWithDeletions(layout: Layout, fragments: readonly Fragment[], slice: Slice): Row[] {
  const source = new MergedRows(layout, fragments, -Infinity);
  return [...storedRows(source, slice)].map((row) => standalone(layout, source.header, [row]));
}

/** Every row that an update would touch, whether it names the row or deletes a range around it. */
export function rowChanges(layout: Layout, fragments: readonly Fragment[], update: PartitionUpdate): RowChange[] {
  const source = new MergedRows(layout, fragments, -Infinity);
  const header = mergeHeaders(layout, source.header, update.header);
  const deleted = update.header.deletion ? [WHOLE_PARTITION] : mergeHeaders(layout, EMPTY_HEADER, update.header).ranges;
  const swept = deleted.flatMap((slice) => [...storedRows(source, slice)]);
  const untouched = swept.map(
    ({ clustering }): Row => ({ clustering, marker: undefined, deletion: undefined, cells: [] }),
  );
  return distinctRows(layout, [...update.rows, ...untouched]).map((row) => {
    const [stored] = storedRows(source, sliceOf(row.clustering));
    return {
      before: stored && standalone(layout, source.header, [stored]),
      after: standalone(layout, header, stored ? [stored, row] : [row]),
    };
  });
}
