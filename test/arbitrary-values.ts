/** Random CQL types and values, for property tests. */
import fc from 'fast-check';
import {
  type CqlType,
  integer,
  listOf,
  mapOf,
  NATIVE,
  type NativeKind,
  setOf,
  toMap,
  toSet,
  tupleOf,
  userType,
  type Value,
  vectorOf,
} from '../engine/values/index.ts';

const signed = (bits: bigint): fc.Arbitrary<Value> =>
  fc.oneof(fc.bigInt(-(2n ** (bits - 1n)), 2n ** (bits - 1n) - 1n), fc.bigInt(-3n, 3n)).map(integer);

const NATIVE_VALUES: Record<NativeKind, fc.Arbitrary<Value>> = {
  ascii: fc.string({ unit: 'binary-ascii' }),
  bigint: signed(64n),
  blob: fc.uint8Array(),
  boolean: fc.boolean(),
  counter: signed(64n),
  date: fc.oneof(
    fc.integer({ min: 0, max: 2 ** 32 - 1 }),
    fc.integer({ min: 2 ** 31 - 800_000, max: 2 ** 31 + 30_000 }),
  ),
  decimal: fc.record(
    { unscaled: fc.bigInt(), scale: fc.oneof(fc.integer({ min: -50, max: 50 }), fc.integer({ min: -2e9, max: 2e9 })) },
    { noNullPrototype: true },
  ),
  double: fc.double(),
  duration: fc
    .tuple(fc.nat(), fc.nat(), fc.bigInt(0n, 2n ** 63n - 1n), fc.constantFrom(1, -1))
    .map(([months, days, nanos, sign]) => ({
      months: months * sign + 0,
      days: days * sign + 0,
      nanos: nanos * BigInt(sign),
    })),
  float: fc.float(),
  inet: fc.oneof(
    fc.uint8Array({ minLength: 4, maxLength: 4 }),
    fc.uint8Array({ minLength: 15, maxLength: 15 }).map((rest) => Uint8Array.of(0x20, ...rest)),
  ),
  int: signed(32n),
  smallint: signed(16n),
  text: fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom('a', "'", '\\', 'é', '～', '😀') })),
  time: fc.bigInt(0n, 86_399_999_999_999n).map(Number),
  timestamp: fc.oneof(signed(64n), signed(46n)),
  timeuuid: fc.uuid({ version: 1 }),
  tinyint: signed(8n),
  uuid: fc.uuid(),
  varint: signed(200n),
};

export const nativeType: fc.Arbitrary<CqlType> = fc.constantFrom(...Object.values(NATIVE));

function nested(part: fc.Arbitrary<CqlType>): fc.Arbitrary<CqlType> {
  return fc.oneof(
    part,
    part.map((element) => listOf(element, true)),
    part.map((element) => setOf(element, true)),
    part.map((element) => vectorOf(element, 2)),
    fc.tuple(part, part).map(([key, value]) => mapOf(key, value, true)),
    fc.tuple(part, part).map(tupleOf),
    fc.tuple(part, part).map((types) => {
      const fields = types.map((type, i) => ({ name: ['select', 'Mixed Case'][i], type }));
      return userType('ks', 'pair', fields, true);
    }),
  );
}

/** Frozen, and at most two deep. */
export const anyType = nested(nested(nativeType));

function valuesOf(type: CqlType): fc.Arbitrary<Value> {
  const few = { maxLength: 3 };
  switch (type.kind) {
    case 'list':
      return fc.array(valuesOf(type.element), few);
    case 'set':
      return fc.array(valuesOf(type.element), few).map((items) => toSet(type.element, items));
    case 'vector':
      return fc.array(valuesOf(type.element), { minLength: type.dimensions, maxLength: type.dimensions });
    case 'map':
      return fc.array(fc.tuple(valuesOf(type.key), valuesOf(type.value)), few).map((items) => toMap(type.key, items));
    case 'tuple':
      return fc.tuple(...type.elements.map((element) => fc.option(valuesOf(element))));
    case 'udt':
      return fc.tuple(...type.fields.map((field) => fc.option(valuesOf(field.type))));
    default:
      return NATIVE_VALUES[type.kind];
  }
}

/** A type, and three values of it. */
export function samples(types: fc.Arbitrary<CqlType>): fc.Arbitrary<[CqlType, Value, Value, Value]> {
  return types.chain((type) => fc.tuple(fc.constant(type), valuesOf(type), valuesOf(type), valuesOf(type)));
}
