/** What Ringside takes at a shell's prompt besides its language: the `:` commands, and Cassandra's tools for operators. */
import type { CqlSession } from '../cql/session.ts';
import { completeCommand, helpOnCommand } from './assist.ts';
import type { LanguageShell } from './language.ts';
import { outcomeOf } from './locate.ts';
import { runMachineCommand } from './machine/index.ts';
import { runNodetool, runSstabledump } from './nodetool/index.ts';
import type { CommandOutput, ShellHost } from './outcome.ts';

export function runTool(session: CqlSession, source: string, host?: ShellHost): CommandOutput {
  const line = source.replace(/;$/, '').trimEnd();
  if (line[0] === ':') return runMachineCommand(session, line, host);
  return /^nodetool/i.test(line) ? runNodetool(session, line) : runSstabledump(session, line);
}

/** Adds the tools to a shell that knows nothing of them. `isTool` picks out the statements that are not the shell's own. */
export function withTools(
  shell: LanguageShell,
  isTool: (source: string) => boolean,
  session: CqlSession,
  host?: ShellHost,
): LanguageShell {
  const { cluster } = session;
  return {
    get prompt() {
      return shell.prompt;
    },
    run: (statement, options) =>
      isTool(statement.source)
        ? outcomeOf(statement, () => runTool(session, statement.source, host), undefined, options?.inTurns)
        : shell.run(statement, options),
    check: (statement) => (isTool(statement.source) ? null : shell.check(statement)),
    complete(text, cursor) {
      if (!isTool(text.trimStart())) return shell.complete(text, cursor);
      const scope = { schema: cluster.schema, keyspace: session.keyspace };
      return completeCommand(text, cursor, cluster, scope) ?? { from: cursor, options: [] };
    },
    explain: (text, offset) => (isTool(text.trimStart()) ? helpOnCommand(text, offset) : shell.explain(text, offset)),
  };
}
