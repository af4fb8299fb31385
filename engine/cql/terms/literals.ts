import type { Span } from '../../errors.ts';
import { compareDecimals, parseDecimal } from '../../values/decimal.ts';
import { type CqlType, literalKinds, NATIVE, parseConstant } from '../../values/index.ts';
import { EXACT, type Fit, LOOSE, UNFIT } from '../functions/overload.ts';
import { nowMillis } from '../functions/time.ts';
import type { BoundValue, ColumnSpec, Execution, Planning } from '../statement.ts';
import type { Constant, Marker, NullLiteral } from '../syntax/ast.ts';
import { type Compiled, constant, type Expression, locate, type Scope } from './expression.ts';
import { mismatch } from './mismatch.ts';

/** A number takes the first of int, bigint and varint, or of double and decimal, that holds it exactly. */
function naturalType({ type, text }: Constant): CqlType {
  switch (type) {
    case 'string':
      return /^\p{ASCII}*$/u.test(text) ? NATIVE.ascii : NATIVE.text;
    case 'integer': {
      const value = Number(text);
      if (value === (value | 0)) return NATIVE.int;
      return Math.abs(value) <= 2 ** 63 && BigInt.asIntN(64, BigInt(text)) === BigInt(text)
        ? NATIVE.bigint
        : NATIVE.varint;
    }
    case 'float': {
      if (!/\d/.test(text)) return NATIVE.double;
      const value = Number(text);
      const exact = Number.isFinite(value) && compareDecimals(parseDecimal(text), parseDecimal(String(value))) === 0;
      return exact ? NATIVE.double : NATIVE.decimal;
    }
    case 'hex':
      return NATIVE.blob;
    default:
      return NATIVE[type];
  }
}

export function compileConstant(node: Constant, receiver: ColumnSpec, planning: Planning): Compiled {
  const { type } = receiver;
  if (!literalKinds(type).includes(node.type)) throw mismatch(node, undefined, receiver, planning);
  if (type.kind === 'timestamp' && /^now$/i.test(node.text)) return { evaluate: nowMillis };
  try {
    return constant(parseConstant(type, node.type, node.text));
  } catch (error) {
    throw locate(error, node.span);
  }
}

/** A class, so that the thousands of numbers in a vector share their methods and work nothing out until asked. */
export class ConstantExpression implements Expression {
  readonly span: Span;
  readonly ownType = undefined;
  private natural: CqlType | undefined;

  constructor(
    private readonly node: Constant,
    private readonly planning: Planning,
  ) {
    this.span = node.span;
  }

  get naturalType(): CqlType {
    try {
      this.natural ??= naturalType(this.node);
      return this.natural;
    } catch (error) {
      throw locate(error, this.span);
    }
  }

  fit(type: CqlType): Fit {
    if (!literalKinds(type).includes(this.node.type)) return UNFIT;
    return type === this.naturalType ? EXACT : LOOSE;
  }

  compile(receiver: ColumnSpec): Compiled {
    return compileConstant(this.node, receiver, this.planning);
  }
}

/** Tells the statement what its marker stands for, and gives what is bound to it. */
export function compileMarker(
  { index, name, span }: Marker,
  receiver: ColumnSpec,
  planning: Planning,
): (execution: Execution) => BoundValue {
  const { keyspace, table, type } = receiver;
  planning.variables[index] = { keyspace, table, name: name?.text ?? receiver.name, type, span };
  return (execution) => execution.values[index];
}

/** Null and bind markers suit every type, and suggest none. */
export function readUntyped(node: Marker | NullLiteral, { planning, aggregate }: Scope): Expression {
  const named = (receiver: ColumnSpec): ColumnSpec => (aggregate ? { ...receiver, name: '[selection]' } : receiver);
  return {
    span: node.span,
    ownType: undefined,
    naturalType: undefined,
    marker: node.kind === 'marker' ? node.span : undefined,
    fit: () => LOOSE,
    compile: (receiver) =>
      node.kind === 'null' ? constant(null) : { evaluate: compileMarker(node, named(receiver), planning) },
  };
}
