/** Runs a planned write as far as its mutations: one for each partition that it names. Nothing is stored here. */
import { read } from '../../cluster/read.ts';
import type { Mutation } from '../../cluster/request.ts';
import type { Column } from '../../schema/model.ts';
import { liveData } from '../../storage/rows/liveness.ts';
import {
  type ColumnData,
  type ComplexCell,
  type ElementCell,
  EMPTY_HEADER,
  type PartitionHeader,
  type Row,
  type Stamp,
} from '../../storage/rows/row.ts';
import type { Value } from '../../values/type.ts';
import type { Execution } from '../statement.ts';
import { checkViewKeys } from '../views/limits.ts';
import { combineData, combineRows } from './combine.ts';
import { checkIndexedValues, rowKey } from './limits.ts';
import type { ListPaths } from './lists.ts';
import { namesRows, type Operation, type WritePlan } from './plan.ts';
import { Snapshot } from './snapshot.ts';

const NONE: readonly never[] = [];

/** A conditional write passes the `snapshot` that its conditions were tested on. Any other reads the lists it needs. */
export function mutationsOf(plan: WritePlan, execution: Execution, paths: ListPaths, snapshot?: Snapshot): Mutation[] {
  const { table, regulars, statics } = plan;
  const stamp = plan.stamp(execution);
  const keys = plan.where.keys(execution);
  if (plan.ast.kind === 'delete' && regulars.length + statics.length === 0)
    return deletions(plan, keys, stamp, execution);

  const clusterings = regulars.length > 0 || plan.marksRow ? rowsNamed(plan, execution) : NONE;
  if (clusterings.length === 0 && regulars.length > 0) return [];
  const marker = plan.marksRow ? stamp : undefined;
  const mutations = new Array<Mutation>(keys.length);
  for (let k = 0; k < keys.length; k++) {
    const key = keys[k];
    const stored = snapshot ?? (plan.readsLists ? readLists(plan, key, clusterings, execution) : undefined);
    const rows = new Array<Row>(clusterings.length);
    let written = 0;
    for (let c = 0; c < clusterings.length; c++) {
      const clustering = clusterings[c];
      const cells = cellsOf(plan, regulars, execution, stamp, paths, stored?.rowAt(clustering));
      if (cells || marker) rows[written++] = { clustering, marker, deletion: undefined, cells: cells ?? NONE };
    }
    if (written < rows.length) rows.length = written;
    if (plan.views.length > 0) for (const row of rows) checkViewKeys(execution, table, plan.views, key, row);
    const header =
      statics.length > 0 ? staticHeader(plan, execution, stamp, paths, stored, clusterings.length) : EMPTY_HEADER;
    mutations[k] = { table, key, header, rows };
  }
  return mutations;
}

/** Static columns are changed once for each row that IN names, so an increment or an append counts that often. */
function staticHeader(
  plan: WritePlan,
  execution: Execution,
  stamp: Stamp,
  paths: ListPaths,
  stored: Snapshot | undefined,
  rowCount: number,
): PartitionHeader {
  const versions: Row[] = [];
  for (let i = 0; i < Math.max(1, rowCount); i++) {
    const cells = cellsOf(plan, plan.statics, execution, stamp, paths, stored?.staticRow);
    if (cells) versions.push({ clustering: NONE, marker: undefined, deletion: undefined, cells });
  }
  if (versions.length === 0) return EMPTY_HEADER;
  return { ...EMPTY_HEADER, staticRow: combineRows(execution.cluster.store(plan.table).layout, versions) };
}

/** The clustering keys of the rows that a statement names one by one, in stored order. */
export function rowsNamed(plan: WritePlan, execution: Execution): readonly (readonly Value[])[] {
  if (!namesRows(plan)) return NONE;
  const clusterings = plan.where.clusterings(execution);
  for (let i = 0; i < clusterings.length; i++) clusterings[i] = rowKey(plan.table, clusterings[i]);
  return clusterings;
}

/** The tombstone is as wide as the WHERE clause, and costs the same however many rows it hides. */
function deletions(plan: WritePlan, keys: readonly Value[][], deletion: Stamp, execution: Execution): Mutation[] {
  const { table, where } = plan;
  let header: PartitionHeader = EMPTY_HEADER;
  let rows: readonly Row[] = NONE;
  if (!where.restrictsClustering) header = { ...EMPTY_HEADER, deletion };
  else if (where.wholeRows) {
    rows = rowsNamed(plan, execution).map((clustering) => ({ clustering, marker: undefined, deletion, cells: NONE }));
    if (rows.length === 0) return [];
  } else {
    header = { ...EMPTY_HEADER, ranges: where.slices(execution).map(({ start, end }) => ({ start, end, deletion })) };
    if (header.ranges.length === 0) return [];
  }
  return keys.map((key) => ({ table, key, header, rows }));
}

/** The lists that a statement must see. */
export function listsRead({ regulars, statics }: WritePlan): Column[] {
  return [...regulars, ...statics].filter(({ readsList }) => readsList).map(({ column }) => column);
}

/** An ordinary read, so another client can change the list between it and the write. */
function readLists(
  plan: WritePlan,
  key: readonly Value[],
  clusterings: readonly (readonly Value[])[],
  execution: Execution,
): Snapshot {
  const { cluster } = execution;
  const snapshot = new Snapshot(cluster.store(plan.table).layout, key, clusterings, listsRead(plan));
  read(cluster, execution, snapshot.command, snapshot);
  return snapshot;
}

/** Undefined if the operations store nothing. */
function cellsOf(
  { table }: WritePlan,
  operations: readonly Operation[],
  execution: Execution,
  stamp: Stamp,
  paths: ListPaths,
  stored: Row | undefined,
): (ColumnData | undefined)[] | undefined {
  let cells: (ColumnData | undefined)[] | undefined;
  for (let i = 0; i < operations.length; i++) {
    const operation = operations[i];
    const { column } = operation;
    const { slot } = column;
    const earlier = cells?.[slot];
    let list: readonly ElementCell[] = NONE;
    if (operation.readsList) {
      // An operation sees what those before it in the statement did to the list.
      const current = combineData(execution.cluster.store(table).layout, slot, stored?.cells[slot], earlier);
      list = (liveData(current, execution.nowSeconds) as ComplexCell | undefined)?.elements ?? NONE;
    }
    const data = operation.run(execution, stamp, paths, list);
    if (!data) continue;
    if (table.indexes.length > 0) checkIndexedValues(table, column, data);
    cells ??= new Array(
      table.columns.length + table.dropped.length - table.partitionKey.length - table.clustering.length,
    );
    cells[slot] = earlier ? combineData(execution.cluster.store(table).layout, slot, earlier, data) : data;
  }
  return cells;
}
