/** What every schema statement shares: it is a pure function from one schema to the next. */
import { type Lesson, Refusal, type Span } from '../../errors.ts';
import { withKeyspace, withTables } from '../../schema/build.ts';
import type { Keyspace, Schema, Table } from '../../schema/model.ts';
import { quoteName } from '../../values/index.ts';
import { insertAt, keyspaceNameOf, keyspaceOf, resolveTable } from '../names.ts';
import type { Planning, SchemaChange } from '../statement.ts';
import type { Name, QualifiedName } from '../syntax/ast.ts';

const MAX_KEYSPACE_NAME_LENGTH = 48;

/** What is left of a file name's 255 characters after the table's id. */
export const MAX_TABLE_NAME_LENGTH = 222;

export interface Drafting extends Planning {
  /** The id for a table that the statement creates. */
  newId(): string;
  readonly nowMicros: number;
  readonly warnings: string[];
  readonly notices: string[];
}

/** Undefined when IF EXISTS or IF NOT EXISTS leaves nothing to do. */
export type Draft = { readonly schema: Schema; readonly change: SchemaChange } | undefined;

export function config(message: string, lesson?: Lesson): Refusal {
  return new Refusal('config', message, lesson);
}

export function tablesChanged(
  { schema }: Drafting,
  keyspace: Keyspace,
  change: SchemaChange['change'],
  ...tables: [Table, ...Table[]]
): Draft {
  return {
    schema: withKeyspace(schema, withTables(keyspace, tables)),
    change: { change, target: 'TABLE', keyspace: keyspace.name, name: tables[0].name },
  };
}

export function refuseSystemKeyspace(keyspace: Keyspace | undefined, span: Span): void {
  if (keyspace?.system) {
    throw new Refusal('unauthorized', `Keyspace ${keyspace.name} is Cassandra's own, and cannot be changed.`, { span });
  }
}

/** The keyspace that a statement changes something in. */
export function ownKeyspace(name: QualifiedName, planning: Planning): Keyspace {
  const keyspace = keyspaceOf(name, planning);
  refuseSystemKeyspace(keyspace, name.span);
  return keyspace;
}

/** The same, for a statement that IF EXISTS may excuse. */
export function ownKeyspaceIfAny(name: QualifiedName, ifExists: boolean, planning: Planning): Keyspace | undefined {
  if (name.keyspace) checkKeyspaceName(name.keyspace);
  const missing = !planning.schema.keyspaces.has(keyspaceNameOf(name, planning));
  return missing && ifExists ? undefined : ownKeyspace(name, planning);
}

/** The table or view that a statement alters or drops. */
export function ownTable(
  { name, ifExists }: { readonly name: QualifiedName; readonly ifExists: boolean },
  planning: Planning,
): { keyspace: Keyspace; table: Table } | undefined {
  const keyspace = ownKeyspaceIfAny(name, ifExists, planning);
  if (!keyspace || (ifExists && !keyspace.tables.has(name.name.text))) return undefined;
  return { keyspace, table: resolveTable(name, planning) };
}

/** The lesson of a CREATE whose name is taken. */
export function takenLesson(span: Span, { text }: Planning): Lesson {
  return {
    span,
    fixes: [{ title: 'Keep the one that exists', statement: insertAt(text, span.start, 'IF NOT EXISTS ') }],
  };
}

export function alreadyExists(what: string, keyspace: string, name: QualifiedName, planning: Planning): Refusal {
  const table = name.name.text;
  return new Refusal('already_exists', `Keyspace ${quoteName(keyspace)} already has a ${what} ${quoteName(table)}.`, {
    ...takenLesson(name.span, planning),
    fields: { keyspace, table },
  });
}

/** Keyspaces, tables and indexes become folders and files, so even in quotes their names are plain. */
export function checkFileName(what: string, name: Name, maxLength: number, code: 'invalid' | 'config'): void {
  if (/^\w+$/.test(name.text) && name.text.length <= maxLength) return;
  throw new Refusal(code, `The name of ${what} is at most ${maxLength} letters, digits and underscores.`, {
    span: name.span,
    why: 'It becomes part of a file name on every node.',
  });
}

export function checkKeyspaceName(name: Name): void {
  checkFileName('a keyspace', name, MAX_KEYSPACE_NAME_LENGTH, 'invalid');
}

export function switchedOffNotice(feature: string, setting: string): string {
  return `Cassandra ships with ${feature} switched off. On a real cluster, first set ${setting}: true in cassandra.yaml.`;
}
