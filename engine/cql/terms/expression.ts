import { Refusal, type Span } from '../../errors.ts';
import type { Table } from '../../schema/model.ts';
import type { RowView } from '../../storage/read/reader.ts';
import { type CqlType, freeze, reinterpret, sameType, type Value } from '../../values/index.ts';
import { type Aggregate, type Argument, typeFit, UNFIT } from '../functions/overload.ts';
import type { BoundValue, ColumnSpec, Execution, Planning } from '../statement.ts';
import type { Selector, Term } from '../syntax/ast.ts';
import { mismatch } from './mismatch.ts';

export type Syntax = Term | Selector;

/** Only an expression of a select list reads the row. */
export type Evaluate = (execution: Execution, row: RowView) => BoundValue;

export interface Compiled {
  readonly evaluate: Evaluate;
  /** Present if planning could work the value out. */
  readonly constant?: Value;
}

/**
 * An expression is planned in two steps. It is first read for what it could be, so that the call around it can choose
 * an overload, and then compiled for the type that it turned out to be wanted as.
 */
export interface Expression extends Argument {
  /** The type it has wherever it stands. Most literals have none. */
  readonly ownType: CqlType | undefined;
  /** The first bind marker in it. */
  readonly marker?: Span;
  /** Gives values of the receiver's type, or refuses. */
  compile(receiver: ColumnSpec): Compiled;
}

/** Where an expression stands. */
export interface Scope {
  readonly planning: Planning;
  readonly keyspace: string;
  readonly table: Table | undefined;
  read(node: Syntax): Expression;
  /** Only in a select list. It takes over the call of an aggregate. */
  readonly aggregate?: (overload: Aggregate, compileArgument: () => Compiled, span: Span) => Compiled;
}

export function firstMarker(parts: readonly Expression[]): Span | undefined {
  return parts.find(({ marker }) => marker)?.marker;
}

export function constant(value: Value): Compiled {
  return { evaluate: () => value, constant: value };
}

/** Computes a value from others: once and now if they are all constant, and otherwise on each run. */
export function combine(parts: readonly Compiled[], compute: (values: BoundValue[]) => Value): Compiled {
  if (parts.every((part) => part.constant !== undefined))
    return constant(compute(parts.map((part) => part.constant as Value)));
  return { evaluate: (execution, row) => compute(parts.map((part) => part.evaluate(execution, row))) };
}

/** Gives a refusal from the layers below, which know no text, the place that it is about. */
export function locate(error: unknown, span: Span): unknown {
  if (!(error instanceof Refusal) || error.lesson.span) return error;
  return new Refusal(error.code, error.message, { ...error.lesson, span });
}

/** Hands values of one type to a receiver that can read their bytes. */
export function deliver(compiled: Compiled, source: CqlType, target: CqlType, span: Span): Compiled {
  if (sameType(freeze(source), freeze(target))) return compiled;
  return combine([compiled], ([value]) => {
    try {
      return reinterpret(target, source, value as Value);
    } catch (error) {
      throw locate(error, span);
    }
  });
}

/** An expression whose type is settled, such as a column. */
export function typed(node: Syntax, type: CqlType, scope: Scope, compile: () => Compiled): Expression {
  return {
    span: node.span,
    ownType: type,
    naturalType: type,
    fit: (wanted) => typeFit(type, wanted),
    compile(receiver) {
      if (typeFit(freeze(type), receiver.type) === UNFIT) throw mismatch(node, type, receiver, scope.planning);
      return deliver(compile(), type, receiver.type, node.span);
    },
  };
}

/** The receiver of one part of a value. Its name is what a driver is told that a bind marker there is called. */
export function partOf({ keyspace, table }: Scope, name: string, type: CqlType): ColumnSpec {
  return { keyspace, table: table?.name ?? '', name, type };
}
