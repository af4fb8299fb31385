import type { Column, Table } from '../schema/model.ts';
import type { HBasePlace } from '../shells/outcome.ts';
import { fromHex, toHex } from '../values/index.ts';
import type { Value } from '../values/type.ts';

/** A partition key, a clustering key or a prefix of one, as text. Two are `===` exactly when their bytes are equal. */
export type KeyRef = string;

/** Stands in `Selection.row` for a partition's static row. */
export const STATIC_ROW: KeyRef = 'static';

/**
 * What the user is looking at, in every view at once. It is plain data, and names things rather than holding them, so
 * it may name something that is gone. Each field down to `column` narrows the one before it.
 */
export interface Selection {
  readonly keyspace?: string;
  /** A table or a materialized view. */
  readonly table?: string;
  readonly partition?: KeyRef;
  readonly row?: KeyRef;
  readonly column?: string;
  /** An index of the table, whose entries are shown in place of the partition's rows. */
  readonly index?: string;
  /** A node's name. It is independent of the rest. */
  readonly node?: string;
  /** While this is set, the views show an HBase table in place of all the above. */
  readonly hbase?: HBasePlace;
}

const NULL_PART = '-';

/** `values` may stop short of `columns`. */
export function keyRef(columns: readonly Column[], values: readonly Value[]): KeyRef {
  return values.map((value, i) => `:${value === null ? NULL_PART : toHex(columns[i].type.encode(value))}`).join('');
}

/** The reverse of `keyRef`. It throws a `Refusal` if the reference was made for columns of other types. */
export function keyValues(columns: readonly Column[], ref: KeyRef): Value[] {
  return ref
    .split(':')
    .slice(1, columns.length + 1)
    .map((part, i) => (part === NULL_PART ? null : columns[i].type.decode(fromHex(part))));
}

/** Selects a partition, or a row if the whole clustering key is given. */
export function selectionOf(table: Table, key: readonly Value[], clustering?: readonly Value[]): Selection {
  return {
    keyspace: table.keyspace,
    table: table.name,
    partition: keyRef(table.partitionKey, key),
    row: clustering?.length === table.clustering.length ? keyRef(table.clustering, clustering) : undefined,
  };
}
