/** Advice is worked out on copies of the user's cluster that hold none of their data, so it can change nothing of theirs. */
import type { Cluster } from '../cluster/cluster.ts';
import { resolveTable } from '../cql/names.ts';
import { type Query, readQuery } from '../cql/select/plan.ts';
import type { CqlSession } from '../cql/session.ts';
import type { Planning } from '../cql/statement.ts';
import type { Select } from '../cql/syntax/ast.ts';
import { parse } from '../cql/syntax/parser.ts';
import { Database } from '../database.ts';
import { invalid } from '../errors.ts';
import { withKeyspace } from '../schema/build.ts';
import type { Keyspace, Table } from '../schema/model.ts';
import { quoteName } from '../values/index.ts';

/** The clock of every scratch cluster stands still here, on a Monday, so the same question gets the same answer. */
export const SCRATCH_MILLIS = Date.UTC(2026, 2, 2);

export interface TableRef {
  readonly keyspace: string;
  readonly table: string;
}

/** A session on a new cluster with the same nodes and tokens, all running, and with one empty keyspace if given. */
export function scratchSession({ ring }: Cluster, keyspace?: Keyspace): CqlSession {
  const session = Database.inMemory({ seed: 1, now: () => SCRATCH_MILLIS, topology: ring.topology }).session();
  if (keyspace) session.cluster.alterSchema(withKeyspace(session.cluster.schema, keyspace));
  session.keyspace = keyspace?.name;
  return session;
}

export function keyspaceNamed({ schema }: Cluster, name: string): Keyspace {
  const keyspace = schema.keyspaces.get(name);
  if (!keyspace) throw invalid(`There is no keyspace ${quoteName(name)}.`);
  if (keyspace.system) throw invalid(`${name} is Cassandra's own keyspace, so there is nothing to model in it.`);
  return keyspace;
}

export function tableNamed(cluster: Cluster, ref: TableRef): Table {
  const table = keyspaceNamed(cluster, ref.keyspace).tables.get(ref.table);
  if (table) return table;
  throw invalid(`Keyspace ${quoteName(ref.keyspace)} has no table ${quoteName(ref.table)}.`);
}

export function planningFor(cluster: Cluster, keyspace: string, text: string): Planning {
  return { text, schema: cluster.schema, cluster, keyspace, strict: false, variables: [] };
}

export function parseSelect(text: string): Select {
  const statement = parse(text);
  if (statement.kind === 'select') return statement;
  throw invalid('A query is a SELECT. Writes follow from the tables that the queries need.');
}

/** Reads a query's columns and restrictions, whether or not the key of its table, or of `table`, can serve them. */
export function queryOf(cluster: Cluster, keyspace: string, text: string, table?: Table): Query {
  const planning = planningFor(cluster, keyspace, text);
  const statement = parseSelect(text);
  const subject = table ?? resolveTable(statement.table, planning);
  keyspaceNamed(cluster, subject.keyspace);
  return readQuery(statement, subject, planning);
}
