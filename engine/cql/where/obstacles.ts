/** Says, in terms of the user's own table, why its layout cannot go straight to the rows that a restriction asks for. */
import { invalid, type Refusal, type Span } from '../../errors.ts';
import type { Index } from '../../schema/model.ts';
import { quoteName } from '../../values/index.ts';
import { serves } from './indexes.ts';
import { unrestricted, type WhereLayout } from './layout.ts';
import { isExact, isRange, looksInside, type Restriction } from './restriction.ts';
import { howPlaced, howSorted, inWords } from './wording.ts';

export interface Obstacle {
  /** One sentence on what is wrong. */
  readonly problem: string;
  readonly why: string;
  readonly span: Span;
}

/** `restriction` neither names a partition nor marks out a slice of a named one. */
export function obstacleTo(restriction: Restriction, layout: WhereLayout): Obstacle {
  const { kind } = restriction.columns[0];
  if (kind !== 'partition_key' && kind !== 'clustering') return nonKeyColumn(restriction, layout);
  if (!isExact(restriction) && !isRange(restriction)) return insideKey(restriction);
  const { namesPartitions, key, clustering, slicing } = layout;
  if (kind === 'partition_key' || (!namesPartitions && key.length === 0)) {
    return partitionObstacle(layout, restriction.span);
  }
  if (!slicing.includes(restriction)) return outOfSlice(restriction, layout);
  if (!namesPartitions) return partitionObstacle(layout, restriction.span);
  const indexed = inWords(clustering[slicing.length].columns);
  return {
    problem: `${indexed} is found through its index, which cannot also answer for ${inWords(restriction.columns)}.`,
    why: `${howSorted(layout.table)} Once one clustering column falls outside a slice of that order, Cassandra wants an index for all the restricted ones, or else tests them row by row.`,
    span: restriction.span,
  };
}

/** Why a layout does not name its partitions. */
export function partitionObstacle({ table, key }: WhereLayout, span: Span): Obstacle {
  const range = key.find((restriction) => !isExact(restriction));
  if (range) {
    if (!isRange(range)) return insideKey(range);
    const name = inWords(range.columns);
    const role = table.partitionKey.length > 1 ? 'part of the partition key' : 'the partition key';
    return {
      problem: `${name} is ${role}, which finds partitions by = or IN and not by a range.`,
      why:
        `${howPlaced(table)} By default that is a hash, which keeps nothing of the key's order: neighbouring values of ${name} land ` +
        'far apart, and the partitions in this range could be on any node. Ranges belong on clustering columns.',
      span: range.span,
    };
  }
  const missing = inWords(unrestricted(table.partitionKey, key));
  if (key.length > 0) {
    return {
      problem: `WHERE gives only part of the partition key, and lacks ${missing}.`,
      why: `${howPlaced(table)} Part of a key tells nothing of its token, so without ${missing} the rows could be on any node.`,
      span: key[0].span,
    };
  }
  return {
    problem: `WHERE does not give the partition key, ${missing}.`,
    why: `${howPlaced(table)} Without it, the rows could be in any partition on any node.`,
    span,
  };
}

function outOfSlice(restriction: Restriction, { table, slicing, clustering }: WhereLayout): Obstacle {
  const { span } = restriction;
  const name = inWords(restriction.columns.slice(0, 1));
  const range = slicing.find(isRange);
  if (range) {
    const ranged = inWords(range.columns);
    const second = isRange(restriction) ? 'cannot have a range too' : 'cannot narrow the slice';
    return {
      problem: `After the range on ${ranged}, ${name} ${second}.`,
      why:
        `${howSorted(table)} A read takes an unbroken run of them. The order of ${name} starts again at each value ` +
        `of ${ranged}, so the rows that match are scattered along that run.`,
      span,
    };
  }
  const earlier = table.clustering.slice(0, restriction.columns[0].slot);
  const skipped = inWords(unrestricted(earlier, clustering.filter(isExact)));
  return {
    problem: `WHERE restricts ${name} but skips ${skipped}, by which the rows are sorted first.`,
    why:
      `${howSorted(table)} The order of ${name} starts again at each value of ${skipped}, so the rows that match ` +
      'are scattered through the partition, like one first name through a phone book.',
    span,
  };
}

function insideKey({ columns, operator, span }: Restriction): Obstacle {
  return {
    problem: `${operator} looks inside ${inWords(columns)}, which is a key column.`,
    why: 'A key is placed and sorted as one whole value, so the keys that hold a given part do not lie together.',
    span,
  };
}

function nonKeyColumn(restriction: Restriction, layout: WhereLayout): Obstacle {
  const { table, namesPartitions } = layout;
  const { columns, span } = restriction;
  const name = inWords(columns);
  const rows = namesPartitions ? 'every row that the key selects' : 'every row of the table, on every node,';
  const index =
    table.indexes.find((candidate) => serves(candidate, restriction)) ??
    table.indexes.find(({ column }) => column === columns[0].name);
  if (index) return { ...indexFallsShort(index, restriction), span };
  const sorted = table.clustering.length > 0 ? ` and sorted by ${inWords(table.clustering)}` : '';
  const indexed = layout.restrictions.some((other) => table.indexes.some((each) => serves(each, other)));
  return {
    problem: `${name} is not in the primary key and has no index.`,
    why:
      `Rows of ${quoteName(table.name)} are found by ${inWords(table.partitionKey)}${sorted}. Nothing leads from a ` +
      `value of ${name} to its rows, so ${indexed ? 'every row that the index finds' : rows} must be read and tested.`,
    span,
  };
}

function indexFallsShort(index: Index, restriction: Restriction): Pick<Obstacle, 'problem' | 'why'> {
  const name = quoteName(index.name);
  if (serves(index, restriction)) {
    return {
      problem: `Index ${name} could answer this restriction, but not along with the others.`,
      why: 'Only storage-attached (SAI) indexes combine their answers. Otherwise one look-up finds the rows, and each of them is read and tested for the rest.',
    };
  }
  const problem = `Index ${name} cannot answer this kind of restriction.`;
  if (looksInside(restriction)) {
    const files = index.target === 'whole' ? 'whole value' : index.target;
    return { problem, why: `It files only the ${files} of ${inWords(restriction.columns)}.` };
  }
  if (restriction.operator === 'IN')
    return { problem, why: 'An index looks up one value a query, so it serves = and not IN.' };
  const why =
    index.kind === 'legacy'
      ? 'A legacy index is a hidden table whose partition key is the indexed value, so it finds only equal values.'
      : `It keeps no order of ${restriction.columns[0].type.name} values that a range could use.`;
  return { problem, why };
}

export function refuseNotNull(span: Span): Refusal {
  return invalid('IS NOT NULL belongs only in the definition of a materialized view.', {
    span,
    why: 'A missing value is not stored, so nothing lists the rows that have one or lack one. Key columns are never null.',
  });
}

export function refuseLike({ columns, span }: Restriction): Refusal {
  return invalid(`LIKE needs a SASI index on text, and ${inWords(columns)} has none that it can use.`, {
    span,
    why:
      'Cassandra matches patterns only among the terms of such an index, and ALLOW FILTERING does not stand in for it. ' +
      "On a clustering column, a range such as >= 'car' AND < 'cas' finds a prefix without an index.",
  });
}
