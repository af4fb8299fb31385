import type { CqlSession } from '../cql/session.ts';
import type { Database } from '../database.ts';
import type { SessionSettings } from './protocol.ts';

/** A session that carries on where a page left off. Its keyspace may have been dropped since. */
export function resumeSession(database: Database, settings: SessionSettings | undefined): CqlSession {
  const session = database.session();
  if (!settings) return session;
  const { keyspace, consistency, serialConsistency, coordinator } = settings;
  const exists = keyspace !== undefined && database.cluster.schema.keyspaces.has(keyspace);
  return Object.assign(session, {
    keyspace: exists ? keyspace : undefined,
    consistency,
    serialConsistency,
    coordinator,
  });
}
