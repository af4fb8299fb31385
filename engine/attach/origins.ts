/** A real cluster does not say which row a result's row came from. Often the query and its columns do. */
import type { Cluster } from '../cluster/cluster.ts';
import type { SelectPlan } from '../cql/select/index.ts';
import type { Execution, RowsResult } from '../cql/statement.ts';
import { planKeys } from '../cql/where/partitions.ts';
import { attempt } from '../errors.ts';
import type { Column } from '../schema/model.ts';
import { sourcesOf } from '../service/grid.ts';
import type { Value } from '../values/index.ts';

/** The key of the one partition that a query names, if it names just one. */
export function namedKey(cluster: Cluster, { where: { layout } }: SelectPlan): readonly Value[] | undefined {
  if (!layout.namesPartitions) return undefined;
  const keys = attempt(() => {
    const request = cluster.request();
    const unpaged = { values: [], pageSize: 0, pagingState: undefined };
    const execution: Execution = { ...request, ...unpaged, cluster, timestampMicros: request.nowMicros };
    return planKeys(layout)(execution);
  });
  return Array.isArray(keys) && keys.length === 1 ? keys[0] : undefined;
}

export function withOrigins(
  page: RowsResult,
  text: string,
  { table, grouping }: SelectPlan,
  named: readonly Value[] | undefined,
): RowsResult {
  if (grouping?.byPartition === false) return page;
  const sources = sourcesOf(text, page, table);
  // A masked column may show anything in place of its value.
  const valuesOf = (columns: readonly Column[], row: readonly Value[]): Value[] | undefined => {
    const values = columns.map((column) => (column.mask ? null : (row[sources.indexOf(column)] ?? null)));
    return values.includes(null) ? undefined : values;
  };
  const origins = page.rows.flatMap((row) => {
    const key = named ?? valuesOf(table.partitionKey, row);
    return key ? { key, clustering: valuesOf(table.clustering, row) } : [];
  });
  return origins.length === page.rows.length ? { ...page, origins } : page;
}
