/** The WHERE clause of a SELECT: what finds the rows, what is left to test on them, and whether that is "filtering". */
import { invalid } from '../../errors.ts';
import type { Index } from '../../schema/model.ts';
import { chooseIndexes, type IndexUse, isIndexed, leftToFilter } from './indexes.ts';
import { listsKeys, type WhereLayout } from './layout.ts';
import { refuseLike, refuseNotNull } from './obstacles.ts';
import type { Restriction } from './restriction.ts';
import { howSorted, inWords } from './wording.ts';

export interface ReadWhere {
  readonly layout: WhereLayout;
  readonly indexes: readonly IndexUse[];
  /** Tested on what is read. This includes what the indexes answer, as an index may name a row that has changed. */
  readonly filters: readonly Restriction[];
  /** The restrictions that make Cassandra ask for ALLOW FILTERING. */
  readonly unserved: readonly Restriction[];
  /**
   * Whether Cassandra holds the query to the rules for index reads. It does so whenever something must be tested and
   * any restricted column has a fitting index, even one that the read then has no use for.
   */
  readonly countsAsIndexed: boolean;
}

const NONE: readonly never[] = [];

/** `nearest` is the vector index of ORDER BY … ANN OF, which takes part in the read like any other. */
export function planReadWhere(layout: WhereLayout, nearest?: Index): ReadWhere {
  const { table, restrictions, tokens, key, namesPartitions, clustering, slicing, others } = layout;
  for (const restriction of restrictions) checkReadable(restriction, layout, nearest);
  const slicesAll = slicing.length === clustering.length;
  if (namesPartitions && slicesAll && others.length === 0 && !nearest) {
    return { layout, indexes: NONE, filters: NONE, unserved: NONE, countsAsIndexed: false };
  }

  const indexed = (restriction: Restriction): boolean => isIndexed(table, restriction);
  const hasIndex = nearest !== undefined || restrictions.some(indexed);
  const keyFilters = namesPartitions ? NONE : key;
  const onlyTokens = tokens.length > 0 && key.length === 0;
  // An index that finds the partitions must answer for the clustering columns too, though they could be sliced.
  const indexFindsPartitions = !namesPartitions && (onlyTokens ? clustering.some(indexed) : hasIndex);
  const testsClustering = indexFindsPartitions || !slicesAll;
  const countsAsIndexed = hasIndex && (testsClustering || others.length > 0 || nearest !== undefined);
  if (countsAsIndexed && listsKeys(layout)) throw refuseIndexWithIn(layout);

  const filters = [...keyFilters, ...(testsClustering ? clusteringFilters(layout, indexed) : NONE), ...others];
  const usable = nearest ? table.indexes.filter(({ kind }) => kind === 'sai') : table.indexes;
  // The first of these to go unserved is the one that a refusal points at.
  const asked = [...keyFilters, ...clustering.slice(slicing.length), ...others, ...(testsClustering ? slicing : NONE)];
  const unserved = asked.length === 0 && !namesPartitions && !nearest ? clustering : leftToFilter(usable, asked);
  return { layout, indexes: chooseIndexes(usable, filters), filters, unserved, countsAsIndexed };
}

function checkReadable(restriction: Restriction, { table }: WhereLayout, nearest: Index | undefined): void {
  const { operator, columns, span } = restriction;
  if (operator === 'IS NOT NULL') throw refuseNotNull(span);
  if (operator === 'LIKE' && !isIndexed(table, restriction)) throw refuseLike(restriction);
  if (operator === 'LIKE' && nearest)
    throw invalid('LIKE needs SASI and ANN OF needs SAI, and a read uses only one.', { span });
  const [{ name, type, kind }] = columns;
  if (type.kind !== 'vector' || kind === 'partition_key' || kind === 'clustering') return;
  if (nearest ? nearest.column === name : table.indexes.some(({ column }) => column === name)) {
    throw invalid(`${inWords(columns)} has a vector index, so WHERE cannot compare it.`, {
      span,
      why: 'A vector index finds near neighbours and not equal values. Search it with ORDER BY … ANN OF and a LIMIT.',
    });
  }
}

/** Cassandra hands a clustering restriction to its index if it has one, and then every later one to the filter. */
function clusteringFilters(
  layout: WhereLayout,
  indexed: (restriction: Restriction) => boolean,
): readonly Restriction[] {
  const { table, clustering, slicing } = layout;
  const firstIndexed = slicing.findIndex(indexed);
  const filters = clustering.slice(firstIndexed < 0 ? slicing.length : firstIndexed);
  const tuple = filters.find(
    ({ subject, operator, columns }) => subject === 'tuple' && (operator !== 'IN' || columns.length > 1),
  );
  if (!tuple) return filters;
  throw invalid('A tuple with IN or a range can mark out slices, but cannot be filtered on or looked up in an index.', {
    span: tuple.span,
    why: `${howSorted(table)} Such a tuple names places in that order, so it needs the partition key and every clustering column before it.`,
  });
}

function refuseIndexWithIn({ key }: WhereLayout): Error {
  return invalid('A query that uses an index cannot also have IN on the partition key.', {
    span: key.find(({ operator }) => operator === 'IN')?.span,
    why: 'An index is searched within one partition, or along a stretch of the ring. Send one query for each partition.',
  });
}
