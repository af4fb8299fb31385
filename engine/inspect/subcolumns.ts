import type { Column, Table } from '../schema/model.ts';
import { Family } from '../shells/cassandra-cli/family.ts';
import { type ColumnData, isComplex } from '../storage/rows/row.ts';
import type { Value } from '../values/type.ts';
import { clipped, valueLabel } from './labels.ts';

/** A subcolumn's name, and its place among a row's pictured columns and that column's cells. */
export interface SubcolumnPlace {
  readonly name: string;
  readonly column: number;
  readonly cell: number;
  /** For an undeclared one, its value as a column's would show, and not as a map's. */
  readonly value?: string;
}

/**
 * In a super column family with column_metadata, one stored row is a whole super column, whose declared and undeclared
 * subcolumns lie apart. This puts them together in the subcomparator's order.
 */
export function subcolumnsOf(
  table: Table,
  columns: readonly Column[],
  stored: readonly (ColumnData | undefined)[],
  maxElements: number,
): SubcolumnPlace[] | undefined {
  if (!table.thrift?.undeclared || table.thrift.superWidth === 0) return undefined;
  const { names, values, declared } = new Family(table, table.thrift);
  const namesIn = (data: ColumnData | undefined, at: number): Value[] => {
    if (data && isComplex(data)) return data.elements.slice(0, maxElements).map(({ path }): Value => path);
    return declared.filter(({ column }) => data && column === columns[at]).map(({ name }): Value => name);
  };
  return stored
    .flatMap((data, column) => namesIn(data, column).map((name, cell): [Value, number, number] => [name, column, cell]))
    .sort(([a], [b]) => names.compare(a, b))
    .map(([name, column, cell]) => {
      const data = stored[column];
      const value = data && isComplex(data) ? data.elements[cell].value : null;
      return {
        name: clipped(names.print(name)),
        column,
        cell,
        value: value === null ? undefined : valueLabel(values.type, value),
      };
    });
}
