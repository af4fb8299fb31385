import { qualifiedName } from '../cql/names.ts';
import type { CqlSession, Prepared } from '../cql/session.ts';
import { commaList } from '../cql/where/wording.ts';
import { Refusal } from '../errors.ts';
import { isCounterTable, isKeyColumn } from '../schema/lookup.ts';
import type { Column, Table } from '../schema/model.ts';
import { quoteName } from '../values/index.ts';

/** The statement that stores one row. */
export interface RecordWrite {
  readonly statement: Prepared;
  /** For each marker, the place of its value in a row. */
  readonly fieldOfMarker: readonly number[];
}

/** Stores some columns of a row, whose values `valueFor` spells. A counter cannot be set, so it is added to. */
export function writeText(
  table: Table,
  columns: readonly Column[],
  valueFor: (column: Column) => string,
  using = '',
): string {
  const name = qualifiedName(table.keyspace, table.name);
  if (!isCounterTable(table)) {
    return `INSERT INTO ${name} (${commaList(columns)}) VALUES (${columns.map(valueFor).join(', ')})${using}`;
  }
  const additions = columns
    .filter((column) => !isKeyColumn(column))
    .map((column) => `${quoteName(column.name)} = ${quoteName(column.name)} + ${valueFor(column)}`);
  return `UPDATE ${name}${using} SET ${additions.join(', ')} WHERE ${keyRelations(table, valueFor)}`;
}

/** `a = … AND b = …`, for the whole primary key. */
export function keyRelations({ partitionKey, clustering }: Table, valueFor: (column: Column) => string): string {
  return [...partitionKey, ...clustering]
    .map((column) => `${quoteName(column.name)} = ${valueFor(column)}`)
    .join(' AND ');
}

/** `fields` has the column of each value of a row, the key among them. The markers of the key come last. */
export function prepareRowWrite(
  session: CqlSession,
  table: Table,
  fields: readonly Column[],
  ttl?: number,
): RecordWrite {
  const columns = [
    ...fields.filter((column) => !isKeyColumn(column)),
    ...table.columns.filter((column) => isKeyColumn(column) && fields.includes(column)),
  ];
  const text = writeText(table, columns, () => '?', ttl === undefined ? '' : ` USING TTL ${ttl}`);
  try {
    return { statement: session.prepare(text), fieldOfMarker: columns.map((column) => fields.indexOf(column)) };
  } catch (error) {
    // The user never wrote that statement, so a refusal must not point into it.
    throw error instanceof Refusal ? new Refusal(error.code, error.message, { why: error.lesson.why }) : error;
  }
}
