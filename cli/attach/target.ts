/** Where a cluster is, and how safely it is reached. */
import { isIPv4, isIPv6 } from 'node:net';
import { type ConnectionOptions, checkServerIdentity, createSecureContext } from 'node:tls';
import { DISK } from '../files.ts';

const CQL_PORT = 9042;

export interface Target {
  readonly host: string;
  readonly port: number;
}

export interface TlsFlags {
  /** Undefined if neither --tls nor --no-tls was given. */
  readonly tls?: boolean;
  readonly ca?: string;
  readonly cert?: string;
  readonly key?: string;
  readonly tlsName?: string;
}

/** The text is never quoted back, since a mistaken one may hold a password. */
export function parseTarget(text: string): Target {
  if (text.includes('@'))
    throw new Error('Give the user name with --user. The password is asked for, or read from RINGSIDE_PASSWORD.');
  if (isIPv6(text)) return { host: text, port: CQL_PORT };
  const [, bracketed, plain, digits] = /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::(\d+))?$/i.exec(text) ?? [];
  const host = bracketed ?? plain;
  const port = Number(digits ?? CQL_PORT);
  if (host !== undefined && port > 0 && port < 2 ** 16) return { host, port };
  throw new Error('Name one node as HOST or HOST:PORT, with a port from 1 to 65535 and an IPv6 address in brackets.');
}

export function addressText({ host, port }: Target): string {
  return `${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** A password goes unencrypted only within this computer, unless --no-tls was given. */
export function isSafeForPassword(host: string, flags: TlsFlags): boolean {
  const isLoopback = host === 'localhost' || host === '::1' || (isIPv4(host) && host.startsWith('127.'));
  return isLoopback || flags.tls === false || wantsTls(flags);
}

export function unsafeForPassword(host: string): Error {
  return new Error(
    `Without TLS the password would cross the network to the node ${host} unencrypted. Add --tls, or --no-tls to accept that.`,
  );
}

function wantsTls({ tls, ca, cert, key, tlsName }: TlsFlags): boolean {
  return tls === true || (ca ?? cert ?? key ?? tlsName) !== undefined;
}

function readPem(option: string, path: string | undefined): string | undefined {
  if (path === undefined) return undefined;
  const text = new TextDecoder().decode(DISK.readFile(path));
  if (text.includes('-----BEGIN ')) return text;
  throw new Error(`${path}, given with ${option}, is not in PEM format. Export it from the key store as PEM.`);
}

/** The driver verifies nothing unless it is told to. It dials addresses, so a certificate may name the address or the host. */
export function tlsOptions({ host }: Target, flags: TlsFlags): ConnectionOptions | undefined {
  if (!wantsTls(flags)) return undefined;
  if (flags.tls === false) throw new Error('--no-tls cannot go with --ca, --cert, --key or --tls-name.');
  if ((flags.cert === undefined) !== (flags.key === undefined)) throw new Error('--cert and --key go together.');
  const pems = { ca: readPem('--ca', flags.ca), cert: readPem('--cert', flags.cert), key: readPem('--key', flags.key) };
  try {
    createSecureContext(pems);
  } catch (error) {
    throw new Error(
      `--cert and --key must be a certificate and its own key, with no passphrase. (${(error as Error).message})`,
    );
  }
  return {
    ...pems,
    rejectUnauthorized: true,
    checkServerIdentity: (address, certificate) =>
      checkServerIdentity(address, certificate) && checkServerIdentity(flags.tlsName ?? host, certificate),
  };
}
