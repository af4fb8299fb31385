/**
 * Serves the page, and answers its calls from a backend. Any web page can send requests to a loopback port, so three things
 * are checked: Host, against a name that was made to point here; Origin; and a token that only the printed link holds.
 */
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parse, stringify } from 'devalue';
import sirv from 'sirv';
import { MAX_FILE_BYTES, reply } from '../../engine/index.ts';
import { APP_FOLDER, openInBrowser } from '../app.ts';
import { LOOPBACK, listen, listenNear } from '../listen.ts';
import { type Backend, isRequest, switchboard } from './calls.ts';

/** Not the app's own port, so that the two can run side by side. */
const USUAL_PORT = 7142;
/** The app's service worker, if this port has ever had it, answers for `/` from its cache. */
const BASE = '/explorer/';
/** Room for the largest file that can be attached, in base 64. */
export const MAX_MESSAGE_BYTES = Math.ceil(MAX_FILE_BYTES * 1.4);

const HEADERS = {
  'Content-Security-Policy': "frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

export interface ExplorerOptions {
  /** By default the usual port, or one near it. */
  readonly port?: number;
  readonly opensBrowser?: boolean;
  /** Where the built page is. */
  readonly folder?: string;
}

export interface Explorer {
  readonly server: Server;
  /** The token is in its fragment, which a browser puts in no request and no referrer. */
  readonly link: string;
}

function send(response: ServerResponse, status: number, body: string, type = 'text/plain'): void {
  response.writeHead(status, { 'Content-Type': `${type}; charset=utf-8`, 'Cache-Control': 'no-store' }).end(body);
}

function redirect(response: ServerResponse, path: string): void {
  response.writeHead(302, { Location: path, 'Cache-Control': 'no-store' }).end();
}

function secret(): string {
  return randomBytes(24).toString('base64url');
}

function same(given: string, wanted: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(wanted)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/** Resolves once it listens. The caller prints the link. */
export async function serveExplorer(backend: Backend, options: ExplorerOptions = {}): Promise<Explorer> {
  const { folder = APP_FOLDER } = options;
  const token = secret();
  const entrance = `${BASE}#token=${token}`;
  /** Other users can read the browser's arguments, so it is given this path, which leads to the entrance only once. */
  let ticket = options.opensBrowser ? `/launch/${secret()}` : undefined;
  const files = sirv(folder, { dev: true, etag: true });
  const answer = switchboard(backend);
  const page = readFileSync(join(folder, 'index.html'), 'utf8').replace(
    '</head>',
    `<meta name="ringside-server" content="${backend.place.kind}"></head>`,
  );

  async function call(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { host, origin, authorization = '', 'content-length': length } = request.headers;
    if (origin !== `http://${host}`) return send(response, 403, 'Only the explorer’s own page may call it.');
    if (!same(authorization, `Bearer ${token}`)) return send(response, 401, 'The token is missing or wrong.');
    if (length === undefined) return send(response, 411, 'A message must state its length.');
    if (Number(length) > MAX_MESSAGE_BYTES)
      return send(response, 413, `A message may have up to ${MAX_MESSAGE_BYTES} bytes, and this one has ${length}.`);
    const { data: message } = await reply(async () => parse(await text(request)));
    if (!isRequest(message)) return send(response, 400, 'The message is no call of the explorer’s.');
    send(response, 200, stringify(await answer(message)), 'application/json');
  }

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    const hosts = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${request.socket.localPort}`).host);
    if (!hosts.includes(request.headers.host ?? '')) return send(response, 403, `Use the address ${hosts[0]}.`);
    const [path] = (request.url ?? '').split('?');
    if (ticket !== undefined && same(path, ticket)) {
      ticket = undefined;
      return redirect(response, entrance);
    }
    if (!path.startsWith(BASE)) return redirect(response, BASE);
    if (path === `${BASE}call`) return call(request, response);
    if (path === BASE || path === `${BASE}index.html`) return send(response, 200, page, 'text/html');
    request.url = path.slice(BASE.length - 1);
    files(request, response);
  }

  const server = createServer((request, response) =>
    route(request, response).catch((error) => send(response, 500, String(error))),
  );
  const port = await (options.port === undefined ? listenNear(server, USUAL_PORT) : listen(server, options.port));
  const origin = `http://${LOOPBACK}:${port}`;
  if (ticket !== undefined) void openInBrowser(origin + ticket);
  return { server, link: origin + entrance };
}
