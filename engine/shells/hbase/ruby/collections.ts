/** The methods of arrays, ranges and hashes. */
import { fromLong, toText } from '../../../hbase/bytes.ts';
import { HBaseRefusal } from '../../../hbase/refusal.ts';
import { checkBytes, checkTurns } from './limits.ts';
import { itemsBetween, sum } from './numbers.ts';
import {
  asCount,
  asHash,
  asInteger,
  asString,
  compare,
  equal,
  flattened,
  inspect,
  isInteger,
  methods,
  type RubyHash,
  RubyRange,
  type RubyValue,
  toBytes,
  wrongType,
} from './values.ts';

/** Ruby's `succ`: the last letter or digit moves on, and carries as on a mileage counter. */
export function successor(text: string): string {
  const [, head, last, carried] = /^(.*?)([a-yA-Y0-8]?)([zZ9]*)$/s.exec(text) as string[];
  const reset = carried.replace(/./g, (digit) => (digit === '9' ? '0' : digit === 'z' ? 'a' : 'A'));
  if (last) return head + String.fromCharCode(last.charCodeAt(0) + 1) + reset;
  return head + (reset[0] === '0' ? '1' : (reset[0] ?? '1')) + reset;
}

export function itemsOf(value: RubyValue): RubyValue[] {
  if (Array.isArray(value)) return value;
  if (value instanceof Map) return [...value];
  if (!(value instanceof RubyRange)) throw wrongType('What a loop goes over', 'a range, an array or a hash', value);
  const { first, last, exclusive } = value;
  let items: RubyValue[] = [];
  if (isInteger(first) && isInteger(last)) items = itemsBetween(first, last, 1);
  else {
    const [from, to] = [asString(first, 'The start of this range'), asString(last, 'The end of this range')];
    if (from.length === 1 && to.length === 1)
      items = itemsBetween(from.charCodeAt(0), to.charCodeAt(0), 1).map((code) => String.fromCharCode(Number(code)));
    else if (from <= to || from.length < to.length) {
      for (let item = from; item.length <= to.length && items.at(-1) !== to; item = successor(item))
        checkTurns(items.push(item));
    }
  }
  return exclusive && items.at(-1) === last ? items.slice(0, -1) : items;
}

/** What `[index]`, `[start, length]` or `[range]` picks from so many items: nothing, one place, or a stretch. */
export function placeIn(length: number, [index, count]: RubyValue[]): number | [number, number] | undefined {
  const absolute = (value: RubyValue): number => asCount(value, 'An index') + (Number(value) < 0 ? length : 0);
  const start = absolute(index instanceof RubyRange ? index.first : index);
  if (start < 0 || start > length) return undefined;
  if (index instanceof RubyRange) return [start, Math.max(absolute(index.last) + (index.exclusive ? 0 : 1), 0)];
  if (count !== undefined) return asCount(count, 'A length') < 0 ? undefined : [start, start + Number(count)];
  return start < length ? start : undefined;
}

function joined(items: RubyValue[], separator: string): string {
  let bytes = 0;
  const parts = flattened(items).map((item) => {
    const text = toBytes(item);
    bytes += text.length + separator.length;
    checkBytes(bytes);
    return text;
  });
  return parts.join(separator);
}

function atLeast(least: number, value: RubyValue, what: string): number {
  if (asCount(value, what) >= least) return Number(value);
  throw new HBaseRefusal('ArgumentError', `${what} is at least ${least}.`);
}

function grown(items: RubyValue[]): RubyValue[] {
  checkTurns(items.length);
  return items;
}

/** The widths of `pack`'s integers that are big-endian, as Java's are. */
const PACKED_BYTES = new Map(Object.entries({ C: 1, c: 1, n: 2, 's>': 2, N: 4, 'l>': 4, 'q>': 8, 'Q>': 8 }));

function packed(items: RubyValue[], template: string): string {
  const parts: string[] = [];
  for (const [directive, code, times] of template.matchAll(/(\S>?)(\*|\d*)/g)) {
    const width = PACKED_BYTES.get(code);
    if (!width) throw new HBaseRefusal('ArgumentError', `Ringside’s Ruby cannot pack with ${directive}.`);
    for (let left = times === '*' ? items.length - parts.length : Number(times || 1); left > 0; left--)
      parts.push(fromLong(BigInt(asInteger(items[parts.length], 'What is packed'))).slice(-width));
  }
  return parts.join('');
}

/** Ranges and hashes have these too, over their items. */
export const LIST_METHODS = methods<RubyValue[]>({
  'to_a each each_pair': (self) => self,
  each_with_index: (self) => self.map((item, i) => [item, i]),
  each_slice(self, [given]) {
    const size = atLeast(1, given, 'A slice’s size');
    return Array.from({ length: Math.ceil(self.length / size) }, (_, i) => self.slice(i * size, (i + 1) * size));
  },
  step(self, [given]) {
    const step = atLeast(1, given, 'A range’s step');
    return self.filter((_, i) => i % step === 0);
  },
  count: (self, [wanted]) => (wanted === undefined ? self : self.filter((item) => equal(item, wanted))).length,
  sum: (self, start) => sum([...start, ...self]),
  flatten: flattened,
  zip(self, others) {
    const lists = others.map(itemsOf);
    return self.map((item, i) => [item, ...lists.map((list) => list[i] ?? null)]);
  },
  pack: (self, [template]) => packed(self, asString(template, 'The template')),
  'length size': (self) => self.length,
  'empty?': (self) => self.length === 0,
  'include?': (self, [wanted]) => self.some((item) => equal(item, wanted)),
  first: (self, [count]) => (count === undefined ? (self[0] ?? null) : self.slice(0, atLeast(0, count, 'The count'))),
  last: (self, [count]) =>
    count === undefined ? (self.at(-1) ?? null) : self.slice(Math.max(self.length - atLeast(0, count, 'The count'), 0)),
  'reverse reverse_each': (self) => self.toReversed(),
  sort: (self) => self.toSorted(compare),
  min: (self) => self.toSorted(compare)[0] ?? null,
  max: (self) => self.toSorted(compare).at(-1) ?? null,
  uniq: (self) => [...new Map(self.map((item) => [inspect(item), item])).values()],
  join: (self, [separator = '']) => joined(self, asString(separator, 'The separator')),
  '+': (self, [other]) => grown([...self, ...itemsOf(other)]),
  '<< push'(self, items) {
    self.push(...items);
    return grown(self);
  },
  '[]'(self, args) {
    const place = placeIn(self.length, args);
    return place === undefined ? null : typeof place === 'number' ? self[place] : self.slice(...place);
  },
  '[]='(self, [index, value]) {
    const place = index === self.length ? index : placeIn(self.length, [index]);
    if (typeof place !== 'number') throw new HBaseRefusal('IndexError', 'That index is outside the array.');
    self[place] = value;
    return value;
  },
});

/** The hash's own key that means the same. A Map would tell two equal arrays, or floats, apart. */
function keyIn(hash: RubyHash, key: RubyValue): RubyValue {
  if (typeof key !== 'object' || hash.has(key)) return key;
  const spelt = inspect(key);
  return [...hash.keys()].find((own) => typeof own === 'object' && inspect(own) === spelt) ?? key;
}

export const HASH_METHODS = methods<RubyHash>({
  '[]': (self, [key]) => self.get(keyIn(self, key)) ?? null,
  '[]='(self, [key, value]) {
    self.set(keyIn(self, key), value);
    return value;
  },
  fetch(self, [key, otherwise]) {
    const own = keyIn(self, key);
    const value = self.has(own) ? self.get(own) : otherwise;
    if (value === undefined) throw new HBaseRefusal('KeyError', `The hash has no key ${toText(inspect(key))}.`);
    return value;
  },
  keys: (self) => [...self.keys()],
  values: (self) => [...self.values()],
  'key? has_key? include?': (self, [key]) => self.has(keyIn(self, key)),
  merge: (self, [other]) => new Map([...self, ...asHash(other, 'What is merged')]),
});
