import { describe, it } from 'vitest';
import { threeNodes } from './stage.ts';

describe('a write that would give a view too long a key', () => {
  const withView = (key, where = 'k IS NOT NULL') =>
    threeNodes().play(
      `CREATE MATERIALIZED VIEW by_v AS SELECT * FROM t WHERE ${where} AND c IS NOT NULL AND v IS NOT NULL PRIMARY KEY (${key});`,
    );
  const insert = (bytes, k = 1) => `INSERT INTO t (k, c, v) VALUES (${k}, 1, '${'a'.repeat(bytes)}')`;

  it.each([
    ['v, k, c', 65_535],
    ['(v, k), c', 65_525],
    ['k, v, c', 65_531],
  ])('is refused, and writes nothing, with the key %s', (key, most) => {
    withView(key).play(`
      ${insert(most + 1)}; => invalid
      ${insert(most + 1)} IF NOT EXISTS; => invalid
      BEGIN BATCH ${insert(1, 2)}; ${insert(most + 1, 2)}; APPLY BATCH; => invalid
      SELECT k FROM t; => nothing
      ${insert(most)};
      SELECT k FROM by_v; => 1
    `);
  });

  it('is taken if the view leaves the row out', () => {
    withView('v, k, c', 'k = 2').play(`${insert(70_000)}; => ok`);
  });
});
