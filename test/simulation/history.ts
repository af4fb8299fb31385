import * as clients from './clients.ts';
import * as operators from './operators.ts';
import { type Check, REGISTERS, World } from './world.ts';

const STEPS = 60;

/** Each thing that can happen, with how often it does. */
const EVENTS: readonly (readonly [(world: World) => void, number])[] = [
  [clients.write, 20],
  [clients.remove, 9],
  [clients.read, 16],
  [clients.compareAndSet, 12],
  [clients.readSerially, 4],
  [operators.fail, 10],
  [operators.recover, 9],
  [operators.switchHints, 3],
  [operators.wait, 4],
  [operators.rewrite, 6],
  [operators.repair, 1],
  [operators.passGracePeriod, 1],
  [operators.changeTopology, 4],
];
const LOTTERY = EVENTS.flatMap(([event, weight]) => Array.from({ length: weight }, () => event));

/** A history that broke a promise, or crashed. Its `cause` says which. */
export class FailedHistory extends Error {
  constructor(
    readonly seed: number,
    readonly script: readonly string[],
    cause: unknown,
  ) {
    super(`Seed ${seed} failed. ${cause}\nSee it again with: npm run simulate -- --seed ${seed}`, { cause });
  }
}

/** Plays the histories of `count` seeds in a row, and says how many answers each check judged. */
export function simulate(firstSeed: number, count: number): Record<Check, number> {
  const total = { 'quorum reads': 0, repair: 0, 'flush and compaction': 0, linearizability: 0 };
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    const world = new World(seed);
    try {
      play(world);
    } catch (error) {
      throw new FailedHistory(seed, world.script, error);
    }
    for (const check of Object.keys(total) as Check[]) total[check] += world.judged[check];
  }
  return total;
}

function play(world: World): void {
  operators.setUp(world);
  for (let step = 0; step < STEPS; step++) world.pick(LOTTERY)(world);
  operators.repair(world);
  clients.readAtQuorum(world);
  for (const register of REGISTERS) clients.readSerially(world, register);
}
