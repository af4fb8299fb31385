import { expose } from 'comlink';
import { checksum, DATASETS, generate } from './datasets.ts';
import type { Engine, Open } from './engines/engine.ts';
import { inlined, Table } from './table.ts';
import { EVERY_WORKLOAD, type Setting } from './workloads.ts';

const ENGINES = {
  Ringside: () => import('./engines/ringside.ts'),
  'sqlite-wasm': () => import('./engines/sqlite-wasm.ts'),
  'sql.js': () => import('./engines/sql-js.ts'),
  PGlite: () => import('./engines/pglite.ts'),
} satisfies Record<string, () => Promise<{ open: Open }>>;

export type EngineName = keyof typeof ENGINES;

export interface Plan {
  readonly dataset: string;
  readonly rows: number;
  readonly seed: number;
  /** By default a hundred. */
  readonly rowsAPartition?: number;
}

let engine: Engine;
let setting: Setting;

function verify(actual: number, expected: number): void {
  if (actual !== expected) throw new Error(`Wrong answer: the checksum is ${actual}, and should be ${expected}.`);
}

/** One engine, in a worker of its own. */
const contestant = {
  async open(name: EngineName, storageName?: string): Promise<void> {
    engine = await (await ENGINES[name]()).open(storageName);
  },

  /** Writes the first row of a plan's data to a new table if asked to, and reads that row. */
  async firstRow(plan: Plan, write: boolean): Promise<void> {
    const table = new Table(engine, DATASETS[plan.dataset]);
    const [key, order] = table.dataset.names;
    const wanted = [table.dataset.key(0), table.dataset.order(0)];
    if (write) {
      await table.create();
      await engine.run(inlined(table.insert, [...wanted, 1, 1, 'first']));
    }
    verify(
      checksum(await engine.run(inlined(`SELECT ${key}, ${order} FROM t WHERE ${key} = ? AND ${order} = ?`, wanted))),
      checksum([wanted]),
    );
  },

  async setUp({ dataset, rows, seed, rowsAPartition }: Plan, workload?: string): Promise<void> {
    await engine.loadRest?.();
    setting = {
      table: new Table(engine, DATASETS[dataset]),
      rows: generate(DATASETS[dataset], rows, seed, rowsAPartition),
      seed,
    };
    if (workload) await EVERY_WORKLOAD[workload].setUp?.(setting);
  },

  /** Returns operations a second. */
  async round(workload: string, round: number): Promise<number> {
    const { operations, run, check, expected } = await EVERY_WORKLOAD[workload].trial(setting, round);
    const started = performance.now();
    const returned = await run();
    const seconds = (performance.now() - started) / 1000;
    verify(await check(returned), expected);
    return operations / seconds;
  },

  /** Returns the milliseconds until all the rows are saved. */
  async load(): Promise<number> {
    const { table, rows } = setting;
    await table.create();
    const started = performance.now();
    await table.load(rows);
    await engine.save();
    const millis = performance.now() - started;
    verify(await table.contents(), checksum(rows));
    return millis;
  },

  /** Flushes, lets go of the input, and returns the table's size if the engine can tell. */
  async settle(): Promise<number | undefined> {
    if (engine.language === 'cql') await engine.run('nodetool flush');
    await engine.save();
    setting = { ...setting, rows: [] };
    return engine.bytes();
  },
};

export type Contestant = typeof contestant;
expose(contestant);
