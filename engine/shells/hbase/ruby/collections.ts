/** The methods of arrays, ranges and hashes. */
import { HBaseRefusal } from '../../../hbase/refusal.ts';
import { integer } from '../../../values/index.ts';
import type { Integer } from '../../../values/type.ts';
import { checkBytes, checkTurns } from './limits.ts';
import {
  asCount,
  asHash,
  asString,
  type Block,
  compare,
  equal,
  inspect,
  isInteger,
  isTruthy,
  methods,
  type RubyHash,
  RubyRange,
  type RubyValue,
  toBytes,
  wrongType,
} from './values.ts';

/** Both ends are included. */
export function itemsBetween(first: Integer, last: Integer, step: number): Integer[] {
  if (step === 0) throw new HBaseRefusal('ArgumentError', 'A step cannot be 0.');
  const length = Math.max(Math.floor(Number(BigInt(last) - BigInt(first)) / step) + 1, 0);
  checkTurns(length);
  if (typeof first === 'number' && typeof last === 'number') return Array.from({ length }, (_, i) => first + i * step);
  return Array.from({ length }, (_, i) => integer(BigInt(first) + BigInt(i * step)));
}

/** Ruby's `succ`: the last letter or digit moves on, and carries as on a mileage counter. */
function successor(text: string): string {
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

/** Without a block it gives the items, which serve where Ruby would give an enumerator. */
export function each(items: RubyValue[], block: Block | undefined, self: RubyValue): RubyValue {
  if (!block) return items;
  for (const item of items) block(item);
  return self;
}

function needed(block: Block | undefined): Block {
  if (block) return block;
  throw new HBaseRefusal('ArgumentError', 'This method needs a block, such as { |x| … }.');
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
  const parts = items.flat(8).map((item) => {
    const text = toBytes(item);
    bytes += text.length + separator.length;
    checkBytes(bytes);
    return text;
  });
  return parts.join(separator);
}

function grown(items: RubyValue[]): RubyValue[] {
  checkTurns(items.length);
  return items;
}

/** Ranges and hashes have these too, over their items. */
export const LIST_METHODS = methods<RubyValue[]>({
  'each each_pair': (self, _, block) => each(self, block, self),
  each_with_index: (self, _, block) =>
    each(
      self.map((item, i) => [item, i]),
      block,
      self,
    ),
  reverse_each: (self, _, block) => each(self.toReversed(), block, self),
  step(self, [by], block) {
    if (asCount(by, 'The step') < 1) throw new HBaseRefusal('ArgumentError', 'A range’s step is at least 1.');
    return each(
      self.filter((_, i) => i % Number(by) === 0),
      block,
      self,
    );
  },
  'map collect': (self, _, block) => self.map((item) => needed(block)(item)),
  'select filter': (self, _, block) => self.filter((item) => isTruthy(needed(block)(item))),
  reject: (self, _, block) => self.filter((item) => !isTruthy(needed(block)(item))),
  to_a: (self) => self,
  'length size': (self) => self.length,
  'empty?': (self) => self.length === 0,
  'include?': (self, [wanted]) => self.some((item) => equal(item, wanted)),
  first: (self, [count]) => (count === undefined ? (self[0] ?? null) : self.slice(0, asCount(count, 'The count'))),
  last: (self, [count]) =>
    count === undefined ? (self.at(-1) ?? null) : self.slice(Math.max(self.length - asCount(count, 'The count'), 0)),
  reverse: (self) => self.toReversed(),
  sort: (self, _, block) => self.toSorted(block ? (a, b) => asCount(block(a, b), 'The order') : compare),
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

export const HASH_METHODS = methods<RubyHash>({
  '[]': (self, [key]) => self.get(key) ?? null,
  '[]=': (self, [key, value]) => self.set(key, value).get(key) as RubyValue,
  keys: (self) => [...self.keys()],
  values: (self) => [...self.values()],
  'key? has_key? include?': (self, [key]) => self.has(key),
  merge: (self, [other]) => new Map([...self, ...asHash(other, 'What is merged')]),
});
