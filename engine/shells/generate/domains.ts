/** The values that a column can take, numbered. The same name, type and seed give the same values in every table. */
import { type Random, seededRandom } from '../../random.ts';
import { MILLIS_PER_DAY } from '../../values/calendar.ts';
import {
  type CqlType,
  DATE_OF_1970,
  type NativeKind,
  randomUuid,
  timeUuid,
  toMap,
  toSet,
  type Value,
} from '../../values/index.ts';
import { wordsOf } from './meaning.ts';
import { categoriesFor, textsFor } from './vocabulary.ts';

export interface Domain {
  /** A value that is drawn at random is one of the first so many. */
  readonly usual: number;
  /** So many values differ. After that they repeat. */
  readonly distinct: number;
  at(n: number): Value;
}

/** By name: the lowest and highest usual value, and the decimal places where the type has them. */
const MEASURES: readonly (readonly [RegExp, number, number, number])[] = [
  [/^(is|has) /, 0, 1, 0],
  [/\bhour of day$/, 0, 23, 0],
  [/\btemp(erature)?\b/, -10, 38, 1],
  [/\b(humidity|percent|battery|cpu|score)\b/, 0, 100, 1],
  [/\bpressure\b/, 960, 1050, 1],
  [/\b(wind|speed)\b/, 0, 60, 1],
  [/\blat(itude)?\b/, -90, 90, 4],
  [/\b(lon|lng|longitude)\b/, -180, 180, 4],
  [/\b(price|amount|total|cost|balance|fee)\b/, 1, 500, 2],
  [/\b(rating|stars)\b/, 1, 5, 1],
  [/\b(quantity|qty|count|flashes)\b/, 1, 12, 0],
  [/\bage\b/, 18, 90, 0],
  [/\byear\b/, 1950, 2025, 0],
  [/\b(height|weight|length|width|period)\b/, 5, 120, 1],
];
const HIGHEST: Partial<Record<NativeKind, number>> = { tinyint: 127, smallint: 32_767, int: 2 ** 31 - 1 };
/** Past this, a float no longer tells neighbouring values apart. */
const DISTINCT_FLOATS = 2 ** 22;
const MOST_ELEMENTS = 3;
const FIRST_DAY = Date.UTC(1950, 0) / MILLIS_PER_DAY;
const DAYS = 55 * 365;
const FIRST_UUID_MICROS = Date.UTC(2020, 0) * 1000;

function endless(usual: number, at: (n: number) => Value): Domain {
  return { usual, distinct: Number.POSITIVE_INFINITY, at };
}

function cyclic(distinct: number, at: (n: number) => Value, usual = distinct): Domain {
  return { usual: Math.min(usual, distinct), distinct, at: (n) => at(n % distinct) };
}

function numbers(words: string, kind: NativeKind): Domain {
  const categories = categoriesFor(words);
  const [, low, high, decimals] = MEASURES.find(([name]) => name.test(words)) ?? [undefined, 1, 1000, 2];
  const scale = ['float', 'double', 'decimal'].includes(kind) && !categories ? decimals : 0;
  const unit = 10 ** scale;
  const first = Math.max(low * unit, kind === 'tinyint' ? -128 : Number.NEGATIVE_INFINITY);
  const last = kind === 'float' ? DISTINCT_FLOATS : (HIGHEST[kind] ?? Number.MAX_SAFE_INTEGER / 2 ** 8);
  const start = first > last ? 1 : first;
  const at = (n: number): Value => {
    if (kind === 'decimal') return { unscaled: BigInt(start + n), scale };
    return kind === 'float' ? Math.fround((start + n) / unit) : (start + n) / unit;
  };
  return cyclic(categories?.length ?? Math.floor(last - start + 1), at, (high - low) * unit + 1);
}

/** One stream of randomness for each value, so that value `n` does not depend on which were asked for before it. */
function randomFor(words: string, seed: number): (n: number) => Random {
  let salt = seed;
  for (const letter of words) salt = Math.imul(salt, 31) + letter.charCodeAt(0);
  return (n) => seededRandom((salt & 0xfffff) * 2 ** 32 + n);
}

function fourBytes(n: number): number[] {
  return [n >>> 24, n >>> 16, n >>> 8, n];
}

/** A few neighbouring values of a domain. */
function several(n: number, { at }: Domain): Value[] {
  return Array.from({ length: 1 + (n % MOST_ELEMENTS) }, (_, i) => at(n + i));
}

export function domainOf(name: string, type: CqlType, seed: number): Domain {
  const words = wordsOf(name);
  const random = randomFor(words, seed);
  const part = (inner: CqlType, innerName = name): Domain => domainOf(innerName, inner, seed);
  const built = (parts: readonly Domain[], at: (n: number) => Value): Domain => ({
    usual: Math.max(...parts.map(({ usual }) => usual)),
    distinct: Math.max(1, Math.max(...parts.map(({ distinct }) => distinct)) - MOST_ELEMENTS),
    at,
  });
  switch (type.kind) {
    case 'text':
    case 'ascii': {
      const categories = categoriesFor(words);
      if (categories) return cyclic(categories.length, (n) => categories[n]);
      const { usual, at } = textsFor(words);
      return endless(usual, at);
    }
    case 'boolean':
      return cyclic(2, (n) => n === 0);
    case 'counter':
      return cyclic(5, (n) => n + 1);
    case 'uuid':
      return endless(1000, (n) => randomUuid(random(n)));
    case 'timeuuid':
      return endless(1000, (n) => timeUuid(FIRST_UUID_MICROS + n * 1e6, random(n)));
    case 'timestamp':
      return endless(DAYS, (n) => (FIRST_DAY + n) * MILLIS_PER_DAY);
    case 'date':
      return endless(DAYS, (n) => DATE_OF_1970 + FIRST_DAY + n);
    case 'time':
      return cyclic(86_400, (n) => n * 1e9);
    case 'duration':
      return endless(240, (n) => ({ months: 0, days: 0, nanos: BigInt(n + 1) * 60_000_000_000n }));
    case 'inet':
      return cyclic(2 ** 24 - 1, (n) => Uint8Array.from(fourBytes(10 * 2 ** 24 + n + 1)), 60_000);
    case 'blob':
      return endless(1e6, (n) => {
        const next = random(n);
        return Uint8Array.from([...Array.from({ length: 12 }, () => next() * 256), ...fourBytes(n)]);
      });
    case 'list':
    case 'set': {
      const element = part(type.element);
      return built([element], (n) =>
        type.kind === 'set' ? toSet(type.element, several(n, element)) : several(n, element),
      );
    }
    case 'map': {
      const [keys, values] = [part(type.key, 'label'), part(type.value)];
      const entries = (n: number): [Value, Value][] => several(n, keys).map((key, i) => [key, values.at(n + i)]);
      return built([keys], (n) => toMap(type.key, entries(n)));
    }
    case 'tuple':
    case 'udt': {
      const parts =
        type.kind === 'udt'
          ? type.fields.map((field) => part(field.type, field.name))
          : type.elements.map((each) => part(each));
      return built(parts, (n) => parts.map(({ at }) => at(n)));
    }
    case 'vector': {
      const { dimensions: length } = type;
      const element = part(type.element);
      if (type.element.kind !== 'float')
        return built([element], (n) => Array.from({ length }, (_, i) => element.at(n + i)));
      return cyclic(1e6, (n) => {
        const next = random(n);
        return Array.from({ length }, () => Math.fround(2 * next() - 1));
      });
    }
    default:
      return numbers(words, type.kind);
  }
}

/** The most native values that one generated value of a type holds. */
export function weightOf(type: CqlType): number {
  const sum = (types: readonly CqlType[]): number => types.reduce((total, each) => total + weightOf(each), 0);
  switch (type.kind) {
    case 'list':
    case 'set':
      return MOST_ELEMENTS * weightOf(type.element);
    case 'map':
      return MOST_ELEMENTS * sum([type.key, type.value]);
    case 'tuple':
      return sum(type.elements);
    case 'udt':
      return sum(type.fields.map((field) => field.type));
    case 'vector':
      return type.dimensions * weightOf(type.element);
    default:
      return 1;
  }
}
