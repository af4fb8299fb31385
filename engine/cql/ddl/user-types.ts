/** User types. A value stores its fields by position, so fields can be added at the end or renamed, and nothing else. */
import { invalid } from '../../errors.ts';
import { arrange, withKeyspace, without } from '../../schema/build.ts';
import type { Column, Keyspace, Table } from '../../schema/model.ts';
import { usesUserType, withUserType } from '../../schema/type-tree.ts';
import { quoteName, type UserType, userType } from '../../values/index.ts';
import { unknownName } from '../names.ts';
import type { SchemaChange } from '../statement.ts';
import type { AlterType, CreateType, Drop, FieldDefinition, TypeAlteration } from '../syntax/ast.ts';
import { needsFreezing, resolveType } from '../types.ts';
import { checkExtent, refuseRepeated } from './columns.ts';
import { type Draft, type Drafting, ownKeyspace, ownKeyspaceIfAny, takenLesson } from './draft.ts';

type Fields = UserType['fields'];

export function createType({ name, ifNotExists, fields }: CreateType, drafting: Drafting): Draft {
  const keyspace = ownKeyspace(name, drafting);
  const typeName = name.name.text;
  if (keyspace.types.has(typeName)) {
    if (ifNotExists) return undefined;
    throw invalid(
      `Keyspace ${quoteName(keyspace.name)} already has a type ${quoteName(typeName)}.`,
      takenLesson(name.span, drafting),
    );
  }
  refuseRepeated(
    fields.map((field) => field.name),
    'is declared twice',
  );
  const type = userType(
    keyspace.name,
    typeName,
    fields.map((field) => draftField(field, keyspace, drafting)),
    false,
  );
  checkExtent(type, name.span);
  return typeChanged(
    { ...keyspace, types: new Map(keyspace.types).set(typeName, type) },
    'CREATED',
    typeName,
    drafting,
  );
}

export function alterType(statement: AlterType, drafting: Drafting): Draft {
  const found = ownType(statement, drafting);
  if (!found) return undefined;
  const { keyspace, type } = found;
  const fields = alterFields(type, keyspace, statement.alteration, drafting);
  if (fields === type.fields) return undefined;
  const changed = userType(keyspace.name, type.typeName, fields, false);
  const types = new Map([...keyspace.types].map(([name, each]) => [name, withUserType(each, changed) as UserType]));
  for (const each of types.values()) checkExtent(each, statement.alteration.span);
  const tables = new Map([...keyspace.tables].map(([name, table]) => [name, tableWithType(table, changed)]));
  return typeChanged({ ...keyspace, types, tables }, 'UPDATED', type.typeName, drafting);
}

export function dropType(statement: Drop, drafting: Drafting): Draft {
  const found = ownType(statement, drafting);
  if (!found) return undefined;
  const { keyspace, type } = found;
  const { typeName } = type;
  const users = [
    ...[...keyspace.types.values()]
      .filter((other) => other !== type && usesUserType(other, typeName))
      .map(({ name }) => `type ${name}`),
    ...tablesUsing(keyspace, typeName, 'columns').map(({ name }) => `table ${quoteName(name)}`),
  ];
  if (users.length > 0)
    throw invalid(`Type ${type.name} is still used by ${users.join(', ')}.`, { span: statement.name.span });
  return typeChanged({ ...keyspace, types: without(keyspace.types, typeName) }, 'DROPPED', typeName, drafting);
}

function typeChanged(keyspace: Keyspace, change: SchemaChange['change'], name: string, { schema }: Drafting): Draft {
  return { schema: withKeyspace(schema, keyspace), change: { change, target: 'TYPE', keyspace: keyspace.name, name } };
}

function ownType(
  { name, ifExists }: AlterType | Drop,
  drafting: Drafting,
): { keyspace: Keyspace; type: UserType } | undefined {
  const keyspace = ownKeyspaceIfAny(name, ifExists, drafting);
  const type = keyspace?.types.get(name.name.text);
  if (!keyspace || (!type && ifExists)) return undefined;
  if (type) return { keyspace, type };
  const message = `Keyspace ${quoteName(keyspace.name)} has no type ${quoteName(name.name.text)}.`;
  throw unknownName(message, name.name, keyspace.types.keys(), drafting);
}

function tablesUsing(keyspace: Keyspace, typeName: string, among: 'columns' | 'partitionKey'): Table[] {
  return [...keyspace.tables.values()].filter((table) => table[among].some(({ type }) => usesUserType(type, typeName)));
}

function draftField(field: FieldDefinition, keyspace: Keyspace, drafting: Drafting): Fields[number] {
  const type = resolveType(field.type, keyspace.name, drafting);
  if (type.kind === 'counter') throw invalid('A user type cannot hold a counter.', { span: field.type.span });
  if (type.kind === 'udt' && type.multiCell) {
    const why = 'A field is at most one cell, and a cell cannot hold more cells.';
    throw needsFreezing(`Inside another user type, ${type.name} must be frozen.`, why, field.type, drafting);
  }
  return { name: field.name.text, type };
}

function alterFields(type: UserType, keyspace: Keyspace, alteration: TypeAlteration, drafting: Drafting): Fields {
  const { span } = alteration;
  const names = type.fields.map(({ name }) => name);
  if (alteration.kind === 'retype') {
    throw invalid("A field's type cannot be changed. Cassandra allowed a few such changes until version 3.10.", {
      span,
      why: 'SSTables are never edited, so the values already written would keep their old bytes. Add a new field instead.',
    });
  }
  if (alteration.kind === 'rename') {
    const renamed = [...names];
    for (const { from, to } of alteration.renamings) {
      const at = names.indexOf(from.text);
      if (at !== -1) renamed[at] = to.text;
      else if (!alteration.ifExists)
        throw unknownName(`Type ${type.name} has no field ${quoteName(from.text)}.`, from, names, drafting);
    }
    if (new Set(renamed).size < renamed.length) throw invalid('That would give two fields the same name.', { span });
    return type.fields.map((field, i) => ({ ...field, name: renamed[i] }));
  }
  if (names.includes(alteration.field.name.text)) {
    if (alteration.ifNotExists) return type.fields;
    throw invalid(`Type ${type.name} already has a field ${quoteName(alteration.field.name.text)}.`, { span });
  }
  const field = draftField(alteration.field, keyspace, drafting);
  if (usesUserType(field.type, type.typeName)) throw invalid(`Type ${type.name} cannot contain itself.`, { span });
  const [keyed] = tablesUsing(keyspace, type.typeName, 'partitionKey');
  if (keyed) {
    throw invalid(
      `Type ${type.name} cannot gain a field while it is in the partition key of ${quoteName(keyed.name)}.`,
      {
        span,
        why: 'The same key would then have other bytes, and so another token and other replicas.',
      },
    );
  }
  return [...type.fields, field];
}

function tableWithType(table: Table, changed: UserType): Table {
  if (!table.columns.some(({ type }) => usesUserType(type, changed.typeName))) return table;
  const retyped = <T extends Pick<Column, 'type'>>(holder: T): T => ({
    ...holder,
    type: withUserType(holder.type, changed),
  });
  const columns = table.columns.map(({ mask, ...column }) => ({
    ...retyped(column),
    mask: mask && { ...mask, arguments: mask.arguments.map(retyped) },
  }));
  return { ...table, ...arrange(columns) };
}
