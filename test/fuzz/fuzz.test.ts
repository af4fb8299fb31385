import { expect, it } from 'vitest';
import { Chance } from './chance.ts';
import { Round } from './round.ts';
import { TARGETS } from './targets.ts';

const ROUNDS = 15;

it.each(Object.keys(TARGETS))(
  'slipped input to %s is taken or refused, and never a fault',
  { timeout: 120_000 },
  async (name) => {
    const target = await TARGETS[name](process.cwd());
    const rounds = Array.from({ length: ROUNDS }, (_, i) => new Round(i + 1, new Chance(i + 1)));
    rounds.forEach(target);
    expect(rounds.flatMap(({ faults }) => faults)).toEqual([]);
    expect(rounds.some(({ accepted }) => accepted > 0) && rounds.some(({ refused }) => refused > 0)).toBe(true);
  },
);

it('takes an exception, a server error and a hang for faults', () => {
  const round = new Round(1, new Chance(1), 200);
  round.attempt('exception', () => JSON.parse('{'));
  round.attempt('server', () => ({ code: 'server', message: '' }));
  round.attempt('hang', () => void /(a*)*b/.test('a'.repeat(99)));
  expect(round.faults.map(({ input }) => input)).toEqual(['exception', 'server', 'hang']);
});
