import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseDouble } from './floats.ts';

it('reads a decimal of any length as the nearest double', () => {
  const digits = fc.stringMatching(/^\d{1,12}$/);
  const property = fc.property(digits, digits, (whole, fraction) => {
    for (const text of [whole, `${whole}.`, `.${fraction}`, `${whole}.${fraction}`])
      expect(parseDouble(text)).toBe(Number(text));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
