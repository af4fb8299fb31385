/**
 * A batch is not a transaction in SQL's sense. Its statements do not see each other's writes, they share a timestamp, and
 * readers can see one partition changed before another. The batch log promises only that all will be written in the end.
 */
import { write } from '../../cluster/write.ts';
import { type Fix, invalid } from '../../errors.ts';
import { isCounterTable } from '../../schema/lookup.ts';
import { replaceSpan } from '../names.ts';
import { type Execution, type Planning, type Result, VOID } from '../statement.ts';
import type { Batch } from '../syntax/ast.ts';
import { byPartition } from './combine.ts';
import { ListPaths } from './lists.ts';
import { mutationsOf } from './mutations.ts';
import type { BoundWrite, WritePlan } from './plan.ts';
import { leaveOut, refuseChosenTimestamp } from './table-rules.ts';
import { transact } from './transaction.ts';

export function applyBatch(type: Batch['type'], writes: readonly BoundWrite[], request: Execution): Result {
  if (writes.some(({ plan }) => plan.guard)) return transact(writes, request, true);
  const { cluster } = request;
  const paths = new ListPaths();
  const mutations = writes.flatMap(({ plan, execution }) => mutationsOf(plan, execution, paths));
  write(cluster, request, byPartition(cluster, mutations), type === 'logged' ? 'logged' : 'unlogged');
  return VOID;
}

/** Which statements can go together. A batch of the native protocol has no `source`, and so no text to point at. */
export function checkBatch(
  type: Batch['type'],
  plans: readonly WritePlan[],
  source?: { ast: Batch; text: string },
): void {
  const counter = plans.find(({ table }) => isCounterTable(table));
  const ordinary = plans.find(({ table }) => !isCounterTable(table));
  const spanOf = ({ ast }: WritePlan) => source && ast.table.span;
  const beginWith = (words: string): Fix[] => {
    if (!source) return [];
    const { span, using, statements } = source.ast;
    const opening = { start: span.start, end: (using ?? statements[0]).span.start };
    const gap = /(?<!\s)\s*$/.exec(source.text.slice(opening.start, opening.end))?.[0] || ' ';
    return [{ title: `Use ${words}`, statement: replaceSpan(source.text, opening, words + gap) }];
  };
  if (counter && ordinary) {
    throw invalid('Counter tables and other tables cannot share a batch.', {
      span: spanOf(counter),
      why: 'An ordinary write can be repeated safely and an increment cannot, so they reach their replicas in different ways.',
    });
  }
  if (counter && type === 'logged') {
    throw invalid('A logged batch cannot write to a counter table.', {
      span: spanOf(counter),
      why: 'If the coordinator fails, the batch log is replayed, and an increment that had already arrived would count twice.',
      fixes: beginWith('BEGIN COUNTER BATCH'),
    });
  }
  if (ordinary && type === 'counter') {
    throw invalid('A counter batch can write only to counter tables.', {
      span: spanOf(ordinary),
      fixes: beginWith('BEGIN BATCH'),
    });
  }
  const elsewhere = plans.find(({ table }) => table.id !== plans[0].table.id);
  if (elsewhere && plans.some(({ guard }) => guard)) {
    throw invalid('A batch with an IF clause must stay within one table.', {
      span: spanOf(elsewhere),
      why: 'The replicas of one partition agree on whether the batch applies. There is no agreement across partitions.',
    });
  }
}

/** The USING clause of the batch itself. */
export function checkBatchClause({ type, using }: Batch, plans: readonly WritePlan[], planning: Planning): void {
  if (!using) return;
  const { span } = using;
  if (using.ttl) throw invalid('A batch takes no TTL. Give USING TTL to each of its statements.', { span });
  if (plans.some(({ guard }) => guard)) throw refuseChosenTimestamp(using, planning);
  const fixes = [leaveOut("the batch's timestamp", span, planning)];
  if (type === 'counter' || plans.some(({ table }) => isCounterTable(table))) {
    throw invalid('A batch of counter writes takes no timestamp.', { span, fixes });
  }
  if (plans.some(({ ast }) => ast.using?.timestamp)) {
    throw invalid('A timestamp goes on the batch or on its statements, not on both.', { span, fixes });
  }
}
