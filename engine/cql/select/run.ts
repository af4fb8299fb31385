/** Carries out a plan: binds its values, has the coordinator read, and finishes the page. */
import { read } from '../../cluster/read.ts';
import { invalid } from '../../errors.ts';
import { isKeyColumn } from '../../schema/lookup.ts';
import type { Table } from '../../schema/model.ts';
import type { IndexLookup } from '../../storage/indexes/term-query.ts';
import type { RowView } from '../../storage/read/reader.ts';
import type { ReadCommand } from '../../storage/read/scan.ts';
import { readVirtual } from '../../storage/read/virtual.ts';
import type { Value } from '../../values/index.ts';
import type { Execution, Planning, RowsResult } from '../statement.ts';
import { systemRows } from '../system/index.ts';
import { checkCombinations } from '../where/combinations.ts';
import { type RowTest, rowTest } from '../where/filter.ts';
import { lookupOf } from '../where/indexes.ts';
import { hasIn, listsKeys } from '../where/layout.ts';
import { planKeys, tokenSpan } from '../where/partitions.ts';
import type { Restriction } from '../where/restriction.ts';
import { planSlices } from '../where/slices.ts';
import { type Collector, type Demand, GroupCollector, RowCollector } from './collectors.ts';
import { NO_LIMIT } from './limits.ts';
import { executionForNearest } from './nearest.ts';
import { mergeOrder } from './order.ts';
import { decodePosition, encodePosition, type Position } from './paging.ts';
import { belongsToPartition, isSystemTable, type SelectPlan } from './plan.ts';

/** How to sort a result that storage cannot give in order. */
interface Sorting {
  readonly key: (row: RowView) => readonly Value[];
  readonly compare: (a: readonly Value[], b: readonly Value[]) => number;
}

const NO_PARTITIONS: readonly never[] = [];

/** Whatever does not depend on the bound values is worked out once, here. */
export class SelectRunner {
  private readonly partitions: (execution: Execution) => ReadCommand['partitions'];
  private readonly slices: (execution: Execution) => ReadCommand['slices'];
  private readonly slots: readonly number[] | undefined;
  private readonly partitionFilters: readonly Restriction[];
  private readonly rowFilters: readonly Restriction[];
  private readonly multiplies: boolean;
  private readonly isSystem: boolean;
  private readonly strict: boolean;

  constructor(
    private readonly plan: SelectPlan,
    planning: Planning,
  ) {
    this.isSystem = isSystemTable(plan.table, planning);
    this.strict = planning.strict;
    const { layout, filters } = plan.where;
    this.partitions = layout.namesPartitions
      ? planKeys(layout)
      : (execution) => tokenSpan(layout.tokens, execution) ?? NO_PARTITIONS;
    this.slices = planSlices(layout);
    this.slots = neededSlots(plan);
    this.partitionFilters = filters.filter(({ columns }) => belongsToPartition(columns[0]));
    this.rowFilters = filters.filter(({ columns }) => !belongsToPartition(columns[0]));
    this.multiplies = hasIn(layout.restrictions);
  }

  run(asked: Execution): RowsResult {
    const { plan } = this;
    const { table, grouping, selection } = plan;
    const limit = plan.limit(asked);
    const execution = plan.nearest ? executionForNearest(asked, limit) : asked;
    const resumed = execution.pagingState && decodePosition(table, execution.pagingState);
    const returned = resumed ? resumed.returned : 0;
    const sorting = this.sorting(execution);
    const demand = this.demand(execution, limit - returned, resumed, sorting);
    const command = this.command(execution, demand, limit);
    if (grouping) warnOfReach(plan, execution);
    if (sorting && execution.pageSize > 0) checkUnpaged(plan, command, execution.pageSize);

    const collector = grouping
      ? new GroupCollector(plan, execution, demand, grouping)
      : new RowCollector(plan, execution, demand);
    if (this.isSystem)
      readVirtual(execution.cluster.ring, command, systemRows(table, execution, this.strict), collector);
    else read(execution.cluster, execution, command, collector);
    collector.finish();

    const { rows, stoppedAt } = collector;
    if (sorting && rows.length > 1) return this.sorted(collector, sorting, limit);
    // A full page is followed by another, which may be empty: to know better would take reading ahead.
    const pagingState =
      stoppedAt && returned + rows.length < limit
        ? encodePosition(table, { ...stoppedAt, returned: returned + rows.length })
        : undefined;
    const origins = grouping?.byPartition === false ? undefined : collector.origins;
    return { kind: 'rows', columns: selection.columns, rows, pagingState, origins };
  }

  private demand(execution: Execution, rowsLeft: number, resumed?: Position, sorting?: Sorting): Demand {
    const { where, statement, perPartitionLimit, nearest } = this.plan;
    const { pageSize } = execution;
    const filter = declaredOnly(this.plan.table, this.test(this.rowFilters, execution));
    return {
      partitionTest: this.test(this.partitionFilters, execution),
      rowTest: nearest ? (row) => nearest.holds(row.value(nearest.column)) && (!filter || filter(row)) : filter,
      showsStaticsAlone: !filter && !nearest && where.layout.clustering.length === 0,
      pageRows: sorting ? NO_LIMIT : pageSize > 0 ? Math.min(pageSize, rowsLeft) : rowsLeft,
      partitionRows: statement.distinct ? 1 : perPartitionLimit(execution),
      resumed,
      sortKey: sorting?.key,
    };
  }

  private test(filters: readonly Restriction[], execution: Execution): RowTest | undefined {
    return filters.length > 0 ? rowTest(filters, this.plan.where.indexes, execution) : undefined;
  }

  private command(execution: Execution, demand: Demand, limit: number): ReadCommand {
    const { table, where, order, grouping } = this.plan;
    const { layout, filters } = where;
    if (this.multiplies)
      checkCombinations([...(layout.namesPartitions ? layout.key : []), ...layout.slicing], execution);
    const partitions = this.partitions(execution);
    const slices = this.slices(execution);
    const mostRows = Math.min(demand.sortKey ? NO_LIMIT : limit, demand.partitionRows);
    return {
      table,
      partitions: slices.length > 0 && demand.pageRows > 0 ? partitions : NO_PARTITIONS,
      slices,
      reversed: order.reversed,
      lookups: this.lookups(execution),
      after: demand.resumed,
      slots: this.slots,
      limit: filters.length > 0 || grouping || mostRows === NO_LIMIT ? undefined : mostRows,
    };
  }

  private lookups(execution: Execution): IndexLookup[] | undefined {
    const { where, nearest } = this.plan;
    if (where.indexes.length === 0 && !nearest) return undefined;
    const lookups = where.indexes.map((use) => lookupOf(use, execution));
    if (nearest) lookups.push({ index: nearest.index, query: { kind: 'matching', test: () => true } });
    return lookups;
  }

  private sorting(execution: Execution): Sorting | undefined {
    const { nearest, order } = this.plan;
    if (nearest) {
      const score = nearest.scorer(execution);
      return {
        key: (row) => [score(row.value(nearest.column) as readonly number[])],
        compare: ([a], [b]) => (b as number) - (a as number),
      };
    }
    if (order.mergeBy.length === 0) return undefined;
    return { key: (row) => order.mergeBy.map((column) => row.value(column)), compare: mergeOrder(order) };
  }

  /** Rows that tie stay in the order in which they were read. */
  private sorted({ rows, origins, sortKeys = [] }: Collector, { compare }: Sorting, limit: number): RowsResult {
    const places = [...rows.keys()].sort((a, b) => compare(sortKeys[a], sortKeys[b])).slice(0, limit);
    return {
      kind: 'rows',
      columns: this.plan.selection.columns,
      rows: places.map((place) => rows[place]),
      pagingState: undefined,
      origins: origins && places.map((place) => origins[place]),
    };
  }
}

/** In a column family with column_metadata, a row that has only undeclared columns is no row to CQL. */
function declaredOnly({ thrift, columns }: Table, test: RowTest | undefined): RowTest | undefined {
  if (!thrift?.undeclared) return test;
  return (row) => columns.some((column) => !isKeyColumn(column) && row.value(column) !== null) && (!test || test(row));
}

function neededSlots({ statement, selection, where, nearest }: SelectPlan): number[] | undefined {
  if (statement.selection.items.length === 0) return undefined;
  const columns = [...selection.reads, ...where.layout.others.map(({ columns }) => columns[0])];
  if (nearest) columns.push(nearest.column);
  return columns.filter((column) => !isKeyColumn(column)).map(({ slot }) => slot);
}

function warnOfReach({ where: { layout } }: SelectPlan, { warnings }: Execution): void {
  if (layout.key.length + layout.tokens.length === 0) {
    warnings.push('This aggregate has no partition key, so its coordinator gathers rows from the whole ring.');
  } else if (listsKeys(layout)) {
    warnings.push(
      'This aggregate has IN on the partition key, so its coordinator gathers rows from several partitions.',
    );
  }
}

function checkUnpaged({ statement, grouping }: SelectPlan, { partitions }: ReadCommand, pageSize: number): void {
  const readsNothing = Array.isArray(partitions) && partitions.length === 0;
  if (!grouping && (readsNothing || pageSize === NO_LIMIT)) return;
  throw invalid('ORDER BY with IN on the partition key cannot be paged. Turn paging off, or sort in the client.', {
    span: statement.orderBy?.span,
    why: 'Each partition is sorted by itself. The coordinator must read them all before it knows which row comes first, and it keeps nothing between pages. In cqlsh, PAGING OFF turns paging off.',
  });
}
