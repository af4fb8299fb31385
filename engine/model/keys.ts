/** Other primary keys for a table's rows, written as `(city, day), at DESC`. */
import { closest } from '../cql/names.ts';
import { canBeKey } from '../cql/select/derive.ts';
import { tokenize } from '../cql/syntax/lexer.ts';
import { commaList } from '../cql/where/wording.ts';
import { invalid } from '../errors.ts';
import { layOut } from '../schema/build.ts';
import { columnNamed, isCounterTable } from '../schema/lookup.ts';
import type { Column, Table } from '../schema/model.ts';
import { columnsMeaning, type Meaning, meaningOf, PERIODS, type Period } from '../shells/generate/meaning.ts';
import { type CqlType, NATIVE, quoteName } from '../values/index.ts';
import { subjectColumns } from './workload.ts';

/** Columns that a key may name though the table lacks them. The application works them out as it writes. */
const HELPERS = new Map<string, CqlType>([
  ['minute', NATIVE.timestamp],
  ['hour', NATIVE.timestamp],
  ['day', NATIVE.date],
  ['week', NATIVE.date],
  ['month', NATIVE.text],
  ['year', NATIVE.int],
  ['shard', NATIVE.int],
]);

interface KeyPart {
  readonly name: string;
  readonly descending: boolean;
}

export interface Key {
  readonly partition: readonly string[];
  readonly clustering: readonly KeyPart[];
}

/** How the rows of one subject are cut into partitions. */
export interface Split {
  readonly period: Period | undefined;
  readonly sharded: boolean;
}

export function keyOf({ partitionKey, clustering }: Table): Key {
  return { partition: partitionKey.map(({ name }) => name), clustering };
}

export function keyText({ partition, clustering }: Key): string {
  const sorted = clustering.map(({ name, descending }) => quoteName(name) + (descending ? ' DESC' : ''));
  return [`(${partition.map(quoteName).join(', ')})`, ...sorted].join(', ');
}

export function parseKey(text: string): Key {
  const tokens = tokenize(text).filter(({ kind }) => kind !== 'end' && kind !== 'comment');
  const marks = tokens.map(({ kind, text: word }) => {
    if (kind === 'word' && (word === 'asc' || word === 'desc')) return word[0];
    return kind === 'word' || kind === 'quoted' ? 'n' : kind === 'symbol' && word.length === 1 ? word : '!';
  });
  const [, head] = /^(\(n(?:,n)*\)|n)(?:,n[ad]?)*$/.exec(marks.join('')) ?? [];
  if (!head) throw invalid('Write the partition key in parentheses, then the clustering columns: (a, b), c DESC, d');
  const parts = tokens.flatMap(({ text: name }, at) => (marks[at] === 'n' ? { name, at } : []));
  return {
    partition: parts.filter(({ at }) => at < head.length).map(({ name }) => name),
    clustering: parts
      .filter(({ at }) => at > head.length)
      .map(({ name, at }) => ({ name, descending: marks[at + 1] === 'd' })),
  };
}

function namesIn({ partition, clustering }: Key): string[] {
  return [...partition, ...clustering.map(({ name }) => name)];
}

/** The table with its own key, and with whichever helper columns some other keys need. */
export function withHelpers(table: Table, keys: readonly Key[]): Table {
  const named = new Set(keys.flatMap(namesIn));
  const helpers = [...HELPERS].filter(([name]) => named.has(name) && !columnNamed(table, name));
  const added = helpers.map(([name, type], at): Column => {
    return { name, type, kind: 'regular', slot: table.columns.length + at, descending: false };
  });
  return { ...table, columns: [...table.columns, ...added] };
}

/** The same rows under another key. */
export function rekeyed(table: Table, key: Key): Table {
  const source = withHelpers(table, [key]);
  const names = namesIn(key);
  for (const [at, name] of names.entries()) {
    const column = columnNamed(source, name);
    if (!column) {
      const meant = closest(name, [...table.columns.map((each) => each.name), ...HELPERS.keys()]);
      const hint = meant
        ? `Did you mean ${quoteName(meant)}?`
        : `A key may also add ${[...HELPERS.keys()].join(', ')}.`;
      throw invalid(`${quoteName(table.name)} has no column ${quoteName(name)}. ${hint}`);
    }
    if (names.indexOf(name) < at) throw invalid(`${quoteName(name)} is in the key twice.`);
    if (!canBeKey(column))
      throw invalid(`${quoteName(name)} is of type ${column.type.name}, which cannot be in a key.`);
  }
  const loose = source.columns.filter(({ name, type }) => type.kind !== 'counter' && !names.includes(name));
  if (isCounterTable(table) && loose.length > 0) {
    throw invalid(`Beside counters a table has only its key, so the key needs ${commaList(loose)} too.`);
  }
  const keepsStatics =
    key.clustering.length > 0 && subjectColumns(table).every(({ name }) => key.partition.includes(name));
  const drafts = source.columns.map(({ name, type, kind }) => ({
    name,
    type,
    static: kind === 'static' && keepsStatics,
    descending: key.clustering.some((part) => part.name === name && part.descending),
  }));
  const layout = layOut(drafts, key.partition, names.slice(key.partition.length));
  const indexes = table.indexes.filter(({ column }) => !names.includes(column));
  return { ...table, ...layout, indexes, dropped: [], compactStorage: false, view: undefined };
}

export function splitOf(table: Table): Split {
  const meanings = table.partitionKey.map((column) => meaningOf(column, table));
  const periods = meanings.flatMap((meaning) => (meaning.kind === 'bucket' ? meaning.period : []));
  return {
    period: PERIODS.find((period) => periods.includes(period)),
    sharded: meanings.some(({ kind }) => kind === 'shard'),
  };
}

/** The table's key with other buckets and shards. It uses the table's own columns for them where it can. */
export function splitKey(table: Table, { period, sharded }: Split): Key {
  const own = splitOf(table);
  const playing = (...kinds: Meaning['kind'][]): string[] =>
    columnsMeaning(table, table.partitionKey, ...kinds).map(({ name }) => name);
  const subjects = playing('identifier', 'category', 'other', 'instant');
  const buckets = period === own.period ? playing('bucket') : period ? [period] : [];
  const shards = sharded || subjects.length + buckets.length === 0 ? (own.sharded ? playing('shard') : ['shard']) : [];
  const partition = [...new Set([...subjects, ...buckets, ...shards])];
  // A bucket that leaves the partition key may be all that told two rows apart.
  const timed = columnsMeaning(table, table.clustering, 'instant').length > 0;
  const demoted = timed && !isCounterTable(table) ? [] : table.partitionKey;
  const clustering = [...demoted, ...table.clustering].filter(({ name }) => !partition.includes(name));
  return { partition, clustering };
}
