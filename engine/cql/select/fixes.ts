/**
 * Ways out of a SELECT that its table cannot serve. Each is proposed freely and then planned like any statement, so only
 * those that would run are offered.
 */
import { type Fix, Refusal } from '../../errors.ts';
import { columnNamed } from '../../schema/lookup.ts';
import type { Column, Table } from '../../schema/model.ts';
import { quoteName } from '../../values/index.ts';
import { insertAt, replaceSpan } from '../names.ts';
import type { Planning } from '../statement.ts';
import type { Select } from '../syntax/ast.ts';
import { parse } from '../syntax/parser.ts';
import { unrestricted } from '../where/layout.ts';
import { commaList, inWords } from '../where/wording.ts';
import { exampleLiteral } from './examples.ts';
import { isSystemTable, planQuery, type Query, readQuery, type SelectPlan } from './plan.ts';
import { type Redesign, tableForQuery, withIndexes } from './redesign.ts';

interface Proposal {
  /** Undefined if the plan shows that the proposal is not worth making. */
  readonly title: string | ((plan: SelectPlan) => string | undefined);
  readonly select: string;
  readonly redesign?: Redesign;
}

type Proposer = (query: Query, planning: Planning) => Proposal | undefined;

/** Best first. */
const PROPOSERS: readonly Proposer[] = [
  addKey,
  useStoredOrder,
  dropOrder,
  completeGrouping,
  addLimit,
  addTable,
  addIndexes,
  allowFiltering,
];

export function fixesFor(query: Query, planning: Planning): Fix[] {
  return PROPOSERS.flatMap((propose) => {
    const proposal = propose(query, planning);
    const plan = proposal && tryPlanning(proposal.select, proposal.redesign?.table ?? query.layout.table, planning);
    if (!plan) return [];
    const title = typeof proposal.title === 'string' ? proposal.title : proposal.title(plan);
    return title ? { title, statement: [...(proposal.redesign?.statements ?? []), proposal.select].join('\n') } : [];
  });
}

function tryPlanning(text: string, table: Table, original: Planning): SelectPlan | undefined {
  const planning = { ...original, text, variables: [] };
  try {
    return planQuery(readQuery(parse(text) as Select, table, planning), planning);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** Gives the missing partition key columns, and the clustering columns that WHERE or ORDER BY skips. */
function addKey({ statement, layout }: Query, planning: Planning): Proposal | undefined {
  const { table, key, clustering } = layout;
  const firstOrdered = columnNamed(table, statement.orderBy?.items[0].column.text ?? '');
  const reached = [firstOrdered, clustering.at(-1)?.columns[0]].map((column) =>
    column?.kind === 'clustering' ? column.slot : 0,
  );
  const missing = [
    ...unrestricted(table.partitionKey, key),
    ...unrestricted(table.clustering.slice(0, Math.max(...reached)), clustering),
  ];
  if (missing.length === 0) return undefined;
  const stored = isSystemTable(table, planning)
    ? undefined
    : planning.cluster.store(table).directory.inTokenOrder().at(0);
  const example = ({ kind, type, slot }: Column): string =>
    stored && kind === 'partition_key' ? type.literal(stored.key[slot]) : exampleLiteral(type);
  const relations = missing.map((column) => `${quoteName(column.name)} = ${example(column)}`).join(' AND ');
  const { where } = statement;
  return {
    title: `Give ${inWords(missing)} (change the example ${missing.length > 1 ? 'values' : 'value'})`,
    select: where
      ? insertAt(planning.text, where.span.start + 'WHERE'.length, ` ${relations} AND`)
      : insertAt(planning.text, statement.table.span.end, ` WHERE ${relations}`),
  };
}

/** Whichever way round puts the first clustering column that ORDER BY names in the direction asked for. */
function useStoredOrder(
  { statement: { orderBy }, layout: { table } }: Query,
  { text }: Planning,
): Proposal | undefined {
  const named = (orderBy?.items ?? []).flatMap((item) => {
    const column = columnNamed(table, item.column.text);
    return column?.kind === 'clustering' ? { column, reversed: item.descending !== column.descending } : [];
  });
  if (!orderBy || named.length === 0) return undefined;
  const order = table.clustering
    .slice(0, Math.max(...named.map(({ column }) => column.slot)) + 1)
    .map(({ name, descending }) => `${quoteName(name)} ${descending === named[0].reversed ? 'ASC' : 'DESC'}`)
    .join(', ');
  return { title: `Order by ${order}`, select: replaceSpan(text, orderBy.span, `ORDER BY ${order}`) };
}

function dropOrder({ statement: { orderBy, limit } }: Query, { text }: Planning): Proposal | undefined {
  if (!orderBy || orderBy.items.some(({ nearestTo }) => nearestTo)) return undefined;
  const start = text[orderBy.span.start - 1] === ' ' ? orderBy.span.start - 1 : orderBy.span.start;
  return {
    title: limit ? 'Drop ORDER BY (LIMIT then keeps the first rows as stored)' : 'Drop ORDER BY and sort in the client',
    select: replaceSpan(text, { start, end: orderBy.span.end }, ''),
  };
}

function completeGrouping(
  { statement: { groupBy }, layout: { table } }: Query,
  { text }: Planning,
): Proposal | undefined {
  if (!groupBy) return undefined;
  const named = groupBy.items.map((item) => (item.kind === 'column' ? item.name.text : undefined));
  const depth = table.clustering.findLastIndex(({ name }) => named.includes(name)) + 1;
  const columns = commaList([...table.partitionKey, ...table.clustering.slice(0, depth)]);
  return { title: `Group by ${columns}`, select: replaceSpan(text, groupBy.span, `GROUP BY ${columns}`) };
}

function addLimit({ statement: { orderBy, limit } }: Query, { text }: Planning): Proposal | undefined {
  if (limit || !orderBy?.items[0].nearestTo) return undefined;
  return { title: 'Find the 10 nearest', select: insertAt(text, orderBy.span.end, ' LIMIT 10') };
}

function addTable(query: Query, planning: Planning): Proposal | undefined {
  const redesign = isSystemTable(query.layout.table, planning) ? undefined : tableForQuery(query, planning);
  if (!redesign) return undefined;
  const { table } = redesign;
  const key = inWords(table.partitionKey);
  const keepsKey = key === inWords(query.layout.table.partitionKey) && table.clustering.length > 0;
  const difference = keepsKey ? `sorted by ${inWords(table.clustering)}` : `partitioned by ${key}`;
  const title = `Create a table ${difference} (it starts empty, so write to both)`;
  return {
    title: ({ where }) => (where.filters.length === 0 ? title : undefined),
    select: replaceSpan(planning.text, query.statement.table.name.span, quoteName(table.name)),
    redesign,
  };
}

function addIndexes(query: Query, planning: Planning): Proposal | undefined {
  const redesign = isSystemTable(query.layout.table, planning) ? undefined : withIndexes(query);
  if (!redesign) return undefined;
  const added = redesign.table.indexes.slice(query.layout.table.indexes.length);
  const columns = [...new Set(added.map(({ column }) => quoteName(column)))].join(', ');
  const cost = query.layout.namesPartitions ? 'each write must update it' : 'a read may then ask every node';
  return { title: `Index ${columns} (${cost})`, select: planning.text, redesign };
}

function allowFiltering({ statement, layout }: Query, { text }: Planning): Proposal | undefined {
  if (statement.allowFiltering) return undefined;
  const cost = ({ where: { indexes } }: SelectPlan): string => {
    if (indexes.length > 0) return 'reads every row that the index finds';
    if (!layout.namesPartitions) return 'may read every partition, and slows as the table grows';
    return `may read the whole ${layout.slicing.length > 0 ? 'slice' : 'partition'}`;
  };
  return {
    title: (plan) => `Add ALLOW FILTERING (${cost(plan)})`,
    select: insertAt(text, statement.span.end, ' ALLOW FILTERING'),
  };
}
