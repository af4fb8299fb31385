import { type CqlType, type Entry, isNumberKind, listOf, NATIVE, setOf, type Value } from '../../values/index.ts';
import { Extreme, total } from './aggregates.ts';
import { type Accumulator, type Definition, generic, type Library, unary } from './overload.ts';

/** An aggregate, over the elements of one list or set and not over rows. */
function fold(wanted: string, accumulatorFor: (element: CqlType) => Accumulator | undefined): Definition {
  return generic(wanted, (type) => {
    if ((type.kind !== 'list' && type.kind !== 'set') || !accumulatorFor(type.element)) return undefined;
    return unary<readonly Value[]>(type, type.element, (items) => {
      const accumulator = accumulatorFor(type.element) as Accumulator;
      for (const item of items) accumulator.add(item);
      return accumulator.result();
    });
  });
}

function totals(mean: boolean): Definition {
  return fold('a list or set of numbers', ({ kind }) => (isNumberKind(kind) ? total(kind, mean) : undefined));
}

function mapSide(side: 0 | 1): Definition {
  return generic('a map', (type) => {
    if (type.kind !== 'map') return undefined;
    const returns = side === 0 ? setOf(type.key, true) : listOf(type.value, true);
    return unary<readonly Entry[]>(type, returns, (entries) => entries.map((entry) => entry[side]));
  });
}

export const COLLECTIONS: Library = {
  collection_count: generic('a list, set or map', (type) =>
    ['list', 'set', 'map'].includes(type.kind)
      ? unary<readonly Value[]>(type, NATIVE.int, (items) => items.length)
      : undefined,
  ),
  collection_min: fold('a list or set', ({ compare }) => new Extreme(compare, -1)),
  collection_max: fold('a list or set', ({ compare }) => new Extreme(compare, 1)),
  collection_sum: totals(false),
  collection_avg: totals(true),
  map_keys: mapSide(0),
  map_values: mapSide(1),
};
