import type { Column } from '../../schema/model.ts';
import type { RowView } from '../../storage/read/reader.ts';
import type { ColumnData } from '../../storage/rows/row.ts';
import type { Value } from '../../values/index.ts';
import type { Accumulator } from '../functions/overload.ts';
import type { Execution } from '../statement.ts';
import type { Evaluate } from '../terms/expression.ts';

/** One call of an aggregate in a select list. */
export interface AggregateCall {
  readonly accumulator: () => Accumulator;
  /** The argument, if it is just a column, which is then read without evaluating anything. */
  readonly column: Column | undefined;
  readonly argument: Evaluate;
}

export interface GroupPlan {
  readonly calls: readonly AggregateCall[];
  /** The columns whose values, and whose cells, are read outside any aggregate. */
  readonly values: readonly Column[];
  readonly cells: readonly Column[];
  readonly project: (row: RowView, execution: Execution) => Value[];
}

/** Folds rows into one. Outside an aggregate it reads as its first row did, or as nulls if it had none. */
export class Group implements RowView {
  readonly accumulators: readonly Accumulator[];
  private firstValues: readonly Value[] | undefined;
  private firstCells: readonly (ColumnData | undefined)[] = [];

  constructor(
    private readonly plan: GroupPlan,
    private readonly execution: Execution,
  ) {
    this.accumulators = plan.calls.map((call) => call.accumulator());
  }

  add(row: RowView): void {
    if (this.firstValues === undefined) this.keep(row);
    const { calls } = this.plan;
    for (let i = 0; i < calls.length; i++) {
      const { column, argument } = calls[i];
      this.accumulators[i].add(column ? row.value(column) : (argument(this.execution, row) as Value));
    }
  }

  finish(): Value[] {
    return this.plan.project(this, this.execution);
  }

  value(column: Column): Value {
    return this.firstValues?.[this.plan.values.indexOf(column)] ?? null;
  }

  cell(column: Column): ColumnData | undefined {
    return this.firstCells[this.plan.cells.indexOf(column)];
  }

  private keep(row: RowView): void {
    this.firstValues = this.plan.values.map((column) => row.value(column));
    this.firstCells = this.plan.cells.map((column) => row.cell(column));
  }
}
