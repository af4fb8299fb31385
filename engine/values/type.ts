/** A whole number of any size: a `number` when it is a safe integer, and only otherwise a `bigint`. So `===` works. */
export type Integer = number | bigint;

/** `unscaled × 10^-scale`, so that 1.10 and 1.1 stay apart as they do in Cassandra. */
export interface Decimal {
  readonly unscaled: bigint;
  readonly scale: number;
}

export interface Duration {
  readonly months: number;
  readonly days: number;
  readonly nanos: bigint;
}

/** Zero bytes in a type that has no such value, as `blobAsInt(0x)` gives. It sorts first. */
export const EMPTY: unique symbol = Symbol('empty');

/**
 * A CQL value. It is immutable, and only its type tells what it means:
 *
 * | Type | Held as |
 * |---|---|
 * | tinyint, smallint, int, float, double | `number` |
 * | bigint, counter, varint, timestamp (milliseconds) | `Integer` |
 * | date (days, with 1970-01-01 at 2^31), time (nanoseconds) | `number` |
 * | text, ascii; uuid and timeuuid (lower case, with dashes) | `string` |
 * | blob, inet | `Uint8Array` |
 * | list, set (sorted), vector, tuple, user type (in field order; may end early) | an array of values |
 * | map | an array of `[key, value]`, sorted by key |
 */
export type Value =
  null | boolean | Integer | string | Uint8Array | Decimal | Duration | typeof EMPTY | readonly Value[];

export type NativeKind =
  | 'ascii'
  | 'bigint'
  | 'blob'
  | 'boolean'
  | 'counter'
  | 'date'
  | 'decimal'
  | 'double'
  | 'duration'
  | 'float'
  | 'inet'
  | 'int'
  | 'smallint'
  | 'text'
  | 'time'
  | 'timestamp'
  | 'timeuuid'
  | 'tinyint'
  | 'uuid'
  | 'varint';

/** What every type can do with its values. None of these takes `null`; all of them take `EMPTY`. */
export interface TypeBehaviour {
  /** The type as DESCRIBE spells it, such as `frozen<list<int>>`. */
  readonly name: string;
  /** True for a collection or user type that is not frozen: each element is then a cell of its own. */
  readonly multiCell: boolean;
  /** Cassandra's sort order. It needs no `this`. */
  readonly compare: (a: Value, b: Value) => number;
  /** The bytes that Cassandra stores, hashes and sends. */
  readonly encode: (value: Value) => Uint8Array;
  /** Throws a `Refusal` if the bytes are no value of the type. */
  readonly decode: (bytes: Uint8Array) => Value;
  /** The length of `encode(value)`, without the work of encoding. */
  readonly size: (value: Value) => number;
  /** CQL that gives the value back exactly. */
  readonly literal: (value: Value) => string;
}

export interface NativeType extends TypeBehaviour {
  readonly kind: NativeKind;
  /** If present, the native protocol sends the type as a custom one of this Java class. */
  readonly customClass?: string;
}

export interface ListType extends TypeBehaviour {
  readonly kind: 'list';
  readonly element: CqlType;
}

export interface SetType extends TypeBehaviour {
  readonly kind: 'set';
  readonly element: CqlType;
}

export interface MapType extends TypeBehaviour {
  readonly kind: 'map';
  readonly key: CqlType;
  readonly value: CqlType;
}

export interface TupleType extends TypeBehaviour {
  readonly kind: 'tuple';
  readonly elements: readonly CqlType[];
}

export interface VectorType extends TypeBehaviour {
  readonly kind: 'vector';
  readonly element: CqlType;
  readonly dimensions: number;
}

export interface UserType extends TypeBehaviour {
  readonly kind: 'udt';
  readonly keyspace: string;
  readonly typeName: string;
  readonly fields: readonly { readonly name: string; readonly type: CqlType }[];
}

export type CqlType = NativeType | ListType | SetType | MapType | TupleType | VectorType | UserType;
