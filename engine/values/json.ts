import { invalid, type Refusal } from '../errors.ts';
import { type Entry, toMap, toSet } from './composite.ts';
import { isNative, parseText } from './constants.ts';
import { formatDecimal } from './decimal.ts';
import { formatDuration } from './duration.ts';
import { formatDouble } from './floats.ts';
import { formatInet } from './inet.ts';
import { isIntegerText } from './integers.ts';
import { type Json, JsonNumber, jsonString, keyOfName, membersByName, parseJson } from './json-syntax.ts';
import { isNumberKind } from './number-kinds.ts';
import { excerpt, quoteName } from './quoting.ts';
import { formatDate, formatTime, formatTimestamp } from './times.ts';
import {
  type CqlType,
  type Decimal,
  type Duration,
  EMPTY,
  type Integer,
  type NativeKind,
  type NativeType,
  type UserType,
  type Value,
} from './type.ts';

const FRACTIONS: readonly NativeKind[] = ['float', 'double', 'decimal'];

/** A value as bare text, which `parseText` reads back. It is also what a cast to text gives. */
export function plainText(type: NativeType, value: Value): string {
  if (value === EMPTY) return '';
  if (typeof value === 'string') return value;
  switch (type.kind) {
    case 'date':
      return formatDate(value as number);
    case 'time':
      return formatTime(Number(value));
    case 'timestamp':
      return formatTimestamp(value as Integer);
    case 'duration':
      return formatDuration(value as Duration);
    case 'inet':
      return formatInet(value as Uint8Array);
    case 'decimal':
      return formatDecimal(value as Decimal);
    default:
      return type.literal(value);
  }
}

/** An object with these members, whose values are JSON already. */
export function jsonObject(names: readonly string[], values: readonly string[]): string {
  return `{${names.map((name, i) => `${jsonString(keyOfName(name))}: ${values[i]}`).join(', ')}}`;
}

function nativeJson(type: NativeType, value: Value): string {
  const text = plainText(type, value);
  if (type.kind === 'timestamp') return `"${text.replace('T', ' ')}"`;
  if (value === EMPTY) return '""';
  // JSON has no way to write NaN or infinity.
  if (typeof value === 'number' && !Number.isFinite(value)) return 'null';
  const bare = type.kind === 'boolean' || isNumberKind(type.kind);
  return bare ? text : jsonString(text);
}

/** Like `plainText`, but a timestamp whose year has not four digits is given in milliseconds, which any reader takes. */
export function exactText(type: NativeType, value: Value): string {
  const text = plainText(type, value);
  return type.kind === 'timestamp' && /^[+-]/.test(text) ? String(value) : text;
}

/** Unlike SELECT JSON, this loses nothing: it writes NaN and the infinities as strings. */
export function exactJson(type: CqlType, value: Value): string {
  return toJson(type, value, (own, part) => {
    const isSpecial = own.kind === 'timestamp' || (typeof part === 'number' && !Number.isFinite(part));
    return isSpecial ? `"${exactText(own, part)}"` : nativeJson(own, part);
  });
}

export function toJson(type: CqlType, value: Value, native = nativeJson): string {
  if (value === null) return 'null';
  if (isNative(type)) return native(type, value);
  const items = value as readonly Value[];
  switch (type.kind) {
    case 'map': {
      const members = (items as readonly Entry[]).map(([key, item]) => {
        const name = toJson(type.key, key, native);
        return `${name.startsWith('"') ? name : jsonString(name)}: ${toJson(type.value, item, native)}`;
      });
      return `{${members.join(', ')}}`;
    }
    case 'udt':
      return jsonObject(
        type.fields.map(({ name }) => name),
        type.fields.map((field, i) => toJson(field.type, items[i] ?? null, native)),
      );
    case 'tuple':
      return `[${type.elements.map((element, i) => toJson(element, items[i] ?? null, native)).join(', ')}]`;
    default:
      return `[${items.map((item) => toJson(type.element, item, native)).join(', ')}]`;
  }
}

function mismatch(type: CqlType, json: Json): Refusal {
  let what = json instanceof Map ? 'object' : Array.isArray(json) ? 'array' : `value ${json}`;
  if (json instanceof JsonNumber) what = `number ${excerpt(json.text)}`;
  if (typeof json === 'string') what = `string ${jsonString(excerpt(json))}`;
  return invalid(`The JSON ${what} cannot be read as ${type.name}.`);
}

function nativeFromString(type: NativeType, text: string): Value {
  const { kind } = type;
  if (kind === 'boolean' && text === '') return false;
  const floating = kind === 'float' || kind === 'double';
  const refused =
    (kind === 'blob' && !text.startsWith('0x')) ||
    (kind === 'varint' && text === '') ||
    (floating && /n/i.test(text) && !/NaN|Infinity/.test(text));
  if (refused) throw mismatch(type, text);
  // Java lets a floating-point number have spaces around it, and a letter for its width.
  return parseText(type, floating ? text.trim().replace(/(?<=[\d.])[fd]$/i, '') : text);
}

function nativeFromJson(type: NativeType, json: Json): Value {
  const { kind } = type;
  if (typeof json === 'string') return nativeFromString(type, json);
  if (typeof json === 'boolean' && kind === 'boolean') return json;
  if (json instanceof JsonNumber && isIntegerText(json.text)) {
    // Cassandra takes a number for a timestamp only if it is too large for an int, so never a count of seconds.
    const millis = kind === 'timestamp' && Number(json.text) !== (Number(json.text) | 0);
    if (isNumberKind(kind) || millis) return parseText(type, json.text === '-0' ? '0' : json.text);
  } else if (json instanceof JsonNumber && FRACTIONS.includes(kind)) {
    // Cassandra reads any JSON fraction as a double first, so a decimal keeps all its digits only in quotes.
    const double = Number(json.text);
    return kind === 'float' ? Math.fround(double) : parseText(type, formatDouble(double));
  }
  throw mismatch(type, json);
}

type ReadNative = (type: NativeType, json: Json) => Value;

function elementFromJson(type: CqlType, json: Json, native: ReadNative): Value {
  if (json === null) throw invalid('A collection or vector cannot hold null.');
  return fromJson(type, json, native);
}

function fieldsFromJson(type: UserType, members: ReadonlyMap<string, Json>, native: ReadNative): Value {
  const values: Value[] = type.fields.map(() => null);
  for (const [key, member] of membersByName(members)) {
    const at = type.fields.findIndex(({ name }) => name === key);
    if (at < 0) throw invalid(`Type ${quoteName(type.typeName)} has no field ${quoteName(excerpt(key))}.`);
    values[at] = fromJson(type.fields[at].type, member, native);
  }
  return values;
}

/** A string may stand for any value, since the keys of a JSON object can be nothing else. */
export function fromJson(type: CqlType, given: Json, native: ReadNative = nativeFromJson): Value {
  if (given === null) return null;
  if (isNative(type)) return native(type, given);
  const json = typeof given === 'string' ? parseJson(given) : given;
  if (type.kind === 'map' || type.kind === 'udt') {
    if (!(json instanceof Map)) throw mismatch(type, json);
    if (type.kind === 'udt') return fieldsFromJson(type, json, native);
    const entries = [...json].map(
      ([key, item]): Entry => [fromJson(type.key, key, native), elementFromJson(type.value, item, native)],
    );
    return toMap(type.key, entries);
  }
  if (!Array.isArray(json)) throw mismatch(type, json);
  const length = type.kind === 'tuple' ? type.elements.length : type.kind === 'vector' ? type.dimensions : json.length;
  if (json.length !== length)
    throw invalid(`A ${type.name} has ${length} elements, and this JSON array has ${json.length}.`);
  if (type.kind === 'tuple') return json.map((item, i) => fromJson(type.elements[i], item, native));
  const items = json.map((item) => elementFromJson(type.element, item, native));
  return type.kind === 'set' ? toSet(type.element, items) : items;
}
