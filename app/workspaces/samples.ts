import type { LanguageName } from '../../engine/index.ts';
import { client } from '../client/client.ts';
import { fetchSample } from '../scripts/languages.ts';
import { putScript } from '../scripts/scripts.ts';
import { orToast, runScript } from '../state/run.ts';
import { select } from '../state/selection.ts';

export interface Sample {
  readonly name: string;
  /** What it shows, in one sentence. */
  readonly about: string;
  /** Two scripts in `public/samples`. One builds the database, and the other opens with its first statement run. */
  readonly data: string;
  readonly queries: string;
  readonly language?: LanguageName;
  /** The column whose cell versions are shown first. */
  readonly column?: string;
}

/** A first visit opens the first of these. */
export const SAMPLES: readonly Sample[] = [
  {
    name: 'Lighthouses',
    about: 'A weather log for each lighthouse, newest first, with an overwritten cell and a tombstone.',
    data: 'lighthouses.cql',
    queries: 'lighthouses-queries.cql',
    column: 'wind',
  },
  {
    name: 'Seed bank',
    about: 'A table for each query, with collections, counters and an index.',
    data: 'seed-bank.cql',
    queries: 'seed-bank-queries.cql',
  },
  {
    name: 'River gauges',
    about: 'A week of readings, under a sound key and under two poor ones.',
    data: 'river-gauges.cql',
    queries: 'river-gauges-queries.cql',
  },
  {
    name: 'Night ferry',
    about: 'Cabins booked with conditional writes, holds that expire, and a materialized view.',
    data: 'night-ferry.cql',
    queries: 'night-ferry-queries.cql',
  },
  {
    name: 'Buoys',
    about: 'In HBase: a sparse table with versions and a delete marker, a hot region and a salted key.',
    data: 'buoys.hbase',
    queries: 'buoys-queries.hbase',
    language: 'hbase',
  },
  {
    name: 'Apiary',
    about: 'cassandra-cli: rows with any columns, an index, and super columns.',
    data: 'apiary.cli',
    queries: 'apiary-queries.cli',
    language: 'cli',
  },
];

/** The scripts are saved last, so a visit that is cut short counts for nothing and the next one starts afresh. */
export async function fillWithSample(sample: Sample): Promise<void> {
  const { language, column } = sample;
  const starter = sample === SAMPLES[0];
  const [data, queries] = await Promise.all([sample.data, sample.queries].map(fetchSample));
  const present = await orToast(client.seed({ script: data, language, starter }));
  putScript({ id: 'sample-queries', name: 'Start here', language, text: queries, createdAtMillis: 0 });
  putScript({ id: 'sample-data', name: 'Sample data', language, text: data, createdAtMillis: 1 });
  if (!present) return;
  await runScript({ script: queries, language, starter, selection: { start: 0, end: 0 } });
  select({ column });
}
