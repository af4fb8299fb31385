/** The data that a table is expected to get. */

import { invalid } from '../errors.ts';
import type { Column, Table } from '../schema/model.ts';
import { DEFAULT_SHARDS, MAX_SHARDS, MAX_SUBJECTS } from '../shells/generate/limits.ts';
import { meaningOf, wordsOf } from '../shells/generate/meaning.ts';
import { DISTRIBUTIONS, type Distribution, hasRowPerSubject, type Population } from '../shells/generate/rows.ts';

export interface Workload {
  /** How many things the rows are about: sensors, users, cities. */
  readonly subjects: number;
  readonly distribution: Distribution;
  /** The time between two rows of one subject, on average. */
  readonly everySeconds: number;
  readonly keepDays: number;
  /** The number of values in a shard column. */
  readonly shards: number;
  /** Average sizes by column name, where those of generated values are not right. */
  readonly columnBytes: readonly (readonly [string, number])[];
}

/** Workloads by table name. A table that has none gets the default for its kind. */
export type Workloads = readonly (readonly [string, Partial<Workload>])[];

const BOUNDS = {
  subjects: ['The number of keys', 1, MAX_SUBJECTS],
  everySeconds: ['The time between rows, in seconds,', 0.001, 366 * 86_400],
  keepDays: ['The time that rows are kept, in days,', 0.001, 100 * 366],
  shards: ['The number of shards', 1, MAX_SHARDS],
} as const;
const MAX_COLUMN_BYTES = 2 ** 31;

/** Things that come as fast as a machine can write them, whoever they belong to. */
const STREAM =
  /\b(events?|logs?|messages?|chats?|clicks?|views?|readings?|metrics?|measurements?|activit(y|ies)|locations?|positions?|ticks?|feed|timeline|telemetry)\b/;
const BY_HAND =
  /\b(users?|username|customers?|authors?|members?|accounts?|email|owners?|students?|patients?|guests?|employees?|orders?|carts?|invoices?|comments?|reviews?|ratings?|bookings?|reservations?|posts?|videos?|playlists?)\b/;

/** The columns of the partition key that say what a partition is about, and do not just cut it up. */
export function subjectColumns(table: Table): Column[] {
  return table.partitionKey.filter((column) => !['bucket', 'shard', 'instant'].includes(meaningOf(column, table).kind));
}

/** Whether the names suggest that a partition gains rows only as fast as people act, as with a customer's orders. */
export function isHumanPaced(table: Table): boolean {
  const names = [table.name, ...table.partitionKey.map(({ name }) => name)].map(wordsOf);
  return !STREAM.test(names[0]) && names.some((name) => BY_HAND.test(name));
}

/** Fills in what was not given, and refuses what makes no sense. */
export function workloadFor(table: Table, given: Partial<Workload> = {}): Workload {
  const timed = table.clustering.some((column) => meaningOf(column, table).kind === 'instant');
  const usual: Pick<Workload, 'subjects' | 'distribution' | 'everySeconds'> =
    timed && !isHumanPaced(table)
      ? { subjects: 400, distribution: subjectColumns(table).length > 0 ? 'series' : 'uniform', everySeconds: 10 }
      : { subjects: hasRowPerSubject(table) ? 100_000 : 10_000, distribution: 'uniform', everySeconds: 86_400 };
  const workload = { ...usual, keepDays: 730, shards: DEFAULT_SHARDS, columnBytes: [], ...given };
  for (const [field, [what, least, most]] of Object.entries(BOUNDS)) {
    const value = workload[field as keyof typeof BOUNDS];
    if (value >= least && value <= most && (least < 1 || Number.isInteger(value))) continue;
    throw invalid(
      `${what} must be a ${least < 1 ? '' : 'whole '}number from ${least} to ${most.toLocaleString('en')}.`,
    );
  }
  if (!DISTRIBUTIONS.includes(workload.distribution))
    throw invalid(`The distributions are ${DISTRIBUTIONS.join(', ')}.`);
  if (!workload.columnBytes.every(([, bytes]) => bytes >= 0 && bytes <= MAX_COLUMN_BYTES)) {
    throw invalid('The size of a column must be from 0 bytes to 2 GB.');
  }
  return workload;
}

export function populationOf({ subjects, distribution, everySeconds, shards }: Workload): Population {
  return { subjects, distribution, everyMillis: Math.max(1, Math.round(everySeconds * 1000)), shards, seed: 1 };
}
