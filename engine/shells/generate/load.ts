import type { CqlSession } from '../../cql/session.ts';
import { invalid } from '../../errors.ts';
import { isCounterTable, isKeyColumn } from '../../schema/lookup.ts';
import type { Column, Table } from '../../schema/model.ts';
import { quoteName, type Value } from '../../values/index.ts';
import { prepareRowWrite } from '../row-writer.ts';
import type { RowMaker } from './rows.ts';

/** What a column takes in memory besides its values, counted in values. Each element of a list has a timeuuid. */
function overheadOf({ kind, type }: Column): number {
  if (type.multiCell && type.kind === 'list') return 20;
  return type.multiCell || kind === 'static' ? 5 : 0;
}

/** What one generated row counts against `MAX_GENERATED_VALUES`. */
export function valuesPerRow({ table, weight }: RowMaker): number {
  return table.columns.reduce((sum, column) => sum + overheadOf(column), weight);
}

/** Gives a function that stores a row as a driver would: through one prepared statement. */
export function rowLoader(
  session: CqlSession,
  table: Table,
  fields: readonly Column[] = table.columns,
): (row: readonly Value[]) => void {
  if (isCounterTable(table) && fields.every(isKeyColumn)) {
    throw invalid(`${quoteName(table.name)} has had all its counters dropped, so nothing can be written to it.`);
  }
  const { statement, fieldOfMarker } = prepareRowWrite(session, table, fields);
  return (row) => void session.execute(statement, { values: fieldOfMarker.map((field) => row[field]) });
}
