/** Suggests a column's type from its values. A type is suggested only if the import would read every one of them. */
import { attempt, Refusal } from '../../errors.ts';
import { type CqlType, listOf, mapOf, NATIVE, setOf } from '../../values/index.ts';
import { type Json, JsonNumber } from '../../values/json-syntax.ts';
import type { FieldReader } from '../copy/fields.ts';

/** A double holds so many decimal digits exactly. */
const DOUBLE_DIGITS = 15;
/** Near the ends of a double's range, a number may turn into zero or infinity. */
const BEYOND_DOUBLE = /e[-+]?0*(?:29\d|[3-9]\d\d|[1-9]\d{3})/i;
/** Postcodes and telephone numbers look like numbers, and would lose their first character as one. */
const CODE = /^(?:0\d|\+\d{7})/;

/** Each with what its values must look like, since a reader also takes 1 for a boolean and `cafe` for a blob. */
const LOOKS: readonly (readonly [CqlType, RegExp])[] = [
  [NATIVE.boolean, /^(?:true|false|yes|no)$/i],
  [NATIVE.timeuuid, /-/],
  [NATIVE.uuid, /-/],
  [NATIVE.date, /^(?!\d+$)[^:]*$/],
  [NATIVE.timestamp, /^\D*\d+\D+\d+\D+\d/],
  [NATIVE.time, /^\d\d?:/],
  [NATIVE.inet, /^(?:\d{1,3}(?:\.\d{1,3}){3}$|[^:]*:[^:]*:)/],
  [NATIVE.blob, /^0x/],
  ...[NATIVE.int, NATIVE.bigint, NATIVE.double, NATIVE.text].flatMap((element): [CqlType, RegExp][] => {
    const quoted = element === NATIVE.text ? `(?:['"]|[\\]}])` : '';
    return [
      [listOf(element, false), new RegExp(`^\\[${quoted}`)],
      [mapOf(NATIVE.text, element, false), /^\{['"}]/],
      [setOf(element, false), new RegExp(`^\\{${quoted}`)],
    ];
  }),
];

/** Each text as `read` gives it, or undefined if it refuses any. */
export function readEach<T>(texts: readonly string[], read: (text: string) => T): T[] | undefined {
  const values = attempt(() => texts.map(read));
  return values instanceof Refusal ? undefined : values;
}

function readsAll(reader: FieldReader, type: CqlType, texts: readonly string[]): boolean {
  return readEach(texts, (text) => reader.read(type, text)) !== undefined;
}

/** The narrowest usual type that keeps every digit of some numbers in CQL's spelling. */
function numberType(numbers: readonly string[]): CqlType {
  // Data frames write whole numbers as 7.0.
  if (numbers.every((number) => /^-?\d+(?:\.0)?$/.test(number))) {
    const wholes = numbers.map((number) => number.split('.')[0]);
    const within = (bits: number): boolean =>
      wholes.every((number) => number.length < 21 && BigInt.asIntN(bits, BigInt(number)) === BigInt(number));
    return within(32) ? NATIVE.int : within(64) ? NATIVE.bigint : NATIVE.varint;
  }
  const digits = (number: string): number => number.replace(/e.*|\D/gi, '').replace(/^0+/, '').length;
  const isKept = (number: string): boolean =>
    (digits(number) <= DOUBLE_DIGITS && !BEYOND_DOUBLE.test(number)) || String(Number(number)) === number;
  return numbers.every(isKept) ? NATIVE.double : NATIVE.decimal;
}

/** The texts in CQL's spelling, if they are all numbers. */
export function numbersIn(reader: FieldReader, texts: readonly string[]): string[] | undefined {
  return texts.some((text) => CODE.test(text)) ? undefined : readEach(texts, (text) => reader.plainNumber(text));
}

function looksLike(reader: FieldReader, texts: readonly string[], looks = LOOKS): CqlType {
  const fits = ([type, look]: (typeof LOOKS)[number]): boolean =>
    texts.every((text) => look.test(text)) && readsAll(reader, type, texts);
  return (texts.length > 0 && looks.find(fits)?.[0]) || NATIVE.text;
}

/** `texts` are trimmed, and none is null. */
export function typeOfFields(reader: FieldReader, texts: readonly string[]): CqlType {
  const numbers = texts.length > 0 ? numbersIn(reader, texts) : undefined;
  return numbers ? numberType(numbers) : looksLike(reader, texts);
}

/** A value that stands out among numbers or days, and so keeps its column from being given their type. */
export function strayValue(reader: FieldReader, texts: readonly string[]): string | undefined {
  const strays = texts.filter((text) => !/^[-+]?\d/.test(text) || typeOfFields(reader, [text]) === NATIVE.text);
  return strays.length * 2 <= texts.length ? strays.at(0) : undefined;
}

/** JSON says itself what is a number or a collection. Values of mixed kinds are kept as text. */
export function typeOfMembers(reader: FieldReader, members: readonly Json[], frozen = false): CqlType {
  const given = members.filter((member) => member !== null && member !== '');
  const inner = (items: readonly Json[], make: (element: CqlType) => CqlType): CqlType => {
    const element = typeOfMembers(reader, items, true);
    const isMixed = element === NATIVE.text && items.some((item) => typeof item !== 'string');
    return isMixed || items.includes(null) ? NATIVE.text : make(items.includes('') ? NATIVE.text : element);
  };
  if (given.length === 0) return NATIVE.text;
  if (given.every((member) => typeof member === 'boolean')) return NATIVE.boolean;
  if (given.every((member) => member instanceof JsonNumber)) return numberType(given.map(({ text }) => text));
  if (given.every((member) => typeof member === 'string')) {
    return looksLike(
      reader,
      given,
      LOOKS.filter(([type]) => !type.multiCell && type !== NATIVE.boolean),
    );
  }
  if (given.every(Array.isArray)) return inner(given.flat(), (element) => listOf(element, frozen));
  if (!given.every((member) => member instanceof Map)) return NATIVE.text;
  return inner(
    given.flatMap((member) => [...member.values()]),
    (value) => mapOf(NATIVE.text, value, frozen),
  );
}
