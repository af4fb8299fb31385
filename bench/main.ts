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

async function withWorker<T>(work: (contestant: Remote<Contestant>) => Promise<T>): Promise<T> {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  try {
    return await work(wrap<Contestant>(worker));
  } finally {
    worker.terminate();
  }
}

/** Has the contestants take turns, and gives each one's median. */
async function medians<Name extends string>(
  names: readonly Name[],
  rounds: number,
  measure: (name: Name, round: number) => Promise<number>,
): Promise<Record<string, number>> {
  const results = names.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, name] of names.entries()) results[i].push(await measure(name, round));
  }
  return Object.fromEntries(names.map((name, i) => [name, median(results[i]) as number]));
}

/** An engine, and the data that it gets. */
type Entrant = readonly [name: string, engine: EngineName, plan: Plan];

function rates(
  workload: string,
  entrants: readonly Entrant[],
  rounds: number,
  ready = new Map<string, Remote<Contestant>>(),
): Promise<Record<string, number>> {
  if (ready.size === entrants.length)
    return medians([...ready.keys()], rounds, (name, round) =>
      (ready.get(name) as Remote<Contestant>).round(workload, round),
    );
  const [name, engine, plan] = entrants[ready.size];
  return withWorker(async (contestant) => {
    await contestant.open(engine);
    await contestant.setUp(plan, workload);
    return rates(workload, entrants, rounds, ready.set(name, contestant));
  });
}

/** For a moment a terminated worker holds on to its files, and its compiler and memory keep the machine busy. */
function settled(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 2500));
}

/** From starting a worker to having read one row. */
async function firstResultMillis(name: EngineName, plan: Plan, storageName?: string): Promise<number> {
  await settled();
  const started = performance.now();
  return withWorker(async (contestant) => {
    await contestant.open(name, storageName);
    await contestant.firstRow(plan, storageName === undefined);
    return performance.now() - started;
  });
}

async function loadMillis(name: EngineName, plan: Plan, storageName: string): Promise<number> {
  await settled();
  return withWorker(async (contestant) => {
    await contestant.open(name, storageName);
    await contestant.setUp(plan);
    return contestant.load();
  });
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
    await settled();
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
  const reopen = async (name: EngineName): Promise<number> => {
    const storageName = storage();
    await loadMillis(name, options, storageName);
    return firstResultMillis(name, options, storageName);
  };
  const measures: [string, Measurement['unit'], () => Promise<Record<string, number>>][] = [
    ...Object.keys(WORKLOADS).map((workload): (typeof measures)[number] => [
      workload,
      'per second',
      () =>
        rates(
          workload,
          engines.map((name) => [name, name, options]),
          rounds,
        ),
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

const SCALED = [
  'Prepared insert, in order',
  'Prepared insert, backwards',
  'Prepared insert, shuffled',
  'Point read, prepared',
  'Filtered scan of the table',
];

/** Ringside against itself: at the usual size, at ten times that, and at each with all rows in one partition. */
async function scale(options: Options, report: (measurement: Measurement) => void): Promise<void> {
  const rows = 10 * options.rows;
  const entrants: Entrant[] = [
    ['usual', 'Ringside', options],
    ['ten times', 'Ringside', { ...options, rows }],
    ['one partition', 'Ringside', { ...options, rowsAPartition: Infinity }],
    ['both', 'Ringside', { ...options, rows, rowsAPartition: Infinity }],
  ];
  for (const workload of SCALED) {
    const measured = await rates(workload, entrants, Math.min(options.rounds, 3));
    if (workload.includes('scan')) for (const [name, , plan] of entrants) measured[name] *= plan.rows;
    report({ workload, unit: 'per second', medians: measured });
  }
}

Object.assign(globalThis, { bench, scale, compareShells });
