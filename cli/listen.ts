import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';

/** Nothing here asks for a password, so nothing here is open to other machines. */
export const LOOPBACK = '127.0.0.1';
const SPARE_PORTS = 20;

/** Resolves to the port, which the system chooses if `port` is 0. */
export async function listen(server: Server, port: number): Promise<number> {
  await once(server.listen(port, LOOPBACK), 'listening');
  return (server.address() as AddressInfo).port;
}

/** Takes the first free port from `usual` on. */
export async function listenNear(server: Server, usual: number): Promise<number> {
  for (let port = usual; ; port++) {
    try {
      return await listen(server, port);
    } catch (error) {
      if (!isPortTaken(error) || port === usual + SPARE_PORTS) throw error;
    }
  }
}

export function isPortTaken(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
}
