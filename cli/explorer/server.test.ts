import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parse, stringify } from 'devalue';
import { afterAll, expect, it, vi } from 'vitest';
import { Database, Host, Service } from '../../engine/index.ts';
import { openInBrowser } from '../app.ts';
import { MAX_MESSAGE_BYTES, serveExplorer } from './server.ts';

vi.mock('../app.ts');

const folder = mkdtempSync(join(tmpdir(), 'ringside-'));
writeFileSync(join(folder, 'index.html'), '<head></head>');
writeFileSync(join(folder, 'icon.svg'), '<svg/>');
const host = new Host('test', Database.inMemory());
const place = { kind: 'simulated', name: 'the test', keeping: { label: '', detail: '' } };
const connect = (settings) => Object.assign(new Service(host, settings), { redo: undefined });
const { server, link } = await serveExplorer({ place, connect }, { port: 0, folder, opensBrowser: true });
const { origin, hash, port } = new URL(link);
const token = hash.replace('#token=', '');

afterAll(() => {
  server.closeAllConnections();
  server.close();
  rmSync(folder, { recursive: true });
});

function send(path, headers = {}, body = undefined) {
  return new Promise((resolve, reject) => {
    request(origin + path, { method: body === undefined ? 'GET' : 'POST', headers, agent: false }, async (response) =>
      resolve({ status: response.statusCode, headers: response.headers, body: await text(response) }),
    )
      .on('error', reject)
      .end(body);
  });
}

const OWN = { origin, authorization: `Bearer ${token}` };
const post = (message, headers = OWN) =>
  send('/explorer/call', headers, stringify({ page: 'a', args: [], ...message }));
const call = async (page, method, ...args) => parse((await post({ page, method, args })).body);

it('serves the page, marked as a server’s, without the token and not for a frame', async () => {
  const { body, headers } = await send('/explorer/');
  expect(body).toBe('<head><meta name="ringside-server" content="simulated"></head>');
  expect(headers['content-security-policy']).toBe("frame-ancestors 'none'");
  expect((await send('/explorer/icon.svg')).body).toBe('<svg/>');
  expect((await send('/')).headers.location).toBe('/explorer/');
  expect(server.address().address).toBe('127.0.0.1');
});

it('keeps the token out of the browser’s arguments, whose address leads to it only once', async () => {
  const [[address]] = openInBrowser.mock.calls;
  expect(address).not.toContain(token);
  const follow = async () => (await send(address.replace(origin, ''))).headers.location;
  expect([await follow(), await follow()]).toEqual([`/explorer/${hash}`, '/explorer/']);
});

it('gives each page a session of its own', async () => {
  const { reply } = await call('a', 'start', { script: 'USE system;' });
  expect(await call('a', 'advance', reply.data.run)).toMatchObject({ status: { keyspace: 'system' }, place });
  expect((await call('b', 'status')).status.keyspace).toBeUndefined();
});

it('passes on a refusal, and refuses what the backend lacks', async () => {
  expect((await call('a', 'undo')).reply.error.message).toBe('There is nothing to undo.');
  expect((await call('a', 'redo')).reply.error.message).toBe('That cannot be done on the test.');
});

it.each([
  ['no token', { origin }, 401],
  ['a wrong token', { origin, authorization: `Bearer ${'x'.repeat(token.length)}` }, 401],
  ['no origin', { authorization: OWN.authorization }, 403],
  ['another page’s origin', { ...OWN, origin: 'http://127.0.0.1:1' }, 403],
  ['another name for this machine', { ...OWN, host: `other.test:${port}`, origin: `http://other.test:${port}` }, 403],
  ['too long a message', { ...OWN, 'content-length': MAX_MESSAGE_BYTES + 1 }, 413],
  ['a message of no stated length', { ...OWN, 'transfer-encoding': 'chunked' }, 411],
])('refuses a call with %s', async (_, headers, status) => {
  expect((await post({ method: 'status' }, headers)).status).toBe(status);
});

it.each(['readFile', 'committed', 'constructor', '__proto__', 'host'])('does not call %s', async (method) => {
  expect((await post({ method })).status).toBe(400);
});

it('refuses text that is no message, and carries on', async () => {
  expect((await send('/explorer/call', OWN, '{')).status).toBe(400);
  expect((await post({ method: 'status' })).status).toBe(200);
});
