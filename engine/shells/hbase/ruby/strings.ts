import { fromText, toText } from '../../../hbase/bytes.ts';
import { HBaseRefusal } from '../../../hbase/refusal.ts';
import type { Bytes } from '../../../regions/cell.ts';
import { integer } from '../../../values/index.ts';
import { placeIn, successor } from './collections.ts';
import { checkBytes } from './limits.ts';
import {
  asCount,
  asString,
  isInteger,
  type Method,
  MULTIBYTE,
  methods,
  numeric,
  RubyFloat,
  type RubyValue,
  toBytes,
  wrongType,
} from './values.ts';

const DIRECTIVE = /%([-+0]*)(\d*)(?:\.(\d{1,2}))?([\s\S]?)/g;
const CHARACTER = new RegExp(`${MULTIBYTE}|[\\s\\S]`, 'g');
const BLANKS = /[\t-\r ]+/g;
const RADIXES: Readonly<Record<string, number>> = { d: 10, i: 10, x: 16, X: 16, o: 8, b: 2 };

/** A string's characters: sequences of UTF-8, and any other byte alone. */
function characters(self: Bytes): Bytes[] {
  return self.match(CHARACTER) ?? [];
}

function filler(self: Bytes, width: number, pad: Bytes): Bytes {
  checkBytes(width);
  return ''.padEnd(width - characters(self).length, pad);
}

function converted(kind: string, value: RubyValue | undefined, precision: string | undefined): Bytes {
  if (value === undefined) throw new HBaseRefusal('ArgumentError', 'The format has more places than there are values.');
  if (kind === 's') return precision ? characters(toBytes(value)).slice(0, Number(precision)).join('') : toBytes(value);
  const number = typeof value === 'string' && /^-?\d{1,15}$/.test(value) ? Number(value) : numeric(value);
  if (number === undefined || !Number.isFinite(Number(number)))
    throw wrongType(`The value for %${kind}`, 'a number', value);
  if (kind === 'f') return Number(number).toFixed(Number(precision ?? 6));
  const digits = (isInteger(value) ? value : BigInt(Math.trunc(Number(number)))).toString(RADIXES[kind]);
  return (kind === 'X' ? digits.toUpperCase() : digits).replace(/\w+/, (own) =>
    own.padStart(Number(precision ?? 0), '0'),
  );
}

/** Ruby's `sprintf`. */
export function format(template: Bytes, values: readonly RubyValue[]): Bytes {
  let next = 0;
  return template.replace(DIRECTIVE, (directive, flags: string, width: string, precision, kind: string) => {
    if (kind === '%') return '%';
    if (kind !== 's' && kind !== 'f' && !RADIXES[kind])
      throw new HBaseRefusal('ArgumentError', `Ringside’s Ruby does not have the format ${directive}.`);
    const digits = converted(kind, values[next++], precision);
    if (digits[0] === '-' && 'xXob'.includes(kind) && !flags.includes('+'))
      throw new HBaseRefusal(
        'NotImplementedError',
        `Ringside’s Ruby does not have ${directive} for a negative number.`,
        {
          why: 'Ruby would print its two’s complement, after two dots. Take abs first, or a remainder with %.',
        },
      );
    const text = flags.includes('+') && /^\d/.test(digits) && kind !== 's' ? `+${digits}` : digits;
    const zeros = flags.includes('0') && !flags.includes('-') && kind !== 's';
    const fill = filler(text, Number(width), zeros ? '0' : ' ');
    if (zeros) return text.replace(/^[-+]?/, `$&${fill}`);
    return flags.includes('-') ? text + fill : fill + text;
  });
}

function onText(change: (text: string) => string): Method<Bytes> {
  return (self) => {
    const text = toText(self);
    if (fromText(text) === self) return fromText(change(text));
    throw new HBaseRefusal('ArgumentError', 'These bytes are not UTF-8 text, so they have no case.');
  };
}

function argument(value: RubyValue | undefined): Bytes {
  return asString(value, 'The argument');
}

/** A lone space stands for any run of blanks. Without a limit, empty parts at the end are dropped. */
function split(self: Bytes, separator: Bytes, limit: number): Bytes[] {
  if (self === '') return [];
  const text = separator === ' ' ? self.replace(/^[\t-\r ]+/, '') : self;
  const parts = separator === '' ? [...characters(text), ''] : text.split(separator === ' ' ? BLANKS : separator);
  if (limit === 0) return parts.slice(0, parts.findLastIndex((part) => part !== '') + 1);
  if (limit < 0 || parts.length <= limit) return parts;
  const head = parts.slice(0, limit - 1);
  const gaps = separator === ' ' ? text.match(BLANKS) : undefined;
  const used = head.reduce((length, part, i) => length + part.length + (gaps?.[i] ?? separator).length, 0);
  return [...head, text.slice(used)];
}

/** What sub and gsub put in place of `old`. A plain pattern has no groups, so of the references only `\0` holds anything. */
function replacement(old: RubyValue | undefined, by: RubyValue | undefined): Bytes {
  checkBytes(argument(old).length * (argument(by).split('\\').length - 1));
  return argument(by).replace(/\\([\d&\\])/g, (_, mark) =>
    mark === '\\' ? mark : '0&'.includes(mark) ? argument(old) : '',
  );
}

export const STRING_METHODS = methods<Bytes>({
  '+'(self, [other]) {
    if (typeof other !== 'string')
      throw new HBaseRefusal('TypeError', 'Only a string can be added to a string.', {
        why: 'Write n.to_s, or "text #{n}".',
      });
    checkBytes(self.length + other.length);
    return self + other;
  },
  '*'(self, [times]) {
    const count = Math.max(asCount(times, 'The number of times'), 0);
    checkBytes(Math.max(self.length, 1) * count);
    return self.repeat(count);
  },
  '%': (self, [values]) => format(self, Array.isArray(values) ? values : [values]),
  '[] slice'(self, args) {
    const all = characters(self);
    const place = placeIn(all.length, args);
    return place === undefined ? null : typeof place === 'number' ? all[place] : all.slice(...place).join('');
  },
  'length size': (self) => characters(self).length,
  bytesize: (self) => self.length,
  'chars each_char': characters,
  bytes: (self) => Array.from(self, (byte) => byte.charCodeAt(0)),
  'succ next': successor,
  chomp: (self, [end]) =>
    end === undefined
      ? self.replace(/\r?\n$|\r$/, '')
      : self.slice(0, self.endsWith(argument(end)) ? self.length - argument(end).length : undefined),
  'to_java_bytes b': (self) => self,
  to_sym: (self) => Symbol.for(self),
  to_i(self, [radix = 10]) {
    if (radix !== 10 && radix !== 16) throw wrongType('The base', '10 or 16', radix);
    const [, sign, digits] = (radix === 10 ? /^\s*([-+]?)(\d{0,1000})/ : /^\s*([-+]?)([\da-f]{0,1000})/i).exec(
      self,
    ) as string[];
    return integer(BigInt(`${radix === 16 ? '0x' : ''}0${digits}`) * (sign === '-' ? -1n : 1n));
  },
  to_f: (self) => new RubyFloat(Number.parseFloat(self) || 0),
  ord: (self) => toText(self).codePointAt(0) ?? null,
  upcase: onText((text) => text.toUpperCase()),
  downcase: onText((text) => text.toLowerCase()),
  capitalize: onText((text) => text.slice(0, 1).toUpperCase() + text.slice(1).toLowerCase()),
  strip: (self) => /^[\t-\r ]*(.*[^\0\t-\r ])?/s.exec(self)?.[1] ?? '',
  reverse: (self) => characters(self).reverse().join(''),
  rjust: (self, [width, pad = ' ']) => filler(self, asCount(width, 'The width'), argument(pad)) + self,
  ljust: (self, [width, pad = ' ']) => self + filler(self, asCount(width, 'The width'), argument(pad)),
  split: (self, [separator = ' ', limit = 0]) => split(self, argument(separator), asCount(limit, 'The limit')),
  sub: (self, [old, by]) => self.replace(argument(old), () => replacement(old, by)),
  gsub(self, [old, by]) {
    const parts = old === '' ? ['', ...characters(self), ''] : self.split(argument(old));
    const text = replacement(old, by);
    checkBytes(parts.length * text.length);
    return parts.join(text);
  },
  'empty?': (self) => self === '',
  'include?': (self, [part]) => self.includes(argument(part)),
  'start_with?': (self, parts) => parts.some((part) => self.startsWith(argument(part))),
  'end_with?': (self, parts) => parts.some((part) => self.endsWith(argument(part))),
});
