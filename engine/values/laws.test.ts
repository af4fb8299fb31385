import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyType, nativeType, samples } from '../../test/arbitrary-values.ts';
import { Refusal } from '../errors.ts';
import { seededRandom } from '../random.ts';
import {
  assemble,
  type CqlType,
  compareBytes,
  disassemble,
  EMPTY,
  fromJson,
  listOf,
  mapKey,
  mapOf,
  NATIVE,
  type NativeType,
  parseConstant,
  parseJson,
  parseText,
  plainText,
  randomUuid,
  setOf,
  timeUuid,
  timeUuidMillis,
  toJson,
  typeFromSpec,
  typeSpec,
  type Value,
} from './index.ts';

function forAll(types: fc.Arbitrary<CqlType>, law: (type: CqlType, a: Value, b: Value, c: Value) => void) {
  fc.assert(
    fc.property(samples(types), (sample) => law(...sample)),
    { seed: 5, numRuns: 600 },
  );
}

const sign = (order: number) => Math.sign(order) + 0;

describe('every type', () => {
  it('has a total order', () => {
    forAll(anyType, ({ compare }, ...values) => {
      const [a, b, c] = values.toSorted(compare);
      expect(sign(compare(a, a))).toBe(0);
      expect(sign(compare(a, b))).toBe(sign(-compare(b, a)));
      expect([compare(a, b), compare(b, c), compare(a, c)].every((order) => order <= 0)).toBe(true);
    });
  });

  it('sorts the empty value first', () => {
    forAll(anyType, ({ compare }, a) => {
      expect([compare(EMPTY, a), compare(EMPTY, EMPTY), compare(a, EMPTY)].map(sign)).toEqual([-1, 0, 1]);
    });
  });

  it('decodes what it encodes, and knows the size without encoding', () => {
    forAll(anyType, (type, a) => {
      const bytes = type.encode(a);
      expect(type.decode(bytes)).toEqual(a);
      expect(type.size(a)).toBe(bytes.length);
    });
  });

  it('gives two values one map key exactly when their bytes are equal', () => {
    forAll(anyType, (type, a, b) => {
      const key = mapKey(type);
      expect(key(a) === key(b)).toBe(compareBytes(type.encode(a), type.encode(b)) === 0);
      expect(key(a) === key(type.decode(type.encode(a)))).toBe(true);
    });
  });

  it('answers stray bytes with a value or a refusal', () => {
    const decodes = fc.property(anyType, fc.uint8Array({ maxLength: 20 }), (type, bytes) => {
      try {
        expect(type.literal(type.decode(bytes))).not.toBe('');
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
      }
    });
    fc.assert(decodes, { seed: 5, numRuns: 1000 });
  });

  it('survives being saved as plain data', () => {
    forAll(anyType, (type, a) => {
      const restored = typeFromSpec(structuredClone(typeSpec(type)));
      expect([restored.name, restored.encode(a)]).toEqual([type.name, type.encode(a)]);
    });
  });
});

describe('text forms', () => {
  it('reads back the plain text of a native value', () => {
    forAll(nativeType, (type, a) => {
      const text = plainText(type as NativeType, a);
      // Cassandra prints these two, and does not read them.
      fc.pre(!(type.kind === 'timestamp' && /^([-+]|0000)/.test(text)) && !(type.kind === 'duration' && text === ''));
      expect(parseText(type as NativeType, text)).toEqual(a);
    });
  });

  it('reads back the JSON of nested values', () => {
    const exact = fc.constantFrom(NATIVE.text, NATIVE.varint, NATIVE.blob, NATIVE.date, NATIVE.uuid, NATIVE.boolean);
    const types = fc.tuple(exact, exact).map(([key, value]) => mapOf(listOf(key, true), setOf(value, true), true));
    forAll(types, (type, a) => {
      expect(fromJson(type, parseJson(toJson(type, a)))).toEqual(a);
    });
  });

  it('refuses numbers and JSON beyond the limits', () => {
    expect(() => parseConstant(NATIVE.varint, 'integer', '9'.repeat(2_000_000))).toThrow(/digits/);
    expect(() => parseConstant(NATIVE.decimal, 'float', `0.${'9'.repeat(2_000_000)}`)).toThrow(/digits/);
    expect(() => parseJson('['.repeat(100_000))).toThrow(/nest/);
  });
});

describe('particular types', () => {
  it('sorts text as its UTF-8 bytes sort', () => {
    forAll(fc.constant(NATIVE.text), ({ compare, encode }, a, b) => {
      expect(sign(compare(a, b))).toBe(sign(compareBytes(encode(a), encode(b))));
    });
  });

  it('puts an unfrozen collection back together from its cells', () => {
    const types = nativeType.chain((type) =>
      fc.constantFrom(listOf(type, false), setOf(type, false), mapOf(type, type, false)),
    );
    forAll(types, (type, a) => {
      expect(
        assemble(
          type,
          disassemble(type, a, (index) => index),
        ),
      ).toEqual((a as Value[]).length > 0 ? a : null);
    });
  });

  it('makes UUIDs of the right version, and timeuuids that sort by their time', () => {
    const random = seededRandom(1);
    expect(randomUuid(random)).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
    const made = Array.from({ length: 50 }, (_, i) => timeUuid(1_700_000_000_000_000 + i * 99_999_999, random));
    expect(made.toReversed().sort(NATIVE.timeuuid.compare)).toEqual(made);
    expect(timeUuidMillis(made[0])).toBe(1_700_000_000_000);
  });
});
