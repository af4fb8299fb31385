/**
 * ORDER BY … ANN OF, the search for the vectors most like a given one. Cassandra walks a graph and may miss some of the
 * nearest. Ringside scores every vector in the index, so its answer is the one that Cassandra approximates.
 */
import { invalid, type Refusal, type Span } from '../../errors.ts';
import type { Column, Index, Table } from '../../schema/model.ts';
import { quoteName } from '../../values/index.ts';
import type { Value } from '../../values/type.ts';
import { similarity, similarityOf, whyUnindexable } from '../functions/similarity.ts';
import { resolveColumn } from '../names.ts';
import type { Execution, Planning } from '../statement.ts';
import type { Select } from '../syntax/ast.ts';
import { planTerm } from '../terms/index.ts';
import type { ReadWhere } from '../where/read.ts';
import { inWords } from '../where/wording.ts';
import { NO_LIMIT } from './limits.ts';

const MAX_NEIGHBOURS = 1000;

type Vector = readonly number[];

export interface Nearest {
  readonly column: Column;
  readonly index: Index;
  /** An index that is built over old rows leaves out the vectors that it could not have taken. */
  readonly holds: (vector: Value) => boolean;
  /** Gives the score of each stored vector. Higher is nearer. */
  readonly scorer: (execution: Execution) => (vector: Vector) => number;
}

export function planNearest({ orderBy }: Select, table: Table, planning: Planning): Nearest | undefined {
  const ordering = orderBy?.items.find(({ nearestTo }) => nearestTo);
  if (!orderBy || !ordering?.nearestTo) return undefined;
  const { span, nearestTo } = ordering;
  const column = resolveColumn(table, ordering.column, planning);
  const { name, type } = column;
  if (orderBy.items.length > 1) throw invalid('ANN OF must be the only item of ORDER BY.', { span: orderBy.span });
  if (ordering.descending) throw invalid('ANN OF gives the nearest rows first, and takes no DESC.', { span });
  if (type.kind !== 'vector' || type.element.kind !== 'float') {
    throw invalid(`ANN OF searches a vector of floats, and ${quoteName(name)} has type ${type.name}.`, { span });
  }
  const target = planTerm(nearestTo, { keyspace: table.keyspace, table: table.name, name, type }, planning);
  const index = table.indexes.find((each) => each.kind === 'sai' && each.column === name);
  if (!index) {
    throw invalid(`ANN OF needs a storage-attached index on ${quoteName(name)}.`, {
      span,
      why: 'Rows are stored by their key, which says nothing of their vectors. Only the index knows which are alike.',
    });
  }
  const kind = similarityOf(index);
  const scorer: Nearest['scorer'] = (execution) => {
    const wanted = checkedTarget(target(execution), index, nearestTo.span);
    return (vector) => similarity(kind, vector, wanted);
  };
  const holds = (vector: Value): boolean => Array.isArray(vector) && !whyUnindexable(kind, vector);
  return { column, index, holds, scorer };
}

function checkedTarget(target: unknown, index: Index, span: Span): Vector {
  if (!Array.isArray(target)) throw invalid('ANN OF needs a vector.', { span });
  const fault = whyUnindexable(similarityOf(index), target);
  if (fault) throw invalid(`Index ${quoteName(index.name)} ${fault}.`, { span });
  return target;
}

export function checkNearest(statement: Select, { layout }: ReadWhere, grouped: boolean): void {
  const { table, tokens, key, namesPartitions, clustering, slicing, others } = layout;
  const refuse = (message: string): Refusal =>
    invalid(message, {
      span: statement.orderBy?.span,
      why: 'Each node finds its own few best rows in its index, and the coordinator keeps the best of those.',
    });
  if (grouped) throw refuse('ANN OF cannot be used with aggregates or GROUP BY.');
  if (statement.distinct) throw refuse('ANN OF finds rows, so it cannot be used with DISTINCT.');
  if (statement.perPartitionLimit) throw refuse('ANN OF cannot be used with PER PARTITION LIMIT.');
  if (!statement.limit) throw refuse('ANN OF needs a LIMIT, which says how many neighbours to find.');
  const slices = (namesPartitions || tokens.length > 0) && slicing.length === clustering.length;
  const unindexed = [...(slices ? [] : clustering), ...others].find(({ columns }) =>
    columns.some(({ name }) => !table.indexes.some((index) => index.column === name)),
  );
  const filter = namesPartitions ? unindexed : (key[0] ?? unindexed);
  if (!filter) return;
  throw invalid(`ANN OF cannot be combined with a filter on ${inWords(filter.columns)}, even by ALLOW FILTERING.`, {
    span: filter.span,
    why: 'The index picks the nearest rows before any row is read, so a filter could only throw some of them away. Give the whole partition key, or restrict columns that have storage-attached indexes.',
  });
}

/** The search cannot merge replicas or be resumed, so Cassandra lowers the consistency level and does not page. */
export function executionForNearest(execution: Execution, limit: number): Execution {
  const { consistency, pageSize, warnings } = execution;
  if (consistency === 'SERIAL' || consistency === 'LOCAL_SERIAL') throw invalid(`ANN OF cannot run at ${consistency}.`);
  if (limit > MAX_NEIGHBOURS) {
    throw invalid(`ANN OF needs a LIMIT of at most ${MAX_NEIGHBOURS}${limit === NO_LIMIT ? '' : `, not ${limit}`}.`);
  }
  const lowered = consistency === 'ANY' ? consistency : consistency.startsWith('LOCAL') ? 'LOCAL_ONE' : 'ONE';
  if (lowered !== consistency) {
    warnings.push(`A nearest-neighbour search asks one replica, so it ran at ${lowered} and not at ${consistency}.`);
  }
  if (pageSize > 0 && pageSize < limit) {
    warnings.push(
      `A nearest-neighbour search is not paged, so its LIMIT of ${limit} replaced the page size of ${pageSize}.`,
    );
  }
  return { ...execution, consistency: lowered, pageSize: 0, pagingState: undefined };
}
