/** How the columns of a view line up with those of its base table, worked out once. */
import type { Cluster } from '../../cluster/cluster.ts';
import { assert } from '../../errors.ts';
import { columnNamed } from '../../schema/lookup.ts';
import type { Column, Table } from '../../schema/model.ts';
import { parseWhere } from '../syntax/parser.ts';
import type { RowTest } from '../where/filter.ts';
import { planViewWhere } from '../where/index.ts';

export interface ViewPlan {
  readonly base: Table;
  /** The base columns that make up the view's key. */
  readonly partitionKey: readonly Column[];
  readonly clustering: readonly Column[];
  /** The one among them that is an ordinary cell in the base table, if any. */
  readonly keyCell: Column | undefined;
  /** The slots of the cells that the view holds, in the base and in the view. */
  readonly copied: readonly { readonly from: number; readonly to: number }[];
  /** The slots of the base cells that it leaves out. */
  readonly unselected: readonly number[];
  /** The view's WHERE clause. */
  readonly admits: RowTest;
}

const plans = new WeakMap<Table, ViewPlan>();

export function planView(cluster: Cluster, base: Table, view: Table): ViewPlan {
  const known = plans.get(view);
  if (known?.base === base) return known;
  const inBase = ({ name }: Column): Column => {
    const column = columnNamed(base, name);
    assert(column, "a view's columns are in its base table");
    return column;
  };
  const partitionKey = view.partitionKey.map(inBase);
  const clustering = view.clustering.map(inBase);
  const isRegular = ({ kind }: Column): boolean => kind === 'regular';
  const plan = {
    base,
    partitionKey,
    clustering,
    keyCell: [...partitionKey, ...clustering].find(isRegular),
    copied: view.columns.filter(isRegular).map((column) => ({ from: inBase(column).slot, to: column.slot })),
    unselected: base.columns
      .filter((column) => isRegular(column) && !columnNamed(view, column.name))
      .map(({ slot }) => slot),
    admits: planFilter(cluster, base, view),
  };
  plans.set(view, plan);
  return plan;
}

/** The filter belongs to no client's request, and has no bind markers. */
function planFilter(cluster: Cluster, base: Table, { view, keyspace }: Table): RowTest {
  assert(view, 'only a view has a filter');
  const text = view.where;
  const planning = { text, schema: cluster.schema, cluster, keyspace, strict: false, variables: [] };
  const nowMicros = cluster.clock.nowMillis * 1000;
  return planViewWhere(parseWhere(text).relations, base, planning).bind({
    cluster,
    coordinator: cluster.ring.nodes[0].id,
    consistency: 'ONE',
    serialConsistency: 'SERIAL',
    nowMicros,
    nowSeconds: Math.floor(nowMicros / 1e6),
    timestampMicros: nowMicros,
    values: [],
    pageSize: 0,
    pagingState: undefined,
    warnings: [],
    notices: [],
    trace: undefined,
  });
}
