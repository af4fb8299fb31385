/** What CQL's operators mean. Each function takes an operand that is not null, and gives a test that null fails. */
import { assert } from '../../errors.ts';
import type { CqlType, Value } from '../../values/type.ts';
import type { Comparison } from '../syntax/ast.ts';

export type ValueTest = (value: Value) => boolean;

type Entries = readonly (readonly [Value, Value])[];

export function comparisonTest(operator: Comparison, { compare }: CqlType, operand: Value): ValueTest {
  // Numbers that differ are ordered by subtraction, which is most of a filtered scan. The type settles the rest.
  const number = typeof operand === 'number' ? operand : Number.NaN;
  const order = (value: Value): number => (typeof value === 'number' && value - number) || compare(value, operand);
  switch (operator) {
    case '=':
      if (equalsOnlyItself(operand)) return (value) => value === operand;
      return (value) => value !== null && order(value) === 0;
    case '!=':
      return (value) => value !== null && order(value) !== 0;
    case '<':
      return (value) => value !== null && order(value) < 0;
    case '<=':
      return (value) => value !== null && order(value) <= 0;
    case '>':
      return (value) => value !== null && order(value) > 0;
    case '>=':
      return (value) => value !== null && order(value) >= 0;
  }
}

/** Whether `===` agrees with Cassandra, for which 0 and -0 differ and NaN equals NaN. */
function equalsOnlyItself(operand: Value): boolean {
  return typeof operand === 'number' ? Boolean(operand) : typeof operand !== 'object';
}

export function inTest({ compare }: CqlType, operands: readonly Value[]): ValueTest {
  const sorted = operands.toSorted(compare);
  return (value) => {
    if (value === null) return false;
    for (let low = 0, high = sorted.length; low < high; ) {
      const middle = (low + high) >>> 1;
      const order = compare(sorted[middle], value);
      if (order === 0) return true;
      if (order < 0) low = middle + 1;
      else high = middle;
    }
    return false;
  };
}

/** On a map, CONTAINS looks at the values. */
export function containsTest(type: CqlType, operand: Value): ValueTest {
  const matches = comparisonTest('=', containedType(type), operand);
  return someElement(type.kind === 'map' ? (entry) => matches((entry as Entries[number])[1]) : matches);
}

export function containsKeyTest(type: CqlType, operand: Value): ValueTest {
  return (map) => mapEntry(type, map, operand) !== null;
}

/** The value under a key, or null. */
export function mapEntry(type: CqlType, map: Value, key: Value): Value {
  assert(type.kind === 'map', 'only a map has entries');
  if (!Array.isArray(map)) return null;
  for (const entry of map as Entries) if (type.key.compare(entry[0], key) === 0) return entry[1];
  return null;
}

/** The type of what CONTAINS looks for. */
export function containedType(type: CqlType): CqlType {
  assert(type.kind === 'list' || type.kind === 'set' || type.kind === 'map', 'only a collection contains values');
  return type.kind === 'map' ? type.value : type.element;
}

function someElement(matches: ValueTest): ValueTest {
  return (collection) => Array.isArray(collection) && collection.some(matches);
}
