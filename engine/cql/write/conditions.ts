/** IF clauses. Unlike WHERE they can compare with null, which is what every column of a missing row holds. */
import { invalid } from '../../errors.ts';
import { isKeyColumn } from '../../schema/lookup.ts';
import type { Column, Table } from '../../schema/model.ts';
import { holdsDuration } from '../../schema/type-tree.ts';
import { listOf, quoteName } from '../../values/index.ts';
import type { CqlType, Value } from '../../values/type.ts';
import { resolveColumn } from '../names.ts';
import { type Execution, type Planning, UNSET } from '../statement.ts';
import type { ColumnPart, Comparison, Condition, IfClause, InValues, Term } from '../syntax/ast.ts';
import { planTerm } from '../terms/index.ts';
import { comparisonTest, containsKeyTest, containsTest, inTest, mapEntry, type ValueTest } from '../where/index.ts';
import { containedType } from '../where/operators.ts';
import { namesPart, planPart, requiredKey } from './parts.ts';
import { type ColumnCondition, type Guard, specOf } from './plan.ts';

type Binder = (execution: Execution) => ValueTest;

/** What a condition looks at: a column or a part of one. */
interface Subject {
  readonly name: string;
  readonly type: CqlType;
  readonly table: Table;
}

export function planGuard(ast: IfClause | undefined, table: Table, planning: Planning): Guard | undefined {
  if (!ast) return undefined;
  const conditions =
    ast.kind === 'conditions' ? ast.conditions.map((each) => planCondition(each, table, planning)) : [];
  // A failure reports its columns in this order.
  const isStatic = ({ column }: ColumnCondition): number => Number(column.kind === 'static');
  return { kind: ast.kind, conditions: conditions.sort((a, b) => isStatic(a) - isStatic(b)) };
}

function planCondition(ast: Condition, table: Table, planning: Planning): ColumnCondition {
  const { target } = ast;
  const column = resolveColumn(table, target.column, planning);
  if (isKeyColumn(column)) {
    throw invalid(`${quoteName(column.name)} is part of the primary key, so it belongs in WHERE and not in IF.`, {
      span: ast.span,
      why: 'WHERE names the row, and IF tests its cells. To ask whether the row is there, write IF EXISTS.',
    });
  }
  if (!namesPart(target))
    return { column, bind: planTest(ast, { name: column.name, type: column.type, table }, planning) };
  if (column.type.kind === 'set' && target.key) {
    throw invalid(`A set has no keys or positions. Test it with ${quoteName(column.name)} CONTAINS ….`, {
      span: target.span,
    });
  }
  const part = planPart(target, column, table, planning);
  const bind = planTest(ast, { name: part.name, type: part.type, table }, planning);
  return {
    column,
    bind(execution) {
      const key = requiredKey(part, target, execution);
      const test = bind(execution);
      return (whole) => test(partOf(whole, key, column, target));
    },
  };
}

function partOf(whole: Value, key: Value, { type }: Column, { span }: ColumnPart): Value {
  if (type.kind === 'map') return mapEntry(type, whole, key);
  if (whole === null && !type.multiCell) return null;
  if (typeof key !== 'number' || key < 0) throw invalid('The positions of a list count up from 0.', { span });
  return Array.isArray(whole) ? (whole[key] ?? null) : null;
}

function planTest(ast: Condition, subject: Subject, planning: Planning): Binder {
  if (ast.operator === 'IN') return planIn(ast.values, subject, planning);
  const { operator, span } = ast;
  const { name, type } = subject;
  const needed = (value: Value): Value => {
    if (value !== null) return value;
    throw invalid(
      `${operator} needs a value. Only =, != and IN can test for null${type.multiCell ? ', which an empty collection also is' : ''}.`,
      { span },
    );
  };
  if (operator === 'CONTAINS KEY') {
    if (type.kind !== 'map')
      throw invalid(`CONTAINS KEY needs a map, and ${quoteName(name)} is of type ${type.name}.`, { span });
    const key = planOperand(ast.value, { ...subject, name: `key(${name})`, type: type.key }, planning);
    return (execution) => containsKeyTest(type, needed(key(execution)));
  }
  if (operator === 'CONTAINS') {
    if (type.kind !== 'list' && type.kind !== 'set' && type.kind !== 'map') {
      throw invalid(`CONTAINS needs a collection, and ${quoteName(name)} is of type ${type.name}.`, { span });
    }
    const element = planOperand(ast.value, { ...subject, name: `value(${name})`, type: containedType(type) }, planning);
    return (execution) => containsTest(type, needed(element(execution)));
  }
  const operand = planOperand(ast.value, subject, planning);
  if (operator === '=' || operator === '!=') return (execution) => equalityTest(operator, type, operand(execution));
  if (holdsDuration(type)) {
    throw invalid(`Durations have no order, so ${operator} cannot compare them.`, {
      span,
      why: 'Months and days vary in length: one month is neither more nor less than 30 days.',
    });
  }
  return (execution) => comparisonTest(operator, type, needed(operand(execution)));
}

function equalityTest(operator: Extract<Comparison, '=' | '!='>, type: CqlType, operand: Value): ValueTest {
  const equals: ValueTest = operand === null ? (value) => value === null : comparisonTest('=', type, operand);
  return operator === '=' ? equals : (value) => !equals(value);
}

/** An unset value in the list is passed over. */
function planIn(values: InValues, { name, type, table }: Subject, planning: Planning): Binder {
  const terms =
    'kind' in values
      ? [planTerm(values, specOf(table, `in(${name})`, listOf(type, true)), planning)]
      : values.map((value) => planTerm(value, specOf(table, name, type), planning));
  return (execution) => {
    const bound = terms.map((term) => term(execution)).filter((value) => value !== UNSET);
    if ('kind' in values && !Array.isArray(bound[0]))
      throw invalid('The marker after IN needs a list.', { span: values.span });
    const operands = ('kind' in values ? (bound[0] as readonly Value[]) : bound).map((value) => asStored(type, value));
    const present = operands.filter((operand) => operand !== null);
    const among = inTest(type, present);
    return (value) => (value === null ? present.length < operands.length : among(value));
  };
}

function planOperand(ast: Term, { name, type, table }: Subject, planning: Planning): (execution: Execution) => Value {
  const term = planTerm(ast, specOf(table, name, type), planning);
  return (execution) => {
    const value = term(execution);
    if (value === UNSET) throw invalid(`The marker for ${name} in IF needs a value.`, { span: ast.span });
    return asStored(type, value);
  };
}

/** An unfrozen collection without elements leaves no cells, so it is null. */
function asStored(type: CqlType, value: Value): Value {
  return type.multiCell && type.kind !== 'udt' && Array.isArray(value) && value.length === 0 ? null : value;
}
