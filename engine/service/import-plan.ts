/**
 * Turns a file and a user's choices into the CREATE TABLE and COPY that import it. The preview comes from running those very
 * statements on the first rows, in a database that is then thrown away.
 */
import type { Cluster } from '../cluster/cluster.ts';
import { qualifiedName } from '../cql/names.ts';
import type { RowsResult } from '../cql/statement.ts';
import { Database } from '../database.ts';
import { attempt, invalid, Refusal } from '../errors.ts';
import { clipped, valueLabel } from '../inspect/labels.ts';
import { withKeyspace } from '../schema/build.ts';
import type { Column, Table } from '../schema/model.ts';
import { Importer } from '../shells/copy/import.ts';
import { copyJob } from '../shells/copy/index.ts';
import { columnFinder, simplified } from '../shells/copy/source.ts';
import { type Field, type Survey, survey } from '../shells/survey/index.ts';
import { clausesOf, type ImportSettings } from '../shells/survey/settings.ts';
import type { Question } from '../shells/survey/spelling.ts';
import { excerpt, quoteName, quoteText } from '../values/quoting.ts';

export type { ImportSettings };

const PREVIEW_ROWS = 5;
const EXAMPLES = 3;

export interface KeyChoice {
  /** The field's place in the file. */
  readonly field: number;
  readonly kind: 'partition_key' | 'clustering';
  readonly descending?: boolean;
}

/** Whatever is left out is suggested. */
export interface ImportRequest {
  /** The name of an attached file. */
  readonly file: string;
  readonly settings: ImportSettings;
  readonly keyspace: string;
  readonly table: string;
  readonly isNew: boolean;
  /** By field: its type in a new table, or its column in an existing one. Empty to leave the field out. */
  readonly choices: Readonly<Record<number, string>>;
  /** Of a new table, in order. */
  readonly key: readonly KeyChoice[];
}

export interface PlannedField {
  readonly name: string;
  readonly examples: readonly string[];
  /** Among the rows that were read. */
  readonly distinct: number;
  /** Its column's name, and that column's type. Both are empty if it is left out. */
  readonly column: string;
  readonly type: string;
  /** Why its suggested type is text, where most of its values are not. */
  readonly remark?: string;
  /** The column of an existing table that has its name. A member of JSON can go into no other. */
  readonly match?: string;
}

export interface ImportPreview {
  readonly columns: readonly Pick<Column, 'name' | 'kind' | 'descending'>[];
  readonly rows: readonly (readonly (string | null)[])[];
  readonly imported: number;
  readonly overwritten: number;
  readonly rejected: number;
  readonly rejections: readonly { readonly line: number; readonly reason: string }[];
  readonly notices: readonly string[];
  /** Whether the counts are those of the whole file. */
  readonly complete: boolean;
}

export interface ImportPlan extends Pick<Survey, 'settings'> {
  readonly questions: readonly Question[];
  readonly fields: readonly PlannedField[];
  /** There is a script and a preview, or else what stands in the way. */
  readonly script?: string;
  readonly preview?: ImportPreview;
  readonly problem?: string;
}

/** `Unit Price` and `unitPrice` become `unit_price`. */
function snakeCase(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/(?<=[a-z])\p{M}+/giu, '')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\p{N}\p{M}]+/gu);
  return words?.join('_').normalize() ?? name;
}

/** Names that would clash stay as the file has them, and are numbered if even those do. */
function newNames(fields: readonly Field[]): string[] {
  const alike = fields.map(({ name }) => simplified(name));
  const taken = new Set<string>();
  return fields.map(({ name }, i) => {
    const wanted = alike.indexOf(alike[i]) === alike.lastIndexOf(alike[i]) ? snakeCase(name) : name;
    let free = wanted;
    for (let n = 2; taken.has(free) || free === ''; n++) free = `${wanted}_${n}`;
    taken.add(free);
    return free;
  });
}

function planFields(
  { fields, settings }: Survey,
  { choices }: ImportRequest,
  table: Table | undefined,
): PlannedField[] {
  const names = table ? [] : newNames(fields);
  const find = columnFinder(table?.columns ?? []);
  return fields.map(({ name, texts, type, stray }, i) => {
    const values = [...new Set(texts)];
    const facts = {
      name,
      examples: values.slice(0, EXAMPLES).map(clipped),
      distinct: values.length,
      match: find(name)?.name,
    };
    if (choices[i] === '') return { ...facts, column: '', type: '' };
    const remark =
      stray && choices[i] === undefined
        ? `Text, because of “${excerpt(stray)}”. Another type rejects such rows.`
        : undefined;
    if (!table) return { ...facts, column: names[i], type: choices[i] ?? type.name, remark };
    const column =
      choices[i] === undefined && settings.HEADER === 'false' ? table.columns[i] : find(choices[i] ?? name);
    return { ...facts, column: column?.name ?? '', type: column?.type.name ?? '' };
  });
}

function definitions(cluster: Cluster, request: ImportRequest, fields: readonly PlannedField[]): string[] {
  const key = request.key.filter(({ field }) => fields[field]?.column);
  const nameOf = ({ field }: KeyChoice): string => quoteName(fields[field].column);
  const partition = key.filter(({ kind }) => kind === 'partition_key').map(nameOf);
  const clustering = key.filter(({ kind }) => kind === 'clustering');
  if (request.keyspace === '' || request.table === '') throw invalid('Name the keyspace and the table.');
  if (partition.length === 0) throw invalid('Pick a partition key: the field that your queries will look rows up by.');
  const lines = fields.flatMap(({ column, type }, i) => {
    const mustFreeze = /^(?:list|set|map)</.test(type) && key.some(({ field }) => field === i);
    return column ? `${quoteName(column)} ${mustFreeze ? `frozen<${type}>` : type}` : [];
  });
  const primaryKey = [partition.length > 1 ? `(${partition.join(', ')})` : partition[0], ...clustering.map(nameOf)];
  const order = clustering.map((choice) => `${nameOf(choice)} ${choice.descending ? 'DESC' : 'ASC'}`).join(', ');
  const options = clustering.some(({ descending }) => descending) ? ` WITH CLUSTERING ORDER BY (${order})` : '';
  const body = [...lines, `PRIMARY KEY (${primaryKey.join(', ')})`].join(',\n  ');
  const table = `CREATE TABLE ${qualifiedName(request.keyspace, request.table)} (\n  ${body}\n)${options};`;
  if (cluster.schema.keyspaces.has(request.keyspace)) return [table];
  const replication = `{'class': 'SimpleStrategy', 'replication_factor': ${Math.min(3, cluster.ring.nodes.length)}}`;
  return [`CREATE KEYSPACE ${quoteName(request.keyspace)} WITH replication = ${replication};`, table];
}

function copyCommand(request: ImportRequest, given: ImportSettings, fields: readonly PlannedField[]): string {
  let skip = 'skipped';
  while (fields.some(({ column }) => column === skip)) skip += '_';
  const isJson = given.FORMAT === 'json';
  const columns = fields.flatMap(({ column }) => (column || !isJson ? quoteName(column || skip) : []));
  if (columns.length === 0) throw invalid('No field of the file has a column to go into.');
  // COPY counts the rows that it skips from under the header, so a header below titles is skipped with them.
  const underTitles = Number(given.SKIPROWS) > 0 && given.HEADER === 'true';
  const clauses = clausesOf({
    ...given,
    ...(underTitles && { HEADER: 'false', SKIPROWS: String(Number(given.SKIPROWS) + 1) }),
    SKIPCOLS: columns.includes(skip) ? skip : '',
  });
  const options = clauses.length > 0 ? `\n  WITH ${clauses.join(' AND ')}` : '';
  return `COPY ${qualifiedName(request.keyspace, request.table)} (${columns.join(', ')})\n  FROM ${quoteText(request.file)}${options};`;
}

function rehearse(
  cluster: Cluster,
  request: ImportRequest,
  bytes: Uint8Array,
  setUp: readonly string[],
  copy: string,
  rows: number,
): ImportPreview {
  const session = Database.inMemory({ topology: cluster.ring.topology }).session();
  const keyspace = cluster.schema.keyspaces.get(request.keyspace);
  if (keyspace && !keyspace.system) session.cluster.alterSchema(withKeyspace(session.cluster.schema, keyspace));
  for (const statement of setUp) session.execute(statement);
  const job = copyJob(session, { readFile: () => bytes, writeFile: () => {} }, copy);
  const importer = new Importer({ ...job, options: { ...job.options, maxRows: rows } }, '');
  for (let reply = importer.run(); reply.rest; ) reply = reply.rest.run();
  const select = `SELECT * FROM ${qualifiedName(request.keyspace, request.table)} LIMIT ${PREVIEW_ROWS}`;
  const stored = session.execute(select).result as RowsResult;
  return {
    columns: job.table.columns.map(({ name, kind, descending }) => ({ name, kind, descending })),
    rows: stored.rows.map((row) =>
      row.map((value, i) => (value === null ? null : valueLabel(stored.columns[i].type, value))),
    ),
    imported: importer.imported,
    overwritten: importer.overwrites.count,
    rejected: importer.rejected,
    rejections: importer.rejections.map(({ line, reason }) => ({ line, reason })),
    notices: [...importer.notices],
    complete: importer.readAll,
  };
}

export function planImport(cluster: Cluster, bytes: Uint8Array, request: ImportRequest): ImportPlan {
  const found = survey(request.file, bytes, request.settings);
  const { settings, questions } = found;
  const table = request.isNew ? undefined : cluster.schema.keyspaces.get(request.keyspace)?.tables.get(request.table);
  const fields = planFields(found, request, table);
  const rehearsed = attempt(() => {
    if (questions.length > 0) throw invalid('The file can be read in more than one way. Say which is meant.');
    const setUp = request.isNew ? definitions(cluster, request, fields) : [];
    const copy = copyCommand(request, settings, fields);
    return { script: [...setUp, copy].join('\n'), preview: rehearse(cluster, request, bytes, setUp, copy, found.rows) };
  });
  return {
    settings,
    questions,
    fields,
    ...(rehearsed instanceof Refusal ? { problem: rehearsed.message } : rehearsed),
  };
}
