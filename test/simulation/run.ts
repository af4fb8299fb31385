/** `npm run simulate -- [--histories N] [--from SEED]`, or `--seed SEED` for one history, and its script if it fails. */
import { parseArgs } from 'node:util';
import { FailedHistory, simulate } from './history.ts';

const { values } = parseArgs({
  options: {
    histories: { type: 'string', default: '10000' },
    from: { type: 'string', default: '1' },
    seed: { type: 'string' },
  },
});
const [first, count] = values.seed ? [Number(values.seed), 1] : [Number(values.from), Number(values.histories)];
if (!Number.isSafeInteger(first) || !Number.isSafeInteger(count) || count < 1)
  throw new Error('A seed and a number of histories are whole numbers.');

try {
  const judged = simulate(first, count);
  console.log(`${count} histories from seed ${first} kept every promise. Answers judged:`);
  console.table(judged);
} catch (error) {
  if (!(error instanceof FailedHistory)) throw error;
  if (values.seed) console.log(error.script.join('\n'));
  console.error(values.seed ? error.cause : error.message);
  process.exitCode = 1;
}
