/** Runs in the page: gives each engine a worker, and has them take turns. */
import { type Remote, wrap } from 'comlink';
import { median } from 'd3-array';
import { compareShells } from './shells.ts';
import type { Contestant, EngineName, Plan } from './worker.ts';
import { WORKLOADS } from './workloads.ts';

export interface Options extends Plan {
  readonly rounds: number;
  readonly engines: readonly EngineName[];
  /** A pattern that the names of the workloads to run must match. */
  readonly only: string;
}

export interface Measurement {
  readonly workload: string;
  readonly unit: 'per second' | 'ms' | 'bytes';
  readonly medians: Readonly<Record<string, number>>;
}

type Measure = (name: EngineName, round: number) => Promise<number>;

async function withWorker<T>(work: (contestant: Remote<Contestant>) => Promise<T>): Promise<T> {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  try {
    return await work(wrap<Contestant>(worker));
  } finally {
    worker.terminate();
  }
}

async function medians(
  engines: readonly EngineName[],
  rounds: number,
  measure: Measure,
): Promise<Record<string, number>> {
  const results = engines.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, name] of engines.entries()) results[i].push(await measure(name, round));
  }
  return Object.fromEntries(engines.map((name, i) => [name, median(results[i]) as number]));
}

function rates(
  workload: string,
  options: Options,
  ready = new Map<EngineName, Remote<Contestant>>(),
): Promise<Record<string, number>> {
  const next = options.engines[ready.size];
  if (!next)
    return medians(options.engines, options.rounds, (name, round) =>
      (ready.get(name) as Remote<Contestant>).round(workload, round),
    );
  return withWorker(async (contestant) => {
    await contestant.open(next);
    await contestant.setUp(options, workload);
    return rates(workload, options, ready.set(next, contestant));
  });
}

/** From starting a worker to having read one row. */
function firstResultMillis(name: EngineName, plan: Plan, storageName?: string): Promise<number> {
  const started = performance.now();
  return withWorker(async (contestant) => {
    await contestant.open(name, storageName);
    await contestant.firstRow(plan, storageName === undefined);
    return performance.now() - started;
  });
}

/** A terminated worker holds on to its files for a moment. */
const RELEASE_MILLIS = 2500;

async function loadMillis(name: EngineName, plan: Plan, storageName: string): Promise<number> {
  const millis = await withWorker(async (contestant) => {
    await contestant.open(name, storageName);
    await contestant.setUp(plan);
    return contestant.load();
  });
  await new Promise((resolve) => setTimeout(resolve, RELEASE_MILLIS));
  return millis;
}

/** The SQL engines report their pages. Ringside's figure is how much its worker's memory grew. */
function bytesARow(name: EngineName, plan: Plan): Promise<number> {
  const used = async (): Promise<number> =>
    (
      await (
        performance as unknown as { measureUserAgentSpecificMemory(): Promise<{ bytes: number }> }
      ).measureUserAgentSpecificMemory()
    ).bytes;
  return withWorker(async (contestant) => {
    await contestant.open(name);
    await new Promise((resolve) => setTimeout(resolve, RELEASE_MILLIS));
    const before = await used();
    await contestant.setUp(plan);
    await contestant.load();
    return ((await contestant.settle()) ?? (await used()) - before) / plan.rows;
  });
}

async function bench(options: Options, report: (measurement: Measurement) => void): Promise<void> {
  const { engines, rounds } = options;
  const persistent = engines.filter((name) => name !== 'sql.js');
  const storage = (): string => `bench-${crypto.randomUUID()}`;
  const reopen: Measure = async (name) => {
    const storageName = storage();
    await loadMillis(name, options, storageName);
    return firstResultMillis(name, options, storageName);
  };
  const measures: [string, Measurement['unit'], () => Promise<Record<string, number>>][] = [
    ...Object.keys(WORKLOADS).map((workload): (typeof measures)[number] => [
      workload,
      'per second',
      () => rates(workload, options),
    ]),
    ['Engine load to first result', 'ms', () => medians(engines, rounds, (name) => firstResultMillis(name, options))],
    [
      'Durable load',
      'ms',
      () => medians(persistent, Math.min(rounds, 3), (name) => loadMillis(name, options, storage())),
    ],
    ['Reopen and read one row', 'ms', () => medians(persistent, Math.min(rounds, 3), reopen)],
    ['Memory a row, once flushed', 'bytes', () => medians(engines, 1, (name) => bytesARow(name, options))],
  ];
  for (const [workload, unit, measure] of measures) {
    if (new RegExp(options.only, 'i').test(workload)) report({ workload, unit, medians: await measure() });
  }
}

Object.assign(globalThis, { bench, compareShells });
