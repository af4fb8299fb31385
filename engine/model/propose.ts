/** A table for a query, with the reason for each column of its key. The rule itself is in `cql/select/derive.ts`. */
import type { Cluster } from '../cluster/cluster.ts';
import { qualifiedName, replaceSpan, textOf } from '../cql/names.ts';
import { planStatement } from '../cql/plan.ts';
import {
  type AccessPattern,
  canBeKey,
  createTable,
  deriveTable,
  keyColumnsOf,
  patternOf,
} from '../cql/select/derive.ts';
import { planQuery } from '../cql/select/plan.ts';
import { parse } from '../cql/syntax/parser.ts';
import { resolveType } from '../cql/types.ts';
import { inWords } from '../cql/where/wording.ts';
import { asRefusal, attempt, invalid, Refusal } from '../errors.ts';
import { DEFAULT_OPTIONS, layOut, newTable } from '../schema/build.ts';
import { columnNamed } from '../schema/lookup.ts';
import type { Column, Table } from '../schema/model.ts';
import { type CqlType, quoteName } from '../values/index.ts';
import { type CopyWrite, copiesOf, writesFor } from './copies.ts';
import { conceding } from './cost.ts';
import { keyOf, keyText } from './keys.ts';
import { keyRisksOf, type Risk } from './risks.ts';
import { keyspaceNamed, parseSelect, planningFor, queryOf } from './scratch.ts';
import { subjectColumns } from './workload.ts';

const MAX_ENTITY_FIELDS = 200;

export interface EntityRequest {
  readonly keyspace: string;
  readonly entity: string;
  readonly fields: readonly { readonly name: string; readonly type: string }[];
  /** On a set or a list, this means that it contains the value. */
  readonly equal: readonly string[];
  readonly range: readonly string[];
  readonly ordered: readonly { readonly name: string; readonly descending: boolean }[];
  readonly unique: readonly string[];
}

interface KeyReason extends Pick<Column, 'name' | 'kind' | 'descending'> {
  readonly reason: string;
}

export interface Proposal {
  readonly table: string;
  readonly create: string;
  /** The query, as it is asked of the new table. */
  readonly select: string;
  readonly reasons: readonly KeyReason[];
  /** Ways to do without the new table, and what of the query no key can serve. */
  readonly caveats: readonly string[];
  readonly risks: readonly Risk[];
  readonly writes: readonly CopyWrite[];
  /** The query's own table already has this key. */
  readonly sameKey: boolean;
}

export function proposeForQuery(
  cluster: Cluster,
  request: { readonly keyspace: string; readonly query: string },
): Proposal {
  const { keyspace, query } = request;
  return propose(cluster, queryOf(cluster, keyspace, query).layout.table, query);
}

/** Writes the entity as a table keyed by what makes it unique, and the pattern as a query of that table. */
export function proposeForEntity(cluster: Cluster, request: EntityRequest): Proposal {
  const { keyspace, entity, fields, equal, range, ordered, unique } = request;
  keyspaceNamed(cluster, keyspace);
  if (!/^\w+$/.test(entity))
    throw invalid('Name the entity with letters, digits and underscores, as a table is named.');
  if (fields.length > MAX_ENTITY_FIELDS) throw invalid(`An entity can have at most ${MAX_ENTITY_FIELDS} fields.`);
  const names = fields.map(({ name }) => name);
  if (names.includes('')) throw invalid('Give every field a name.');
  const twice = names.find((name, at) => names.indexOf(name) < at);
  if (twice) throw invalid(`Two fields are called ${quoteName(twice)}.`);
  const unknown = [...equal, ...range, ...ordered.map(({ name }) => name), ...unique].find(
    (name) => !names.includes(name),
  );
  if (unknown !== undefined) throw invalid(`There is no field ${quoteName(unknown)}.`);
  if (unique.length === 0)
    throw invalid('Say which fields make a row unique. Without them, rows would overwrite one another.');

  const drafts = fields.map((field) => ({ name: field.name, type: typeOf(cluster, keyspace, field) }));
  const source = newTable('', keyspace, entity, layOut(drafts, unique, []), DEFAULT_OPTIONS);
  const relations = [
    ...equal.map((name) => `${quoteName(name)} ${elementOf(columnNamed(source, name)) ? 'CONTAINS' : '='} ?`),
    ...range
      .filter((name) => !equal.includes(name))
      .map((name) => `${quoteName(name)} >= ? AND ${quoteName(name)} < ?`),
  ];
  const order = ordered
    .filter(({ name }) => !equal.includes(name))
    .map(({ name, descending }) => `${quoteName(name)} ${descending ? 'DESC' : 'ASC'}`);
  const clauses = [
    `SELECT * FROM ${qualifiedName(keyspace, entity)}`,
    relations.length > 0 && `WHERE ${relations.join(' AND ')}`,
    order.length > 0 && `ORDER BY ${order.join(', ')}`,
  ];
  return propose(cluster, source, `${clauses.filter(Boolean).join('\n')};`);
}

function typeOf(cluster: Cluster, keyspace: string, { name, type }: EntityRequest['fields'][number]): CqlType {
  if (type.trim() === '') throw invalid(`Give ${quoteName(name)} a type.`);
  const text = `CREATE TYPE t (field ${type})`;
  try {
    const statement = parse(text);
    if (statement.kind !== 'create_type' || statement.fields.length !== 1) throw invalid('Give one type.');
    return resolveType(statement.fields[0].type, keyspace, { text, schema: cluster.schema });
  } catch (error) {
    const { code, message } = asRefusal(error);
    throw invalid(`The type of ${quoteName(name)}: ${code === 'syntax' ? `${type} is not a type of CQL.` : message}`);
  }
}

function elementOf(column: Column | undefined): CqlType | undefined {
  const type = column?.type;
  return type?.multiCell && (type.kind === 'set' || type.kind === 'list') ? type.element : undefined;
}

/** A search inside a collection becomes `=` on a column of its own, in a table with a row for each element. */
function unnested(cluster: Cluster, source: Table, text: string): { table: Table; text: string; nested?: Column } {
  const { restrictions } = queryOf(cluster, source.keyspace, text, source).layout;
  const search = restrictions.find(({ operator, columns }) => operator === 'CONTAINS' && elementOf(columns[0]));
  const type = elementOf(search?.columns[0]);
  if (!search || !type) return { table: source, text };
  const [nested] = search.columns;
  let name = nested.name.replace(/(?<=.)ies$/, 'y').replace(/(?<=.)s$/, '');
  while (columnNamed(source, name)) name += '_item';
  const relation = textOf(text, search.span).replace(
    /^(?:"(?:[^"]|"")*"|\w+)\s*CONTAINS/i,
    () => `${quoteName(name)} =`,
  );
  const column: Column = { name, type, kind: 'regular', slot: source.columns.length, descending: false };
  return {
    table: { ...source, columns: [...source.columns, column] },
    text: replaceSpan(text, search.span, relation),
    nested,
  };
}

function propose(cluster: Cluster, original: Table, asked: string): Proposal {
  const { keyspace } = original;
  const { table: source, text, nested } = unnested(cluster, original, asked);
  const query = queryOf(cluster, keyspace, text, source);
  const pattern = patternOf(query);
  if (query.statement.orderBy?.items.some(({ nearestTo }) => nearestTo)) {
    throw invalid('No key orders rows by their distance from a vector. That takes a vector index.');
  }
  if (pattern.equal.length === 0) {
    throw invalid(
      'Nothing is given exactly, so nothing can name a partition. Add a field that the query knows, such as the day.',
    );
  }
  const unfit = keyColumnsOf(pattern).find((column) => !canBeKey(column));
  if (unfit) throw invalid(`${quoteName(unfit.name)} is of type ${unfit.type.name}, which cannot be in a key.`);

  const table = deriveTable(source, pattern, cluster.schema);
  const create = createTable(table);
  planStatement(planningFor(cluster, keyspace, create));
  const { span, allowFiltering } = parseSelect(text);
  const unfiltered = allowFiltering
    ? text.slice(0, span.end).replace(/(?<!\s)\s+ALLOW\s+FILTERING$/i, '') + text.slice(span.end)
    : text;
  const renamed = replaceSpan(unfiltered, query.statement.table.name.span, quoteName(table.name));
  const [{ select, filters }, { sortsInClient }] = conceding(renamed, (select) => {
    const { where } = planQuery(queryOf(cluster, keyspace, select, table), planningFor(cluster, keyspace, select));
    return { select, filters: [...new Set(where.filters.flatMap(({ columns }) => columns))] };
  });
  const first = quoteName(table.clustering[0]?.name ?? '');
  return {
    table: table.name,
    create,
    select,
    reasons: keyColumnsOf(pattern).map((column) => {
      const { name, kind, descending } = columnNamed(table, column.name) as Column;
      const element = nested && column === source.columns.at(-1) ? nested : undefined;
      return { name, kind, descending, reason: reasonFor(column, pattern, descending, element) };
    }),
    caveats: [
      ...alternatives(cluster, original, pattern, unfiltered),
      ...(filters.length > 0
        ? [
            `A partition is read as one unbroken run, so the test on ${inWords(filters)} only filters the rows of that run.`,
          ]
        : []),
      ...(sortsInClient ? [`Rows lie in one order, by ${first} first, so the application must sort them itself.`] : []),
    ],
    risks: keyRisksOf(table),
    writes: writesFor(keyspaceNamed(cluster, keyspace), original, table, nested),
    sameKey: keyText(keyOf(table)) === keyText(keyOf(original)),
  };
}

/** Each table costs writes and space, so first see whether one that exists will do. */
function alternatives(cluster: Cluster, source: Table, { equal }: AccessPattern, text: string): string[] {
  const { keyspace } = source;
  const given = (column: Column): boolean => equal.some(({ name }) => name === column.name);
  const serves = (table: Table): boolean => {
    const plan = attempt(() =>
      planQuery(queryOf(cluster, keyspace, text, table), planningFor(cluster, keyspace, text)),
    );
    return !(plan instanceof Refusal) && plan.where.filters.length === 0 && table.partitionKey.every(given);
  };
  const copies = copiesOf(keyspaceNamed(cluster, keyspace), source);
  const serving = copies.find((table) => table !== source && serves(table));
  if (serving) return [`${quoteName(serving.name)} already serves this query, so you may need no new table.`];
  const subjects = subjectColumns(source);
  const cuts = source.partitionKey.filter((column) => !given(column));
  if (!copies.includes(source) || cuts.length === 0 || subjects.length === 0 || !subjects.every(given)) return [];
  return [
    `${quoteName(source.name)} is cut by ${inWords(cuts)} to keep its partitions small. It is often better to keep it, and to ask once for each ${inWords(cuts)} that may hold the rows.`,
  ];
}

function reasonFor(
  column: Column,
  pattern: AccessPattern,
  descending: boolean,
  collection: Column | undefined,
): string {
  const { equal, range, grouped, ordered } = pattern;
  const isOrdered = ordered.some((each) => each.column === column);
  const direction = descending ? 'from the highest down' : 'from the lowest up';
  if (collection)
    return `Each element of ${quoteName(collection.name)} gets a row, so the one asked for names a partition.`;
  if (equal.includes(column))
    return 'The query gives it exactly, so it can choose the partition, and with it the replicas.';
  if (column === range[0]) {
    const order = isOrdered ? ` They lie ${direction}, as the query wants them.` : '';
    return `The query takes a range of it. With rows sorted by it first, that range is one unbroken run.${order}`;
  }
  if (range.includes(column)) return 'The query takes a range of it too, but only one range can be a single run.';
  if (grouped.includes(column)) return 'The query groups by it, and only neighbouring rows can be grouped.';
  if (isOrdered)
    return `The query orders by it. Rows are stored ${direction}, so nothing is sorted when they are read.`;
  return 'It helps to tell rows apart. Without it, rows that agree on the rest of the key would overwrite one another.';
}
