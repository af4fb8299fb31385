import { compareDecimals, parseDecimal } from '../../values/decimal.ts';
import { type CqlType, literalKinds, NATIVE, parseConstant } from '../../values/index.ts';
import { EXACT, LOOSE, UNFIT } from '../functions/overload.ts';
import { nowMillis } from '../functions/time.ts';
import type { BoundValue, ColumnSpec, Execution, Planning } from '../statement.ts';
import type { Constant, Marker, NullLiteral } from '../syntax/ast.ts';
import { type Compiled, constant, type Expression, locate } from './expression.ts';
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

export function readConstant(node: Constant, planning: Planning): Expression {
  let natural: CqlType;
  try {
    natural = naturalType(node);
  } catch (error) {
    throw locate(error, node.span);
  }
  return {
    span: node.span,
    ownType: undefined,
    naturalType: natural,
    fit: (type) => (type === natural ? EXACT : literalKinds(type).includes(node.type) ? LOOSE : UNFIT),
    compile: (receiver) => compileConstant(node, receiver, planning),
  };
}

/** Tells the statement what its marker stands for, and gives what is bound to it. */
export function compileMarker(
  { index, name }: Marker,
  receiver: ColumnSpec,
  planning: Planning,
): (execution: Execution) => BoundValue {
  const { keyspace, table, type } = receiver;
  planning.variables[index] = { keyspace, table, name: name?.text ?? receiver.name, type };
  return (execution) => execution.values[index];
}

/** Null and bind markers suit every type, and suggest none. */
export function readUntyped(node: Marker | NullLiteral, planning: Planning): Expression {
  return {
    span: node.span,
    ownType: undefined,
    naturalType: undefined,
    marker: node.kind === 'marker' ? node.span : undefined,
    fit: () => LOOSE,
    compile: (receiver) =>
      node.kind === 'null' ? constant(null) : { evaluate: compileMarker(node, receiver, planning) },
  };
}
