/** `ringside/server`, for Node alone. */
import type { Socket } from 'node:net';
import { LOOPBACK, listen } from '../cli/listen.ts';
import { protocolServer } from '../cli/protocol/server.ts';
import type { Server, ServerOptions } from './api.ts';
import { OpenDatabase } from './database.ts';

/** Resolves once a driver can connect. */
export async function startServer({ port = 0, database = new OpenDatabase({}) }: ServerOptions = {}): Promise<Server> {
  if (!(database instanceof OpenDatabase)) throw new TypeError('The database must be one that openDatabase gave.');
  const server = protocolServer(database.engine, { listeners: database.listeners });
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => {
    sockets.add(socket.on('close', () => sockets.delete(socket)));
  });
  const bound = await listen(server, port);
  return {
    port: bound,
    contactPoints: [`${LOOPBACK}:${bound}`],
    localDataCenter: database.engine.cluster.ring.nodes[0].dc,
    database,
    close: () =>
      new Promise((closed) => {
        server.close(() => closed());
        for (const socket of sockets) socket.destroy();
      }),
  };
}
