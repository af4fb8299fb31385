import { md5 } from '@noble/hashes/legacy.js';
import { invalid } from '../errors.ts';
import type { Table } from '../schema/model.ts';
import { fromHex, integer, NATIVE, toHex } from '../values/index.ts';
import { type CqlType, EMPTY, type Integer, type Value } from '../values/type.ts';
import type { PartitionerName, Token } from './model.ts';
import { murmur3 } from './murmur3.ts';

/** Turns a partition key into a place on the ring. */
export interface Partitioner {
  readonly name: PartitionerName;
  /** What `token()` returns in CQL. */
  readonly tokenType: CqlType;
  /** Where the ring starts and ends. No stored key has this token. */
  readonly minimum: Token;
  token(keyBytes: Uint8Array): Token;
  toValue(token: Token): Value;
  fromValue(value: Value): Token;
  /** Reads a token as nodetool prints it, or refuses. */
  parse(text: string): Token;
  /** How far round the ring a token lies, from 0 to 1. It never falls as the token rises. */
  position(token: Token): number;
  /** A token that lies that far round the ring. */
  tokenAt(position: number): Token;
}

/** `tokenAt` tells this many places apart. */
const PLACE_BITS = 48;
const MAX_TOKEN_DIGITS = 40;

/** A partitioner whose tokens are the numbers from `first` to `last`. */
function hashing(
  name: PartitionerName,
  tokenType: CqlType,
  { minimum, first, last }: Record<'minimum' | 'first' | 'last', bigint>,
  hash: (keyBytes: Uint8Array) => bigint,
  toNumber: (token: bigint) => number = Number,
): Partitioner {
  const size = last - first;
  const [start, length] = [Number(first), Number(size)];
  return {
    name,
    tokenType,
    minimum,
    token: (keyBytes) => (keyBytes.length === 0 ? minimum : hash(keyBytes)),
    toValue: (token) => integer(token as bigint),
    fromValue: (value) => (value === EMPTY ? minimum : BigInt(value as Integer)),
    parse(text) {
      const token = text.length <= MAX_TOKEN_DIGITS && /^[+-]?\d+$/.test(text) ? BigInt(text) : undefined;
      if (token !== undefined && token >= first && token <= last) return token;
      throw invalid(`${text} is not a token of ${name}, which takes whole numbers from ${first} to ${last}.`);
    },
    position: (token) => Math.min(1, Math.max(0, (toNumber(token as bigint) - start) / length)),
    tokenAt: (position) => first + ((size * BigInt(Math.floor(position * 2 ** PLACE_BITS))) >> BigInt(PLACE_BITS)),
  };
}

const LONG_MIN = -(2n ** 63n);
const LONG_MAX = 2n ** 63n - 1n;

const long = new BigInt64Array(1);
const halves = new Int32Array(long.buffer);

/** Gives what `Number` does, several times faster. */
function longToNumber(token: bigint): number {
  long[0] = token;
  return halves[1] * 2 ** 32 + (halves[0] >>> 0);
}

const MURMUR3 = hashing(
  'Murmur3Partitioner',
  NATIVE.bigint,
  { minimum: LONG_MIN, first: LONG_MIN, last: LONG_MAX },
  (keyBytes) => {
    const hash = murmur3(keyBytes);
    return hash === LONG_MIN ? LONG_MAX : hash;
  },
  longToNumber,
);

const RANDOM = hashing(
  'RandomPartitioner',
  NATIVE.varint,
  { minimum: -1n, first: 0n, last: 2n ** 127n },
  (keyBytes) => {
    const hash = BigInt.asIntN(128, BigInt(`0x${toHex(md5(keyBytes))}`));
    return hash < 0n ? -hash : hash;
  },
);

const PLACE_DIGITS = PLACE_BITS / 4;

/** The key is its own token, so neighbouring keys share a node: ranges of keys can be read, and load is rarely even. */
const BYTE_ORDERED: Partitioner = {
  name: 'ByteOrderedPartitioner',
  tokenType: NATIVE.blob,
  minimum: '',
  token: (keyBytes) => toHex(keyBytes),
  toValue: (token) => fromHex(token as string),
  fromValue: (value) => (value === EMPTY ? '' : toHex(value as Uint8Array)),
  parse(text) {
    const digits = /^(?:0x)?([0-9a-f]+)$/.exec(text.toLowerCase())?.[1];
    if (!digits)
      throw invalid(`${text} is not a token of ByteOrderedPartitioner, which takes bytes in hex, such as 6d.`);
    return digits.length % 2 === 0 ? digits : `0${digits}`;
  },
  position: (token) =>
    Number.parseInt((token as string).slice(0, PLACE_DIGITS).padEnd(PLACE_DIGITS, '0'), 16) / 2 ** PLACE_BITS,
  tokenAt: (position) =>
    Math.floor(position * 2 ** PLACE_BITS)
      .toString(16)
      .padStart(PLACE_DIGITS, '0'),
};

export const PARTITIONERS: readonly Partitioner[] = [MURMUR3, RANDOM, BYTE_ORDERED];

/** Takes the class's full name, its short name or just `murmur3`, in any case. */
export function partitionerNamed(name: string): Partitioner {
  const stem = (text: string): string => text.toLowerCase().replace(/^org\.apache\.cassandra\.dht\.|partitioner$/g, '');
  const found = PARTITIONERS.find((partitioner) => partitioner.name === name || stem(partitioner.name) === stem(name));
  if (found) return found;
  throw invalid(`There is no partitioner ${name}. Choose from ${PARTITIONERS.map((each) => each.name).join(', ')}.`);
}

/** The bytes that are hashed. Each part of a composite key is framed by its length and a closing zero. */
export function partitionKeyBytes({ partitionKey }: Pick<Table, 'partitionKey'>, key: readonly Value[]): Uint8Array {
  if (partitionKey.length === 1) return partitionKey[0].type.encode(key[0]);
  const parts = partitionKey.map(({ type }, i) => type.encode(key[i]));
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length + 3, 0));
  let at = 0;
  for (const part of parts) {
    bytes[at] = part.length >> 8;
    bytes[at + 1] = part.length;
    bytes.set(part, at + 2);
    at += part.length + 3;
  }
  return bytes;
}

export function compareTokens(a: Token, b: Token): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
