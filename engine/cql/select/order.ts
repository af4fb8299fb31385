/** ORDER BY sorts nothing within a partition. It only chooses which way to read rows that are stored sorted. */
import { invalid, type Refusal } from '../../errors.ts';
import type { Column } from '../../schema/model.ts';
import { quoteName, type Value } from '../../values/index.ts';
import { resolveColumn } from '../names.ts';
import type { Planning } from '../statement.ts';
import type { Clause, Ordering } from '../syntax/ast.ts';
import { hasIn, isFixed, type WhereLayout } from '../where/layout.ts';
import type { ReadWhere } from '../where/read.ts';
import { howPlaced, howSorted, inWords } from '../where/wording.ts';

export interface Order {
  /** Whether each partition is read from its last row to its first. */
  readonly reversed: boolean;
  /** If IN names several partitions, the columns by which the coordinator then sorts all their rows. */
  readonly mergeBy: readonly Column[];
}

const AS_STORED: Order = { reversed: false, mergeBy: [] };

/** A column that is named twice keeps its first place and its last direction. */
function orderedColumns(clause: Clause<Ordering>, { table }: WhereLayout, planning: Planning): Map<Column, Ordering> {
  return new Map(clause.items.map((item) => [resolveColumn(table, item.column, planning), item]));
}

export function planOrder(clause: Clause<Ordering> | undefined, where: ReadWhere, planning: Planning): Order {
  if (!clause) return AS_STORED;
  const { layout } = where;
  const orderings = [...orderedColumns(clause, layout, planning)];
  const isReversed = ([column, { descending }]: [Column, Ordering]): boolean => descending !== column.descending;
  const reversed = isReversed(orderings[0]);
  const refuse = (message: string, { span }: Ordering, consequence: string): Refusal =>
    invalid(message, { span, why: `${howSorted(layout.table)} ${consequence}` });

  let next = 0;
  for (const [column, ordering] of orderings) {
    const name = quoteName(column.name);
    if (column.kind !== 'clustering') {
      const consequence = `Cassandra does not sort for a query: it reads that order forwards or backwards. Another order takes another table.`;
      throw refuse(`ORDER BY takes only clustering columns, and ${name} is not one.`, ordering, consequence);
    }
    if (column.slot < next) {
      throw refuse(
        `ORDER BY must keep the clustering columns in order, so ${name} cannot come here.`,
        ordering,
        ONE_WAY,
      );
    }
    const skipped = layout.table.clustering.slice(next, column.slot).filter((each) => !isFixed(layout, each));
    if (skipped.length > 0) {
      const consequence = `The order of ${name} starts again at each value of ${inWords(skipped)}, so ORDER BY must name that first, or WHERE must fix it with =.`;
      throw refuse(`ORDER BY ${name} skips ${inWords(skipped)}.`, ordering, consequence);
    }
    if (isReversed([column, ordering]) !== reversed) {
      throw refuse('ORDER BY must give the stored order, or reverse it in every column.', ordering, ONE_WAY);
    }
    next = column.slot + 1;
  }
  checkReadsPartitions(clause, where);
  return { reversed, mergeBy: hasIn(layout.key) ? orderings.map(([column]) => column) : [] };
}

const ONE_WAY = 'A read walks along those rows forwards or backwards, and gives no other order.';

function checkReadsPartitions({ span }: Clause<Ordering>, { layout, countsAsIndexed }: ReadWhere): void {
  const { table } = layout;
  if (!layout.namesPartitions) {
    throw invalid(`ORDER BY needs the partition key, ${inWords(table.partitionKey)}, given by = or IN.`, {
      span,
      why: `Clustering order holds within a partition, not across the table. ${howPlaced(table)} So partitions come in token order, and sorting their rows would mean gathering them all on one node.`,
    });
  }
  if (countsAsIndexed) {
    throw invalid('ORDER BY cannot be used in a query that restricts an indexed column.', {
      span,
      why: 'An index hands over its rows in stored order, and cannot be read backwards.',
    });
  }
}

/** Compares the `mergeBy` values of two rows. A partition with only static values has nulls there, which come first. */
export function mergeOrder({ mergeBy, reversed }: Order): (a: readonly Value[], b: readonly Value[]) => number {
  const asStored = (a: readonly Value[], b: readonly Value[]): number => {
    if (a[0] === null || b[0] === null) return Number(b[0] === null) - Number(a[0] === null);
    for (let i = 0; i < mergeBy.length; i++) {
      const order = mergeBy[i].type.compare(a[i], b[i]);
      if (order !== 0) return mergeBy[i].descending ? -order : order;
    }
    return 0;
  };
  return reversed ? (a, b) => asStored(b, a) : asStored;
}
