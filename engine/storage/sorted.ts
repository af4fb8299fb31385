/** Sorted arrays that are replaced and never changed, so that whoever is reading one is not disturbed. */
import type { Partition } from './partition.ts';
import { firstIndex } from './search.ts';

/** Merges two sorted arrays, with comparisons for the short one alone. `settle` makes one item of two that are equal. */
export function mergeSorted<Item>(
  many: readonly Item[],
  few: readonly Item[],
  compare: (a: Item, b: Item) => number,
  settle: (ofMany: Item, ofFew: Item) => Item = (item) => item,
): Item[] {
  const merged: Item[] = [];
  let copied = 0;
  for (const item of few) {
    const place = firstIndex(many.length, (i) => compare(many[i], item) >= 0);
    const rivals = place < many.length && compare(many[place], item) === 0 ? 1 : 0;
    const kept = rivals ? settle(many[place], item) : item;
    // The usual case, and a block copy is many times faster than the loop.
    if (few.length === 1) return many.toSpliced(place, rivals, kept);
    while (copied < place) merged.push(many[copied++]);
    merged.push(kept);
    copied += rivals;
  }
  return merged.concat(many.slice(copied));
}

/**
 * Sorts by a `compare` that goes by token first. Comparing a million partitions is slow because they lie all over memory.
 * So plain numbers are sorted first, each an item's rough place on the ring followed by its index, which leaves `compare`
 * little to put right.
 */
export function sortedByToken<Item>(
  items: readonly Item[],
  partitionOf: (item: Item) => Partition,
  compare: (a: Item, b: Item) => number,
): Item[] {
  const { length } = items;
  const places = 2 ** 52 / length;
  const keys = new Float64Array(length);
  for (let i = 0; i < length; i++) keys[i] = Math.floor(partitionOf(items[i]).position * places) * length + i;
  keys.sort();
  return items.map((_, i) => items[keys[i] % length]).sort(compare);
}
