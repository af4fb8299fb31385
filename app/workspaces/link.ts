/** Data in a link's fragment, which browsers never send to a server. Its length comes first, so that a cut shows. */
import { deflate, inflate } from '../../engine/index.ts';

/** Browsers take more, but little else that a link passes through does. */
export const MAX_LINK_CHARACTERS = 64_000;

export function bytesToLink(bytes: Uint8Array): string {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const data = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `${data.length}.${data}`;
}

/** Whatever follows the data, such as the full stop of the sentence that the link was in, is ignored. */
export function bytesFromLink(link: string): Blob {
  const [, length, data] = /^(\d+)\.([\w-]*)/.exec(link) ?? [];
  if (length === undefined || data.length < Number(length)) {
    const detail = length
      ? `: it has ${data.length.toLocaleString('en')} of its ${Number(length).toLocaleString('en')} characters`
      : '';
    throw new Error(`The link has been cut off${detail}. Ask for it again, or for a file.`);
  }
  const base64 = data.slice(0, Number(length)).replaceAll('-', '+').replaceAll('_', '/');
  return new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
}

export async function textToLink(text: string): Promise<string> {
  return bytesToLink(await deflate(text, 'link'));
}

export async function textFromLink(link: string): Promise<string> {
  return inflate(bytesFromLink(link), 'link');
}

/** This page's address, with another fragment. */
export function addressOf(fragment: Record<string, string>): string {
  return new URL(`#${new URLSearchParams(fragment)}`, location.href).href;
}

export function fragmentPart(name: 'share' | 'screen' | 'embed' | 'view' | 'token'): string | undefined {
  return new URLSearchParams(location.hash.slice(1)).get(name) ?? undefined;
}
