/** Between the engine's values and JavaScript's own. The engine trusts what it is given, so all that goes in is checked. */
import {
  type CqlType,
  EMPTY,
  invalid,
  isNative,
  isNumberKind,
  type NativeType,
  parseText,
  plainText,
  type Value as Stored,
  toMap,
  toSet,
  wellFormed,
} from '../engine/index.ts';
import type { Value } from './api.ts';

function nativeOut(type: NativeType, value: Stored): Value {
  if (type.kind === 'blob') return (value as Uint8Array).slice();
  if (type.kind === 'timestamp') {
    const date = new Date(Number(value));
    return Number.isNaN(date.getTime()) ? (value as Value) : date;
  }
  const isPrimitive = type.kind === 'boolean' || (isNumberKind(type.kind) && type.kind !== 'decimal');
  return isPrimitive ? (value as Value) : plainText(type, value);
}

export function toJavaScript(type: CqlType, value: Stored): Value {
  if (value === null || value === EMPTY) return null;
  if (isNative(type)) return nativeOut(type, value);
  const items = value as readonly Stored[];
  switch (type.kind) {
    case 'map':
      return new Map(
        (items as readonly Stored[][]).map(([key, item]) => [
          toJavaScript(type.key, key),
          toJavaScript(type.value, item),
        ]),
      );
    case 'udt':
      return Object.fromEntries(
        type.fields.map((field, i) => [field.name, toJavaScript(field.type, items[i] ?? null)]),
      );
    case 'tuple':
      return type.elements.map((element, i) => toJavaScript(element, items[i] ?? null));
    default:
      return items.map((item) => toJavaScript(type.element, item));
  }
}

function unfit(type: CqlType, value: unknown): Error {
  const kind = typeof value === 'object' ? (value?.constructor?.name ?? 'Object') : typeof value;
  return invalid(`A JavaScript ${kind} is no value of type ${type.name}.`);
}

function nativeIn(type: NativeType, value: unknown): Stored {
  const { kind } = type;
  if (kind === 'blob' && value instanceof Uint8Array) return type.decode(value);
  if (kind === 'boolean' && typeof value === 'boolean') return value;
  if (value instanceof Date && Number.isNaN(value.getTime())) throw invalid('The Date is an Invalid Date.');
  if (kind === 'date' && value instanceof Date)
    throw invalid("The day of a JavaScript Date depends on the time zone. Give a date as text, such as '2027-01-04'.");
  if (kind === 'timestamp' && value instanceof Date) return nativeIn(type, value.getTime());
  if (typeof value === 'string' && (value !== '' || kind === 'text' || kind === 'ascii'))
    return parseText(type, wellFormed(value));
  const isNumber = typeof value === 'number' || typeof value === 'bigint';
  if (!isNumber || !(isNumberKind(kind) || kind === 'timestamp')) throw unfit(type, value);
  if (kind === 'double' || kind === 'float') return kind === 'float' ? Math.fround(Number(value)) : Number(value);
  if (kind !== 'decimal' && typeof value === 'number' && !Number.isSafeInteger(value))
    throw invalid(`${value} is not a whole number that JavaScript holds exactly, as type ${type.name} needs.`);
  return parseText(type, String(value));
}

function elementIn(type: CqlType, value: unknown): Stored {
  if (value === null || value === undefined) throw invalid('A collection or vector cannot hold null.');
  return fromJavaScript(type, value);
}

function entriesOf(type: CqlType, value: unknown): [unknown, unknown][] {
  if (value instanceof Map) return [...value];
  if (Object.prototype.toString.call(value) !== '[object Object]') throw unfit(type, value);
  return Object.entries(value as object);
}

export function fromJavaScript(type: CqlType, value: unknown): Stored {
  if (value === null || value === undefined) return null;
  if (isNative(type)) return nativeIn(type, value);
  if (type.kind === 'map') {
    const entries = entriesOf(type, value);
    return toMap(
      type.key,
      entries.map(([key, item]) => [elementIn(type.key, key), elementIn(type.value, item)]),
    );
  }
  if (type.kind === 'udt') {
    const given = new Map(entriesOf(type, value));
    const stranger = [...given.keys()].find((key) => !type.fields.some(({ name }) => name === key));
    if (stranger !== undefined) throw invalid(`Type ${type.typeName} has no field ${String(stranger)}.`);
    return type.fields.map((field) => fromJavaScript(field.type, given.get(field.name)));
  }
  if (!(Array.isArray(value) || value instanceof Set)) throw unfit(type, value);
  const items = [...value];
  const length = type.kind === 'tuple' ? type.elements.length : type.kind === 'vector' ? type.dimensions : items.length;
  if (items.length !== length) throw invalid(`A ${type.name} has ${length} elements, and not ${items.length}.`);
  if (type.kind === 'tuple') return items.map((item, i) => fromJavaScript(type.elements[i], item));
  const elements = items.map((item) => elementIn(type.element, item));
  return type.kind === 'set' ? toSet(type.element, elements) : elements;
}
