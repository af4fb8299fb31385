import { invalid } from '../errors.ts';
import { excerpt } from './quoting.ts';

/** One to four numbers. The last fills whatever bytes remain, so 10.1 is 10.0.0.1. */
function parseV4(text: string): number[] | undefined {
  if (text.length > 15 || !/^\d+(\.\d+){0,3}$/.test(text)) return undefined;
  const bytes = text.split('.').map(Number);
  const last = bytes.pop() as number;
  if (bytes.some((byte) => byte > 255) || last >= 256 ** (4 - bytes.length)) return undefined;
  while (bytes.length < 4) bytes.push((last >>> (8 * (3 - bytes.length))) & 0xff);
  return bytes;
}

function parseGroups(text: string, mayEndInV4: boolean): number[] | undefined {
  const groups = text === '' ? [] : text.split(':');
  const tail = mayEndInV4 && groups.at(-1)?.split('.').length === 4 ? parseV4(groups.pop() as string) : [];
  if (!tail || !groups.every((group) => /^0*[0-9a-f]{1,4}$/i.test(group))) return undefined;
  const words = groups.map((group) => Number.parseInt(group, 16));
  return [...words.flatMap((word) => [word >> 8, word & 0xff]), ...tail];
}

function parseV6(text: string): number[] | undefined {
  const halves = text.replace(/^\[(.*)\]$/, '$1').split('::');
  const [head, tail] = halves.map((half, i) => parseGroups(half, i === halves.length - 1));
  if (halves.length === 1) return head?.length === 16 ? head : undefined;
  if (halves.length > 2 || !head || !tail || head.length + tail.length > 14) return undefined;
  return [...head, ...new Array<number>(16 - head.length - tail.length).fill(0), ...tail];
}

/** Cassandra would also look up a host name. Ringside has no network, so it knows only localhost. */
export function parseInet(text: string): Uint8Array {
  const bytes = text.includes(':') ? parseV6(text) : parseV4(text === 'localhost' ? '127.0.0.1' : text);
  if (!bytes) throw invalid(`'${excerpt(text)}' is not an IPv4 or IPv6 address.`);
  return unmapped(Uint8Array.from(bytes));
}

/** Java takes an IPv4 address in IPv6 form for the IPv4 address. */
function unmapped(bytes: Uint8Array): Uint8Array {
  return bytes.slice(0, 12).join() === '0,0,0,0,0,0,0,0,0,0,255,255' ? bytes.slice(12) : bytes;
}

/** As Java prints an address: IPv6 with all eight groups. */
export function formatInet(address: Uint8Array): string {
  const bytes = unmapped(address);
  if (bytes.length === 4) return bytes.join('.');
  return Array.from({ length: 8 }, (_, i) => ((bytes[2 * i] << 8) | bytes[2 * i + 1]).toString(16)).join(':');
}
