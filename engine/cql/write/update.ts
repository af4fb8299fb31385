/** UPDATE stores cells under a key, whether or not a row is there. It leaves no marker, so the row lasts as they do. */
import { isKeyColumn } from '../../schema/lookup.ts';
import type { Table } from '../../schema/model.ts';
import { resolveColumn } from '../names.ts';
import type { Planning } from '../statement.ts';
import type { Update } from '../syntax/ast.ts';
import { planWriteWhere } from '../where/index.ts';
import { planGuard } from './conditions.ts';
import { refuseKeyChange } from './lessons.ts';
import { planAssignment } from './operations.ts';
import { byRow, type StatementPlan, touchesOnlyStatics } from './plan.ts';
import { planStamp } from './using.ts';

export function planUpdate(ast: Update, table: Table, planning: Planning): StatementPlan {
  const operations = ast.assignments.map((assignment) => {
    const column = resolveColumn(table, assignment.target.column, planning);
    if (isKeyColumn(column)) throw refuseKeyChange(assignment, column, ast, table, planning);
    return planAssignment(assignment, column, ast, table, planning);
  });
  const guard = planGuard(ast.if, table, planning);
  const onlyStatics = touchesOnlyStatics(operations, guard);
  const where = planWriteWhere(ast.where.relations, table, planning, {
    statement: 'UPDATE',
    onlyStatics,
    span: ast.span,
  });
  return { ast, table, where, stamp: planStamp(ast, table, planning), ...byRow(operations), marksRow: false, guard };
}
