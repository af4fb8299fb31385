import { invalid } from '../../errors.ts';
import { partitionKeyBytes } from '../../ring/partitioner.ts';
import type { Table } from '../../schema/model.ts';
import type { Row } from '../../storage/rows/row.ts';
import { keyBytes, rowBytes } from '../../storage/rows/size.ts';
import { quoteName, type Value } from '../../values/index.ts';
import type { Execution } from '../statement.ts';
import { COMPONENT_OVERHEAD_BYTES, MAX_KEY_BYTES } from '../where/partitions.ts';
import { viewMutations } from './index.ts';

/**
 * Refuses a row that would have too long a key in one of its table's views. What is written is enough to tell, since a
 * view's key takes at most one cell, and a cell that is already stored was checked when it was written.
 */
export function checkViewKeys(
  { cluster, nowSeconds }: Execution,
  base: Table,
  views: readonly Table[],
  key: readonly Value[],
  row: Row,
): void {
  const wholeRow = keyBytes(base.partitionKey, key) + rowBytes(cluster.store(base).layout, row);
  if (wholeRow + COMPONENT_OVERHEAD_BYTES * base.columns.length <= MAX_KEY_BYTES) return;
  for (const view of views) {
    const check = (part: string, bytes: number): void => {
      if (bytes <= MAX_KEY_BYTES) return;
      throw invalid(
        `In view ${quoteName(view.name)} this row’s ${part} key would take ${bytes} bytes, and the most that one can take is ${MAX_KEY_BYTES}.`,
        { why: 'A view is a table of its own, so a value that it takes into its key must fit there.' },
      );
    };
    for (const mutation of viewMutations(cluster, base, view, key, undefined, row, nowSeconds)) {
      check('partition', partitionKeyBytes(view, mutation.key).length);
      check('clustering', keyBytes(view.clustering, mutation.rows[0].clustering));
    }
  }
}
