import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { LOOPBACK, listen, listenNear } from './listen.ts';

/** A browser files saved data under the page's address, so the usual port never changes. */
const USUAL_PORT = 7042;

/** The built app lies beside the built command line. */
export const APP_FOLDER = fileURLToPath(new URL(/* @vite-ignore */ '../app', import.meta.url));

export async function serveApp(wanted: number | undefined, opensBrowser: boolean): Promise<void> {
  const server = createServer(sirv(APP_FOLDER, { dev: true, etag: true }));
  const port = await (wanted === undefined ? listenNear(server, USUAL_PORT) : listen(server, wanted));
  if (wanted === undefined && port !== USUAL_PORT)
    console.error(`Port ${USUAL_PORT} is taken. Data saved there does not show at another port.`);
  const address = `http://${LOOPBACK}:${port}/`;
  console.log(`Ringside is at ${address}`);
  if (opensBrowser) await openInBrowser(address);
}

export async function openInBrowser(address: string): Promise<void> {
  const { default: open } = await import('open');
  await open(address).catch(() => console.error('Open that address in a browser.'));
}
