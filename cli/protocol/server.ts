import { createServer, type Server } from 'node:net';
import type { Database } from '../../engine/index.ts';
import { Connection, type Shared } from './connection.ts';
import { PreparedStatements } from './prepared.ts';

/** A server of the native protocol, not yet listening. Each connection has a session that refuses what Cassandra does. */
export function protocolServer(database: Database): Server {
  const connections = new Set<Connection>();
  const shared: Shared = {
    statements: new PreparedStatements(),
    announce(change) {
      for (const connection of connections) connection.notify(change);
    },
  };
  return createServer({ noDelay: true }, (socket) => {
    const connection = new Connection(socket, database.session({ strict: true }), shared);
    connections.add(connection);
    socket.on('close', () => connections.delete(connection));
  });
}
