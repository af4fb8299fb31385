/** Function calls, and the operators and casts that are calls in another spelling. */
import { invalid, Refusal, type Span } from '../../errors.ts';
import { type CqlType, EMPTY, freeze, readsAs, sameType, type Value } from '../../values/index.ts';
import { functionNamed } from '../functions/index.ts';
import { type Definition, EXACT, type Fit, LOOSE, type Overload, type Scalar, UNFIT } from '../functions/overload.ts';
import { resolve } from '../functions/resolve.ts';
import { unknownFunction } from '../functions/unknown.ts';
import { type BoundValue, type ColumnSpec, type Execution, UNSET } from '../statement.ts';
import type { Call } from '../syntax/ast.ts';
import {
  type Compiled,
  combine,
  constant,
  deliver,
  type Expression,
  firstMarker,
  locate,
  partOf,
  type Scope,
  type Syntax,
  typed,
} from './expression.ts';
import { mismatch } from './mismatch.ts';

function failure(error: unknown, name: string, overload: Scalar, span: Span): unknown {
  if (!overload.fails || !(error instanceof Refusal)) return locate(error, span);
  const fields = { keyspace: 'system', function: name, argumentTypes: overload.parameters.map((type) => type.name) };
  return new Refusal('function_failure', error.message, { span, fields });
}

function compileScalar(name: string, overload: Scalar, parts: readonly Compiled[], span: Span): Compiled {
  const call = (values: BoundValue[], execution?: Execution): Value => {
    if (values.includes(UNSET)) throw invalid('The argument of a function cannot be unset.', { span });
    if (!overload.seesNull && (values.includes(null) || values.includes(EMPTY))) return null;
    try {
      return overload.apply(values as Value[], execution as Execution);
    } catch (error) {
      throw failure(error, name, overload, span);
    }
  };
  if (!overload.volatile) return combine(parts, call);
  return {
    evaluate: (execution, row) =>
      call(
        parts.map((part) => part.evaluate(execution, row)),
        execution,
      ),
  };
}

/** What a call of `name` could be. Outside a select list, the type that is wanted of it helps to choose the overload. */
function readApplication(
  node: Syntax,
  name: string,
  definition: Definition,
  operands: readonly Syntax[],
  scope: Scope,
): Expression {
  const { span } = node;
  const { planning, table } = scope;
  const given = operands.map(scope.read);
  const hasMarkers = operands.some(({ kind }) => kind === 'marker');

  // Each overload of an outer call asks again, so without this a nested call would cost exponential time.
  const choices = new Map<string | undefined, Overload | Refusal>();
  const choose = (receiver: CqlType | undefined): Overload | Refusal => {
    let choice = choices.get(receiver?.name);
    if (choice) return choice;
    try {
      const site = { name, span, arguments: given, receiver, table, planning };
      choice = resolve(site, definition(site), hasMarkers);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      choice = error;
    }
    choices.set(receiver?.name, choice);
    return choice;
  };

  const compileWith = (overload: Overload): Compiled => {
    const compileArguments = (): Compiled[] =>
      overload.parameters.map((type, i) => given[i].compile(partOf(scope, `arg${i}(system.${name})`, type)));
    if ('apply' in overload) return compileScalar(name, overload, compileArguments(), span);
    if (scope.aggregate) return scope.aggregate(overload, () => compileArguments()[0] ?? constant(true), span);
    throw invalid(`${name}() works over rows, so it belongs in a select list.`, { span });
  };

  if (scope.aggregate) {
    const overload = choose(undefined);
    if (overload instanceof Refusal) throw overload;
    return typed(node, overload.returns, scope, () => compileWith(overload));
  }

  const returnFit = ({ returns }: Overload, wanted: CqlType): Fit => {
    const source = wanted.multiCell ? returns : freeze(returns);
    return sameType(wanted, source) ? EXACT : readsAs(wanted, source) ? LOOSE : UNFIT;
  };
  return {
    span,
    marker: firstMarker(given),
    ownType: undefined,
    get naturalType() {
      const overload = choose(undefined);
      return overload instanceof Refusal ? undefined : overload.returns;
    },
    fit(type) {
      const overload = choose(type);
      return overload instanceof Refusal || overload.generic ? LOOSE : returnFit(overload, type);
    },
    compile(receiver: ColumnSpec) {
      const overload = choose(receiver.type);
      if (overload instanceof Refusal) {
        const { naturalType } = this;
        const explains = node.kind === 'call' && naturalType && !readsAs(receiver.type, naturalType);
        throw explains ? mismatch(node, naturalType, receiver, planning) : overload;
      }
      const compiled = compileWith(overload);
      if (returnFit(overload, receiver.type) === UNFIT) throw mismatch(node, overload.returns, receiver, planning);
      return deliver(compiled, overload.returns, receiver.type, span);
    },
  };
}

export function readCall(node: Call<Syntax>, scope: Scope): Expression {
  const { keyspace, name } = node.function;
  const definition = (keyspace?.text ?? 'system') === 'system' ? functionNamed(name.text) : undefined;
  if (!definition) throw unknownFunction(node, scope.planning);
  return readApplication(node as Syntax, name.text, definition, node.arguments, scope);
}

/** An operator or a cast. A cast to a type that nothing converts to has no overloads at all. */
export function readOperation(node: Syntax, name: string, operands: readonly Syntax[], scope: Scope): Expression {
  return readApplication(node, name, functionNamed(name) ?? (() => []), operands, scope);
}
