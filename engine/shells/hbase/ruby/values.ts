/** Ruby's values. A string is bytes, an integer is exact at any size, and a symbol is JavaScript's own. */
import { printable, toText } from '../../../hbase/bytes.ts';
import { HBaseRefusal } from '../../../hbase/refusal.ts';
import type { Bytes } from '../../../regions/cell.ts';
import type { Integer } from '../../../values/type.ts';
import { checkBytes, checkLimit, checkTurns, MAX_NESTING } from './limits.ts';

export class RubyFloat {
  constructor(readonly value: number) {}
}

export class RubyRange {
  constructor(
    readonly first: RubyValue,
    readonly last: RubyValue,
    readonly exclusive: boolean,
  ) {}
}

/** Something under way, which yields whenever it has run for long enough to let others have a turn. */
export type Work<Result = RubyValue> = Generator<undefined, Result, undefined>;
export type Block = (...args: RubyValue[]) => Work;
export type RubyHash = Map<RubyValue, RubyValue>;

/** Something of the shell's or of Java's: a table, a class, a filter. */
export class RubyObject<Content = unknown> {
  constructor(
    readonly label: Bytes,
    /** Undefined if it has no such method. */
    readonly send: (name: string, args: RubyValue[]) => RubyValue | undefined = () => undefined,
    readonly content?: Content,
  ) {}
}

export type Members = Readonly<Record<string, (args: RubyValue[]) => RubyValue>>;

export function rubyObject<Content>(label: Bytes, members: Members, content?: Content): RubyObject<Content> {
  return new RubyObject(
    label,
    (name, args) => (Object.hasOwn(members, name) ? members[name](args) : undefined),
    content,
  );
}

export type RubyValue =
  null | boolean | Integer | Bytes | symbol | RubyFloat | RubyRange | RubyObject | RubyValue[] | RubyHash;

export function isTruthy(value: RubyValue): boolean {
  return value !== null && value !== false;
}

export function isInteger(value: RubyValue | undefined): value is Integer {
  return typeof value === 'number' || typeof value === 'bigint';
}

export function className(value: RubyValue): string {
  if (value === null || typeof value === 'boolean') return inspect(value);
  if (isInteger(value)) return 'an integer';
  if (typeof value !== 'object') return `a ${typeof value}`;
  if (Array.isArray(value)) return 'an array';
  if (value instanceof RubyObject) return toText(value.label);
  return value instanceof Map ? 'a hash' : value instanceof RubyRange ? 'a range' : 'a float';
}

export function wrongType(what: string, wanted: string, value: RubyValue | undefined): HBaseRefusal {
  return new HBaseRefusal(
    'TypeError',
    `${what} must be ${wanted}, not ${value === undefined ? 'left out' : className(value)}.`,
  );
}

export function asString(value: RubyValue | undefined, what: string): Bytes {
  if (typeof value === 'string') return value;
  throw wrongType(what, 'a string, in quotes', value);
}

export function asInteger(value: RubyValue | undefined, what: string): Integer {
  if (isInteger(value)) return value;
  throw wrongType(what, 'an integer', value);
}

export function asCount(value: RubyValue | undefined, what: string): number {
  return Number(asInteger(value, what));
}

export function asHash(value: RubyValue | undefined, what: string): RubyHash {
  if (value instanceof Map) return value;
  throw wrongType(what, 'a hash, such as {NAME => value}', value);
}

/** Ruby's `to_s`. */
export function toBytes(value: RubyValue): Bytes {
  if (typeof value === 'string') return value;
  if (typeof value === 'symbol') return value.description as string;
  return value === null ? '' : inspect(value);
}

/** The letter that follows a backslash in double quotes, and the character that the two stand for. */
export const NAMED_ESCAPES: Readonly<Record<string, Bytes>> = {
  n: '\n',
  t: '\t',
  r: '\r',
  e: '\x1b',
  a: '\x07',
  b: '\b',
  f: '\f',
  v: '\v',
};
const ESCAPE_LETTERS = new Map(Object.entries(NAMED_ESCAPES).map(([letter, character]) => [character, letter]));

/** A character of several bytes, in UTF-8. */
export const MULTIBYTE = '[\\xc2-\\xdf][\\x80-\\xbf]|[\\xe0-\\xef][\\x80-\\xbf]{2}|[\\xf0-\\xf4][\\x80-\\xbf]{3}';
const NOT_PLAIN = new RegExp(`${MULTIBYTE}|[^ -~]|["\\\\]|#(?=[{$@])`, 'g');

function escaped(character: Bytes): Bytes {
  if (character.length > 1) return character;
  if ('"\\#'.includes(character)) return `\\${character}`;
  const letter = ESCAPE_LETTERS.get(character);
  return letter ? `\\${letter}` : printable(character);
}

function inspectFloat(value: number): Bytes {
  if (Object.is(value, -0)) return '-0.0';
  const text = value !== 0 && Math.abs(value) < 1e-4 ? value.toExponential() : String(value);
  return text.replace(/^-?\d+(?=e|$)/, '$&.0').replace(/e-(\d)$/, 'e-0$1');
}

/** As the shell shows a value after `=>`. */
export function inspect(value: RubyValue, depth = 0): Bytes {
  if (typeof value === 'string') return `"${value.replace(NOT_PLAIN, escaped)}"`;
  if (typeof value === 'symbol') return `:${value.description}`;
  if (value === null || typeof value !== 'object') return String(value ?? 'nil');
  if (value instanceof RubyObject) return value.label;
  if (value instanceof RubyFloat) return inspectFloat(value.value);
  checkLimit(depth, MAX_NESTING, 'levels in a value');
  let bytes = 0;
  const part = (item: RubyValue): string => {
    const text = inspect(item, depth + 1);
    bytes += text.length + 2;
    checkBytes(bytes);
    return text;
  };
  if (value instanceof RubyRange) return `${part(value.first)}${value.exclusive ? '...' : '..'}${part(value.last)}`;
  if (Array.isArray(value)) return `[${value.map(part).join(', ')}]`;
  return `{${[...value].map((entry) => entry.map(part).join('=>')).join(', ')}}`;
}

/** Ruby's `flatten`. An array may hold the same one many times over, or itself. */
export function flattened(items: readonly RubyValue[]): RubyValue[] {
  const flat: RubyValue[] = [];
  let visited = 0;
  const add = (list: readonly RubyValue[], depth: number): void => {
    checkLimit(depth, MAX_NESTING, 'levels in a value');
    for (const item of list) {
      checkTurns(++visited);
      if (Array.isArray(item)) add(item, depth + 1);
      else flat.push(item);
    }
  };
  add(items, 0);
  return flat;
}

export function numeric(value: RubyValue | undefined): Integer | undefined {
  return value instanceof RubyFloat ? value.value : isInteger(value) ? value : undefined;
}

export function equal(a: RubyValue, b: RubyValue): boolean {
  if (numeric(a) !== undefined) return numeric(a) === numeric(b);
  return a === b || (typeof a === 'object' && typeof b === 'object' && inspect(a) === inspect(b));
}

export function compare(a: RubyValue, b: RubyValue): number {
  const [x, y] = typeof a === 'string' && typeof b === 'string' ? [a, b] : [numeric(a), numeric(b)];
  if (x !== undefined && y !== undefined) return x < y ? -1 : x > y ? 1 : 0;
  throw new HBaseRefusal('ArgumentError', `Ruby cannot compare ${className(a)} with ${className(b)}.`);
}

/** A method of one class. */
export type Method<Self> = (self: Self, args: RubyValue[]) => RubyValue;

/** A method that declares no arguments refuses them. Real Ruby may take some, and to ignore them would give a wrong answer. */
function checked<Self>(name: string, method: Method<Self>): Method<Self> {
  if (method.length > 1) return method;
  return (self, args) => {
    if (args.length === 0) return method(self, args);
    throw new HBaseRefusal('ArgumentError', `In Ringside’s Ruby, ${name} takes no arguments.`);
  };
}

/** Names with a space between them are the same method. */
export function methods<Self>(table: Record<string, Method<Self>>): ReadonlyMap<string, Method<Self>> {
  return new Map(
    Object.entries(table).flatMap(([names, method]) =>
      names.split(' ').map((name) => [name, checked(name, method)] as const),
    ),
  );
}
