import { statementAt } from '../cql/assist/cursor.ts';
import { invalid } from '../errors.ts';
import type { Language, ScriptStatement } from '../shells/index.ts';
import type { RunRequest, RunStarted } from './protocol.ts';

/** A script runs for about this long before it commits and lets other requests in, a cancellation among them. */
export const TURN_MILLIS = 80;

/** What a request asks to run. A selection is split on its own, with blanks before it so that positions stay true. */
function chosenStatements({ script, selection }: RunRequest, { statementsOf }: Language): ScriptStatement[] {
  if (!selection) return [...statementsOf(script)];
  const { start, end } = selection;
  const before = script.slice(0, start);
  if (start < end) return [...statementsOf(before.replace(/[^\n]/g, ' ') + script.slice(start, end))];
  const statements = [...statementsOf(script)];
  const chosen = statementAt(statements, start, before.lastIndexOf('\n') + 1);
  return statements.slice(chosen, chosen + 1);
}

/** One page's runs, on a simulated cluster or a real one: the latest, and the one whose results are on show. */
export class Runs<Run> {
  private readonly held = new Map<string, Run>();
  private count = 0;

  /** @param owner Starts each id, so that a run of an earlier tab or server is never taken for one of these. */
  constructor(private readonly owner: string) {}

  start(
    request: RunRequest,
    language: Language,
    create: (id: string, statements: readonly ScriptStatement[]) => Run,
  ): RunStarted {
    const statements = chosenStatements(request, language);
    if (statements.length === 0) throw invalid('There is no statement to run.');
    for (const id of this.held.keys()) if (id !== request.keep) this.held.delete(id);
    const run = `${this.owner} ${++this.count}`;
    this.held.set(run, create(run, statements));
    const span = { start: statements[0].start, end: statements[statements.length - 1].end };
    return { run, total: statements.length, span };
  }

  get(id: string): Run {
    const run = this.held.get(id);
    if (run) return run;
    throw invalid('This run’s results have gone with the tab or server that held the database. Saved data is safe.');
  }
}
