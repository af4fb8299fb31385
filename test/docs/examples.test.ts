import { beforeAll, expect, it } from 'vitest';
import { ensureBuilt } from '../../scripts/project.js';
import { examplesIn, PAGES } from './examples.ts';
import { Reader } from './reader.ts';

beforeAll(() => ensureBuilt(['cli', 'app']));

async function follow(examples) {
  const reader = new Reader();
  await reader.follow(examples).finally(() => reader.close());
}

it.each(PAGES)('the examples of %s run, and print what it shows', (page) => follow(examplesIn(page)));

it.each([
  ['No test runs a block', ['', 'SELECT 1;']],
  ['No test can run', ['sh', 'cqlsh']],
  ['unknown option', ['sh', 'ringside run - --jsn']],
  ['No example uses', ['cql file=unused.cql', 'HELP']],
  ['SELEC;', ['cql', 'SELEC;']],
  ['The page shows', ['cql', 'CONSISTENCY'], ['text output', 'Current consistency level is TWO.']],
  ['The page shows', ['text synopsis', 'ringside'], ['text output', '…']],
])('a faulty page fails with “%s”', async (message, ...blocks) => {
  await expect(follow(blocks.map(([fence, text]) => ({ fence, text })))).rejects.toThrow(message);
});
