/** The methods that take a block. Each can be paused between two turns, so a long one holds nothing up. */
import { sum } from './numbers.ts';
import { type Block, compare, isTruthy, type RubyValue, type Work } from './values.ts';

type Iterator = (items: RubyValue[], block: Block, args: RubyValue[]) => Work;

/** Without a block these give their items, which serve where Ruby would give an enumerator. With one, they loop over them. */
export const ENUMERATORS: ReadonlySet<string> = new Set(
  'each each_pair each_with_index each_slice each_char reverse_each step times upto downto'.split(' '),
);

/** Of a hash, these give a hash. */
export const SIEVES: ReadonlySet<string> = new Set(['select', 'filter', 'reject']);

/** Runs work to its end, with no pause. */
export function finish(work: Work): RubyValue {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

export function* each(items: RubyValue[], block: Block, result: RubyValue): Work {
  for (const item of items) yield* block(item);
  return result;
}

function* map(items: RubyValue[], block: Block): Work<RubyValue[]> {
  const results: RubyValue[] = [];
  for (const item of items) results.push(yield* block(item));
  return results;
}

function* where(items: RubyValue[], block: Block, wanted = true): Work<RubyValue[]> {
  const verdicts = yield* map(items, block);
  return items.filter((_, i) => isTruthy(verdicts[i]) === wanted);
}

function* indexWhere(items: RubyValue[], block: Block, wanted = true): Work<number> {
  for (let i = 0; i < items.length; i++) if (isTruthy(yield* block(items[i])) === wanted) return i;
  return -1;
}

function* reduce(items: RubyValue[], block: Block, start: RubyValue[]): Work {
  let [total = null, ...rest] = [...start, ...items];
  for (const item of rest) total = yield* block(total, item);
  return total;
}

const select: Iterator = (items, block) => where(items, block);

export const ITERATORS: ReadonlyMap<string, Iterator> = new Map(
  Object.entries<Iterator>({
    map,
    collect: map,
    select,
    filter: select,
    reject: (items, block) => where(items, block, false),
    reduce,
    inject: reduce,
    *count(items, block) {
      return (yield* where(items, block)).length;
    },
    *sum(items, block) {
      return sum(yield* map(items, block));
    },
    *find(items, block) {
      return items[yield* indexWhere(items, block)] ?? null;
    },
    *'any?'(items, block) {
      return (yield* indexWhere(items, block)) >= 0;
    },
    *'all?'(items, block) {
      return (yield* indexWhere(items, block, false)) < 0;
    },
    *sort_by(items, block) {
      const keys = yield* map(items, block);
      return [...items.keys()].sort((a, b) => compare(keys[a], keys[b])).map((i) => items[i]);
    },
    *sort(items, block) {
      return items.toSorted((a, b) => compare(finish(block(a, b)), 0));
    },
  }),
);
