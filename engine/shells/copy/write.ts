import type { Prepared } from '../../cql/session.ts';
import { invalid } from '../../errors.ts';
import { isCounterTable, isKeyColumn } from '../../schema/lookup.ts';
import type { Column } from '../../schema/model.ts';
import { prepareRowWrite } from '../row-writer.ts';
import { type CopyJob, columnList } from './job.ts';

/** The statement that stores one row of a file. */
export interface FileWrite {
  readonly statement: Prepared;
  /** The column of each marker. The key comes last. */
  readonly columns: readonly Column[];
}

/** `key` is the primary key, or the partition key alone to write only static columns. */
export function prepareWrite(job: CopyJob, given: readonly Column[], key: readonly Column[]): FileWrite {
  const { session, table, options } = job;
  const missing = key.filter((column) => !given.includes(column));
  if (missing.length > 0) throw invalid(`COPY FROM needs the whole primary key, and lacks ${columnList(missing)}.`);
  if (isCounterTable(table) && given.every(isKeyColumn)) {
    throw invalid('COPY FROM needs at least one of the counters of this table.');
  }
  const { statement, fieldOfMarker } = prepareRowWrite(session, table, given, options.ttl);
  return { statement, columns: fieldOfMarker.map((field) => given[field]) };
}
