/** Cassandra's own keyspaces. Nothing is stored in them here: their rows are worked out when they are read. */
import type { Table } from '../../schema/model.ts';
import type { Execution } from '../statement.ts';
import { NODE_ROWS } from './node-rows.ts';
import type { SystemRow } from './rows.ts';
import { SCHEMA_ROWS } from './schema-rows.ts';
import { TRACE_ROWS } from './traces.ts';

export { initialSchema, isVirtual } from './keyspaces.ts';
export { CLUSTER_NAME, RELEASE_VERSION, schemaVersion } from './node-rows.ts';

const SOURCES = { ...SCHEMA_ROWS, ...NODE_ROWS, ...TRACE_ROWS };

/** Every row of a system table, in no particular order. A row may have cells that are not columns of the table. */
export function systemRows({ keyspace, name }: Table, execution: Execution, strict: boolean): SystemRow[] {
  const source = SOURCES[`${keyspace}.${name}`];
  if (source) return source(execution, strict);
  execution.notices.push(`Ringside does not fill ${keyspace}.${name}. On a real node it may have rows.`);
  return [];
}
