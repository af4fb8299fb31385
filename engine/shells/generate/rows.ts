/**
 * Makes up rows for any table. Each row is about one of a number of subjects, such as a sensor or a customer, and
 * happens at some time. The subject fills the partition key and the static columns, the time fills timestamps and time
 * buckets, and the rest is drawn at random.
 */

import { invalid } from '../../errors.ts';
import { type Random, seededRandom } from '../../random.ts';
import { columnNamed, isCounterTable, isKeyColumn } from '../../schema/lookup.ts';
import type { Column, Table } from '../../schema/model.ts';
import { firstIndex } from '../../storage/search.ts';
import { quoteName, type Value } from '../../values/index.ts';
import { domainOf, weightOf } from './domains.ts';
import { MAX_ROW_WEIGHT } from './limits.ts';
import { columnsMeaning, holdsPeople, keyPeriods, meaningOf, PERIOD_MILLIS, type Period, wordsOf } from './meaning.ts';
import { bucketValue, instantValue } from './times.ts';

/** `uniform`: any subject is as likely as another. `skewed`: by Zipf's law. `series`: all report at every tick. */
export const DISTRIBUTIONS = ['uniform', 'skewed', 'series'] as const;
export type Distribution = (typeof DISTRIBUTIONS)[number];

const MAX_REMEMBERED_VALUES = 50_000;
const ZIPF_EXPONENT = 1.1;
/** Ranks up to this are weighed one by one. The rest share the tail evenly. */
const RANKED_SUBJECTS = 100_000;

export interface Population {
  readonly distribution: Distribution;
  readonly subjects: number;
  /** The time between two rows of one subject, on average. */
  readonly everyMillis: number;
  readonly shards: number;
  readonly seed: number;
}

/** What decides a column's value. */
export type Source =
  | { readonly by: 'bucket'; readonly period: Period; at(millis: number): Value }
  | { readonly by: 'instant' }
  /** `serial` gives each row a value of its own, until the `distinct` values run out. */
  | { readonly by: 'subject' | 'serial' | 'shard' | 'chance'; readonly distinct: number };

type Fill = (serial: number, subject: number, millis: number) => Value;

/** Whether each row is a subject of its own, as in a table of users. */
export function hasRowPerSubject(table: Table): boolean {
  const timed = columnsMeaning(table, table.partitionKey, 'bucket', 'instant').length > 0;
  return table.clustering.length === 0 && !timed && !isCounterTable(table);
}

export class RowMaker {
  /** In the order of the table's columns, as rows are. */
  readonly sources: readonly Source[];
  /** The number of native values in a row, at most. */
  readonly weight: number;
  private readonly fills: readonly Fill[];
  private readonly random: Random;
  /** Whether the subjects take turns, and none is drawn. */
  private readonly inTurn: boolean;
  /** For a skewed population: the weight of all subjects up to each rank, and last that of the whole tail too. */
  private readonly weights: Float64Array | undefined;

  constructor(
    readonly table: Table,
    readonly population: Population,
  ) {
    this.weight = table.columns.reduce((sum, { type }) => sum + weightOf(type), 0);
    if (this.weight > MAX_ROW_WEIGHT) {
      throw invalid(
        `A row of ${quoteName(table.name)} holds more than ${MAX_ROW_WEIGHT} values, too many to generate.`,
      );
    }
    this.random = seededRandom(population.seed);
    this.inTurn = population.distribution === 'series' || hasRowPerSubject(table);
    this.weights = population.distribution === 'skewed' && !this.inTurn ? zipfWeights(population.subjects) : undefined;
    const plans = table.columns.map((column) => this.plan(column));
    this.sources = plans.map(([source]) => source);
    this.fills = plans.map(([, fill]) => fill);
  }

  /** The share of all rows that the busiest subject gets. */
  get topShare(): number {
    return 1 / (this.weights?.at(-1) ?? this.population.subjects);
  }

  /** How long after the first row a row happens. Outside a series, no two share a millisecond. */
  offsetMillis(serial: number): number {
    const { distribution, subjects, everyMillis } = this.population;
    if (distribution === 'series') return Math.floor(serial / subjects) * everyMillis;
    return Math.max(serial, Math.floor((serial * everyMillis) / subjects));
  }

  /** Where a row has a column's value. It goes by name, so the column may be that of another table with these rows. */
  placeOf({ name }: Column): number {
    return this.table.columns.indexOf(columnNamed(this.table, name) as Column);
  }

  sourceOf(column: Column): Source {
    return this.sources[this.placeOf(column)];
  }

  row(serial: number, millis: number): Value[] {
    const subject = this.subjectOf(serial);
    return this.fills.map((fill) => fill(serial, subject, millis));
  }

  /** Whether so many rows, at the times that `offsetMillis` gives, are sure to have a primary key each. */
  keepsApart(rows: number): boolean {
    const { distribution, subjects } = this.population;
    const key = this.sources.filter((_, at) => isKeyColumn(this.table.columns[at]));
    const has = (by: Source['by'], least: number): boolean =>
      key.some((source) => source.by === by && (!('distinct' in source) || source.distinct >= least));
    if (has('serial', rows) || (hasRowPerSubject(this.table) && has('subject', rows))) return true;
    return has('instant', 0) && (distribution !== 'series' || has('subject', subjects));
  }

  private subjectOf(serial: number): number {
    const { weights, random } = this;
    const { subjects } = this.population;
    if (this.inTurn) return serial % subjects;
    if (!weights) return Math.floor(random() * subjects);
    const drawn = random() * weights[weights.length - 1];
    const rank = firstIndex(weights.length, (i) => weights[i] > drawn);
    return rank < RANKED_SUBJECTS ? rank : rank + Math.floor(random() * (subjects - rank));
  }

  private plan(column: Column): [Source, Fill] {
    const { table, random } = this;
    const { subjects, shards, seed } = this.population;
    const { type, kind } = column;
    const meaning = meaningOf(column, table);
    if (meaning.kind === 'bucket' && kind !== 'static') return this.planBucket(column, meaning.period);
    if (meaning.kind === 'instant' && kind !== 'static') {
      const delay = delayOf(column);
      return [{ by: 'instant' }, (_serial, _subject, millis) => instantValue(type, millis + delay, random)];
    }
    if (meaning.kind === 'shard') {
      const shard = (): number => Math.floor(random() * shards);
      return [
        { by: 'shard', distinct: shards },
        type.kind === 'text' || type.kind === 'ascii' ? () => String(shard()) : shard,
      ];
    }
    const label = column.name === 'name' && !holdsPeople(table) ? 'title' : column.name;
    const { usual, distinct, at } = domainOf(label, type, seed);
    // In a table of users, the e-mail address is the user's own, and the id of their team is not.
    const ownName = meaning.kind === 'identifier' && !/id$/i.test(column.name) && hasRowPerSubject(table);
    if (kind === 'partition_key' || kind === 'static' || ownName) {
      const ofSubject = hasRowPerSubject(table) ? at : remembering(at, subjects);
      return [{ by: 'subject', distinct: Math.min(distinct, subjects) }, (_, subject) => ofSubject(subject)];
    }
    if (column === table.clustering.at(-1) && !isCounterTable(table)) return [{ by: 'serial', distinct }, at];
    const drawn = remembering(at, usual);
    return [{ by: 'chance', distinct: usual }, () => drawn(Math.floor(random() * usual))];
  }

  private planBucket(column: Column, period: Period): [Source, Fill] {
    const delay = delayOf(column);
    const within = keyPeriods(this.table).find((other) => PERIOD_MILLIS[other] > PERIOD_MILLIS[period]);
    let [minute, value]: [number, Value] = [Number.NaN, null];
    const at = (millis: number): Value => {
      const now = Math.floor(millis / PERIOD_MILLIS.minute);
      if (now !== minute) [minute, value] = [now, bucketValue(column.type, period, within, millis + delay)];
      return value;
    };
    return [{ by: 'bucket', period, at }, (_serial, _subject, millis) => at(millis)];
  }
}

/** How long after the time of its row a column's time falls: a stay ends, and a bill is due, some days on. */
function delayOf({ name }: Column): number {
  return /\b(end|until|expir\w*|due|check ?out)\b/.test(wordsOf(name)) ? 3 * PERIOD_MILLIS.day : 0;
}

/** Making a value costs more than writing it, and rows that share one take less memory. */
function remembering(at: (n: number) => Value, count: number): (n: number) => Value {
  if (count > MAX_REMEMBERED_VALUES) return at;
  const known = new Array<Value | undefined>(count);
  return (n) => (known[n] ??= at(n));
}

function zipfWeights(subjects: number): Float64Array {
  const ranked = Math.min(subjects, RANKED_SUBJECTS);
  const weights = new Float64Array(ranked + Number(subjects > ranked));
  let sum = 0;
  for (let rank = 0; rank < ranked; rank++) weights[rank] = sum += (rank + 1) ** -ZIPF_EXPONENT;
  const integral = (rank: number): number => rank ** (1 - ZIPF_EXPONENT) / (1 - ZIPF_EXPONENT);
  if (subjects > ranked) weights[ranked] = sum + integral(subjects) - integral(ranked);
  return weights;
}
