import type { CqlSession } from '../../cql/session.ts';
import { invalid } from '../../errors.ts';
import { isCounterTable, isKeyColumn } from '../../schema/lookup.ts';
import type { Column, Table } from '../../schema/model.ts';
import { quoteName, type Value } from '../../values/index.ts';
import { prepareRowWrite } from '../row-writer.ts';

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
