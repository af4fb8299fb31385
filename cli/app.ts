import { createServer, type Server } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { isPortTaken, LOOPBACK, listen } from './listen.ts';

/** A browser files saved data under the page's address, so the usual port never changes. */
const USUAL_PORT = 7042;
const SPARE_PORTS = 20;

/** Serves the built app, which lies beside the built command line. */
export async function serveApp(port: number | undefined, opensBrowser: boolean): Promise<void> {
  const folder = fileURLToPath(new URL(/* @vite-ignore */ '../app', import.meta.url));
  const server = createServer(sirv(folder, { dev: true, etag: true }));
  const address = `http://${LOOPBACK}:${port === undefined ? await listenNearUsual(server) : await listen(server, port)}/`;
  console.log(`Ringside is at ${address}`);
  if (!opensBrowser) return;
  const { default: open } = await import('open');
  await open(address).catch(() => console.error('Open that address in a browser.'));
}

async function listenNearUsual(server: Server, port = USUAL_PORT): Promise<number> {
  try {
    await listen(server, port);
  } catch (error) {
    if (isPortTaken(error) && port < USUAL_PORT + SPARE_PORTS) return listenNearUsual(server, port + 1);
    throw error;
  }
  if (port !== USUAL_PORT)
    console.error(`Port ${USUAL_PORT} is taken. Data saved there does not show at another port.`);
  return port;
}
