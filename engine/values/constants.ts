import { invalid } from '../errors.ts';
import { fromHex, NO_BYTES } from './bytes.ts';
import { parseDecimal } from './decimal.ts';
import { parseDuration } from './duration.ts';
import { parseDouble, parseFloat32 } from './floats.ts';
import { parseInet } from './inet.ts';
import { boundedParser, parseInteger, parseLong } from './integers.ts';
import { NATIVE } from './native.ts';
import { excerpt, quoteText } from './quoting.ts';
import { checkAscii } from './text.ts';
import { parseDate, parseTime, parseTimestamp } from './times.ts';
import type { CqlType, NativeKind, NativeType, Value } from './type.ts';
import { checkTimeUuid, parseUuid } from './uuid.ts';

/** How a constant is spelt. The spelling alone decides which types may take it. */
export type LiteralKind = 'string' | 'integer' | 'float' | 'boolean' | 'uuid' | 'hex' | 'duration';

interface Spelling {
  readonly takes: readonly LiteralKind[];
  readonly parse: (text: string) => Value;
}

function parseBoolean(text: string): boolean {
  if (!/^(true|false)$/i.test(text)) throw invalid(`${excerpt(text)} is neither true nor false.`);
  return text.length === 4;
}

function signed(what: string, bits: number): Spelling {
  return { takes: ['integer'], parse: boundedParser(what, -(2 ** (bits - 1)), 2 ** (bits - 1) - 1) };
}

const SPELLINGS: Readonly<Record<NativeKind, Spelling>> = {
  ascii: { takes: ['string'], parse: checkAscii },
  bigint: { takes: ['integer'], parse: parseLong },
  blob: { takes: ['hex'], parse: (text) => fromHex(text.replace(/^0x/i, '')) },
  boolean: { takes: ['boolean'], parse: parseBoolean },
  counter: { takes: ['integer'], parse: parseLong },
  date: { takes: ['string', 'integer'], parse: parseDate },
  decimal: { takes: ['float', 'integer'], parse: parseDecimal },
  double: { takes: ['float', 'integer'], parse: parseDouble },
  duration: { takes: ['duration'], parse: parseDuration },
  float: { takes: ['float', 'integer'], parse: parseFloat32 },
  inet: { takes: ['string'], parse: parseInet },
  int: signed('an int', 32),
  smallint: signed('a smallint', 16),
  text: { takes: ['string'], parse: (text) => text },
  time: { takes: ['string', 'integer'], parse: parseTime },
  timestamp: { takes: ['string', 'integer'], parse: parseTimestamp },
  timeuuid: { takes: ['uuid'], parse: (text) => checkTimeUuid(parseUuid(text)) },
  tinyint: signed('a tinyint', 8),
  uuid: { takes: ['uuid'], parse: parseUuid },
  varint: { takes: ['integer'], parse: parseInteger },
};

const NEVER_EMPTY: readonly NativeKind[] = ['tinyint', 'smallint', 'date', 'time', 'duration'];

export function isNative(type: CqlType): type is NativeType {
  return type.kind in NATIVE;
}

/** The spellings of constant that a type takes, the usual one first. */
export function literalKinds(type: CqlType): readonly LiteralKind[] {
  return isNative(type) ? SPELLINGS[type.kind].takes : [];
}

/** Reads a value from bare text, as in a CSV field or a JSON string. No text at all is the value of zero bytes, if the type has one. */
export function parseText(type: NativeType, text: string): Value {
  const empty = text === '' && !NEVER_EMPTY.includes(type.kind);
  return empty ? type.decode(NO_BYTES) : SPELLINGS[type.kind].parse(text);
}

/** Reads a constant of CQL. A string comes without its quotes, and hex digits with or without their `0x`. */
export function parseConstant(type: CqlType, kind: LiteralKind, text: string): Value {
  if (literalKinds(type).includes(kind)) return parseText(type as NativeType, text);
  throw invalid(`${excerpt(kind === 'string' ? quoteText(text) : text)} is not a value of type ${type.name}.`);
}
