/** Tests rows that have already been read. That is all that filtering is, and why it costs as much as the read. */
import { assert } from '../../errors.ts';
import type { Index } from '../../schema/model.ts';
import { analyser } from '../../storage/indexes/analysers.ts';
import type { RowView } from '../../storage/read/reader.ts';
import type { Value } from '../../values/type.ts';
import type { Execution } from '../statement.ts';
import { compareTuples } from './combinations.ts';
import { type IndexUse, likeTests, termOf } from './indexes.ts';
import { comparisonTest, containsKeyTest, containsTest, inTest, mapEntry, type ValueTest } from './operators.ts';
import { isInclusive, isLowerBound, type Restriction } from './restriction.ts';

export type RowTest = (row: Pick<RowView, 'value'>) => boolean;

/** Passes the rows that meet every restriction. One that an index answers compares text as that index does. */
export function rowTest(
  restrictions: readonly Restriction[],
  uses: readonly IndexUse[],
  execution: Execution,
): RowTest {
  const tests = restrictions.map((restriction): RowTest => {
    if (restriction.subject === 'tuple') return tupleTest(restriction, execution);
    const [column] = restriction.columns;
    const index = uses.find((use) => use.restrictions.includes(restriction))?.index;
    const test = index
      ? indexedTest(index, restriction, execution)
      : valueTest(restriction, restriction.operand(execution));
    return (row) => test(row.value(column));
  });
  if (tests.length === 1) return tests[0];
  return (row) => {
    for (let i = 0; i < tests.length; i++) if (!tests[i](row)) return false;
    return true;
  };
}

function valueTest({ operator, columns: [{ type }] }: Restriction, operand: Value): ValueTest {
  switch (operator) {
    case 'IN':
      return inTest(type, operand as readonly Value[]);
    case 'CONTAINS':
      return containsTest(type, operand);
    case 'CONTAINS KEY':
      return containsKeyTest(type, operand);
    case 'ENTRY': {
      const [key, value] = operand as readonly Value[];
      const matches = comparisonTest('=', type.kind === 'map' ? type.value : type, value);
      return (map) => matches(mapEntry(type, map, key));
    }
    case 'IS NOT NULL':
      return (value) => value !== null;
    default:
      assert(operator !== 'LIKE', 'only an index answers LIKE');
      return comparisonTest(operator, type, operand);
  }
}

function indexedTest(index: Index, restriction: Restriction, execution: Execution): ValueTest {
  const analyse = analyser(index);
  if (restriction.operator === 'LIKE') {
    const tests = likeTests(index, restriction, execution);
    return (value) => {
      const terms: Value[] = analyse && typeof value === 'string' ? analyse(value) : [value];
      return tests.every((test) => terms.some(test));
    };
  }
  const test = valueTest(restriction, termOf(index, restriction, execution));
  if (!analyse || restriction.operator === 'ENTRY') return test;
  const analysed = (value: Value): Value => {
    if (typeof value === 'string') return analyse(value)[0];
    return Array.isArray(value) ? value.map(analysed) : value;
  };
  return (value) => test(analysed(value));
}

function tupleTest(restriction: Restriction, execution: Execution): RowTest {
  const { columns, operator } = restriction;
  const operand = restriction.operand(execution) as readonly Value[];
  const wanted = isLowerBound(restriction) ? 1 : -1;
  return (row) => {
    const tuple = columns.map((column) => row.value(column));
    if (operator === 'IN') return operand.some((each) => compareTuples(columns, tuple, each as Value[]) === 0);
    const order = compareTuples(columns, tuple, operand);
    return order === 0 ? isInclusive(restriction) : Math.sign(order) === wanted;
  };
}
