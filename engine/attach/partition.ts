/** One partition of a real table, with the write time and TTL of each cell. That is all that CQL reveals of storage. */
import type { Consistency } from '../cluster/request.ts';
import { qualifiedName } from '../cql/names.ts';
import { clipped, keyLabel, valueLabel } from '../inspect/labels.ts';
import { type KeyRef, keyRef, type Selection, STATIC_ROW } from '../inspect/selection.ts';
import { subjectOf, wholeKey } from '../inspect/subject.ts';
import { isKeyColumn } from '../schema/lookup.ts';
import type { Column } from '../schema/model.ts';
import { type CqlType, fromHex, literalOf, quoteName, toHex, type Value } from '../values/index.ts';
import type { Mirror } from './mirror.ts';

const PAGE_ROWS = 100;
const MAX_ELEMENTS = 50;
/** The first that gives the write times of a collection's elements. */
const ELEMENT_STAMPS_MAJOR_VERSION = 5;
/** ANY is no level for a read, and a serial read may finish another client's write. */
const UNFIT: readonly Consistency[] = ['ANY', 'SERIAL', 'LOCAL_SERIAL'];

export interface RealCell {
  /** A column's value, or one element of a column that is not frozen. */
  readonly value: string;
  /** Digits, since an application may use any 64-bit number. Absent if the cluster does not reveal it. */
  readonly writtenMicros?: string;
  /** What was left when it was read. */
  readonly ttlSeconds?: number;
}

export interface RealColumn {
  readonly value: string;
  readonly cells: readonly RealCell[];
  readonly moreCells: number;
}

export interface RealRow {
  readonly ref: KeyRef;
  /** Null where the row has no live cell. */
  readonly columns: readonly (RealColumn | null)[];
}

export interface RealPartition {
  readonly label: string;
  readonly consistency: Consistency;
  readonly heads: readonly (Pick<Column, 'name' | 'kind' | 'descending'> & { readonly type: string })[];
  readonly rows: readonly RealRow[];
  /** Asks for the next page, as `after`. */
  readonly next?: string;
}

/** With a `row`, only that row is read. */
export interface PartitionQuestion extends Pick<Selection, 'keyspace' | 'table' | 'partition' | 'row'> {
  readonly after?: string;
}

/** Reads nothing unless the whole partition key is given, so it never scans. */
export async function readPartition(
  { cluster, link, overview }: Mirror,
  question: PartitionQuestion,
  level: Consistency,
): Promise<RealPartition | null> {
  const table = subjectOf(cluster, question)?.table;
  const key = table && wholeKey(table.partitionKey, question.partition);
  if (!table || !key) return null;
  const clustering = question.row === STATIC_ROW ? undefined : wholeKey(table.clustering, question.row);
  const stampsElements = overview.nodes.every(
    ({ release }) => Number.parseInt(release, 10) >= ELEMENT_STAMPS_MAJOR_VERSION,
  );
  const shown = table.columns.filter(({ kind }) => kind !== 'partition_key');
  const stamped = shown.filter(
    (column) => !isKeyColumn(column) && column.type.kind !== 'counter' && (stampsElements || !column.type.multiCell),
  );
  const names = (columns: readonly Column[]): string[] => columns.map(({ name }) => quoteName(name));
  const selectors = [...names(table.columns), ...names(stamped).map((name) => `writetime(${name}), ttl(${name})`)];
  const relations = [...key, ...(clustering ?? [])].map((value, at) => {
    const { name, type } = table.columns[at];
    return `${quoteName(name)} = ${literalOf(type, value)}`;
  });
  const consistency = UNFIT.includes(level) ? 'LOCAL_ONE' : level;
  const { rows: page } = await link.send(
    `SELECT ${selectors.join(', ')} FROM ${qualifiedName(table.keyspace, table.name)} WHERE ${relations.join(' AND ')}`,
    {
      consistency,
      pageSize: PAGE_ROWS,
      pagingState: question.after === undefined ? undefined : fromHex(question.after),
    },
  );
  const rowOf = (values: readonly Value[]): RealRow => {
    const own = values.slice(key.length, key.length + table.clustering.length);
    const columns = shown.map((column, at) => {
      const value = values[key.length + at];
      const stampsAt = table.columns.length + 2 * stamped.indexOf(column);
      const stamps = stamped.includes(column) ? values.slice(stampsAt, stampsAt + 2) : [];
      return value === null
        ? null
        : columnOf(page?.columns[key.length + at].type ?? column.type, column, value, stamps);
    });
    return { ref: own[0] === null ? STATIC_ROW : keyRef(table.clustering, own), columns };
  };
  return {
    label: keyLabel(table.partitionKey, key),
    consistency,
    heads: shown.map(({ name, kind, descending, type }) => ({ name, kind, descending, type: type.name })),
    rows: page?.rows.map(rowOf) ?? [],
    next: page?.pagingState && toHex(page.pagingState),
  };
}

function cellOf(value: string, written: Value | undefined, ttl: Value | undefined): RealCell {
  return { value, writtenMicros: written?.toString(), ttlSeconds: (ttl as number | null) ?? undefined };
}

/** For a column that is not frozen, Cassandra gives a list of write times and one of TTLs, in the elements' order. */
function columnOf(type: CqlType, column: Column, value: Value, [written, ttl]: readonly Value[]): RealColumn {
  const label = valueLabel(type, value);
  if (!Array.isArray(written)) return { value: label, cells: [cellOf(label, written, ttl)], moreCells: 0 };
  const elements = value as readonly Value[];
  const cells = elements.slice(0, MAX_ELEMENTS).flatMap((element, at) => {
    if (element === null) return [];
    // A mask can put another number of elements in place of the real ones.
    const stamps = column.mask ? [] : [written[at], (ttl as readonly Value[] | null)?.[at]];
    return cellOf(clipped(elementLabel(type, element, at)), stamps[0], stamps[1]);
  });
  return { value: label, cells, moreCells: Math.max(0, elements.length - MAX_ELEMENTS) };
}

function elementLabel(type: CqlType, element: Value, at: number): string {
  if (type.kind === 'udt') return `${type.fields[at].name}: ${literalOf(type.fields[at].type, element)}`;
  if (type.kind !== 'map') return literalOf('element' in type ? type.element : type, element);
  const [key, value] = element as readonly Value[];
  return `${literalOf(type.key, key)}: ${literalOf(type.value, value)}`;
}
