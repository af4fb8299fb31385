/** tsx test/check-cases.ts [--mode MODE|all] [--show N] PATH...   prints where the engine differs from recorded cases. */
import { parseArgs } from 'node:util';
import { readCases } from './case-file.ts';
import { describeDifference, MODES, runCase } from './run-case.ts';

const { values: options, positionals: paths } = parseArgs({
  allowPositionals: true,
  options: { mode: { type: 'string', default: 'plain' }, show: { type: 'string', default: '10' } },
});
const modes = MODES.filter((mode) => options.mode === mode || options.mode === 'all');
const cases = paths.flatMap(readCases);
if (modes.length === 0 || cases.length === 0 || !/^\d+$/.test(options.show)) {
  console.error(`Usage: check-cases.ts [--mode ${MODES.join('|')}|all] [--show N] FILE.cases|FOLDER...`);
  process.exit(2);
}

const statements = cases.flatMap(({ steps }) => steps).filter(({ kind }) => kind === 'statement').length;
let toShow = Number(options.show);
for (const mode of modes) {
  let failedCases = 0;
  let failedStatements = 0;
  for (const recorded of cases) {
    const differences = runCase(recorded, mode);
    if (differences.length === 0) continue;
    failedCases++;
    failedStatements += differences.length;
    process.exitCode = 1;
    for (const difference of differences) {
      if (toShow-- > 0) console.log(`## ${recorded.title}\n${describeDifference(recorded.file, difference)}\n`);
    }
  }
  console.log(
    `${mode}: ${cases.length - failedCases} of ${cases.length} cases and ` +
      `${statements - failedStatements} of ${statements} statements agree`,
  );
}
