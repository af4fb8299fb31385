import { join, relative } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CASES_FOLDER, readCases } from './case-file.ts';
import { PENDING } from './pending.ts';
import { describeDifference, MODES, runCase } from './run-case.ts';

const cases = ['cql', 'random'].flatMap((folder) => readCases(join(CASES_FOLDER, folder)));

for (const file of new Set(cases.map(({ file }) => file))) {
  describe(relative(CASES_FOLDER, file), () => {
    for (const recorded of cases.filter((each) => each.file === file)) {
      it(recorded.title, () => {
        const report = MODES.flatMap((mode) =>
          runCase(recorded, mode)
            .slice(0, 1)
            .map((difference) => `In ${mode} mode, ${describeDifference(file, difference)}`),
        ).join('\n\n');
        if (PENDING.includes(recorded.title)) expect(report, 'It passes: take it out of pending.ts').not.toBe('');
        else expect(report).toBe('');
      });
    }
  });
}

it('lists as pending only cases that exist', () => {
  expect(PENDING.filter((title) => !cases.some((recorded) => recorded.title === title))).toEqual([]);
});
