/** What the command line and the page need of a language. Each of Ringside's shells fits it. */
import type { Completions } from '../cql/assist/complete.ts';
import type { Help } from '../cql/assist/help.ts';
import type { CqlSession } from '../cql/session.ts';
import type { Outcome, OutcomeError, RunOptions, ScriptStatement, ShellHost } from './outcome.ts';

export interface Language {
  /** Cuts a script into statements, and mends what pasting did to them. */
  statementsOf(script: string): Iterable<ScriptStatement>;
  /** The session leads to the cluster, and keeps what the `:` commands set. */
  open(session: CqlSession, host?: ShellHost): LanguageShell;
}

/** One client's shell. No method throws. */
export interface LanguageShell {
  /** What a terminal shows before the next statement. */
  readonly prompt: string;
  run(statement: ScriptStatement, options?: RunOptions): Outcome;
  /** Why a statement would be refused, as far as can be told without running it. */
  check(statement: ScriptStatement): OutcomeError | null;
  /** `text` is one statement, perhaps unfinished or empty. */
  complete(text: string, cursor: number): Completions;
  explain(text: string, offset: number): Help | undefined;
}
