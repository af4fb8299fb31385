import { qualifiedName } from '../../cql/names.ts';
import type { Prepared } from '../../cql/session.ts';
import { invalid, Refusal } from '../../errors.ts';
import { isCounterTable } from '../../schema/lookup.ts';
import type { Column } from '../../schema/model.ts';
import { quoteName } from '../../values/index.ts';
import { type CopyJob, columnList } from './job.ts';

/** The statement that stores one record. */
export interface RecordWrite {
  readonly statement: Prepared;
  readonly fieldOfMarker: readonly number[];
}

/** `columns` has the column of each field. */
export function prepareWrite(job: CopyJob, columns: readonly Column[]): RecordWrite {
  const { session, table, options } = job;
  const unknown = options.skipColumns.find((name) => !columns.some((column) => column.name === name));
  if (unknown) throw invalid(`SKIPCOLS names ${unknown}, which is not among the columns to copy.`);
  const kept = columns.filter(({ name }) => !options.skipColumns.includes(name));
  const key = [...table.partitionKey, ...table.clustering];
  const missing = key.filter((column) => !kept.includes(column));
  if (missing.length > 0) throw invalid(`COPY FROM needs the whole primary key, and lacks ${columnList(missing)}.`);
  const cells = kept.filter((column) => !key.includes(column));
  const fieldOfMarker = [...cells, ...key].map((column) => columns.indexOf(column));
  try {
    return { statement: session.prepare(statementText(job, cells, key)), fieldOfMarker };
  } catch (error) {
    // The user never wrote that statement, so a refusal must not point into it.
    throw error instanceof Refusal ? new Refusal(error.code, error.message, { why: error.lesson.why }) : error;
  }
}

/** A counter cannot be set, so, as in cqlsh, each field is added to it. */
function statementText({ table, options }: CopyJob, cells: readonly Column[], key: readonly Column[]): string {
  const name = qualifiedName(table.keyspace, table.name);
  const ttl = options.ttl === undefined ? '' : ` USING TTL ${options.ttl}`;
  const all = [...cells, ...key];
  if (!isCounterTable(table))
    return `INSERT INTO ${name} (${columnList(all)}) VALUES (${all.map(() => '?').join()})${ttl}`;
  if (cells.length === 0) throw invalid('COPY FROM needs at least one of the counters of this table.');
  const additions = cells.map((column) => `${quoteName(column.name)} = ${quoteName(column.name)} + ?`);
  const where = key.map((column) => `${quoteName(column.name)} = ?`);
  return `UPDATE ${name}${ttl} SET ${additions.join()} WHERE ${where.join(' AND ')}`;
}
