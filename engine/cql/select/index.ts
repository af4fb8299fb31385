/** SELECT: planned once against the schema, then run as often as wanted. */
import { Refusal } from '../../errors.ts';
import { resolveTable } from '../names.ts';
import type { Planned, Planning } from '../statement.ts';
import type { Select } from '../syntax/ast.ts';
import { partitionKeyMarkers } from '../where/partitions.ts';
import { fixesFor } from './fixes.ts';
import { planQuery, type Query, readQuery, type SelectPlan } from './plan.ts';
import { SelectRunner } from './run.ts';

export type { SelectPlan } from './plan.ts';
export { type Verdict, verdictOf } from './verdict.ts';

export interface PlannedSelect extends Planned {
  readonly plan: SelectPlan;
}

export function planSelect(statement: Select, planning: Planning): PlannedSelect {
  const table = resolveTable(statement.table, planning);
  const plan = planOrTeach(readQuery(statement, table, planning), planning);
  const runner = new SelectRunner(plan, planning);
  return {
    plan,
    columns: plan.selection.columns,
    partitionKeyMarkers: partitionKeyMarkers(plan.where.layout),
    run: (execution) => runner.run(execution),
  };
}

function planOrTeach(query: Query, planning: Planning): SelectPlan {
  try {
    return planQuery(query, planning);
  } catch (error) {
    if (!(error instanceof Refusal) || error.lesson.fixes?.length) throw error;
    throw new Refusal(error.code, error.message, { ...error.lesson, fixes: fixesFor(query, planning) });
  }
}
