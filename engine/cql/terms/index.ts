/** A term is a value that needs no row: a literal, a bind marker, or a function of those. */
import type { CqlType } from '../../values/index.ts';
import { UNFIT } from '../functions/overload.ts';
import type { BoundValue, ColumnSpec, Execution, Planning } from '../statement.ts';
import type * as ast from '../syntax/ast.ts';
import { compileConstant, compileMarker } from './literals.ts';
import { scopeOf } from './read.ts';

export { planJsonRow } from './json-row.ts';
export { planMask } from './mask.ts';

export type Term = (execution: Execution) => BoundValue;

/** Checks a term against what receives it, registers its bind markers, and works out now whatever can be. */
export function planTerm(node: ast.Term, receiver: ColumnSpec, planning: Planning): Term {
  if (node.kind === 'marker') return compileMarker(node, receiver, planning);
  if (node.kind === 'constant') return compileConstant(node, receiver, planning).evaluate as Term;
  const { keyspace } = receiver;
  const table = planning.schema.keyspaces.get(keyspace)?.tables.get(receiver.table);
  return scopeOf({ planning, keyspace, table }).read(node).compile(receiver).evaluate as Term;
}

/** Whether the term has the shape of a value of the type. */
export function fits(node: ast.Term, type: CqlType, planning: Planning): boolean {
  return (
    scopeOf({ planning, keyspace: planning.keyspace ?? '', table: undefined })
      .read(node)
      .fit(type) !== UNFIT
  );
}
