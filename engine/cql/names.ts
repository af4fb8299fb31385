/** Turns the names in a statement into the things they name, or refuses with the likeliest correction. */
import { type Fix, invalid, type Refusal, type Span } from '../errors.ts';
import { allTables, columnNamed } from '../schema/lookup.ts';
import type { Column, Keyspace, Table } from '../schema/model.ts';
import { quoteName } from '../values/index.ts';
import type { Planning } from './statement.ts';
import type { Name, QualifiedName } from './syntax/ast.ts';
import { closest, insertAt, replaceSpan } from './syntax/edit.ts';

export { closest, insertAt, replaceSpan, textOf } from './syntax/edit.ts';

const MAX_FIXES = 3;

/** Older tutorials read the schema from these tables of `system`. */
const OLD_SCHEMA_TABLES = new Map([
  ['schema_keyspaces', 'keyspaces'],
  ['schema_columnfamilies', 'tables'],
  ['schema_columns', 'columns'],
  ['schema_usertypes', 'types'],
]);

export function qualifiedName(keyspace: string, name: string): string {
  return `${quoteName(keyspace)}.${quoteName(name)}`;
}

/** Refuses a name that is none of `known`, and offers the nearest of them. */
export function unknownName(
  message: string,
  name: Name,
  known: Iterable<string>,
  { text }: Pick<Planning, 'text'>,
  otherFixes: readonly Fix[] = [],
): Refusal {
  const meant = closest(name.text, known);
  if (meant === undefined) return invalid(message, { span: name.span, fixes: otherFixes });
  const spelling = quoteName(meant);
  const onlyCaseDiffers = meant.toLowerCase() === name.text.toLowerCase();
  return invalid(`${message} Did you mean ${spelling}?`, {
    span: name.span,
    why: onlyCaseDiffers ? 'A name in double quotes keeps its capitals. Any other is read in lower case.' : undefined,
    fixes: [{ title: `Use ${spelling}`, statement: replaceSpan(text, name.span, spelling) }, ...otherFixes],
  });
}

export function resolveKeyspace(name: Name, planning: Planning): Keyspace {
  const { keyspaces } = planning.schema;
  const keyspace = keyspaces.get(name.text);
  if (keyspace) return keyspace;
  throw unknownName(`There is no keyspace ${quoteName(name.text)}.`, name, keyspaces.keys(), planning);
}

/** The name of the keyspace that a name is in: the one written before it, or else the session's. It may not exist. */
export function keyspaceNameOf(name: QualifiedName, planning: Planning): string {
  const keyspace = name.keyspace?.text ?? planning.keyspace;
  if (keyspace !== undefined) return keyspace;
  throw invalid(`No keyspace is in use, and ${quoteName(name.name.text)} does not say which one it is in.`, {
    span: name.span,
    why: 'Everything lives in a keyspace, which says how many copies of the data to keep and where.',
    fixes: keyspaceChoices(name, planning),
  });
}

export function keyspaceOf(name: QualifiedName, planning: Planning): Keyspace {
  if (name.keyspace) return resolveKeyspace(name.keyspace, planning);
  const current = keyspaceNameOf(name, planning);
  const keyspace = planning.schema.keyspaces.get(current);
  if (keyspace) return keyspace;
  throw invalid(`The keyspace in use, ${quoteName(current)}, has been dropped.`, {
    span: name.span,
    fixes: keyspaceChoices(name, planning),
  });
}

/** Finds a table or a materialized view. */
export function resolveTable(name: QualifiedName, planning: Planning): Table {
  const keyspace = keyspaceOf(name, planning);
  const table = keyspace.tables.get(name.name.text);
  if (table) return table;
  const successor = keyspace.name === 'system' ? OLD_SCHEMA_TABLES.get(name.name.text) : undefined;
  if (successor) {
    const spelling = `system_schema.${successor}`;
    throw invalid(`Since Cassandra 3.0 this is ${spelling}.`, {
      span: name.span,
      fixes: [{ title: `Use ${spelling}`, statement: replaceSpan(planning.text, name.span, spelling) }],
    });
  }
  const elsewhere = namesakes(name, planning).map((other) => useTable(other, name.span, planning));
  const message = `Keyspace ${quoteName(keyspace.name)} has no table ${quoteName(name.name.text)}.`;
  throw unknownName(message, name.name, keyspace.tables.keys(), planning, elsewhere);
}

export function resolveColumn(table: Table, name: Name, planning: Planning): Column {
  const column = columnNamed(table, name.text);
  if (column) return column;
  const known = table.columns.map((candidate) => candidate.name);
  throw unknownName(`Table ${quoteName(table.name)} has no column ${quoteName(name.text)}.`, name, known, planning);
}

function namesakes({ name }: QualifiedName, planning: Planning): Table[] {
  return allTables(planning.schema)
    .filter((table) => table.name === name.text)
    .slice(0, MAX_FIXES);
}

function useTable(table: Table, span: Span, planning: Planning): Fix {
  const spelling = qualifiedName(table.keyspace, table.name);
  return { title: `Use ${spelling}`, statement: replaceSpan(planning.text, span, spelling) };
}

/** Keyspaces that hold a table of this name; for a statement that creates something, any keyspace or a new one. */
function keyspaceChoices(name: QualifiedName, planning: Planning): Fix[] {
  const { text, schema } = planning;
  const creates = /\bcreate\s+(table|columnfamily|type)\b/i.test(text.slice(0, name.span.start));
  if (!creates) return namesakes(name, planning).map((table) => useTable(table, name.span, planning));
  const own = [...schema.keyspaces.values()].filter(({ system, tables }) => !system && !tables.has(name.name.text));
  if (own.length > 0) {
    return own.slice(0, MAX_FIXES).map((keyspace) => ({
      title: `Create it in ${quoteName(keyspace.name)}`,
      statement: insertAt(text, name.span.start, `${quoteName(keyspace.name)}.`),
    }));
  }
  if (schema.keyspaces.has('demo')) return [];
  const create = "CREATE KEYSPACE demo WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};";
  return [{ title: 'Create a keyspace and use it', statement: `${create}\nUSE demo;\n${text}` }];
}
