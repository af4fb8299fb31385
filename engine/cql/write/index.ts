/**
 * INSERT, UPDATE, DELETE and BATCH. All of them come down to one thing: time-stamped cells and tombstones, added under a
 * key without looking at what is there. Only a few list operations and the conditional writes read first. A statement
 * builds every mutation before it hands any to the cluster, so one that is refused has written nothing.
 */

import { write } from '../../cluster/write.ts';
import { invalid } from '../../errors.ts';
import { viewsOf } from '../../schema/lookup.ts';
import type { Keyspace, Table } from '../../schema/model.ts';
import { type BoundValue, type Execution, type Planned, type Planning, type Result, VOID } from '../statement.ts';
import type { Batch, Modification } from '../syntax/ast.ts';
import { applyBatch, checkBatch, checkBatchClause } from './batch.ts';
import { planDelete } from './delete.ts';
import { planInsert } from './insert.ts';
import { ListPaths } from './lists.ts';
import { mutationsOf } from './mutations.ts';
import type { StatementPlan, WritePlan } from './plan.ts';
import { writableTable } from './table-rules.ts';
import { transact } from './transaction.ts';
import { planUpdate } from './update.ts';
import { planTimestamp } from './using.ts';

export function planWrite(ast: Modification | Batch, planning: Planning): Planned {
  return ast.kind === 'batch' ? planBatch(ast, planning) : new PlannedWrite(planModification(ast, planning));
}

/** Runs the native protocol's batch, whose statements are prepared apart and have their own values. */
export function runBatch(
  type: Batch['type'],
  parts: readonly { readonly planned: Planned; readonly values: readonly BoundValue[] }[],
  execution: Execution,
): Result {
  const writes = parts.map(({ planned, values }) => {
    if (!(planned instanceof PlannedWrite)) throw invalid('A batch holds only INSERT, UPDATE and DELETE statements.');
    return { plan: planned.plan, execution: { ...execution, values } };
  });
  const plans = writes.map(({ plan }) => plan);
  checkBatch(type, plans);
  return applyBatch(type, writes, execution);
}

class PlannedWrite implements Planned {
  readonly partitionKeyMarkers: readonly number[] | undefined;

  constructor(readonly plan: WritePlan) {
    this.partitionKeyMarkers = plan.where.partitionKeyMarkers;
  }

  run(execution: Execution): Result {
    const { plan } = this;
    if (plan.guard) return transact([{ plan, execution }], execution, false);
    write(execution.cluster, execution, mutationsOf(plan, execution, new ListPaths()));
    return VOID;
  }
}

function planModification(ast: Modification, planning: Planning): WritePlan {
  const table = writableTable(ast, planning);
  return {
    ...planStatement(ast, table, planning),
    views: viewsOf(planning.schema.keyspaces.get(table.keyspace) as Keyspace, table),
  };
}

function planStatement(ast: Modification, table: Table, planning: Planning): StatementPlan {
  if (ast.kind === 'insert') return planInsert(ast, table, planning);
  return ast.kind === 'update' ? planUpdate(ast, table, planning) : planDelete(ast, table, planning);
}

function planBatch(ast: Batch, planning: Planning): Planned {
  const plans = ast.statements.map((statement) => planModification(statement, planning));
  checkBatch(ast.type, plans, { ast, text: planning.text });
  checkBatchClause(ast, plans, planning);
  const timestamp = planTimestamp(ast.using, plans[0]?.table, planning);
  const oneTable = plans.every(({ table }) => table === plans[0].table);
  return {
    partitionKeyMarkers: oneTable ? plans[0]?.where.partitionKeyMarkers : undefined,
    run(request) {
      const execution = ast.using ? { ...request, timestampMicros: timestamp(request) } : request;
      const writes = plans.map((plan) => ({ plan, execution }));
      return applyBatch(ast.type, writes, execution);
    },
  };
}
