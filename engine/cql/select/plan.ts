/** Decides how a SELECT will be answered, or why it cannot be. Nothing here reads data. */
import { invalid } from '../../errors.ts';
import type { Column, Table } from '../../schema/model.ts';
import { quoteName } from '../../values/index.ts';
import { planSelection, type Selection } from '../selectors/index.ts';
import type { Planning } from '../statement.ts';
import type { Select } from '../syntax/ast.ts';
import { hasIn, planLayout, type WhereLayout } from '../where/layout.ts';
import { obstacleTo } from '../where/obstacles.ts';
import { planReadWhere, type ReadWhere } from '../where/read.ts';
import { inWords } from '../where/wording.ts';
import { type Grouping, planGrouping } from './grouping.ts';
import { type Limit, planLimit } from './limits.ts';
import { checkNearest, type Nearest, planNearest } from './nearest.ts';
import { type Order, planOrder } from './order.ts';

export interface SelectPlan {
  readonly statement: Select;
  readonly table: Table;
  readonly selection: Selection;
  readonly where: ReadWhere;
  readonly order: Order;
  /** Present for ORDER BY … ANN OF. */
  readonly nearest: Nearest | undefined;
  /** Present if rows are folded together, by GROUP BY or by an aggregate. */
  readonly grouping: Grouping | undefined;
  readonly limit: Limit;
  readonly perPartitionLimit: Limit;
}

/** The parts of a SELECT that are right or wrong whatever the table's primary key is. */
export type Query = Pick<SelectPlan, 'statement' | 'selection' | 'limit' | 'perPartitionLimit'> & {
  readonly layout: WhereLayout;
};

/** These are small and held in memory, so Cassandra filters them unasked. */
const VIRTUAL_KEYSPACES = ['system_views', 'system_virtual_schema'];

export function readQuery(statement: Select, table: Table, planning: Planning): Query {
  return {
    statement,
    selection: planSelection(statement.selection.items, statement.json, table, planning),
    layout: planLayout(statement.where?.relations ?? [], table, planning),
    limit: planLimit(statement.limit, 'LIMIT', table, planning),
    perPartitionLimit: planLimit(statement.perPartitionLimit, 'PER PARTITION LIMIT', table, planning),
  };
}

export function planQuery(query: Query, planning: Planning): SelectPlan {
  const { statement, selection, layout, limit, perPartitionLimit } = query;
  const { table } = layout;
  const nearest = planNearest(statement, table, planning);
  const where = planReadWhere(layout, nearest?.index);
  if (layout.clustering.length > 0) checkNotOnlyStatics(query);
  if (statement.distinct) checkDistinct(query);
  const grouping = planGrouping(query, planning);
  if (nearest) checkNearest(statement, where, grouping !== undefined);
  const order = planOrder(nearest ? undefined : statement.orderBy, where, planning);
  if (where.unserved.length > 0 && !statement.allowFiltering && !VIRTUAL_KEYSPACES.includes(table.keyspace)) {
    const { problem, why, span } = obstacleTo(where.unserved[0], layout);
    throw invalid(`${problem} Cassandra runs such a query only with ALLOW FILTERING.`, { span, why });
  }
  return { statement, table, selection, where, order, nearest, grouping, limit, perPartitionLimit };
}

export function isSystemTable({ keyspace }: Table, { schema }: Planning): boolean {
  return schema.keyspaces.get(keyspace)?.system ?? false;
}

export function belongsToPartition({ kind }: Column): boolean {
  return kind === 'partition_key' || kind === 'static';
}

function checkNotOnlyStatics({ statement, selection: { reads }, layout: { clustering } }: Query): void {
  if (statement.selection.items.length === 0) return;
  if (!reads.every(belongsToPartition) || !reads.some(({ kind }) => kind === 'static')) return;
  throw invalid(`Only static columns are selected, so WHERE cannot restrict ${inWords(clustering[0].columns)}.`, {
    span: clustering[0].span,
    why: 'A static column is stored once for the whole partition, and belongs to no row. Drop the restriction, or select a column of the row too.',
  });
}

function checkDistinct({ statement, selection, layout }: Query): void {
  const { table, restrictions, namesPartitions } = layout;
  const why = `DISTINCT compares no values. It lists the partitions of ${quoteName(table.name)}, so it knows only their key, ${inWords(table.partitionKey)}, and their static columns.`;
  const { span } = statement.selection;
  const ofRows = selection.reads.filter((column) => !belongsToPartition(column));
  if (ofRows.length > 0) throw invalid(`DISTINCT cannot select ${inWords(ofRows)}.`, { span, why });
  const onRows = restrictions.find(({ columns }) => !belongsToPartition(columns[0]));
  if (onRows) {
    throw invalid(`With DISTINCT, WHERE cannot restrict ${inWords(onRows.columns)}.`, { span: onRows.span, why });
  }
  if (statement.perPartitionLimit) {
    throw invalid('DISTINCT already gives one row for each partition, so it takes no PER PARTITION LIMIT.', {
      span: statement.perPartitionLimit.span,
    });
  }
  if (statement.orderBy && hasIn(layout.key)) {
    throw invalid('DISTINCT cannot sort several partitions by a clustering column.', {
      span: statement.orderBy.span,
      why,
    });
  }
  const missing = table.partitionKey.filter((column) => !selection.reads.includes(column));
  if (missing.length > 0 && !namesPartitions) {
    throw invalid(`DISTINCT must select the whole partition key, and lacks ${inWords(missing)}.`, { span, why });
  }
}
