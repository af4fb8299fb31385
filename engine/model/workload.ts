/** The data that a table is expected to get. */

import { invalid } from '../errors.ts';
import { isCounterTable } from '../schema/lookup.ts';
import type { Column, Table } from '../schema/model.ts';
import { DEFAULT_SHARDS } from '../shells/generate/limits.ts';
import { columnsMeaning, keyPeriods, meaningOf, PERIOD_MILLIS, paceOf } from '../shells/generate/meaning.ts';
import { DISTRIBUTIONS, type Distribution, hasRowPerSubject, type Population } from '../shells/generate/rows.ts';
import { WORKLOAD_BOUNDS } from './limits.ts';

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

const DAY_SECONDS = 86_400;
const AMOUNTS = [
  ['subjects', 'The number of keys'],
  ['everySeconds', 'The time between rows, in seconds,'],
  ['keepDays', 'The time that rows are kept, in days,'],
  ['shards', 'The number of shards'],
] as const;

/** The columns of the partition key that say what a partition is about, and do not just cut it up. */
export function subjectColumns(table: Table): Column[] {
  return table.partitionKey.filter((column) => !['bucket', 'shard', 'instant'].includes(meaningOf(column, table).kind));
}

/** Rows that only a period tells apart are one to a period, as daily totals are, unless they have a time or an id of their own. */
function sumsUpPeriods(table: Table): boolean {
  const regular = table.columns.filter(({ kind }) => kind === 'regular');
  return (
    !isCounterTable(table) &&
    subjectColumns(table).length > 0 &&
    columnsMeaning(table, table.clustering, 'bucket').length === table.clustering.length &&
    columnsMeaning(table, regular, 'instant', 'identifier').length === 0
  );
}

/** A first guess, from the names. Machines write every few seconds, people every day, and anything else grows slowly. */
function usualData(table: Table): Pick<Workload, 'subjects' | 'distribution' | 'everySeconds'> {
  if (hasRowPerSubject(table)) return { subjects: 100_000, distribution: 'uniform', everySeconds: DAY_SECONDS };
  const pace = paceOf(table);
  if (columnsMeaning(table, table.clustering, 'instant').length > 0 && (pace ?? 'machine') === 'machine') {
    return { subjects: 400, distribution: subjectColumns(table).length > 0 ? 'series' : 'uniform', everySeconds: 10 };
  }
  if (pace === 'machine') return { subjects: 400, distribution: 'uniform', everySeconds: 600 };
  const [period] = keyPeriods(table);
  if (period && sumsUpPeriods(table)) {
    return { subjects: 400, distribution: 'series', everySeconds: PERIOD_MILLIS[period] / 1000 };
  }
  const timed = columnsMeaning(table, [...table.partitionKey, ...table.clustering], 'instant', 'bucket').length > 0;
  if (timed && pace !== 'catalogue') return { subjects: 10_000, distribution: 'uniform', everySeconds: DAY_SECONDS };
  return { subjects: 1000, distribution: 'uniform', everySeconds: 30 * DAY_SECONDS };
}

/** Fills in what was not given, and refuses what makes no sense. */
export function workloadFor(table: Table, given: Partial<Workload> = {}): Workload {
  const workload = { ...usualData(table), keepDays: 730, shards: DEFAULT_SHARDS, columnBytes: [], ...given };
  for (const [field, what] of AMOUNTS) {
    const value = workload[field];
    const { min: least, max: most } = WORKLOAD_BOUNDS[field];
    if (value >= least && value <= most && (least < 1 || Number.isInteger(value))) continue;
    throw invalid(
      `${what} must be a ${least < 1 ? '' : 'whole '}number from ${least} to ${most.toLocaleString('en')}.`,
    );
  }
  if (!DISTRIBUTIONS.includes(workload.distribution))
    throw invalid(`The distributions are ${DISTRIBUTIONS.join(', ')}.`);
  const { min, max } = WORKLOAD_BOUNDS.columnBytes;
  if (!workload.columnBytes.every(([, bytes]) => bytes >= min && bytes <= max)) {
    throw invalid('The size of a column must be from 0 bytes to 2 GB.');
  }
  return workload;
}

export function populationOf({ subjects, distribution, everySeconds, shards }: Workload): Population {
  return { subjects, distribution, everyMillis: Math.max(1, Math.round(everySeconds * 1000)), shards, seed: 1 };
}
