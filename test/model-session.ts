import type { CqlSession } from '../engine/cql/session.ts';
import { Database } from '../engine/database.ts';

/** A session on keyspace `k` of the default cluster, after some statements. */
export function sessionWith(...statements: string[]): CqlSession {
  const session = Database.inMemory({ seed: 1, now: () => Date.UTC(2026, 5, 15) }).session({ strict: true });
  session.execute("CREATE KEYSPACE k WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3}");
  for (const statement of ['USE k', ...statements]) session.execute(statement);
  return session;
}

export const READINGS = `CREATE TABLE readings (city text, at timestamp, temp double, sky text, tags set<text>,
  PRIMARY KEY (city, at)) WITH CLUSTERING ORDER BY (at DESC)`;
