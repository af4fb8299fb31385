import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { invalid } from '../errors.ts';

export const NO_BYTES: Uint8Array = new Uint8Array(0);

/** Unsigned, byte by byte, with a prefix first. */
export function compareBytes(a: Uint8Array, b: Uint8Array): number {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    if (a[i] !== b[i]) return a[i] - b[i];
  }
  return a.length - b.length;
}

/** Lower case, without `0x`. */
export function toHex(bytes: Uint8Array): string {
  return bytesToHex(bytes);
}

/** Takes digits without `0x`, and refuses anything but whole bytes. */
export function fromHex(digits: string): Uint8Array {
  if (/[^0-9a-f]/i.test(digits)) throw invalid('Bytes are written with the digits 0 to 9 and a to f.');
  if (digits.length % 2 !== 0) throw invalid(`Each byte takes two hex digits, and there are ${digits.length} here.`);
  return hexToBytes(digits);
}

export function int32At(bytes: Uint8Array, at: number): number {
  return (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];
}

export function setInt32(bytes: Uint8Array, at: number, value: number): void {
  bytes[at] = value >> 24;
  bytes[at + 1] = value >> 16;
  bytes[at + 2] = value >> 8;
  bytes[at + 3] = value;
}

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  let length = 0;
  for (const part of parts) length += part.length;
  const joined = new Uint8Array(length);
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/** The length of Cassandra's variable-length integer: seven bits a byte, and all 64 in nine. */
export function vintSize(value: bigint): number {
  let size = 1;
  for (let rest = value >> 7n; rest > 0n && size < 9; rest >>= 7n) size++;
  return size;
}

/** The first byte starts with a one for each byte that follows it. */
export function encodeVint(value: bigint): Uint8Array {
  const bytes = new Uint8Array(vintSize(value));
  let rest = value;
  for (let i = bytes.length - 1; i >= 0; i--, rest >>= 8n) bytes[i] = Number(rest & 0xffn);
  bytes[0] |= 0xff00 >> (bytes.length - 1);
  return bytes;
}

/** Walks the bytes of a value that has parts, and refuses them if they run out or run over. */
export class ByteReader {
  private at = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly typeName: string,
  ) {}

  get done(): boolean {
    return this.at === this.bytes.length;
  }

  take(length: number): Uint8Array {
    if (length > this.bytes.length - this.at) throw invalid(`The bytes end in the middle of a ${this.typeName}.`);
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  int32(): number {
    return int32At(this.take(4), 0);
  }

  vint(): bigint {
    const [first] = this.take(1);
    const following = Math.clz32(~(first << 24));
    let value = BigInt(first & (0xff >> following));
    for (const byte of this.take(following)) value = (value << 8n) | BigInt(byte);
    return value;
  }

  finish(): void {
    if (!this.done) throw invalid(`There are bytes left over after the ${this.typeName}.`);
  }
}
