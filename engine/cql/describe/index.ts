/** DESCRIBE. Since Cassandra 4.0 the server answers it, with one row for each thing described. */
import { invalid } from '../../errors.ts';
import { indexNamed, viewsOf } from '../../schema/lookup.ts';
import type { Index, Keyspace, Table } from '../../schema/model.ts';
import { partsOf } from '../../schema/type-tree.ts';
import {
  type CqlType,
  compareText,
  listOf,
  mapOf,
  NATIVE,
  quoteName,
  toMap,
  type UserType,
  type Value,
} from '../../values/index.ts';
import { keyspaceOf, qualifiedName, resolveKeyspace, resolveTable, unknownName } from '../names.ts';
import type { ColumnSpec, Planned, Planning } from '../statement.ts';
import type { Describe, Described, QualifiedName } from '../syntax/ast.ts';
import { CLUSTER_NAME, isVirtual } from '../system/index.ts';
import { indexDefinition, keyspaceDefinition, tableBody, tableDefinition, typeDefinition } from './definitions.ts';

/** Keyspace, kind of thing, name, definition. A listing leaves out the last. */
type Row = readonly [string, string, string, string];
type Named = Extract<Described, { name: QualifiedName }>;

export function planDescribe({ subject, withInternals, span }: Describe, planning: Planning): Planned {
  const everywhere = byName(planning.schema.keyspaces);
  const current = (): Keyspace | undefined =>
    planning.keyspace === undefined
      ? undefined
      : resolveKeyspace({ text: planning.keyspace, quoted: true, span }, planning);
  const inScope = (rows: (keyspace: Keyspace) => Row[]): Row[] => {
    const keyspace = current();
    return keyspace ? rows(keyspace) : everywhere.flatMap(rows);
  };
  switch (subject.kind) {
    case 'cluster':
      return planCluster(planning);
    case 'keyspaces':
      return listing(everywhere.map(keyspaceRow));
    case 'tables':
      return listing(inScope((keyspace) => baseTables(keyspace).map((table) => tableRow(table, false))));
    case 'types':
      return listing(inScope((keyspace) => byName(keyspace.types).map(typeRow)));
    case 'functions':
    case 'aggregates':
      return listing(inScope(() => []));
    case 'schema':
      return definitions(
        everywhere
          .filter(({ system }) => subject.full || !system)
          .flatMap((keyspace) => keyspaceRows(keyspace, withInternals)),
      );
    case 'keyspace': {
      const keyspace = subject.name ? resolveKeyspace(subject.name, planning) : current();
      if (!keyspace) throw invalid('No keyspace is in use, so name the one to describe.', { span });
      return definitions(subject.only ? [keyspaceRow(keyspace)] : keyspaceRows(keyspace, withInternals));
    }
    default:
      return definitions(namedRows(subject, withInternals, planning));
  }
}

function namedRows({ kind, name }: Named, withInternals: boolean, planning: Planning): Row[] {
  const { text } = name.name;
  const { keyspaces } = planning.schema;
  const bare = kind === 'any' && !name.keyspace;
  if (bare && (keyspaces.has(text) || planning.keyspace === undefined)) {
    return keyspaceRows(resolveKeyspace(name.name, planning), withInternals);
  }
  const keyspace = keyspaceOf(name, planning);
  const missing = (what: string, known: Iterable<string>): never => {
    throw unknownName(
      `Keyspace ${quoteName(keyspace.name)} has no ${what} ${quoteName(text)}.`,
      name.name,
      known,
      planning,
    );
  };
  if (kind === 'function' || kind === 'aggregate') return missing(kind, []);
  if (kind === 'type') return [typeRow(keyspace.types.get(text) ?? missing(kind, keyspace.types.keys()))];
  const indexed = indexNamed(keyspace, text);
  if (kind === 'index' || (kind === 'any' && indexed && !keyspace.tables.has(text))) {
    const known = baseTables(keyspace).flatMap(({ indexes }) => indexes.map((index) => index.name));
    return indexed ? [indexRow(indexed.table, indexed.index)] : missing('index', known);
  }
  const table = resolveTable(name, planning);
  if (kind !== 'any' && (kind === 'view') !== (table.view !== undefined)) {
    throw invalid(`${quoteName(text)} is a ${table.view ? 'materialized view' : 'table'}.`, {
      span: name.span,
      fixes: [{ title: 'Describe it', statement: `DESCRIBE ${qualifiedName(keyspace.name, text)};` }],
    });
  }
  return tableRows(keyspace, table, withInternals);
}

function compareNames(a: string, b: string): number {
  return compareText(a.toLowerCase(), b.toLowerCase()) || compareText(a, b);
}

function byName<T>(map: ReadonlyMap<string, T>): T[] {
  return [...map].sort(([a], [b]) => compareNames(a, b)).map(([, value]) => value);
}

function sortedByName<T extends { readonly name: string }>(things: readonly T[]): T[] {
  return things.toSorted((a, b) => compareNames(a.name, b.name));
}

function baseTables(keyspace: Keyspace): Table[] {
  return sortedByName([...keyspace.tables.values()].filter(({ view }) => !view));
}

function keyspaceRows(keyspace: Keyspace, withInternals: boolean): Row[] {
  return [
    keyspaceRow(keyspace),
    ...typesInDependencyOrder(keyspace).map(typeRow),
    ...baseTables(keyspace).flatMap((table) => tableRows(keyspace, table, withInternals)),
  ];
}

/** Each type comes after those that it uses, so that the output runs. */
export function typesInDependencyOrder({ types }: Keyspace): UserType[] {
  const ordered = new Map<string, UserType>();
  const visit = (type: CqlType): void => {
    if (type.kind === 'udt' && ordered.has(type.typeName)) return;
    partsOf(type).forEach(visit);
    if (type.kind === 'udt') ordered.set(type.typeName, type);
  };
  for (const type of [...types.values()].sort((a, b) => compareText(a.typeName, b.typeName))) visit(type);
  return [...ordered.values()];
}

function tableRows(keyspace: Keyspace, table: Table, withInternals: boolean): Row[] {
  return [
    tableRow(table, withInternals),
    ...sortedByName(table.indexes).map((index) => indexRow(table, index)),
    ...sortedByName(viewsOf(keyspace, table)).map((view) => tableRow(view, withInternals)),
  ];
}

function row(keyspace: string, kind: string, name: string, definition: string): Row {
  return [quoteName(keyspace), kind, quoteName(name), definition];
}

function virtualNote(what: string): string {
  return `/*\nThis is built into each node, and no statement creates it.\nVIRTUAL ${what};\n*/`;
}

function keyspaceRow(keyspace: Keyspace): Row {
  const { name } = keyspace;
  return row(name, 'keyspace', name, isVirtual(name) ? virtualNote(`KEYSPACE ${name}`) : keyspaceDefinition(keyspace));
}

function tableRow(table: Table, withInternals: boolean): Row {
  const { keyspace, name } = table;
  const definition = isVirtual(keyspace)
    ? virtualNote(`TABLE ${qualifiedName(keyspace, name)} ${tableBody(table)}`)
    : tableDefinition(table, withInternals);
  return row(keyspace, table.view ? 'materialized_view' : 'table', name, definition);
}

function typeRow(type: UserType): Row {
  return row(type.keyspace, 'type', type.typeName, typeDefinition(type));
}

function indexRow(table: Table, index: Index): Row {
  return row(table.keyspace, 'index', index.name, indexDefinition(table, index));
}

function spec(name: string, type: CqlType = NATIVE.text): ColumnSpec {
  return { keyspace: 'system', table: 'describe', name, type };
}

function answer(names: readonly string[], rows: readonly Row[]): Planned {
  const columns = names.map((name) => spec(name));
  return { columns, run: () => ({ kind: 'rows', columns, rows: rows.map((each) => each.slice(0, names.length)) }) };
}

function listing(rows: readonly Row[]): Planned {
  return answer(['keyspace_name', 'type', 'name'], rows);
}

function definitions(rows: readonly Row[]): Planned {
  return answer(['keyspace_name', 'type', 'name', 'create_statement'], rows);
}

/** With a user's keyspace in use, it also gives the replicas of each token range. */
function planCluster({ schema, keyspace: name }: Planning): Planned {
  const keyspace = name === undefined ? undefined : schema.keyspaces.get(name);
  const replication = keyspace?.system ? undefined : keyspace?.replication;
  const columns = ['cluster', 'partitioner', 'snitch'].map((each) => spec(each));
  if (replication) columns.push(spec('range_ownership', mapOf(NATIVE.text, listOf(NATIVE.text, true), true)));
  return {
    columns,
    run({ cluster: { ring } }) {
      const values: Value[] = [CLUSTER_NAME, ring.partitioner.name, 'DynamicEndpointSnitch'];
      if (replication) {
        const owners = (range: number): string[] =>
          ring.replicas(replication, range).map(({ address }) => `/${address}:7000`);
        values.push(
          toMap(
            NATIVE.text,
            ring.tokens.map((token, range) => [String(token), owners(range)]),
          ),
        );
      }
      return { kind: 'rows', columns, rows: [values] };
    },
  };
}
