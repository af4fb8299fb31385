import { invalid } from '../errors.ts';
import { compareBytes, NO_BYTES, toHex } from './bytes.ts';
import { compareDecimals, decodeDecimal, encodeDecimal, formatDecimal } from './decimal.ts';
import { decodeDuration, encodeDuration, formatDuration } from './duration.ts';
import { compareFloats, decodeFloat, encodeFloat, formatDouble } from './floats.ts';
import { formatInet } from './inet.ts';
import {
  decodeLong,
  decodeSmall,
  decodeVarint,
  encodeLong,
  encodeSmall,
  encodeVarint,
  integer,
  varintSize,
} from './integers.ts';
import { quoteText } from './quoting.ts';
import { checkAscii, compareText, decodeText, encodeText, textSize } from './text.ts';
import { formatDate, formatTime, formatTimestamp } from './times.ts';
import {
  type Decimal,
  type Duration,
  EMPTY,
  type Integer,
  type NativeKind,
  type NativeType,
  type Value,
} from './type.ts';
import { checkTimeUuid, compareTimeUuids, compareUuids, decodeUuid, encodeUuid } from './uuid.ts';

/** A native type's ways with its ordinary values. `native` adds the empty value. */
interface Definition<T extends Value> {
  /** Sorting calls this more than anything else, so each takes `EMPTY` itself and no wrapper stands in the way. */
  readonly compare: (a: Value, b: Value) => number;
  readonly size: number | ((value: T) => number);
  readonly encode: (value: T) => Uint8Array;
  readonly decode: (bytes: Uint8Array) => T;
  readonly literal: (value: T) => string;
  /** Zero bytes are `EMPTY` in the older types. In the rest they are an ordinary value, or refused. */
  readonly neverEmpty?: true;
}

function native<T extends Value>(kind: NativeKind, definition: Definition<T>): NativeType {
  const { compare, size, encode, decode, literal, neverEmpty } = definition;
  return {
    kind,
    name: kind,
    multiCell: false,
    compare,
    encode: (value) => (value === EMPTY ? NO_BYTES : encode(value as T)),
    decode: (bytes) => {
      if (bytes.length === 0 && !neverEmpty) return EMPTY;
      if (typeof size === 'number' && bytes.length !== size) {
        throw invalid(`A value of type ${kind} has a size in bytes of ${size}, and not ${bytes.length}.`);
      }
      return decode(bytes);
    },
    size:
      typeof size === 'number'
        ? (value) => (value === EMPTY ? 0 : size)
        : (value) => (value === EMPTY ? 0 : size(value as T)),
    literal: (value) => (value === EMPTY ? `blob_as_${kind}(0x)` : literal(value as T)),
  };
}

/** The order of two values of which at least one is `EMPTY`. */
export function emptyFirst(a: Value, b: Value): number {
  return Number(b === EMPTY) - Number(a === EMPTY);
}

function ordered<T extends Value>(compare: (a: T, b: T) => number): (a: Value, b: Value) => number {
  return (a, b) => (a === EMPTY || b === EMPTY ? emptyFirst(a, b) : compare(a as T, b as T));
}

function compareIntegers(a: Value, b: Value): number {
  if (typeof a === 'number' && typeof b === 'number') return a < b ? -1 : a > b ? 1 : 0;
  if (a === EMPTY || b === EMPTY) return emptyFirst(a, b);
  return (a as Integer) < (b as Integer) ? -1 : (a as Integer) > (b as Integer) ? 1 : 0;
}

function small(size: number): Definition<number> {
  return {
    compare: compareIntegers,
    size,
    encode: (value) => encodeSmall(value, size),
    decode: decodeSmall,
    literal: String,
  };
}

function floating(size: 4 | 8, literal: (value: number) => string): Definition<number> {
  return {
    compare: (a, b) => (typeof a === 'number' && typeof b === 'number' ? compareFloats(a, b) : emptyFirst(a, b)),
    size,
    encode: (value) => encodeFloat(value, size),
    decode: decodeFloat,
    literal,
  };
}

const long: Definition<Integer> = {
  compare: compareIntegers,
  size: 8,
  encode: encodeLong,
  decode: decodeLong,
  literal: String,
};

const text: Definition<string> = {
  compare: (a, b) => (typeof a === 'string' && typeof b === 'string' ? compareText(a, b) : emptyFirst(a, b)),
  size: textSize,
  encode: encodeText,
  decode: decodeText,
  literal: quoteText,
  neverEmpty: true,
};

const uuid: Definition<string> = {
  compare: (a, b) => (typeof a === 'string' && typeof b === 'string' ? compareUuids(a, b) : emptyFirst(a, b)),
  size: 16,
  encode: encodeUuid,
  decode: decodeUuid,
  literal: String,
};

const bytes: Definition<Uint8Array> = {
  compare: ordered(compareBytes),
  size: (value) => value.length,
  encode: (value) => value,
  // A copy, because what is decoded is often a window on a network buffer that will be used again.
  decode: (value) => new Uint8Array(value),
  literal: (value) => `0x${toHex(value)}`,
};

function timestampLiteral(millis: Integer): string {
  const iso = formatTimestamp(millis);
  return /^(?!0000)\d/.test(iso) ? `'${iso}'` : String(millis);
}

function decodeTime(value: Uint8Array): number {
  const nanos = decodeLong(value);
  if (typeof nanos === 'number') return nanos;
  throw invalid(`${nanos} nanoseconds is far beyond any time of day.`);
}

function decodeInet(address: Uint8Array): Uint8Array {
  if (address.length === 4 || address.length === 16) return bytes.decode(address);
  throw invalid(`An address takes 4 or 16 bytes, and these are ${address.length}.`);
}

export const NATIVE: Readonly<Record<NativeKind, NativeType>> = {
  ascii: native('ascii', { ...text, decode: (value) => checkAscii(decodeText(value)) }),
  bigint: native('bigint', long),
  blob: native('blob', { ...bytes, neverEmpty: true }),
  boolean: native<boolean>('boolean', {
    compare: ordered<boolean>((a, b) => Number(a) - Number(b)),
    size: 1,
    encode: (value) => Uint8Array.of(Number(value)),
    decode: ([byte]) => byte !== 0,
    literal: String,
  }),
  counter: native('counter', long),
  date: native('date', {
    ...small(4),
    decode: (value) => decodeSmall(value) >>> 0,
    literal: (value) => `'${formatDate(value)}'`,
    neverEmpty: true,
  }),
  decimal: native<Decimal>('decimal', {
    compare: ordered(compareDecimals),
    size: ({ unscaled }) => 4 + varintSize(integer(unscaled)),
    encode: encodeDecimal,
    decode: decodeDecimal,
    literal: formatDecimal,
  }),
  double: native('double', floating(8, formatDouble)),
  duration: native<Duration>('duration', {
    // A month is neither more nor less than 30 days, so this order means nothing. It only breaks ties.
    compare: ordered<Duration>((a, b) => compareBytes(encodeDuration(a), encodeDuration(b))),
    size: (value) => encodeDuration(value).length,
    encode: encodeDuration,
    decode: decodeDuration,
    literal: (value) => formatDuration(value) || '0s',
    neverEmpty: true,
  }),
  float: native(
    'float',
    floating(4, (value) => formatDouble(value, 24)),
  ),
  inet: native('inet', { ...bytes, decode: decodeInet, literal: (value) => `'${formatInet(value)}'` }),
  int: native('int', small(4)),
  smallint: native('smallint', { ...small(2), neverEmpty: true }),
  text: native('text', text),
  time: native('time', {
    ...long,
    decode: decodeTime,
    literal: (value) => `'${formatTime(value as number)}'`,
    neverEmpty: true,
  }),
  timestamp: native('timestamp', { ...long, literal: timestampLiteral }),
  timeuuid: native('timeuuid', {
    ...uuid,
    compare: (a, b) => (typeof a === 'string' && typeof b === 'string' ? compareTimeUuids(a, b) : emptyFirst(a, b)),
    decode: (value) => checkTimeUuid(decodeUuid(value)),
  }),
  tinyint: native('tinyint', { ...small(1), neverEmpty: true }),
  uuid: native('uuid', uuid),
  varint: native<Integer>('varint', {
    ...long,
    size: varintSize,
    encode: encodeVarint,
    decode: (value) => integer(decodeVarint(value)),
  }),
};

/** What `max()` and some other functions give for a timeuuid. The bytes are the same, but drivers are told another name. */
export const LEGACY_TIMEUUID: NativeType = {
  ...NATIVE.timeuuid,
  customClass: 'org.apache.cassandra.db.marshal.LegacyTimeUUIDType',
};
