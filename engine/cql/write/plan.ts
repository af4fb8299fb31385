/** What INSERT, UPDATE and DELETE are planned into. They differ in how they are written, and little in what they do. */
import type { Column, Table } from '../../schema/model.ts';
import type { ColumnData, ElementCell, Stamp } from '../../storage/rows/row.ts';
import type { CqlType } from '../../values/type.ts';
import type { ColumnSpec, Execution } from '../statement.ts';
import type { Modification } from '../syntax/ast.ts';
import type { ValueTest, WriteWhere } from '../where/index.ts';
import type { ListPaths } from './lists.ts';

export interface WritePlan {
  readonly ast: Modification;
  readonly table: Table;
  readonly views: readonly Table[];
  /** The partitions and rows that it writes to. */
  readonly where: WriteWhere;
  readonly stamp: (execution: Execution) => Stamp;
  /** What it does to each row, and to the static row. A DELETE that names no column has neither. */
  readonly regulars: readonly Operation[];
  readonly statics: readonly Operation[];
  /** Whether any of those must see a list first. */
  readonly readsLists: boolean;
  /** Whether it leaves a row marker. */
  readonly marksRow: boolean;
  readonly guard: Guard | undefined;
}

/** What a statement itself says of its write. */
export type StatementPlan = Omit<WritePlan, 'views'>;

/** A change to one column. */
export interface Operation {
  readonly column: Column;
  /** Whether it must see the list that it changes. Cells have no positions, so only a read can find them. */
  readonly readsList: boolean;
  /** The cells and tombstones to store, if any. `list` holds the live elements, if it asked for them. */
  readonly run: (
    execution: Execution,
    stamp: Stamp,
    paths: ListPaths,
    list: readonly ElementCell[],
  ) => ColumnData | undefined;
}

/** An IF clause. */
export interface Guard {
  readonly kind: 'exists' | 'not_exists' | 'conditions';
  readonly conditions: readonly ColumnCondition[];
}

export interface ColumnCondition {
  readonly column: Column;
  /** A test of the column's whole value, which is null if the row is missing. */
  readonly bind: (execution: Execution) => ValueTest;
}

/** A statement with the values of its markers. */
export interface BoundWrite {
  readonly plan: WritePlan;
  readonly execution: Execution;
}

export function byRow(operations: readonly Operation[]): Pick<WritePlan, 'regulars' | 'statics' | 'readsLists'> {
  return {
    regulars: operations.filter(({ column }) => column.kind !== 'static'),
    statics: operations.filter(({ column }) => column.kind === 'static'),
    readsLists: operations.some(({ readsList }) => readsList),
  };
}

/** Such a statement concerns the partition and none of its rows. */
export function touchesOnlyStatics(operations: readonly Operation[], guard: Guard | undefined): boolean {
  const isStatic = ({ column }: { column: Column }): boolean => column.kind === 'static';
  return operations.length > 0 && operations.every(isStatic) && (guard?.conditions.every(isStatic) ?? true);
}

/** False if the statement gives only the partition key of a table that has clustering columns. */
export function namesRows({ table, where }: WritePlan): boolean {
  return where.restrictsClustering || table.clustering.length === 0;
}

/** Describes a result column, or what a term is given to. A bind marker there takes this name. */
export function specOf(table: Table, name: string, type: CqlType): ColumnSpec {
  return { keyspace: table.keyspace, table: table.name, name, type };
}
