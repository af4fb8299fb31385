/** The cells and tombstones that each kind of change to a column comes down to. An unset value gives none. */
import { invalid } from '../../errors.ts';
import type { Column, Table } from '../../schema/model.ts';
import type { ComplexCell, ElementCell, Stamp } from '../../storage/rows/row.ts';
import { disassemble, integer, mapKey, quoteName, setOf } from '../../values/index.ts';
import { type CqlType, EMPTY, type Integer, type ListType, type Value } from '../../values/type.ts';
import { type BoundValue, type Planning, UNSET } from '../statement.ts';
import type { Assignment, ColumnPart, Update } from '../syntax/ast.ts';
import { planTerm, type Term } from '../terms/index.ts';
import { refuseArithmetic, refuseCounterAssignment, refuseFrozen } from './lessons.ts';
import { pathAt } from './lists.ts';
import { namesPart, type Part, planPart, requiredKey } from './parts.ts';
import { type Operation, specOf } from './plan.ts';
import { forTombstone, justBefore } from './using.ts';

/** `column = value`, in an UPDATE or an INSERT. Null writes a tombstone. */
export function setColumn(column: Column, term: Term): Operation {
  const { type } = column;
  if (!type.multiCell) {
    return blind(column, (execution, stamp) => {
      const value = term(execution);
      return value === UNSET ? undefined : { stamp: value === null ? forTombstone(stamp) : stamp, value };
    });
  }
  // Nothing is read, so the old elements are unknown. One tombstone hides them all.
  return blind(column, (execution, stamp, paths) => {
    const value = term(execution);
    if (value === UNSET) return undefined;
    const listPath = type.kind === 'list' ? paths.append(execution, itemsOf(value).length) : noPath;
    return { deletion: justBefore(stamp), elements: elementCells(type, value, stamp, listPath) };
  });
}

export function planAssignment(
  ast: Assignment,
  column: Column,
  update: Update,
  table: Table,
  planning: Planning,
): Operation {
  const { target, operation } = ast;
  const { type } = column;
  const term = (receiving: CqlType, name = column.name): Term =>
    planTerm(ast.value, specOf(table, name, receiving), planning);
  if (namesPart(target)) {
    const part = changeablePart(target, column, table, planning);
    if (type.kind === 'set') {
      const name = quoteName(column.name);
      throw invalid(`A set has no keys or positions to assign to. Add to it with ${name} = ${name} + {…}.`, {
        span: target.span,
      });
    }
    return setPart(column, target, part, term(part.type, part.name));
  }
  if (type.kind === 'counter') {
    if (operation === 'set' || operation === 'prepend') throw refuseCounterAssignment(ast, column, planning);
    return count(column, ast, term(type));
  }
  if (operation === 'set') return setColumn(column, term(type));
  if (type.kind !== 'list' && type.kind !== 'set' && type.kind !== 'map')
    throw refuseArithmetic(ast, column, update, planning);
  if (!type.multiCell) throw refuseFrozen(column, ast.span);
  if (operation === 'subtract') {
    if (type.kind === 'list') return removeValues(column, type, term(type));
    return removePaths(column, term(type.kind === 'map' ? setOf(type.key, false) : type));
  }
  if (operation === 'prepend' && type.kind !== 'list') {
    const name = quoteName(column.name);
    throw invalid(`A ${type.kind} is kept sorted, so nothing can be put at its front. Write ${name} = ${name} + {…}.`, {
      span: ast.span,
    });
  }
  return addElements(column, operation === 'add' ? 'append' : 'prepend', term(type));
}

/** `DELETE column`, or a part of it. */
export function planDeletion(target: ColumnPart, column: Column, table: Table, planning: Planning): Operation {
  if (!namesPart(target)) return deleteColumn(column);
  const part = changeablePart(target, column, table, planning);
  const operation = setPart(column, target, part, () => null);
  if (column.type.kind === 'map') return operation;
  return {
    ...operation,
    run: (execution, ...rest) => (part.key(execution) === UNSET ? undefined : operation.run(execution, ...rest)),
  };
}

export function deleteColumn(column: Column): Operation {
  return blind(column, (_, stamp) =>
    column.type.multiCell ? { deletion: stamp, elements: [] } : { stamp, value: null },
  );
}

function blind(column: Column, run: Operation['run']): Operation {
  return { column, readsList: false, run };
}

function changeablePart(target: ColumnPart, column: Column, table: Table, planning: Planning): Part {
  const part = planPart(target, column, table, planning);
  if (!column.type.multiCell) throw refuseFrozen(column, target.span);
  return part;
}

function setPart(column: Column, target: ColumnPart, part: Part, term: Term): Operation {
  const readsList = column.type.kind === 'list';
  return {
    column,
    readsList,
    run(execution, stamp, _, list) {
      const key = requiredKey(part, target, execution);
      const path = readsList ? pathAt(list, key, column, target.span) : key;
      const value = term(execution);
      if (value === UNSET) return undefined;
      return value === null ? tombstones([path], stamp) : changed([{ stamp, value, path }]);
    },
  };
}

function addElements(column: Column, end: 'append' | 'prepend', term: Term): Operation {
  const { type } = column;
  return blind(column, (execution, stamp, paths) => {
    const items = itemsOf(term(execution));
    return changed(
      elementCells(type, items, stamp, type.kind === 'list' ? paths[end](execution, items.length) : noPath),
    );
  });
}

/** A set's element and a map's key are the path of a cell, so its tombstone can be written blind. */
function removePaths(column: Column, term: Term): Operation {
  return blind(column, (execution, stamp) => tombstones(itemsOf(term(execution)), stamp));
}

/** Values are matched by their bytes, so removing 1.0 leaves 1.00. */
function removeValues(column: Column, { element }: ListType, term: Term): Operation {
  const bytesOf = mapKey(element);
  return {
    column,
    readsList: true,
    run(execution, stamp, _, list) {
      const unwanted = new Set(itemsOf(term(execution)).map((value) => bytesOf(value)));
      const paths = list.filter(({ value }) => unwanted.has(bytesOf(value))).map(({ path }) => path);
      return tombstones(paths, stamp);
    },
  };
}

/** The cell holds the change. The replica that leads the write turns it into a count. */
function count(column: Column, { operation, value: { span } }: Assignment, term: Term): Operation {
  return blind(column, (execution, stamp) => {
    const value = term(execution);
    if (value === UNSET) return undefined;
    if (value === null || value === EMPTY)
      throw invalid('A counter changes by a whole number, and null is none.', { span });
    if (operation === 'add') return { stamp, value };
    const negated = -BigInt(value as Integer);
    if (negated !== BigInt.asIntN(64, negated))
      throw invalid(`A counter has 64 bits, too few to go up by ${negated}.`, { span });
    return { stamp, value: integer(negated) };
  });
}

function itemsOf(collection: BoundValue): readonly Value[] {
  return Array.isArray(collection) ? collection : [];
}

function noPath(): Value {
  return null;
}

/** A user type's null fields get no cell. */
function elementCells(type: CqlType, whole: Value, stamp: Stamp, listPath: (index: number) => Value): ElementCell[] {
  const cells: ElementCell[] = [];
  for (const { path, value } of disassemble(type, itemsOf(whole), listPath)) {
    if (value !== null) cells.push({ stamp, value, path });
  }
  return cells;
}

function tombstones(paths: readonly Value[], written: Stamp): ComplexCell | undefined {
  const stamp = forTombstone(written);
  return changed(paths.map((path) => ({ stamp, value: null, path })));
}

function changed(elements: readonly ElementCell[]): ComplexCell | undefined {
  return elements.length > 0 ? { deletion: undefined, elements } : undefined;
}
