/** A few thousand generated rows, and the scratch clusters that they are loaded into. */
import type { Cluster } from '../cluster/cluster.ts';
import type { CqlSession } from '../cql/session.ts';
import { withTables } from '../schema/build.ts';
import type { Column, Table } from '../schema/model.ts';
import { rowLoader } from '../shells/generate/load.ts';
import { hasRowPerSubject, RowMaker, type Source } from '../shells/generate/rows.ts';
import { MILLIS_PER_DAY } from '../values/calendar.ts';
import type { Value } from '../values/index.ts';
import { SCRATCH_MILLIS, scratchSession } from './scratch.ts';
import { populationOf, type Workload } from './workload.ts';

const MAX_SAMPLE_ROWS = 9600;
const MAX_SAMPLE_VALUES = 120_000;
const MAX_SAMPLE_SUBJECTS = 400;
/**
 * At their real rate, so few rows might all fall in one minute, and no time bucket would ever change. So they come at that
 * rate in bursts, at least half a day apart.
 */
const BURSTS = 8;
const MIN_GAP_MILLIS = MILLIS_PER_DAY / 2;

export class Sample {
  /** Oldest first, with their values in the order of the table's columns. */
  readonly rows: readonly (readonly Value[])[];
  readonly millis: readonly number[];
  private readonly maker: RowMaker;

  constructor(
    readonly table: Table,
    workload: Workload,
  ) {
    const population = populationOf(workload);
    const once = hasRowPerSubject(table);
    const subjects = Math.min(population.subjects, once ? MAX_SAMPLE_ROWS : MAX_SAMPLE_SUBJECTS);
    const maker = new RowMaker(table, { ...population, subjects });
    const expected = once ? subjects : (subjects * workload.keepDays * MILLIS_PER_DAY) / population.everyMillis;
    const length = Math.ceil(Math.min(expected, MAX_SAMPLE_ROWS, MAX_SAMPLE_VALUES / maker.weight));
    const burst = Math.ceil(length / BURSTS);
    const gapMillis = Math.max(MIN_GAP_MILLIS, maker.offsetMillis(burst) + population.everyMillis);
    this.maker = maker;
    this.millis = Array.from(
      { length },
      (_, serial) => SCRATCH_MILLIS + Math.floor(serial / burst) * gapMillis + maker.offsetMillis(serial % burst),
    );
    this.rows = this.millis.map((millis, serial) => maker.row(serial, millis));
  }

  sourceOf(column: Column): Source {
    return this.maker.sourceOf(column);
  }

  valuesOf(column: Column): Value[] {
    const place = this.maker.placeOf(column);
    return this.rows.map((row) => row[place]);
  }

  /** A scratch cluster in which `table`, and any views of it, hold these rows. */
  loadedInto(cluster: Cluster, table: Table, views: readonly Table[] = []): CqlSession {
    const keyspace = { ...cluster.state.keyspaceOf(table), tables: new Map() };
    const session = scratchSession(cluster, withTables(keyspace, [table, ...views]));
    const places = table.columns.map((column) => this.maker.placeOf(column));
    const load = rowLoader(session, table);
    for (const row of this.rows) load(places.map((place) => row[place]));
    return session;
  }
}
