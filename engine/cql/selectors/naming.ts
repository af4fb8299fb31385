import { quoteName } from '../../values/index.ts';
import { textOf } from '../names.ts';
import type { Term, TypeNode } from '../syntax/ast.ts';
import { printTerm } from '../syntax/print.ts';
import type { Scope, Syntax } from '../terms/expression.ts';

/** `count(1)` is another way to write `count(*)`. */
export function countsRows(node: Syntax): boolean {
  if (node.kind !== 'call') return node.kind === 'count_rows';
  const { keyspace, name } = node.function;
  const [only, second] = node.arguments;
  if ((keyspace?.text ?? 'system') !== 'system') return false;
  return name.text === 'count' ? only?.kind === 'constant' && !second : /^count(_r|R)ows$/.test(name.text) && !only;
}

function typeText(type: TypeNode, scope: Scope): string {
  const of = (...parts: readonly TypeNode[]): string => parts.map((part) => typeText(part, scope)).join(', ');
  switch (type.kind) {
    case 'native':
      return textOf(scope.planning.text, type.span).toLowerCase();
    case 'list':
    case 'set':
      return `${type.kind}<${of(type.element)}>`;
    case 'map':
      return `map<${of(type.key, type.value)}>`;
    case 'tuple':
      return `tuple<${of(...type.elements)}>`;
    case 'vector':
      return `vector<${of(type.element)}, ${type.dimensions}>`;
    case 'frozen':
      return `frozen<${of(type.inner)}>`;
    case 'udt':
      return `${type.name.keyspace?.text ?? scope.keyspace}.${quoteName(type.name.name.text)}`;
    case 'custom':
      return `'${type.className}'`;
  }
}

/** The heading of a result column that has no alias: the expression, in Cassandra's own spelling of it. */
export function headingOf(root: Syntax, scope: Scope): string {
  const all = (nodes: readonly Syntax[]): string => nodes.map(name).join(', ');
  // Inside square brackets, Cassandra does not add `system.` to a function's name.
  const subscript = (term: Term | undefined): string =>
    !term ? '' : term.kind === 'constant' ? name(term) : printTerm(term);
  const name = (node: Syntax): string => {
    switch (node.kind) {
      case 'column':
        return node.name.text;
      case 'constant':
        if (node.type === 'boolean') return textOf(scope.planning.text, node.span);
        return node.type === 'string' ? `'${node.text}'` : node.text;
      case 'null':
        return 'NULL';
      case 'marker':
        return '?';
      case 'list':
        return `[${all(node.elements)}]`;
      case 'set':
        return `{${all(node.elements)}}`;
      case 'tuple':
        return `(${all(node.elements)})`;
      case 'map':
        return `{${node.entries.map(({ key, value }) => `${name(key)}: ${name(value)}`).join(', ')}}`;
      case 'udt':
        return `{${node.fields.map((field) => `${field.name.text}: ${name(field.value)}`).join(', ')}}`;
      case 'count_rows':
        return 'count';
      case 'call':
        return countsRows(node) ? 'count' : `system.${node.function.name.text}(${all(node.arguments)})`;
      case 'hint':
        return `(${typeText(node.type, scope)})${name(node.operand)}`;
      case 'cast':
        return scope.read(node.operand).ownType?.kind === node.type
          ? name(node.operand)
          : `cast(${name(node.operand)} as ${node.type})`;
      case 'negate':
        return `-${name(node.operand)}`;
      case 'arithmetic':
        return `${name(node.left)} ${node.operator} ${name(node.right)}`;
      case 'field':
        return `${name(node.operand)}.${node.field.text}`;
      case 'element':
        return `${name(node.operand)}[${subscript(node.key)}]`;
      case 'slice':
        return `${name(node.operand)}[${subscript(node.from)}..${subscript(node.to)}]`;
      case 'writetime':
      case 'maxwritetime':
      case 'ttl':
        return `${node.kind}(${name(node.operand)})`;
    }
  };
  return name(root);
}
