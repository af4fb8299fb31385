import { describe, it } from 'vitest';
import { threeNodes, write } from './stage.ts';

describe('the row cache', () => {
  it('is filled with every column, whichever the first read asked for', () => {
    threeNodes().play(`
      CREATE TABLE flat (k int PRIMARY KEY, v text, w text) WITH caching = {'rows_per_partition': 'ALL'};
      INSERT INTO flat (k, v, w) VALUES (1, 'old', 'on disk');
      nodetool flush
      INSERT INTO flat (k, v) VALUES (1, 'new');
      SELECT v FROM flat WHERE k = 1; => 'new'
      SELECT w FROM flat WHERE k = 1; => 'on disk'
    `);
  });

  it('does not cut a replica short when another has deleted one of its cached rows', () => {
    threeNodes({ factor: 3, options: "caching = {'rows_per_partition': 2}" }).play(`
      nodetool disablehandoff
      ${[1, 2, 4].map((c) => write('x', 1, c)).join('\n')}
      :stop B
      :stop C
      ${write('x', 1, 3)}
      :start B
      :stop A
      DELETE FROM t WHERE k = 1 AND c = 1;
      :start A
      at A: SELECT c FROM t WHERE k = 1 LIMIT 2; => 1; 2
      at A: QUORUM: SELECT c FROM t WHERE k = 1 LIMIT 2; => 2; 3
    `);
  });
});
