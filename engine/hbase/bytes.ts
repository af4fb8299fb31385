/** Between HBase's bytes and what people read. */
import type { Bytes } from '../regions/cell.ts';
import { encodeText } from '../values/text.ts';

const NOT_ASCII = /[^\0-\x7f]/;
const NOT_PRINTABLE = /[^ -[\]-~]/g;
const BACKSLASH = 0x5c;
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function fromArray(array: Uint8Array): Bytes {
  return Array.from(array, (byte) => String.fromCharCode(byte)).join('');
}

export function toArray(bytes: Bytes): Uint8Array {
  return Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
}

export function fromText(text: string): Bytes {
  return NOT_ASCII.test(text) ? fromArray(encodeText(text)) : text;
}

/** Read as UTF-8. */
export function toText(bytes: Bytes): string {
  return NOT_ASCII.test(bytes) ? decoder.decode(toArray(bytes)) : bytes;
}

/** For the short strings that most keys and values are, a loop is quicker than a pattern. */
function isPrintable(bytes: Bytes): boolean {
  for (let i = 0; i < bytes.length; i++) {
    const byte = bytes.charCodeAt(i);
    if (byte < 0x20 || byte > 0x7e || byte === BACKSLASH) return false;
  }
  return true;
}

/** As the shell prints them: visible ASCII stands for itself, and any other byte, or a backslash, is `\xHH`. */
export function printable(bytes: Bytes): string {
  if (isPrintable(bytes)) return bytes;
  return bytes.replace(NOT_PRINTABLE, (byte) => `\\x${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);
}

/** The reverse of `printable`. As in HBase, only capital hex digits count: otherwise just the backslash is dropped. */
export function fromPrintable(text: string): Bytes {
  return text.replace(/\\x([0-9A-F]{2})?/g, (_, hex) => (hex ? String.fromCharCode(Number.parseInt(hex, 16)) : 'x'));
}

/** As a Ruby string that means these bytes. */
export function quoted(bytes: Bytes): string {
  const text = printable(bytes);
  return /['\\]/.test(text) ? `"${text.replace(/["#]/g, '\\$&')}"` : `'${text}'`;
}

/** Big-endian, as Java writes a long. */
export function fromLong(value: bigint): Bytes {
  const array = new Uint8Array(8);
  new DataView(array.buffer).setBigInt64(0, value);
  return String.fromCharCode(...array);
}

export function viewOf(bytes: Bytes): DataView {
  return new DataView(toArray(bytes).buffer);
}

/** The first key after all those that start with `prefix`, or the empty key if there is none. */
export function pastPrefix(prefix: Bytes): Bytes {
  let length = prefix.length;
  while (length > 0 && prefix[length - 1] === '\xff') length--;
  return length === 0 ? '' : prefix.slice(0, length - 1) + String.fromCharCode(prefix.charCodeAt(length - 1) + 1);
}
