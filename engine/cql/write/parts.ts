/** `column[key]` and `column.field`, as SET, DELETE and IF name a part of a column. */
import { assert, invalid } from '../../errors.ts';
import type { Column, Table } from '../../schema/model.ts';
import { NATIVE, quoteName } from '../../values/index.ts';
import type { CqlType, Value } from '../../values/type.ts';
import { unknownName } from '../names.ts';
import { type Execution, type Planning, UNSET } from '../statement.ts';
import type { ColumnPart, Name } from '../syntax/ast.ts';
import { planTerm } from '../terms/index.ts';
import { specOf } from './plan.ts';

export interface Part {
  /** The type of the value there. */
  readonly type: CqlType;
  /** What a bind marker for that value is called. */
  readonly name: string;
  /** A map's key, a set's element, or the position of a list's element or of a field. It is never null. */
  readonly key: (execution: Execution) => Value | typeof UNSET;
}

export function namesPart({ key, field }: ColumnPart): boolean {
  return key !== undefined || field !== undefined;
}

export function planPart({ key, field, span }: ColumnPart, column: Column, table: Table, planning: Planning): Part {
  if (field) return planField(field, column, planning);
  assert(key, 'a part is a field or has a key');
  const { type } = column;
  const name = quoteName(column.name);
  if (type.kind !== 'list' && type.kind !== 'set' && type.kind !== 'map') {
    throw invalid(`Square brackets pick an element of a collection, and ${name} is of type ${type.name}.`, { span });
  }
  const receiver =
    type.kind === 'list'
      ? specOf(table, `idx(${column.name})`, NATIVE.int)
      : type.kind === 'map'
        ? specOf(table, `key(${column.name})`, type.key)
        : specOf(table, `value(${column.name})`, type.element);
  const term = planTerm(key, receiver, planning);
  return {
    type: type.kind === 'map' ? type.value : type.element,
    name: `value(${column.name})`,
    key(execution) {
      const value = term(execution);
      if (value === null) throw invalid(`Null picks no element of ${name}.`, { span: key.span });
      return value;
    },
  };
}

function planField(field: Name, { name, type }: Column, planning: Planning): Part {
  if (type.kind !== 'udt') {
    throw invalid(`Only a user type has fields, and ${quoteName(name)} is of type ${type.name}.`, { span: field.span });
  }
  const names = type.fields.map((each) => each.name);
  const position = names.indexOf(field.text);
  if (position < 0) {
    throw unknownName(
      `Type ${quoteName(type.typeName)} has no field ${quoteName(field.text)}.`,
      field,
      names,
      planning,
    );
  }
  return { type: type.fields[position].type, name: `${name}.${field.text}`, key: () => position };
}

/** The key of a part, where leaving it unset would leave the statement without a meaning. */
export function requiredKey(part: Part, { span }: ColumnPart, execution: Execution): Value {
  const key = part.key(execution);
  if (key === UNSET) throw invalid('The marker in square brackets needs a value.', { span });
  return key;
}
