import type { Column, Table } from '../../schema/model.ts';
import { quoteName } from '../../values/index.ts';

/** `a, b, c`, as CQL lists columns. */
export function commaList(columns: readonly Column[]): string {
  return columns.map(({ name }) => quoteName(name)).join(', ');
}

/** `a, b and c`. */
export function inWords(columns: readonly Column[]): string {
  if (columns.length < 2) return commaList(columns);
  return `${commaList(columns.slice(0, -1))} and ${commaList(columns.slice(-1))}`;
}

/** A sentence on what places a table's partitions. */
export function howPlaced({ name, partitionKey }: Table): string {
  const key = partitionKey.length > 1 ? `${inWords(partitionKey)} together` : inWords(partitionKey);
  return `A partition of ${quoteName(name)} is placed on the ring by the token of ${key}.`;
}

/** A sentence on the order of the rows in a table's partitions. */
export function howSorted({ name, clustering }: Table): string {
  if (clustering.length === 0) return `${quoteName(name)} has no clustering columns, so each partition is one row.`;
  const order = clustering.map((column) => quoteName(column.name) + (column.descending ? ' descending' : ''));
  return `In each partition of ${quoteName(name)}, rows are stored sorted by ${order.join(', then by ')}.`;
}
