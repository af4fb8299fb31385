/**
 * Conditional writes, which Cassandra calls lightweight transactions. The replicas of one partition agree on a ballot,
 * read the rows, and store the write only if every condition holds. One that does not hold answers with what was read.
 */
import { compareAndSet } from '../../cluster/paxos.ts';
import type { Mutation } from '../../cluster/request.ts';
import { invalid } from '../../errors.ts';
import { partitionKeyBytes } from '../../ring/partitioner.ts';
import type { Column, Table } from '../../schema/model.ts';
import type { Layout } from '../../storage/rows/layout.ts';
import { liveValue } from '../../storage/rows/liveness.ts';
import { type Cell, isComplex, type Row, type Stamp } from '../../storage/rows/row.ts';
import { compareBytes, NATIVE } from '../../values/index.ts';
import type { Integer, Value } from '../../values/type.ts';
import type { Execution, RowsResult } from '../statement.ts';
import { byPartition } from './combine.ts';
import { ListPaths } from './lists.ts';
import { listsRead, mutationsOf, rowsNamed } from './mutations.ts';
import { type BoundWrite, type Guard, namesRows, specOf, type WritePlan } from './plan.ts';
import { Snapshot } from './snapshot.ts';
import { justBefore } from './using.ts';

/** One thing that must hold of one row. */
interface Check {
  /** Undefined for the static row. */
  readonly clustering: readonly Value[] | undefined;
  readonly kind: Guard['kind'];
  readonly holds: (row: Row | undefined) => boolean;
}

export function transact(writes: readonly BoundWrite[], request: Execution, isBatch: boolean): RowsResult {
  const { cluster } = request;
  const plans = writes.map(({ plan }) => plan);
  const { table } = plans[0];
  const { layout } = cluster.store(table);
  const key = onlyKey(writes);
  const checks = writes.flatMap(checksOf);
  const rows = rowsChecked(layout, checks);
  // With only static conditions, the first row tells a partition without statics from no partition at all.
  const snapshot = new Snapshot(layout, key, rows.length > 0 ? rows : 'first', columnsRead(table, plans));
  const applied = compareAndSet(cluster, request, snapshot.command, snapshot, (ballotMicros) => {
    const met = checks.every(({ clustering, holds }) =>
      holds(clustering ? snapshot.rowAt(clustering) : snapshot.staticRow),
    );
    if (!met) return undefined;
    const paths = new ListPaths();
    const mutations = writes.flatMap(({ plan, execution }) => mutationsOf(plan, execution, paths, snapshot));
    return byPartition(cluster, mutations).map((mutation) => restamped(mutation, ballotMicros));
  });

  const found = applied ? [] : snapshot.rows.length > 0 ? snapshot.rows : snapshot.staticRow ? [undefined] : [];
  const columns = found.length > 0 ? columnsReported(table, plans, isBatch) : [];
  const valueIn = (column: Column, row: Row | undefined): Value => {
    if (column.kind === 'partition_key') return key[column.slot];
    if (column.kind === 'clustering') return row?.clustering[column.slot] ?? null;
    return liveValue(
      column,
      (column.kind === 'static' ? snapshot.staticRow : row)?.cells[column.slot],
      request.nowSeconds,
    );
  };
  return {
    kind: 'rows',
    columns: [
      specOf(table, '[applied]', NATIVE.boolean),
      ...columns.map(({ name, type }) => specOf(table, name, type)),
    ],
    rows:
      found.length > 0 ? found.map((row) => [false, ...columns.map((column) => valueIn(column, row))]) : [[applied]],
  };
}

function onlyKey(writes: readonly BoundWrite[]): Value[] {
  const why =
    'The replicas of one partition agree on whether the write applies. There is no agreement across partitions.';
  const keys = writes.map(({ plan: { where }, execution }) => {
    if (where.keyHasIn) throw invalid('A conditional write cannot have IN on the partition key.', { why });
    if (where.clusteringHasIn)
      throw invalid(
        'A conditional write cannot have IN on a clustering column. Name each row in a statement of its own.',
      );
    return where.keys(execution)[0];
  });
  const { table } = writes[0].plan;
  const first = partitionKeyBytes(table, keys[0]);
  if (keys.slice(1).some((key) => compareBytes(first, partitionKeyBytes(table, key)) !== 0)) {
    throw invalid('A batch with an IF clause must stay within one partition.', { why });
  }
  return keys[0];
}

function checksOf({ plan, execution }: BoundWrite): Check[] {
  if (!plan.guard) return [];
  const { kind, conditions } = plan.guard;
  const clustering = rowsNamed(plan, execution).at(0);
  if (kind !== 'conditions') return [{ clustering, kind, holds: (row) => (row !== undefined) === (kind === 'exists') }];
  return conditions.map(({ column, bind }) => {
    const test = bind(execution);
    return {
      clustering: column.kind === 'static' ? undefined : clustering,
      kind,
      holds: (row) => test(liveValue(column, row?.cells[column.slot], execution.nowSeconds)),
    };
  });
}

/** The rows that have conditions, each once and in stored order. */
function rowsChecked(layout: Layout, checks: readonly Check[]): (readonly Value[])[] {
  const compare = ({ clustering: a }: Check, { clustering: b }: Check): number =>
    a && b ? layout.compare(a, b) : Number(!b) - Number(!a);
  return checks.toSorted(compare).flatMap((check, i, sorted) => {
    if (i === 0 || compare(sorted[i - 1], check) !== 0) return check.clustering ? [check.clustering] : [];
    if (sorted[i - 1].kind === check.kind) return [];
    throw invalid(
      'In a batch, one row can have IF EXISTS, IF NOT EXISTS or conditions on its columns, but not a mixture.',
    );
  });
}

/** Statics are read only for the statements that have an IF clause. A column that goes unread is reported as null. */
function columnsRead(table: Table, plans: readonly WritePlan[]): Column[] {
  const guarded = plans.filter(({ guard }) => guard);
  const named = new Set(guarded.flatMap((plan) => [...columnsTested(plan), ...listsRead(plan)]));
  const allStatics = guarded.some(({ statics }) => statics.length > 0);
  const allRegulars = plans.some(namesRows);
  return table.columns.filter(
    (column) => named.has(column) || (column.kind === 'static' ? allStatics : column.kind === 'regular' && allRegulars),
  );
}

function columnsTested({ guard }: WritePlan): Column[] {
  return guard?.conditions.map(({ column }) => column) ?? [];
}

/** A batch can test several rows, so it also says which each is. */
function columnsReported(table: Table, plans: readonly WritePlan[], isBatch: boolean): readonly Column[] {
  if (plans.some(({ guard }) => guard && guard.kind !== 'conditions')) return table.columns;
  return [
    ...new Set([...(isBatch ? [...table.partitionKey, ...table.clustering] : []), ...plans.flatMap(columnsTested)]),
  ];
}

/**
 * Gives a mutation the ballot's timestamp. Tombstones for more than a cell go just before it, so in a conditional batch
 * a partition or range delete does not hide the writes beside it.
 */
function restamped({ table, key, header, rows }: Mutation, timestampMicros: Integer): Mutation {
  const stamps = new Map<Stamp, Stamp>();
  const at = (old: Stamp): Stamp => {
    const stamp = stamps.get(old) ?? { ...old, timestampMicros };
    stamps.set(old, stamp);
    return stamp;
  };
  const before = (old: Stamp | undefined): Stamp | undefined => old && justBefore(at(old));
  const cell = <C extends Cell>(old: C): C => ({ ...old, stamp: at(old.stamp) });
  const row = ({ clustering, marker, deletion, cells }: Row): Row => ({
    clustering,
    marker: marker && at(marker),
    deletion: before(deletion),
    cells: cells.map(
      (data) =>
        data && (isComplex(data) ? { deletion: before(data.deletion), elements: data.elements.map(cell) } : cell(data)),
    ),
  });
  return {
    table,
    key,
    header: {
      deletion: before(header.deletion),
      ranges: header.ranges.map((range) => ({ ...range, deletion: justBefore(at(range.deletion)) })),
      staticRow: header.staticRow && row(header.staticRow),
    },
    rows: rows.map(row),
  };
}
