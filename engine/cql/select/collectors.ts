/** Takes the rows that storage finds and makes one page of the result from them, stopping the read as soon as it can. */
import type { Column } from '../../schema/model.ts';
import { CONTINUE, type Flow, NEXT_PARTITION, type RowSink, type RowView, STOP } from '../../storage/read/reader.ts';
import type { Value } from '../../values/index.ts';
import type { Group } from '../selectors/index.ts';
import type { Execution, RowsResult } from '../statement.ts';
import { compareTuples } from '../where/combinations.ts';
import type { RowTest } from '../where/filter.ts';
import type { Grouping } from './grouping.ts';
import type { Position } from './paging.ts';
import type { SelectPlan } from './plan.ts';

type Origin = NonNullable<RowsResult['origins']>[number];

/** What one run asks of its collector. */
export interface Demand {
  /** Filters on the partition key and static columns, which keep or drop a whole partition. */
  readonly partitionTest: RowTest | undefined;
  readonly rowTest: RowTest | undefined;
  /** Whether a partition with static values and no rows shows as one row. It does unless WHERE asks about rows. */
  readonly showsStaticsAlone: boolean;
  /** The most result rows to take in this page, and from one partition over all pages. */
  readonly pageRows: number;
  readonly partitionRows: number;
  readonly resumed: Position | undefined;
  /** For a result that is sorted once it is complete, what to note of each row. */
  readonly sortKey: ((row: RowView) => readonly Value[]) | undefined;
}

function valuesIn(row: RowView, columns: readonly Column[]): Value[] {
  return columns.map((column) => row.value(column));
}

export abstract class Collector implements RowSink {
  readonly rows: Value[][] = [];
  /** These two run parallel to `rows`, if they are wanted. */
  readonly sortKeys: (readonly Value[])[] | undefined;
  readonly origins: Origin[] | undefined;
  /** Where the read stopped, if the page filled up. */
  stoppedAt: Omit<Position, 'returned'> | undefined = undefined;
  protected takenInPartition = 0;
  private owesStaticRow = false;

  constructor(
    protected readonly plan: SelectPlan,
    protected readonly execution: Execution,
    protected readonly demand: Demand,
  ) {
    this.sortKeys = demand.sortKey && [];
    this.origins = execution.trace && [];
  }

  beginPartition(partition: RowView, hasLiveStatics: boolean): Flow {
    const { partitionTest, resumed, showsStaticsAlone } = this.demand;
    this.owesStaticRow = false;
    if (partitionTest && !partitionTest(partition)) return NEXT_PARTITION;
    if (resumed?.clustering && this.isAt(partition, resumed.key)) {
      this.takenInPartition = resumed.returnedInPartition;
      return this.takenInPartition < this.demand.partitionRows ? CONTINUE : NEXT_PARTITION;
    }
    this.takenInPartition = 0;
    this.owesStaticRow = hasLiveStatics && showsStaticsAlone;
    return CONTINUE;
  }

  row(row: RowView): Flow {
    const { rowTest } = this.demand;
    if (rowTest !== undefined && !rowTest(row)) return CONTINUE;
    this.owesStaticRow = false;
    return this.take(row);
  }

  endPartition(partition: RowView): Flow {
    return this.owesStaticRow && this.take(partition) === STOP ? STOP : CONTINUE;
  }

  /** Called when the read is over. */
  finish(): void {}

  /** Takes a row that has passed the filters. */
  protected abstract take(row: RowView): Flow;

  /** Counts the start of a result row, whose first or only stored row this is. */
  protected note(row: RowView): void {
    this.takenInPartition++;
    if (this.demand.sortKey) this.sortKeys?.push(this.demand.sortKey(row));
    this.origins?.push({ key: valuesIn(row, this.plan.table.partitionKey), clustering: this.clusteringOf(row) });
  }

  /** Undefined for the row that stands for a partition's static values, or for the partition itself. */
  protected clusteringOf(row: RowView): Value[] | undefined {
    const clustering = valuesIn(row, this.plan.table.clustering);
    return clustering[0] === null || this.plan.statement.distinct ? undefined : clustering;
  }

  /** Ends the page in `row`'s partition. The next starts after `clustering`, or else after the partition. */
  protected stop(row: RowView, clustering: readonly Value[] | undefined): Flow {
    const key = valuesIn(row, this.plan.table.partitionKey);
    this.stoppedAt = { key, clustering, returnedInPartition: this.takenInPartition };
    return STOP;
  }

  private isAt(partition: RowView, key: readonly Value[]): boolean {
    const { partitionKey } = this.plan.table;
    return compareTuples(partitionKey, valuesIn(partition, partitionKey), key) === 0;
  }
}

/** One result row for each stored row. */
export class RowCollector extends Collector {
  protected take(row: RowView): Flow {
    const { pageRows, partitionRows } = this.demand;
    this.note(row);
    if (this.rows.push(this.plan.selection.project(row, this.execution)) >= pageRows) {
      return this.stop(row, this.clusteringOf(row));
    }
    return this.takenInPartition < partitionRows ? CONTINUE : NEXT_PARTITION;
  }
}

/** One result row for each group. A group is never split between pages, and the limits count groups. */
export class GroupCollector extends Collector {
  private group: Group | undefined = undefined;
  /** The grouped clustering values of the last row, and its bucket. */
  private readonly prefix: Value[] = [];
  private bucket: Value = null;

  constructor(
    plan: SelectPlan,
    execution: Execution,
    demand: Demand,
    private readonly grouping: Grouping,
  ) {
    super(plan, execution, demand);
  }

  override endPartition(partition: RowView): Flow {
    super.endPartition(partition);
    return this.grouping.byPartition && this.closeGroup() ? this.stop(partition, undefined) : CONTINUE;
  }

  override finish(): void {
    if (this.grouping.byPartition) return;
    this.rows.push((this.group ?? this.plan.selection.group(this.execution)).finish());
  }

  protected take(row: RowView): Flow {
    const { prefix, bucket } = this.grouping;
    if (prefix.length > 0) {
      const rowBucket = bucket ? bucket.evaluate(row, this.execution) : null;
      if (this.group && !this.isInGroup(row, rowBucket)) {
        if (this.closeGroup()) return this.stop(row, this.prefix);
        if (this.takenInPartition >= this.demand.partitionRows) return NEXT_PARTITION;
      }
      for (let i = 0; i < prefix.length; i++) this.prefix[i] = row.value(prefix[i]);
      this.bucket = rowBucket;
    }
    if (!this.group) {
      this.group = this.plan.selection.group(this.execution);
      if (this.grouping.byPartition) this.note(row);
    }
    this.group.add(row);
    return this.plan.statement.distinct ? NEXT_PARTITION : CONTINUE;
  }

  private isInGroup(row: RowView, rowBucket: Value): boolean {
    const { prefix, bucket } = this.grouping;
    for (let i = prefix.length - (bucket ? 2 : 1); i >= 0; i--) {
      if (prefix[i].type.compare(row.value(prefix[i]), this.prefix[i]) !== 0) return false;
    }
    if (!bucket || rowBucket === null || this.bucket === null) return rowBucket === this.bucket;
    return bucket.type.compare(rowBucket, this.bucket) === 0;
  }

  /** Returns whether that filled the page. */
  private closeGroup(): boolean {
    if (!this.group) return false;
    this.rows.push(this.group.finish());
    this.group = undefined;
    return this.rows.length >= this.demand.pageRows;
  }
}
