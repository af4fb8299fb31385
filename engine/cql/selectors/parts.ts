/** Selectors that take a part of a value: `address.city`, `prices['tea']` and `prices['a'..'m']`. */
import { invalid } from '../../errors.ts';
import { type CqlType, type Entry, quoteName, type Value } from '../../values/index.ts';
import { unknownName } from '../names.ts';
import { type Execution, UNSET } from '../statement.ts';
import type { ElementSelector, FieldSelector, SliceSelector, Term } from '../syntax/ast.ts';
import type { Scope } from '../terms/expression.ts';
import { planTerm } from '../terms/index.ts';

export type PartSelector = FieldSelector | ElementSelector | SliceSelector;

export interface Part {
  readonly type: CqlType;
  readonly slices?: true;
  /** Whether the element with this path (a key, or a field's place) is in the part. */
  readonly covers: (execution: Execution) => (path: Value) => boolean;
  readonly take: (whole: readonly Value[], execution: Execution) => Value;
}

function fieldOf(node: FieldSelector, whole: CqlType, { planning }: Scope): Part {
  if (whole.kind !== 'udt')
    throw invalid(`Only a user type has fields, and this is of type ${whole.name}.`, { span: node.span });
  const names = whole.fields.map(({ name }) => name);
  const place = names.indexOf(node.field.text);
  if (place < 0) {
    const message = `Type ${quoteName(whole.typeName)} has no field ${quoteName(node.field.text)}.`;
    throw unknownName(message, node.field, names, planning);
  }
  return {
    type: whole.fields[place].type,
    covers: () => (path) => path === place,
    take: (fields) => fields[place] ?? null,
  };
}

export function planPart(node: PartSelector, whole: CqlType, wholeName: string, scope: Scope): Part {
  if (node.kind === 'field') return fieldOf(node, whole, scope);
  if (whole.kind !== 'map' && whole.kind !== 'set') {
    throw invalid(`Only the elements of a map or a set can be selected, and this is of type ${whole.name}.`, {
      span: node.span,
      why:
        whole.kind === 'list'
          ? 'A list stores its elements under timeuuids and not positions. Select the whole list.'
          : undefined,
    });
  }
  const isMap = whole.kind === 'map';
  const type = isMap ? whole.key : whole.element;
  const receiver = {
    keyspace: scope.keyspace,
    table: scope.table?.name ?? '',
    name: `${isMap ? 'key' : 'value'}(${wholeName})`,
    type,
  };
  /** An end that is left out, or unset, is open. */
  const planEnd = (end: Term | undefined): ((execution: Execution) => Value | undefined) => {
    if (!end) return () => undefined;
    const term = planTerm(end, receiver, scope.planning);
    return (execution) => {
      const value = term(execution);
      if (value === UNSET && node.kind === 'slice') return undefined;
      if (value === null || value === UNSET)
        throw invalid('An element cannot be selected by a null or unset key.', { span: end.span });
      return value;
    };
  };
  const from = planEnd(node.kind === 'slice' ? node.from : node.key);
  const to = node.kind === 'slice' ? planEnd(node.to) : from;
  const covers: Part['covers'] = (execution) => {
    const first = from(execution);
    const last = to(execution);
    return (path) =>
      (first === undefined || type.compare(path, first) >= 0) && (last === undefined || type.compare(path, last) <= 0);
  };
  const within = (items: readonly Value[], execution: Execution): Value[] => {
    const covered = covers(execution);
    return items.filter((item) => covered(isMap ? (item as Entry)[0] : item));
  };
  if (node.kind === 'slice') {
    const take: Part['take'] = (items, execution) => {
      const found = within(items, execution);
      return found.length === 0 && whole.multiCell ? null : found;
    };
    return { type: whole, slices: true, covers, take };
  }
  const take: Part['take'] = (items, execution) => {
    const [found = null] = within(items, execution);
    return isMap && found !== null ? (found as Entry)[1] : found;
  };
  return { type: isMap ? whole.value : type, covers, take };
}
