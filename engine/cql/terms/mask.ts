import { invalid } from '../../errors.ts';
import type { Mask } from '../../schema/model.ts';
import { sameType } from '../../values/index.ts';
import { MASKING } from '../functions/masking.ts';
import { type Argument, typeFit, UNFIT } from '../functions/overload.ts';
import type { ColumnSpec, Planning } from '../statement.ts';
import type { MaskNode } from '../syntax/ast.ts';
import { partOf } from './expression.ts';
import { scopeOf } from './read.ts';

/** Checks a column's mask. The function is called with the column's value first, and then the arguments written. */
export function planMask(node: MaskNode, column: ColumnSpec, planning: Planning): Mask {
  const { span } = node;
  const name = node.function.name.text;
  if (!Object.hasOwn(MASKING, name) || (node.function.keyspace?.text ?? 'system') !== 'system') {
    throw invalid(`A mask must be one of the functions ${Object.keys(MASKING).join(', ')}.`, {
      span: node.function.span,
    });
  }
  const scope = scopeOf({ planning, keyspace: column.keyspace, table: undefined });
  const given = node.arguments.map(scope.read);
  const value: Argument = { span, naturalType: column.type, fit: (type) => typeFit(column.type, type) };
  const site = { name, span, arguments: [value, ...given], receiver: column.type, table: undefined, planning };
  const [{ parameters, returns }] = MASKING[name](site);
  if (value.fit(parameters[0]) === UNFIT || !sameType(returns, column.type)) {
    throw invalid(`${name}() gives ${returns.name}, and a mask must give the column's own type, ${column.type.name}.`, {
      span,
    });
  }
  const values = given.map((argument, i): Mask['arguments'][number] => {
    const type = parameters[i + 1];
    const { constant } = argument.compile(partOf(scope, `arg${i}(system.${name})`, type));
    if (constant === undefined) throw invalid('The arguments of a mask must be constants.', { span: argument.span });
    return { type, value: constant };
  });
  return { function: name, arguments: values };
}
