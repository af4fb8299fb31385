/**
 * Thrift knows only bytes. A marshal type, such as UTF8Type, checks them, sorts them and turns them into text and back.
 * Each is a CQL type under an older name, and its values are stored as that type's.
 */
import { closest } from '../../cql/syntax/edit.ts';
import { invalid } from '../../errors.ts';
import { ByteReader, joinBytes } from '../../values/bytes.ts';
import {
  type CqlType,
  type Decimal,
  EMPTY,
  formatDouble,
  formatTimestamp,
  fromHex,
  type Integer,
  NATIVE,
  type NativeKind,
  parseText,
  toHex,
  tupleOf,
  type Value,
} from '../../values/index.ts';
import { encodeSmall } from '../../values/integers.ts';
import { excerpt } from '../../values/quoting.ts';

export const MARSHAL_PACKAGE = 'org.apache.cassandra.db.marshal.';

export interface Marshal {
  /** Its class, without any package. Equal types have equal names. */
  readonly name: string;
  readonly type: CqlType;
  readonly reversed: boolean;
  /** The types of a composite, whose value is an array that may end early. */
  readonly parts: readonly Marshal[] | undefined;
  readonly parse: (text: string) => Value;
  readonly print: (value: Value) => string;
  readonly encode: (value: Value) => Uint8Array;
  readonly decode: (bytes: Uint8Array) => Value;
  /** Stored order. */
  readonly compare: (a: Value, b: Value) => number;
}

type Spelling = Partial<Pick<Marshal, 'parse' | 'print'>>;

function plain(name: string, kind: NativeKind, { parse, print = String }: Spelling = {}): [string, Marshal] {
  const type = NATIVE[kind];
  const { encode, decode, compare } = type;
  const marshal: Marshal = {
    name,
    type,
    reversed: false,
    parts: undefined,
    parse: parse ?? ((text) => parseText(type, text)),
    print: (value) => (value === EMPTY ? (kind === 'boolean' ? 'false' : '') : print(value)),
    encode,
    decode,
    compare,
  };
  return [name, marshal];
}

function printDecimal(value: Value): string {
  const { unscaled, scale } = value as Decimal;
  if (scale <= 0 || scale > MAX_PRINTED_ZEROS)
    return Math.abs(scale) > MAX_PRINTED_ZEROS ? `${unscaled}E${-scale}` : String(unscaled * 10n ** BigInt(-scale));
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, '0');
  return `${unscaled < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

function printAddress(value: Value): string {
  const bytes = value as Uint8Array;
  return bytes.length === 4
    ? bytes.join('.')
    : toHex(bytes)
        .replace(/0{0,3}(.{1,4}?)(?=(?:.{4})*$)/g, ':$1')
        .slice(1);
}

const MAX_PRINTED_ZEROS = 1000;
const MAX_NESTING = 20;
const TO_THE_MINUTE: Spelling = {
  print: (value) => formatTimestamp(value as Integer).replace(/[T ](\d\d:\d\d):.*/, ' $1Z'),
};

const PLAIN = new Map([
  plain('UTF8Type', 'text', { parse: (text) => text }),
  plain('AsciiType', 'ascii'),
  plain('BytesType', 'blob', { parse: fromHex, print: (value) => toHex(value as Uint8Array) }),
  plain('LongType', 'bigint'),
  plain('Int32Type', 'int'),
  plain('IntegerType', 'varint'),
  plain('TimeUUIDType', 'timeuuid'),
  plain('UUIDType', 'uuid'),
  plain('LexicalUUIDType', 'uuid'),
  plain('CounterColumnType', 'counter'),
  plain('BooleanType', 'boolean'),
  plain('DoubleType', 'double', { print: (value) => formatDouble(value as number) }),
  plain('FloatType', 'float', { print: (value) => formatDouble(value as number, 24) }),
  plain('DecimalType', 'decimal', { print: printDecimal }),
  plain('TimestampType', 'timestamp', TO_THE_MINUTE),
  plain('DateType', 'timestamp', TO_THE_MINUTE),
  plain('InetAddressType', 'inet', { print: printAddress }),
]);

export const TYPE_NAMES = [...PLAIN.keys()];
export const BYTES = PLAIN.get('BytesType') as Marshal;
export const UTF8 = PLAIN.get('UTF8Type') as Marshal;

/** The functions, such as `utf8('a')`. `assume` and `get … as` take their names for types. */
export const FUNCTIONS: ReadonlyMap<string, Marshal> = new Map(
  Object.entries({
    utf8: 'UTF8Type',
    ascii: 'AsciiType',
    bytes: 'BytesType',
    long: 'LongType',
    int: 'Int32Type',
    integer: 'IntegerType',
    double: 'DoubleType',
    timeuuid: 'TimeUUIDType',
    lexicaluuid: 'LexicalUUIDType',
  }).map(([name, type]) => [name, PLAIN.get(type) as Marshal]),
);

/** The marshal type of a CQL column. One that Thrift never had is shown as bytes. */
export function marshalFor(type: CqlType, descending: boolean): Marshal {
  const marshal = [...PLAIN.values()].find((each) => each.type === type) ?? {
    ...BYTES,
    name: type.name,
    type,
    parse: (text: string) => type.decode(fromHex(text)),
    print: (value: Value) => toHex(type.encode(value)),
    encode: type.encode,
    decode: type.decode,
    compare: type.compare,
  };
  return descending ? reversedOf(marshal) : marshal;
}

/** LexicalUUIDType sorts as two signed numbers. No CQL type does, so as a name it is stored as those two. */
function inHalves(uuid: Marshal): Marshal {
  const long = NATIVE.bigint;
  const type = tupleOf([long, long]);
  const encode = (value: Value): Uint8Array => joinBytes((value as Value[]).map(long.encode));
  const decode = (bytes: Uint8Array): Value => [long.decode(bytes.subarray(0, 8)), long.decode(bytes.subarray(8))];
  return {
    ...uuid,
    type,
    parse: (text) => decode(uuid.encode(uuid.parse(text))),
    print: (value) => uuid.print(uuid.decode(encode(value))),
    encode,
    decode: (bytes) => decode(uuid.encode(uuid.decode(bytes))),
    compare: type.compare,
  };
}

function reversedOf(base: Marshal): Marshal {
  return {
    ...base,
    name: `ReversedType(${base.name})`,
    reversed: !base.reversed,
    compare: (a, b) => base.compare(b, a),
  };
}

/** Written with colons between its parts, and stored as each part's length, its bytes and a zero. */
export function compositeOf(parts: readonly Marshal[]): Marshal {
  const name = `CompositeType(${parts.map((part) => part.name).join(',')})`;
  const partAt = (i: number): Marshal => {
    if (i < parts.length) return parts[i];
    throw invalid(`There are more than its ${parts.length} parts here.`);
  };
  return {
    name,
    type: tupleOf(parts.map(({ type }) => type)),
    reversed: false,
    parts,
    parse: (text) =>
      text === '' ? [] : text.split(/(?<!\\):/).map((part, i) => partAt(i).parse(part.replaceAll('\\:', ':'))),
    print: (value) => (value as Value[]).map((part, i) => parts[i].print(part).replaceAll(':', '\\:')).join(':'),
    encode: (value) =>
      joinBytes(
        (value as Value[]).flatMap((part, i) => {
          const bytes = parts[i].encode(part);
          return [encodeSmall(bytes.length, 2), bytes, Uint8Array.of(0)];
        }),
      ),
    decode(bytes) {
      const reader = new ByteReader(bytes, 'composite');
      const values: Value[] = [];
      while (!reader.done) {
        const [high, low] = reader.take(2);
        values.push(partAt(values.length).decode(reader.take(256 * high + low)));
        reader.take(1);
      }
      return values;
    },
    compare(a, b) {
      const [x, y] = [a as Value[], b as Value[]];
      for (let i = 0; i < Math.min(x.length, y.length); i++) {
        const order = parts[i].compare(x[i], y[i]);
        if (order !== 0) return order;
      }
      return x.length - y.length;
    },
  };
}

/** Reads a class name such as `CompositeType(UTF8Type, LongType(reversed=true))`. A comparator's type `sorts`. */
export function marshalNamed(spelling: string, sorts = false): Marshal {
  const words = spelling.replaceAll(MARSHAL_PACKAGE, '').match(/\(\s*reversed\s*=\s*\w+\s*\)|[\w.]+|\S/g) ?? [];
  let at = 0;
  const malformed = (): never => {
    throw invalid(
      `${excerpt(spelling)} is not a whole type. One with parts looks like 'CompositeType(UTF8Type, LongType)'.`,
    );
  };
  const read = (depth: number): Marshal => {
    const name = words[at++] ?? malformed();
    if (name !== 'CompositeType' && name !== 'ReversedType') {
      const base = plainNamed(name, sorts);
      if (!words[at]?.includes('reversed')) return base;
      return words[at++].includes('true') ? reversedOf(base) : base;
    }
    if (words[at++] !== '(' || depth > MAX_NESTING) malformed();
    const parts = [read(depth + 1)];
    while (words[at++] === ',') parts.push(read(depth + 1));
    if (words[at - 1] !== ')' || (name === 'ReversedType' && parts.length > 1)) malformed();
    return name === 'ReversedType' ? reversedOf(parts[0]) : compositeOf(parts);
  };
  const marshal = read(0);
  return at === words.length ? marshal : malformed();
}

function plainNamed(name: string, sorts: boolean): Marshal {
  const marshal = PLAIN.get(name);
  if (marshal) return sorts && name === 'LexicalUUIDType' ? inHalves(marshal) : marshal;
  if (/^(?:DynamicComposite|List|Set|Map)Type$/.test(name))
    throw invalid(`Ringside's column families have no ${name}.`);
  const meant = typeMeant(name);
  throw invalid(
    `There is no type ${excerpt(name)}. ${meant ? `Did you mean ${meant}?` : `The types are ${TYPE_NAMES.join(', ')}.`}`,
  );
}

export function typeMeant(name: string): string | undefined {
  if (/^(?:text|string|varchar)(?:type)?$/i.test(name)) return UTF8.name;
  return FUNCTIONS.get(name.toLowerCase())?.name ?? closest(name, TYPE_NAMES);
}

/** The same bytes, as a value of another type. Refuses bytes that are none. */
export function convert(from: Marshal, to: Marshal, value: Value): Value {
  return from === to ? value : to.decode(from.encode(value));
}

/** A class name with its package, and with those of its parts. */
export function fullName(name: string): string {
  return name.replace(/\w+/g, `${MARSHAL_PACKAGE}$&`);
}
