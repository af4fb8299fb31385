/**
 * Joins what one request writes to the same place. Its writes mostly share a timestamp, so their order counts for
 * nothing: they are settled as any tie is. Only increments differ, because they add up.
 */
import type { Cluster } from '../../cluster/cluster.ts';
import type { Mutation } from '../../cluster/request.ts';
import { partitionKeyBytes } from '../../ring/partitioner.ts';
import type { Layout } from '../../storage/rows/layout.ts';
import { mergeRows, newerDeletion } from '../../storage/rows/reconcile.ts';
import type { ColumnData, Row, Stamp } from '../../storage/rows/row.ts';
import { toHex } from '../../values/index.ts';

export function combineData(
  layout: Layout,
  slot: number,
  a: ColumnData | undefined,
  b: ColumnData | undefined,
): ColumnData | undefined {
  if (!a || !b) return a ?? b;
  const versions = [a, b].map((data): Row => {
    const cells: ColumnData[] = [];
    cells[slot] = data;
    return { clustering: [], marker: undefined, deletion: undefined, cells };
  });
  return combineRows(layout, versions).cells[slot];
}

/** Merges by halves, so that many additions to one collection do not each copy all the others. */
export function combineRows(layout: Layout, versions: readonly Row[]): Row {
  if (versions.length === 1) return versions[0];
  const half = versions.length >> 1;
  return mergeRows(layout, [combineRows(layout, versions.slice(0, half)), combineRows(layout, versions.slice(half))]);
}

/** One mutation for each partition, in the order that they were first named. A replica applies each as a whole. */
export function byPartition(cluster: Cluster, mutations: readonly Mutation[]): Mutation[] {
  const partitions = new Map<string, Mutation[]>();
  for (const mutation of mutations) {
    const id = mutation.table.id + toHex(partitionKeyBytes(mutation.table, mutation.key));
    const earlier = partitions.get(id);
    if (earlier) earlier.push(mutation);
    else partitions.set(id, [mutation]);
  }
  return [...partitions.values()].map((parts) =>
    parts.length === 1 ? parts[0] : combineMutations(cluster.store(parts[0].table).layout, parts),
  );
}

function combineMutations(layout: Layout, parts: readonly Mutation[]): Mutation {
  const statics = parts.flatMap(({ header }) => header.staticRow ?? []);
  const header = {
    deletion: parts.reduce<Stamp | undefined>((newest, part) => newerDeletion(newest, part.header.deletion), undefined),
    ranges: parts.flatMap((part) => part.header.ranges),
    staticRow: statics.length > 0 ? combineRows(layout, statics) : undefined,
  };
  const sorted = parts.flatMap((part) => part.rows).sort((a, b) => layout.compare(a.clustering, b.clustering));
  const rows: Row[] = [];
  for (let start = 0, end = 1; start < sorted.length; start = end++) {
    while (end < sorted.length && layout.compare(sorted[start].clustering, sorted[end].clustering) === 0) end++;
    rows.push(combineRows(layout, sorted.slice(start, end)));
  }
  return { table: parts[0].table, key: parts[0].key, header, rows };
}
