/** `npm run fuzz -- [TARGET …] [--rounds N] [--from SEED] [--hang MILLISECONDS]`. A seed repeats its round. */
import { parseArgs } from 'node:util';
import { Chance } from './chance.ts';
import { Round } from './round.ts';
import { TARGETS } from './targets.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '2000' },
    from: { type: 'string', default: '1' },
    hang: { type: 'string', default: '5000' },
  },
});

/** Spells a long repetition once. */
function shortened(input: string): string {
  return JSON.stringify(
    input.replace(/(.{1,50}?)\1{100,}/gs, (all, unit) => `«${unit}»×${all.length / unit.length}`).slice(0, 500),
  );
}

for (const name of positionals.length > 0 ? positionals : Object.keys(TARGETS)) {
  if (!Object.hasOwn(TARGETS, name)) throw new Error(`The targets are ${Object.keys(TARGETS).join(', ')}.`);
  const target = await TARGETS[name](process.cwd());
  const totals = { accepted: 0, refused: 0, faults: 0 };
  for (let seed = Number(values.from); seed < Number(values.from) + Number(values.rounds); seed++) {
    const round = new Round(seed, new Chance(seed), Number(values.hang));
    target(round);
    for (const { input, problem } of round.faults)
      console.error(`${name}, seed ${seed}: ${problem}\n  ${shortened(input)}`);
    totals.accepted += round.accepted;
    totals.refused += round.refused;
    totals.faults += round.faults.length;
  }
  console.log(name, totals);
  if (totals.faults > 0) process.exitCode = 1;
}
