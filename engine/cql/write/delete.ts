/** DELETE removes nothing. It adds a tombstone: for a cell, an element, a row, a range of rows or a partition. */
import { invalid } from '../../errors.ts';
import { isKeyColumn } from '../../schema/lookup.ts';
import type { Table } from '../../schema/model.ts';
import { resolveColumn } from '../names.ts';
import type { Planning } from '../statement.ts';
import type { Delete } from '../syntax/ast.ts';
import { planWriteWhere } from '../where/index.ts';
import { planGuard } from './conditions.ts';
import { refuseKeyDeletion, refuseRangeOfCells } from './lessons.ts';
import { deleteColumn, planDeletion } from './operations.ts';
import { byRow, type StatementPlan, touchesOnlyStatics } from './plan.ts';
import { planStamp } from './using.ts';

export function planDelete(ast: Delete, table: Table, planning: Planning): StatementPlan {
  const operations = ast.targets.map((target) => {
    const column = resolveColumn(table, target.column, planning);
    if (isKeyColumn(column)) throw refuseKeyDeletion(target, column);
    return planDeletion(target, column, table, planning);
  });
  const guard = planGuard(ast.if, table, planning);
  const onlyStatics = touchesOnlyStatics(operations, guard);
  const where = planWriteWhere(ast.where.relations, table, planning, {
    statement: 'DELETE',
    onlyStatics,
    span: ast.span,
  });
  if (guard && !where.wholeRows && !onlyStatics) {
    throw invalid('A DELETE with IF must name one row, by its whole primary key.', {
      span: ast.where.span,
      why: 'The condition is tested on one row. Only a DELETE that removes and tests nothing but static columns can do without one.',
    });
  }
  if (operations.length > 0 && !where.wholeRows && !onlyStatics) throw refuseRangeOfCells(ast, table, planning);
  if (table.compactStorage && operations.length === 0) {
    if (guard && table.clustering.length === 0) {
      throw invalid('A conditional DELETE from this COMPACT STORAGE table must name the columns to delete.', {
        span: ast.table.span,
        why: 'The table has a hidden clustering column, and keeps its own columns as statics. So this would delete a whole partition, which IF cannot guard.',
      });
    }
    // A compact row is one cell, so a tombstone for that cell deletes it.
    if (where.restrictsClustering && where.wholeRows) {
      operations.push(...table.columns.filter((column) => !isKeyColumn(column)).map(deleteColumn));
    }
  }
  return { ast, table, where, stamp: planStamp(ast, table, planning), ...byRow(operations), marksRow: false, guard };
}
