import { invalid } from '../errors.ts';
import { ByteReader, encodeVint, joinBytes, NO_BYTES, vintSize } from './bytes.ts';
import { encodeSmall } from './integers.ts';
import { emptyFirst } from './native.ts';
import { quoteName } from './quoting.ts';
import {
  type CqlType,
  EMPTY,
  type ListType,
  type MapType,
  type SetType,
  type TupleType,
  type TypeBehaviour,
  type UserType,
  type Value,
  type VectorType,
} from './type.ts';

type Items = readonly Value[];
export type Entry = readonly [key: Value, value: Value];

/** The ways of a type whose values are arrays. `composite` adds the empty value. */
interface Definition {
  readonly compare: (a: Items, b: Items) => number;
  readonly encode: (items: Items) => Uint8Array[];
  readonly decode: (reader: ByteReader) => Items;
  readonly size: (items: Items) => number;
  readonly literal: (items: Items) => string;
}

function composite(name: string, multiCell: boolean, definition: Definition): TypeBehaviour {
  const { compare, encode, decode, size, literal } = definition;
  return {
    name,
    multiCell,
    compare: (a, b) => (a === EMPTY || b === EMPTY ? emptyFirst(a, b) : compare(a as Items, b as Items)),
    encode: (value) => (value === EMPTY ? NO_BYTES : joinBytes(encode(value as Items))),
    decode: (bytes) => {
      const reader = new ByteReader(bytes, name);
      const items = decode(reader);
      reader.finish();
      return items;
    },
    size: (value) => (value === EMPTY ? 0 : size(value as Items)),
    literal: (value) => (value === EMPTY ? 'null' : literal(value as Items)),
  };
}

function freezable(name: string, frozen: boolean, definition: Definition): TypeBehaviour {
  return composite(frozen ? `frozen<${name}>` : name, !frozen, definition);
}

/** A part of a value is stored after its length, which is -1 for null. */
function encodePart(type: CqlType, value: Value): Uint8Array[] {
  if (value === null) return [encodeSmall(-1, 4)];
  const bytes = type.encode(value);
  return [encodeSmall(bytes.length, 4), bytes];
}

function decodePart(type: CqlType, reader: ByteReader): Value {
  const length = reader.int32();
  return length < 0 ? null : type.decode(reader.take(length));
}

function decodeElement(type: CqlType, reader: ByteReader): Value {
  const value = decodePart(type, reader);
  if (value === null) throw invalid('A collection cannot hold null.');
  return value;
}

function partSize(type: CqlType, value: Value): number {
  return value === null ? 4 : 4 + type.size(value);
}

/** CQL for a value that may be null. */
export function literalOf(type: CqlType, value: Value): string {
  return value === null ? 'null' : type.literal(value);
}

/** Element by element, with a prefix first. */
function lexicographic(compare: (a: Value, b: Value) => number): Definition['compare'] {
  return (a, b) => {
    for (let i = 0; i < a.length && i < b.length; i++) {
      const order = compare(a[i], b[i]);
      if (order !== 0) return order;
    }
    return a.length - b.length;
  };
}

/** A count, and then that many items. */
function counted<T extends Value>(
  brackets: string,
  item: {
    readonly compare: (a: T, b: T) => number;
    readonly encode: (item: T) => Uint8Array[];
    readonly decode: (reader: ByteReader) => T;
    readonly size: (item: T) => number;
    readonly literal: (item: T) => string;
  },
  arrange: (items: T[]) => Items,
): Definition {
  return {
    compare: lexicographic(item.compare as CqlType['compare']),
    encode: (items) => [encodeSmall(items.length, 4), ...(items as T[]).flatMap(item.encode)],
    decode: (reader) => {
      const count = reader.int32();
      if (count < 0) throw invalid(`A collection cannot have ${count} elements.`);
      const items: T[] = [];
      while (items.length < count) items.push(item.decode(reader));
      return arrange(items);
    },
    size: (items) => (items as T[]).reduce((sum, each) => sum + item.size(each), 4),
    literal: (items) => brackets[0] + (items as T[]).map(item.literal).join(', ') + brackets[1],
  };
}

function elements(brackets: string, element: CqlType, arrange: (items: Value[]) => Items): Definition {
  const item = {
    compare: element.compare,
    encode: (value: Value) => encodePart(element, value),
    decode: (reader: ByteReader) => decodeElement(element, reader),
    size: (value: Value) => partSize(element, value),
    literal: (value: Value) => literalOf(element, value),
  };
  return counted(brackets, item, arrange);
}

/** A set's value: sorted, keeping the first of any that are equal. */
export function toSet(element: CqlType, values: Items): Value[] {
  const sorted = values.toSorted(element.compare);
  return sorted.filter((value, i) => i === 0 || element.compare(sorted[i - 1], value) !== 0);
}

/** A map's value: sorted by key, keeping the last value given for each. */
export function toMap(key: CqlType, entries: readonly Entry[]): Entry[] {
  const map: Entry[] = [];
  for (const entry of entries.toSorted((a, b) => key.compare(a[0], b[0]))) {
    const last = map.at(-1);
    if (last && key.compare(last[0], entry[0]) === 0) map[map.length - 1] = [last[0], entry[1]];
    else map.push(entry);
  }
  return map;
}

/** Whatever lies inside a collection, tuple or vector is one piece, so those constructors freeze their parts. */
export function listOf(elementType: CqlType, frozen: boolean): ListType {
  const element = freeze(elementType);
  const definition = elements('[]', element, (items) => items);
  return { kind: 'list', ...freezable(`list<${element.name}>`, frozen, definition), element };
}

export function setOf(elementType: CqlType, frozen: boolean): SetType {
  const element = freeze(elementType);
  const definition = elements('{}', element, (items) => toSet(element, items));
  return { kind: 'set', ...freezable(`set<${element.name}>`, frozen, definition), element };
}

export function mapOf(keyType: CqlType, valueType: CqlType, frozen: boolean): MapType {
  const key = freeze(keyType);
  const value = freeze(valueType);
  const definition = counted<Entry>(
    '{}',
    {
      compare: (a, b) => key.compare(a[0], b[0]) || value.compare(a[1], b[1]),
      encode: ([k, v]) => [...encodePart(key, k), ...encodePart(value, v)],
      decode: (reader) => [decodeElement(key, reader), decodeElement(value, reader)],
      size: ([k, v]) => partSize(key, k) + partSize(value, v),
      literal: ([k, v]) => `${key.literal(k)}: ${value.literal(v)}`,
    },
    (entries) => toMap(key, entries),
  );
  return { kind: 'map', ...freezable(`map<${key.name}, ${value.name}>`, frozen, definition), key, value };
}

/** One part for each type. A value may end early, and sorts as if the rest were null, which comes first. */
function record(types: readonly CqlType[], literal: Definition['literal']): Definition {
  return {
    compare: (a, b) => {
      for (let i = 0; i < types.length; i++) {
        const x = a[i] ?? null;
        const y = b[i] ?? null;
        const order = x === null || y === null ? Number(y === null) - Number(x === null) : types[i].compare(x, y);
        if (order !== 0) return order;
      }
      return 0;
    },
    encode: (items) => items.flatMap((item, i) => encodePart(types[i], item)),
    decode: (reader) => {
      const items: Value[] = [];
      while (!reader.done && items.length < types.length) items.push(decodePart(types[items.length], reader));
      return items;
    },
    size: (items) => items.reduce((sum: number, item, i) => sum + partSize(types[i], item), 0),
    literal,
  };
}

export function tupleOf(elementTypes: readonly CqlType[]): TupleType {
  const types = elementTypes.map(freeze);
  const definition = record(types, (items) => `(${items.map((item, i) => literalOf(types[i], item)).join(', ')})`);
  const name = `tuple<${types.map((type) => type.name).join(', ')}>`;
  return { kind: 'tuple', ...freezable(name, true, definition), elements: types };
}

export function userType(keyspace: string, typeName: string, fields: UserType['fields'], frozen: boolean): UserType {
  const literal = (items: Items): string =>
    `{${fields.map(({ name, type }, i) => `${quoteName(name)}: ${literalOf(type, items[i] ?? null)}`).join(', ')}}`;
  const types = fields.map(({ type }) => type);
  return { kind: 'udt', ...freezable(quoteName(typeName), frozen, record(types, literal)), keyspace, typeName, fields };
}

/** Cassandra never marked tinyint, smallint, date and time as fixed in width, so it stores their lengths too. */
const FIXED_WIDTHS: Partial<Record<CqlType['kind'], number>> = {
  boolean: 1,
  int: 4,
  float: 4,
  bigint: 8,
  double: 8,
  timestamp: 8,
  uuid: 16,
  timeuuid: 16,
};

/** The width of every value of the type, if Cassandra stores them without a length. */
export function fixedWidth(type: CqlType): number | undefined {
  if (type.kind !== 'vector') return FIXED_WIDTHS[type.kind];
  const width = fixedWidth(type.element);
  return width && width * type.dimensions;
}

export function vectorOf(elementType: CqlType, dimensions: number): VectorType {
  const element = freeze(elementType);
  const width = fixedWidth(element);
  const behaviour = composite(`vector<${element.name}, ${dimensions}>`, false, {
    compare: lexicographic(element.compare),
    encode: (items) =>
      items.map(element.encode).flatMap((bytes) => (width ? [bytes] : [encodeVint(BigInt(bytes.length)), bytes])),
    decode: (reader) => {
      const items: Value[] = [];
      while (items.length < dimensions) items.push(element.decode(reader.take(width ?? Number(reader.vint()))));
      return items;
    },
    size: (items) =>
      width
        ? width * dimensions
        : items.map(element.size).reduce((sum, size) => sum + vintSize(BigInt(size)) + size, 0),
    literal: (items) => `[${items.map(element.literal).join(', ')}]`,
  });
  return { kind: 'vector', ...behaviour, element, dimensions };
}

/** The same type, stored in one cell. */
export function freeze(type: CqlType): CqlType {
  if (!type.multiCell) return type;
  switch (type.kind) {
    case 'list':
      return listOf(type.element, true);
    case 'set':
      return setOf(type.element, true);
    case 'map':
      return mapOf(type.key, type.value, true);
    case 'udt':
      return userType(type.keyspace, type.typeName, type.fields, true);
    default:
      return type;
  }
}
