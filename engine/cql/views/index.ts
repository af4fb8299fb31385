/**
 * A materialized view is a second table that holds the base table's rows under another key. Each replica of a base row
 * compares that row before and after a write, and sends the view what follows. Cells keep the stamps they have in the
 * base, so the view settles conflicts, and expires, just as the base does.
 */
import type { Cluster } from '../../cluster/cluster.ts';
import type { Mutation } from '../../cluster/request.ts';
import type { Column, Table } from '../../schema/model.ts';
import { liveData, liveValue } from '../../storage/rows/liveness.ts';
import { type ColumnData, EMPTY_HEADER, isExpired, type Row, type Stamp } from '../../storage/rows/row.ts';
import type { Value } from '../../values/type.ts';
import { livingMarker, shadowingMarker } from './markers.ts';
import { planView, type ViewPlan } from './plan.ts';

/**
 * What a view must store when a row of its base table changes. `before` and `after` are whole stored rows, with any range
 * or partition tombstone over them as their `deletion`. `cluster` is only read, to plan the view's filter.
 */
export function viewMutations(
  cluster: Cluster,
  base: Table,
  view: Table,
  key: readonly Value[],
  before: Row | undefined,
  after: Row | undefined,
  nowSeconds: number,
): Mutation[] {
  const plan = planView(cluster, base, view);
  const read = (column: Column, { clustering, cells }: Row): Value => {
    if (column.kind === 'partition_key') return key[column.slot];
    return column.kind === 'clustering' ? clustering[column.slot] : liveValue(column, cells[column.slot], nowSeconds);
  };
  const shown = (row: Row | undefined): Row | undefined =>
    row && isPresent(plan, row, nowSeconds) && plan.admits({ value: (column) => read(column, row) }) ? row : undefined;
  const mutation = (keyed: Row, marker: Stamp | undefined): Mutation => {
    const cells: (ColumnData | undefined)[] = [];
    for (const { from, to } of plan.copied) cells[to] = after?.cells[from];
    const clustering = plan.clustering.map((column) => read(column, keyed));
    return {
      table: view,
      key: plan.partitionKey.map((column) => read(column, keyed)),
      header: EMPTY_HEADER,
      rows: [{ clustering, marker, deletion: after?.deletion, cells }],
    };
  };

  const [old, current] = [shown(before), shown(after)];
  const { keyCell } = plan;
  const moved = old && current && keyCell && keyCell.type.compare(read(keyCell, old), read(keyCell, current)) !== 0;
  const mutations: Mutation[] = [];
  if (old && (moved || !current))
    mutations.push(mutation(old, shadowingMarker(plan, old, after?.deletion, nowSeconds)));
  if (current) mutations.push(mutation(current, livingMarker(plan, current, nowSeconds)));
  return mutations;
}

/** A row has a place in the view while the cell in the view's key is alive, or without such a cell, while the row is. */
function isPresent({ keyCell }: ViewPlan, { marker, cells }: Row, nowSeconds: number): boolean {
  if (keyCell) return liveData(cells[keyCell.slot], nowSeconds) !== undefined;
  return (marker !== undefined && !isExpired(marker, nowSeconds)) || cells.some((data) => liveData(data, nowSeconds));
}
