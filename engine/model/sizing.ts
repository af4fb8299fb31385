/** One table's projection, with its partitions cut by any time bucket and any number of shards. */
import type { Cluster } from '../cluster/cluster.ts';
import { inWords } from '../cql/where/wording.ts';
import { isKeyColumn } from '../schema/lookup.ts';
import type { Table } from '../schema/model.ts';
import { columnsMeaning, type Meaning, meaningOf, PERIODS, type Period } from '../shells/generate/meaning.ts';
import { hasRowPerSubject } from '../shells/generate/rows.ts';
import { type Key, keyOf, keyText, rekeyed, splitKey, splitOf } from './keys.ts';
import { MAX_CANDIDATES } from './limits.ts';
import { GUIDELINE, HARD_LIMIT_CELLS, type PartitionSize, type Projection, Projector } from './projection.ts';
import { type TableRef, tableNamed } from './scratch.ts';
import { subjectColumns, type Workload, workloadFor } from './workload.ts';

type Bucket = Period | 'none';

export interface WorkloadRequest extends TableRef {
  readonly workload?: Partial<Workload>;
}

export interface Expectation {
  readonly workload: Workload;
  /** The columns that name a subject, in words. Empty if the key has only times and shards. */
  readonly subject: string;
  /** The table has one row for each subject, so time does not matter. */
  readonly rowPerSubject: boolean;
  readonly key: string;
  /** The table's own key, and up to two that are worth comparing with it. */
  readonly candidates: readonly string[];
}

export interface SizingRequest extends WorkloadRequest {
  /** By default, the table's own. */
  readonly bucket?: Bucket;
  readonly shards?: number;
}

export interface Sizing extends Projection {
  readonly key: string;
  readonly bucket: Bucket;
  readonly shards: number;
  /** The largest partition under each bucket, from none to the finest. */
  readonly steps: readonly { readonly bucket: Bucket; readonly largest: PartitionSize }[];
  readonly limits: { readonly cells: number; readonly bytes: number; readonly hardCells: number };
}

const BUCKETS: readonly Bucket[] = ['none', ...PERIODS.toReversed()];

function bucketed(table: Table, bucket: Bucket, sharded: boolean): Key {
  return splitKey(table, { period: bucket === 'none' ? undefined : bucket, sharded });
}

function stepsOf(table: Table, workload: Workload, sharded: boolean): Sizing['steps'] {
  return BUCKETS.map((bucket) => ({
    bucket,
    largest: new Projector(table, rekeyed(table, bucketed(table, bucket, sharded)), workload).growth().largest,
  }));
}

export function sizeTable(cluster: Cluster, request: SizingRequest): Sizing {
  const table = tableNamed(cluster, request);
  const own = splitOf(table);
  const expected = workloadFor(table, request.workload);
  const { bucket = own.period ?? 'none', shards = own.sharded ? expected.shards : 1 } = request;
  const workload = workloadFor(table, { ...expected, shards });
  const key = bucketed(table, bucket, shards > 1);
  return {
    ...new Projector(table, rekeyed(table, key), workload).project(cluster),
    key: keyText(key),
    bucket,
    shards,
    steps: stepsOf(table, workload, shards > 1),
    limits: { ...GUIDELINE, hardCells: HARD_LIMIT_CELLS },
  };
}

export function expectationOf(cluster: Cluster, request: WorkloadRequest): Expectation {
  const table = tableNamed(cluster, request);
  const workload = workloadFor(table, request.workload);
  const rowPerSubject = hasRowPerSubject(table);
  const keys = [keyOf(table), ...(rowPerSubject ? groupedKeys(table) : timedKeys(table, workload))];
  return {
    workload,
    subject: inWords(subjectColumns(table)),
    rowPerSubject,
    key: keyText(keys[0]),
    candidates: [...new Set(keys.map(keyText))].slice(0, MAX_CANDIDATES),
  };
}

/** The table's bucket if it keeps to the guidelines, or else the coarsest that does; and two usual mistakes, time alone and no bucket at all. */
function timedKeys(table: Table, workload: Workload): Key[] {
  const { partitionKey, clustering } = table;
  if (columnsMeaning(table, partitionKey, 'instant').length > 0) return [];
  if (columnsMeaning(table, [...partitionKey, ...clustering], 'instant', 'bucket').length === 0)
    return turnedKeys(table);
  const { period, sharded } = splitOf(table);
  const fitting = stepsOf(table, workload, sharded).filter(({ largest }) => largest.standing === 'within');
  const fits = fitting.find(({ bucket }) => bucket === period) ?? fitting.at(0);
  const subjects = subjectColumns(table);
  const day = table.columns.find((column) => isKeyColumn(column) && isDay(meaningOf(column, table)))?.name ?? 'day';
  const byDay = {
    partition: [day],
    clustering: [...table.clustering, ...subjects].filter(({ name }) => name !== day),
  };
  return [
    fits ? bucketed(table, fits.bucket, sharded) : bucketed(table, 'hour', true),
    subjects.length > 0 ? byDay : bucketed(table, period ?? 'day', true),
    bucketed(table, subjects.length === 0 ? 'hour' : period ? 'none' : 'month', sharded),
  ];
}

function isDay(meaning: Meaning): boolean {
  return meaning.kind === 'bucket' && meaning.period === 'day';
}

/** The same rows from the other side, as users by item are to items by user; and a partition for each row. */
function turnedKeys({ partitionKey, clustering }: Table): Key[] {
  if (clustering.length === 0) return [];
  return [
    { partition: [clustering[0].name], clustering: [...partitionKey, ...clustering.slice(1)] },
    { partition: [...partitionKey, ...clustering].map(({ name }) => name), clustering: [] },
  ];
}

/** The same rows gathered under another column: first those that name something, and then categories. */
function groupedKeys(table: Table): Key[] {
  const plain = table.columns.filter(
    ({ kind, type }) => kind === 'regular' && ['text', 'int', 'uuid'].includes(type.kind),
  );
  const likely = [...columnsMeaning(table, plain, 'identifier'), ...columnsMeaning(table, plain, 'category')];
  return likely.map(({ name }) => ({ partition: [name], clustering: table.partitionKey }));
}
