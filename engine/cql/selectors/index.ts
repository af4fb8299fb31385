/**
 * The select list: what each result column is called, and how it is worked out from a row. Masked columns are read in
 * the clear, as they are in a Cassandra without authentication.
 */
import type { Column, Table } from '../../schema/model.ts';
import type { RowView } from '../../storage/read/reader.ts';
import { type CqlType, jsonObject, NATIVE, toJson, type Value } from '../../values/index.ts';
import { type ColumnSpec, type Execution, type Planning, UNSET } from '../statement.ts';
import type { SelectItem, Selector } from '../syntax/ast.ts';
import { Group, type GroupPlan } from './group.ts';
import { type PlannedSelector, SelectorPlanner } from './planner.ts';

export type { Group } from './group.ts';

type Project = (row: RowView, execution: Execution) => Value[];

export interface Selection {
  readonly columns: readonly ColumnSpec[];
  /** The table's columns that it reads. */
  readonly reads: readonly Column[];
  /** If so, rows must go through a `group`, and never straight to `project`. */
  readonly aggregates: boolean;
  readonly project: Project;
  group(execution: Execution): Group;
}

function projectColumns(columns: readonly Column[]): Project {
  // An array literal is made at its final size in one step, which matters when rows are few columns wide.
  const [a, b, c] = columns;
  if (columns.length === 1) return (row) => [row.value(a)];
  if (columns.length === 2) return (row) => [row.value(a), row.value(b)];
  if (columns.length === 3) return (row) => [row.value(a), row.value(b), row.value(c)];
  return (row) => {
    const values = new Array<Value>(columns.length);
    for (let i = 0; i < columns.length; i++) values[i] = row.value(columns[i]);
    return values;
  };
}

function selected({ evaluate }: PlannedSelector, row: RowView, execution: Execution): Value {
  const value = evaluate(execution, row);
  return value === UNSET ? null : value;
}

function projectSelectors(selectors: readonly PlannedSelector[]): Project {
  const columns = selectors.map(({ column }) => column);
  if (columns.every((column) => !!column)) return projectColumns(columns);
  return (row, execution) => selectors.map((selector) => selected(selector, row, execution));
}

function projectJson(columns: readonly ColumnSpec[], project: Project): Project {
  const names = columns.map(({ name }) => name);
  return (row, execution) => [
    jsonObject(
      names,
      project(row, execution).map((value, i) => toJson(columns[i].type, value)),
    ),
  ];
}

/** No items at all stand for `*`. */
export function planSelection(
  items: readonly SelectItem[],
  json: boolean,
  table: Table,
  planning: Planning,
): Selection {
  const spec = (name: string, type: CqlType): ColumnSpec => ({
    keyspace: table.keyspace,
    table: table.name,
    name,
    type,
  });
  const planner = new SelectorPlanner(table, planning);
  const selectors = items.map(({ selector }) => planner.plan(selector));
  const everything = items.length === 0;
  const columns = everything
    ? table.columns.map(({ name, type }) => spec(name, type))
    : selectors.map(({ heading, type }, i) => spec(items[i].alias?.text ?? heading, type));
  const values = everything ? projectColumns(table.columns) : projectSelectors(selectors);
  const plan: GroupPlan = {
    calls: planner.calls,
    values: everything ? table.columns : [...planner.bareValues],
    cells: [...planner.bareCells],
    project: json ? projectJson(columns, values) : values,
  };
  return {
    columns: json ? [spec('[json]', NATIVE.text)] : columns,
    reads: everything ? table.columns : [...planner.reads],
    aggregates: plan.calls.length > 0,
    project: plan.project,
    group: (execution) => new Group(plan, execution),
  };
}

/** One selector on its own, as GROUP BY has them. */
export function planSelector(
  node: Selector,
  table: Table,
  planning: Planning,
): Pick<Selection, 'reads' | 'aggregates'> & { type: CqlType; evaluate(row: RowView, execution: Execution): Value } {
  const planner = new SelectorPlanner(table, planning);
  const selector = planner.plan(node);
  return {
    type: selector.type,
    reads: [...planner.reads],
    aggregates: planner.calls.length > 0,
    evaluate: (row, execution) => selected(selector, row, execution),
  };
}
