/**
 * GROUP BY keeps no table of groups. It folds each run of neighbouring rows as they stream past, so it can group only by
 * what the rows are stored by: the partition, and then a prefix of the clustering columns.
 */
import { invalid, type Refusal } from '../../errors.ts';
import { isKeyColumn } from '../../schema/lookup.ts';
import type { Column, Table } from '../../schema/model.ts';
import type { RowView } from '../../storage/read/reader.ts';
import { type CqlType, quoteName, type Value } from '../../values/index.ts';
import { resolveColumn } from '../names.ts';
import { planSelector, type Selection } from '../selectors/index.ts';
import type { Execution, Planning } from '../statement.ts';
import type { Clause, Node, Select, Selector } from '../syntax/ast.ts';
import { isFixed, type WhereLayout } from '../where/layout.ts';
import { howSorted, inWords } from '../where/wording.ts';

export interface Grouping {
  /** False for an aggregate without GROUP BY, which folds every row into one. */
  readonly byPartition: boolean;
  /** The clustering columns that the rows of a group share. */
  readonly prefix: readonly Column[];
  /** If present, the rows share this function of the last column in `prefix`, and not the column itself. */
  readonly bucket?: Bucket;
}

interface Bucket {
  readonly type: CqlType;
  evaluate(row: RowView, execution: Execution): Value;
}

interface Query {
  readonly statement: Select;
  readonly selection: Selection;
  readonly layout: WhereLayout;
}

/** The functions that never fall as their first argument rises, and so keep each group's rows together. */
const MONOTONIC = ['floor', 'todate', 'totimestamp', 'tounixtimestamp'];

export function planGrouping({ statement, selection, layout }: Query, planning: Planning): Grouping | undefined {
  const { groupBy, perPartitionLimit, distinct } = statement;
  if (!groupBy) {
    if (!selection.aggregates) return undefined;
    if (!perPartitionLimit) return { byPartition: false, prefix: [] };
    throw invalid('An aggregate without GROUP BY gives one row in all, so it takes no PER PARTITION LIMIT.', {
      span: perPartitionLimit.span,
    });
  }
  const grouping = planGroupBy(groupBy, layout, planning);
  if (distinct && grouping.prefix.length > 0) {
    throw invalid('DISTINCT lists partitions, so it cannot be grouped by clustering columns.', { span: groupBy.span });
  }
  return grouping;
}

function planGroupBy(clause: Clause<Selector>, layout: WhereLayout, planning: Planning): Grouping {
  const { table } = layout;
  const primaryKey = [...table.partitionKey, ...table.clustering];
  let next = 0;
  let bucket: Bucket | undefined;
  for (const item of clause.items) {
    if (bucket) throw refuse('Only the last item of GROUP BY can be a function.', item, table);
    let column: Column;
    if (item.kind === 'column') column = resolveColumn(table, item.name, planning);
    else [column, bucket] = planBucket(item, table, planning);
    const name = quoteName(column.name);
    if (!isKeyColumn(column)) {
      throw refuse(`GROUP BY takes only columns of the primary key, and ${name} is not one.`, item, table);
    }
    const place = primaryKey.indexOf(column);
    if (place < next) {
      throw refuse(`GROUP BY must follow the order of the primary key, so ${name} cannot come here.`, item, table);
    }
    const skipped = primaryKey.slice(next, place).filter((each) => !isFixed(layout, each));
    if (skipped.length > 0) {
      throw refuse(`GROUP BY ${name} skips ${inWords(skipped)}, which WHERE does not fix with =.`, item, table);
    }
    next = place + 1;
  }
  if (next < table.partitionKey.length) {
    const missing = inWords(table.partitionKey.slice(next));
    throw refuse(`GROUP BY needs the whole partition key, and lacks ${missing}.`, clause, table);
  }
  return { byPartition: true, prefix: primaryKey.slice(table.partitionKey.length, next), bucket };
}

function planBucket(item: Selector, table: Table, planning: Planning): [Column, Bucket] {
  const selector = planSelector(item, table, planning);
  const [column] = selector.reads;
  if (item.kind === 'call' && keepsOrder(item) && column.kind === 'clustering') return [column, selector];
  const message =
    'GROUP BY takes key columns, and last of all floor(), to_date(), to_timestamp() or to_unix_timestamp() of a clustering column.';
  throw refuse(message, item, table);
}

function keepsOrder(selector: Selector): boolean {
  if (selector.kind === 'hint') return keepsOrder(selector.operand);
  if (selector.kind !== 'call') return selector.kind === 'column';
  const [first, ...rest] = selector.arguments;
  const isMonotonic = MONOTONIC.includes(selector.function.name.text.replaceAll('_', ''));
  return isMonotonic && keepsOrder(first) && rest.every(isConstant);
}

function isConstant(selector: Selector): boolean {
  if (selector.kind === 'call') return selector.arguments.every(isConstant);
  if (selector.kind === 'arithmetic') return isConstant(selector.left) && isConstant(selector.right);
  return 'operand' in selector ? isConstant(selector.operand) : selector.kind !== 'column';
}

function refuse(message: string, { span }: Node, table: Table): Refusal {
  return invalid(message, {
    span,
    why:
      `Cassandra forms a group only from rows that are stored side by side. Here those are the rows with the same ` +
      `${inWords(table.partitionKey)}, which make a partition. ${howSorted(table)}`,
  });
}
