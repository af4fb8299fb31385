import type { Column } from '../../schema/model.ts';
import type { Value } from '../../values/type.ts';
import type { ColumnData, Slice, Stamp } from '../rows/row.ts';

/** A live row, as a read sees it. It is valid only during the call that receives it: copy what you keep. */
export interface RowView {
  /** The value of a column of any kind, with a collection's elements put together. Null if nothing is alive. */
  value(column: Column): Value;
  /** The live cell, or live elements, of a static or regular column: what `writetime` and `ttl` read. */
  cell(column: Column): ColumnData | undefined;
}

/** A row straight from storage, rather than one that a query has put together. */
export interface StoredRowView extends RowView {
  /** Present if it would be alive without its cells. */
  liveMarker(): Stamp | undefined;
}

export const CONTINUE = 0;
export const NEXT_PARTITION = 1;
export const STOP = 2;
export type Flow = typeof CONTINUE | typeof NEXT_PARTITION | typeof STOP;

/** Receives what a read finds, in order, and says when it has had enough. */
export interface RowSink {
  /** `partition` has the key and static columns, and null in the rest. The partition may turn out to be empty. */
  beginPartition(partition: RowView, hasLiveStatics: boolean): Flow;
  row(row: StoredRowView): Flow;
  /** Follows each `beginPartition`, unless the sink said STOP. `partition` reads as it did there. */
  endPartition(partition: RowView): Flow;
}

/** Which rows of a partition to read. */
export interface RowSelection {
  /** In stored order, and not overlapping. None at all reads only the static row. */
  readonly slices: readonly Slice[];
  readonly reversed: boolean;
}
