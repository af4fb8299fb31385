import { createServer, type Server } from 'node:net';
import type { Database } from '../../engine/index.ts';
import { Connection, type Shared } from './connection.ts';
import { schemaEvents } from './events.ts';
import { PreparedStatements } from './prepared.ts';

export interface Companions extends Pick<Shared, 'keeper' | 'watcher'> {
  /** Something else that changes the database calls each of these afterwards. */
  readonly listeners?: Set<() => void>;
}

/** A server of the native protocol, not yet listening. Each connection has a session that refuses what Cassandra does. */
export function protocolServer(database: Database, { keeper, watcher, listeners }: Companions = {}): Server {
  const connections = new Set<Connection>();
  let announced = database.cluster.schema;
  const shared: Shared = {
    statements: new PreparedStatements(),
    keeper,
    watcher,
    announce() {
      const [before, after] = [announced, database.cluster.schema];
      if (before === after) return;
      announced = after;
      for (const change of schemaEvents(before, after)) for (const connection of connections) connection.notify(change);
    },
  };
  listeners?.add(shared.announce);
  return createServer({ noDelay: true }, (socket) => {
    const connection = new Connection(socket, database.session({ strict: true }), shared);
    connections.add(connection);
    socket.on('close', () => connections.delete(connection));
  });
}
