/** Runs the recorded cases of a shell other than cqlsh, by comparing what it prints. */
import { join, relative } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Database } from '../engine/database.ts';
import { type LanguageName, loadLanguage, type Outcome } from '../engine/shells/index.ts';
import { CASES_FOLDER, readCases, sameAnswer } from './case-file.ts';

function spell({ error, output }: Outcome): string[] {
  if (error) return [`! error ${error.exception ?? error.code}`];
  return output.split('\n').flatMap((line) => line.trim().replace(/\s+/g, ' ') || []);
}

/** Declares a test for each case in the language's folder. `setup` runs before each. */
export function shellCases(name: LanguageName, setup = ''): void {
  const cases = readCases(join(CASES_FOLDER, name));
  for (const file of new Set(cases.map((each) => each.file))) {
    describe(relative(CASES_FOLDER, file), () => {
      it.each(cases.filter((each) => each.file === file))('$title', async ({ steps }) => {
        const language = await loadLanguage(name);
        const shell = language.open(Database.inMemory({ seed: 1, now: () => Date.UTC(2027, 0, 4, 12) }).session());
        const run = (script: string): Outcome[] =>
          [...language.statementsOf(script)].map((statement) => shell.run(statement, { strict: true }));
        run(setup);
        for (const step of steps) {
          if (step.kind === 'wait') run(`:skip ${step.seconds}s`);
          if (step.kind !== 'statement') continue;
          const outcomes = run(step.text);
          const actual = outcomes.flatMap(spell);
          const context = `line ${step.line}: ${step.text}\n${outcomes[0].error?.message ?? ''}`;
          expect(outcomes[0].error?.code, context).not.toBe('server');
          expect(sameAnswer(step.expected, actual) ? step.expected : actual, context).toEqual(step.expected);
        }
      });
    });
  }
}
