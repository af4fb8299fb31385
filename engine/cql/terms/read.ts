import { assert, invalid } from '../../errors.ts';
import { freeze, readsAs, sameType } from '../../values/index.ts';
import { OPERATOR_NAMES } from '../functions/arithmetic.ts';
import { castName } from '../functions/conversions.ts';
import { EXACT, LOOSE, UNFIT } from '../functions/overload.ts';
import { replaceSpan, textOf } from '../names.ts';
import type { Cast, TypeHint } from '../syntax/ast.ts';
import { resolveType } from '../types.ts';
import { readCall, readOperation } from './calls.ts';
import { readList, readMap, readSet, readTuple, readUserType } from './composites.ts';
import { type Expression, partOf, type Scope, type Syntax, typed } from './expression.ts';
import { ConstantExpression, readUntyped } from './literals.ts';
import { mismatch } from './mismatch.ts';

/** A hint says what type its operand has, and converts nothing. */
function readHint(node: TypeHint<Syntax>, scope: Scope): Expression {
  const { planning, keyspace } = scope;
  const written = resolveType(node.type, keyspace, planning);
  const type = scope.aggregate ? freeze(written) : written;
  const operand = scope.read(node.operand);
  const hinted = partOf(scope, 'the hint', type);
  const check = (): void => {
    if (operand.fit(type) === UNFIT) throw mismatch(node.operand, operand.ownType, hinted, planning);
  };
  if (scope.aggregate) {
    check();
    return typed(node as Syntax, type, scope, () => operand.compile(hinted));
  }
  return {
    span: node.span,
    marker: operand.marker,
    ownType: type,
    naturalType: type,
    fit: (wanted) => (sameType(wanted, type) ? EXACT : readsAs(wanted, type) ? LOOSE : UNFIT),
    compile(receiver) {
      check();
      if (!readsAs(receiver.type, type)) throw mismatch(node as Syntax, type, receiver, planning);
      return operand.compile(receiver);
    },
  };
}

function readCast(node: Cast<Syntax>, scope: Scope): Expression {
  const { text } = scope.planning;
  const varchar = /varchar\s*\)$/i.exec(textOf(text, node.span));
  if (!varchar) return readOperation(node as Syntax, castName(node.type), [node.operand], scope);
  const start = node.span.start + varchar.index;
  const span = { start, end: start + 'varchar'.length };
  throw invalid('CAST does not know varchar as another name for text.', {
    span,
    fixes: [{ title: 'Cast to text', statement: replaceSpan(text, span, 'text') }],
  });
}

/** Reads the kinds of expression that terms and select lists share. */
export function readShared(node: Syntax, scope: Scope): Expression {
  switch (node.kind) {
    case 'constant':
      return new ConstantExpression(node, scope.planning);
    case 'null':
    case 'marker':
      return readUntyped(node, scope);
    case 'list':
      return readList(node, scope);
    case 'set':
      return readSet(node, scope);
    case 'tuple':
      return readTuple(node, scope);
    case 'map':
      return readMap(node, scope);
    case 'udt':
      return readUserType(node, scope);
    case 'hint':
      return readHint(node, scope);
    case 'call':
      return readCall(node, scope);
    case 'cast':
      return readCast(node, scope);
    case 'negate':
      return readOperation(node, '_negate', [node.operand], scope);
    default:
      assert(node.kind === 'arithmetic', 'only a select list reads from a row');
      return readOperation(node, OPERATOR_NAMES[node.operator], [node.left, node.right], scope);
  }
}

/** A scope that reads each node once, however many overloads ask about it. */
export function scopeOf(
  place: Omit<Scope, 'read'>,
  readNode: (node: Syntax, scope: Scope) => Expression = readShared,
): Scope {
  const seen = new Map<Syntax, Expression>();
  const scope: Scope = {
    ...place,
    read(node) {
      const expression = seen.get(node) ?? readNode(node, scope);
      seen.set(node, expression);
      return expression;
    },
  };
  return scope;
}
