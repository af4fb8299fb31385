/** A source of numbers in [0, 1). The engine is handed one, so that a seed repeats a whole run. */
export type Random = () => number;

/** The "small fast counting" generator, sfc32. Its 128 bits of state keep generated UUIDs from colliding. */
export function seededRandom(seed: number): Random {
  const state = Uint32Array.of(0, seed, seed / 2 ** 32, 1);
  const next = (): number => {
    const result = (state[0] + state[1] + state[3]++) >>> 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + result;
    return result / 2 ** 32;
  };
  for (let round = 0; round < 15; round++) next();
  return next;
}
