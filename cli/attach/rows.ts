/** A driver's result as the engine's values. */
import driver from 'cassandra-driver';
import {
  type CqlType,
  type NativeKind,
  type RowsResult,
  type TypeSpec,
  typeFromSpec,
  type Value,
} from '../../engine/index.ts';
import { Reader } from '../protocol/reader.ts';

/** A type as the driver reads it off the wire. What `info` holds depends on the code. */
interface WireType {
  readonly code: number;
  readonly info: never;
  readonly customTypeName?: string;
}

interface Encoder {
  decode(bytes: Buffer | null, type: WireType): unknown;
  parseFqTypeName(name: string): WireType;
}

const { Encoder } = driver as unknown as {
  Encoder: { new (version: 4, options: object): Encoder; prototype: Encoder };
};
const { dataTypes } = driver.types;
const CLASS_NAMES = new Encoder(4, { encoding: {} });
const KNOWN_CLASS = /^org\.apache\.cassandra\.db\.marshal\.(?:VectorType\(|DurationType$)/;

/**
 * The driver's own values lose things: an empty value, a far date, the order of a map, one of two columns with the same name.
 * It has no option for bytes, so they are kept as they pass through its decoder. Each result has type objects of its own.
 */
const bytesByColumn = new WeakMap<WireType, (Buffer | null)[]>();
const { decode } = Encoder.prototype;
Encoder.prototype.decode = function (bytes, type) {
  const column = bytesByColumn.get(type) ?? [];
  bytesByColumn.set(type, column);
  column.push(bytes);
  // The driver reads the system tables through here too. Only there does it need the value.
  try {
    return decode.call(this, bytes, type);
  } catch {
    return null;
  }
};

/** A result does not say what is frozen, and the bytes are the same either way. A class that is not Cassandra's is a blob. */
function specOf({ code, info, customTypeName }: WireType): TypeSpec {
  const frozen = false;
  switch (code) {
    case dataTypes.list:
    case dataTypes.set:
      return { kind: code === dataTypes.list ? 'list' : 'set', element: specOf(info), frozen };
    case dataTypes.map:
      return { kind: 'map', key: specOf(info[0]), value: specOf(info[1]), frozen };
    case dataTypes.tuple:
      return { kind: 'tuple', elements: (info as WireType[]).map(specOf) };
    case dataTypes.udt: {
      const udt: { keyspace: string; name: string; fields: { name: string; type: WireType }[] } = info;
      const fields = udt.fields.map(({ name, type }) => ({ name, type: specOf(type) }));
      return { kind: 'udt', keyspace: udt.keyspace, typeName: udt.name, fields, frozen };
    }
    case dataTypes.custom:
      if (customTypeName === 'vector') return { kind: 'vector', element: specOf(info[0]), dimensions: info[1] };
      return KNOWN_CLASS.test(info) ? specOf(CLASS_NAMES.parseFqTypeName(info)) : 'blob';
    case dataTypes.varchar:
      return 'text';
    default:
      return Object.entries(dataTypes).find(([, each]) => each === code)?.[0] as NativeKind;
  }
}

/** No stored list holds a null, but the one that `ttl()` gives for a collection does. */
function decoded(type: CqlType, bytes: Uint8Array | null | undefined): Value {
  if (!bytes) return null;
  if (type.kind !== 'list' || bytes.length === 0) return type.decode(Uint8Array.from(bytes));
  const reader = new Reader(Buffer.from(bytes));
  return Array.from({ length: reader.int() }, () => decoded(type.element, reader.value() as Uint8Array | null));
}

export function rowsOf({ columns, rows, pageState }: driver.types.ResultSet): RowsResult | undefined {
  if (!columns) return undefined;
  const wire = columns.map(({ type }) => type as WireType);
  const types = wire.map((type) => typeFromSpec(specOf(type)));
  return {
    kind: 'rows',
    columns: columns.map(({ name }, at) => ({ keyspace: '', table: '', name, type: types[at] })),
    rows: rows.map((_, row) => types.map((type, at) => decoded(type, bytesByColumn.get(wire[at])?.[row]))),
    pagingState: pageState ? Uint8Array.from(Buffer.from(pageState, 'hex')) : undefined,
  };
}
