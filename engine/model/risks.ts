/** What may go wrong with a table as it fills. Only names and types are known, so each finding says what it assumes. */
import { columnNamed } from '../schema/lookup.ts';
import type { Column, Index, Table } from '../schema/model.ts';
import { partsOf } from '../schema/type-tree.ts';
import { domainOf } from '../shells/generate/domains.ts';
import { columnsMeaning, entityWords, isTime, meaningOf, paceOf, wordsOf } from '../shells/generate/meaning.ts';
import { listed } from '../shells/words.ts';
import { quoteName } from '../values/index.ts';
import { keyText, splitKey } from './keys.ts';
import { subjectColumns } from './workload.ts';

export interface Risk {
  readonly kind: 'unbounded partition' | 'few distinct keys' | 'hot partition' | 'costly index' | 'growing collection';
  /** A note is worth knowing, and no cause for alarm. */
  readonly level: 'risk' | 'note';
  /** Absent if it concerns the table's key. */
  readonly column?: string;
  /** Here and in the advice, names stand between backquotes. */
  readonly why: string;
  readonly advice: string;
}

/** Things that keep coming for as long as their owner exists. */
const PILES_UP =
  /\b(events|history|logs?|comments|messages|followers|following|friends|likes|liked by|readings|measurements|orders|order ids|posts|views|visits|clicks|transactions|payments|reviews|logins|notifications|subscribers|members|votes|replies|purchases|sessions|(watched|viewed|visited|liked|played) \w+|(event|comment|message|follower|friend|post|member|user) ids)$/;

const SEQUENCE = /\b(seq|sequence|offset|n|time)$/;

export function risksOf(table: Table): Risk[] {
  return [
    ...unbounded(table),
    ...fewKeys(table),
    ...table.indexes.flatMap((index) => costlyIndex(table, index)),
    ...table.columns.flatMap((column) => growingCollection(table, column)),
  ];
}

/** The alarms that a table's primary key raises. */
export function keyRisksOf(table: Table): Risk[] {
  return [...unbounded(table), ...fewKeys(table)].filter(({ level }) => level === 'risk');
}

function named(...columns: readonly Column[]): string {
  return listed(columns.map(({ name }) => `\`${quoteName(name)}\``));
}

function unbounded(table: Table): Risk[] {
  const { partitionKey, clustering, options } = table;
  if (options.default_time_to_live > 0 || columnsMeaning(table, partitionKey, 'bucket', 'instant').length > 0)
    return [];
  const pace = paceOf(table);
  const ofEvents = PILES_UP.test(entityWords(table));
  const [growing] = [
    ...columnsMeaning(table, clustering, 'instant', 'bucket'),
    ...(ofEvents ? columnsMeaning(table, clustering, 'identifier') : []),
    ...(ofEvents || pace === 'machine' ? clustering.filter(({ name }) => SEQUENCE.test(wordsOf(name))) : []),
  ];
  if (!growing) return [];
  const why = `Each new value of ${named(growing)} adds a row to the partition of its ${named(...partitionKey)}, and nothing ever closes that partition.`;
  const slow = pace ? pace !== 'machine' : !ofEvents && columnsMeaning(table, clustering, 'instant').length === 0;
  const key = keyText(splitKey(table, { period: slow ? 'year' : 'day', sharded: false }));
  const advice = slow
    ? `At the pace that the names suggest, that is fine. If one partition could pass 100,000 cells, add a bucket: \`${key}\`.`
    : `Add a time bucket to the partition key, as in \`${key}\`, or give the table a \`default_time_to_live\`.`;
  return [{ kind: 'unbounded partition', level: slow ? 'note' : 'risk', why, advice }];
}

/** A table without clustering columns is let be: with a row for each country, it is small and meant to be. */
function fewKeys(table: Table): Risk[] {
  const { partitionKey, clustering } = table;
  const subjects = subjectColumns(table);
  const isFew = (column: Column): boolean =>
    column.type.kind === 'tinyint' || meaningOf(column, table).kind === 'category';
  if (
    clustering.length === 0 ||
    !subjects.every(isFew) ||
    columnsMeaning(table, partitionKey, 'shard', 'instant').length > 0
  )
    return [];
  const buckets = columnsMeaning(table, partitionKey, 'bucket');
  const finding = (kind: Risk['kind'], why: string, advice: string): Risk[] =>
    paceOf(table) === 'catalogue'
      ? [
          {
            kind,
            level: 'note',
            why,
            advice: 'That is fine for a catalogue that is seldom written, up to 100,000 cells a partition.',
          },
        ]
      : [{ kind, level: 'risk', why, advice }];
  if (buckets.length > 0) {
    const where = subjects.length > 0 ? 'a few partitions, and so to their' : 'one partition, and so to its';
    const why = `All writes of the current ${named(...buckets)} go to ${where} replicas, while the other nodes stand idle.`;
    const advice = 'Add a column with many values, or a shard number, to the partition key.';
    return finding('hot partition', why, advice);
  }
  const isFlag = subjects.every(({ name, type }) => domainOf(name, type, 1).distinct === 2);
  const values = isFlag && subjects.length === 1 ? 'has two values' : 'probably has only a few values';
  const why = `The partition key, ${named(...subjects)}, ${values}. So all the rows lie in as few partitions, and more nodes will not share the load.`;
  const advice = 'Partition by something with many values, or add a time bucket and a shard number.';
  return finding('few distinct keys', why, advice);
}

function costlyIndex(table: Table, index: Index): Risk[] {
  const column = columnNamed(table, index.column) as Column;
  const name = named(column);
  const { kind } = meaningOf(column, table);
  const risk = (why: string, advice: string): Risk[] => [
    { kind: 'costly index', level: 'risk', column: column.name, why, advice },
  ];
  if (kind === 'identifier' || (kind === 'instant' && index.kind === 'legacy')) {
    return risk(
      `Few rows share a value of ${name}, and each node indexes only its own data. Without the partition key, a look-up asks node after node round the ring to find them.`,
      `Keep a table partitioned by ${name}, which answers from one replica.`,
    );
  }
  if (kind !== 'category' || index.kind !== 'legacy') return [];
  return risk(
    `${name} has few values, and this kind of index keeps all of a node's entries for one value in one partition, which grows with the table.`,
    `Use a storage-attached index (\`USING 'sai'\`), and give the partition key in the query too.`,
  );
}

function growingCollection(table: Table, column: Column): Risk[] {
  const { name, type } = column;
  if (type.kind !== 'list' && type.kind !== 'set' && type.kind !== 'map') return [];
  const [first] = partsOf(type);
  const timed = isTime(first) || (type.kind === 'map' && first.kind === 'date');
  const expires = table.options.default_time_to_live > 0;
  if (expires || !(PILES_UP.test(wordsOf(name)) || (timed && type.multiCell))) return [];
  const cost = type.multiCell ? 'It cannot be paged, so reading it loads' : 'It is frozen, so each addition rewrites';
  return [
    {
      kind: 'growing collection',
      level: 'risk',
      column: name,
      why: `${named(column)} looks like something that keeps growing. ${cost} every element.`,
      advice: 'Give the elements a table of their own, with a clustering row for each.',
    },
  ];
}
