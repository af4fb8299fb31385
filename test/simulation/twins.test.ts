import { afterEach, expect, it, vi } from 'vitest';
import { PackedRows } from '../../engine/storage/packed/packed-rows.ts';
import { compareTwins } from './twins.ts';

const SEEDS = Array.from({ length: 20 }, (_, i) => i + 1);

async function compareAll() {
  let answered = 0;
  for (const seed of SEEDS) answered += await compareTwins(seed);
  return answered;
}

afterEach(() => vi.restoreAllMocks());

it('no way of storing or finding rows changes an answer', async () => {
  expect(await compareAll()).toBeGreaterThan(500);
});

it('notices a row that is taken to replace one with more cells', async () => {
  vi.spyOn(PackedRows.prototype, 'replaces').mockImplementation(function (id, other, otherId) {
    return this !== other && this.timestamps[id] > other.timestamps[otherId];
  });
  await expect(compareAll()).rejects.toThrow(/Seed \d+ failed: It answered/);
});
