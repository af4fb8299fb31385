/** Decides where a statement goes. All that a user runs on a real cluster passes through here. */
import type { Statement } from '../cql/syntax/ast.ts';
import { parse } from '../cql/syntax/parser.ts';
import { attempt, type Fix, invalid, Refusal } from '../errors.ts';
import { type Command, commandOf, withCommandFix } from '../shells/cqlsh/words.ts';
import { splitScript } from '../shells/index.ts';

export type Route =
  /** To the mirror's shell: it sets something of the session, or follows from the ring alone. */
  | { readonly to: 'mirror' }
  /** `text` starts at the statement's first keyword, so no comment can make Cassandra read it as another kind. */
  | { readonly to: 'cluster'; readonly text: string; readonly statement: Statement; readonly writes: boolean };

const MIRRORED: ReadonlySet<Command> = new Set(['CONSISTENCY', 'SERIAL', 'HELP', '?', 'CLEAR', 'CLS']);
const GETENDPOINTS = /^nodetool\s+getendpoints\b/i;
const SIMULATE = 'Simulate a copy of this cluster to try it there.';

const WHY_NOT: Partial<Record<Command, string>> = {
  ':': `These commands act on simulated nodes. ${SIMULATE}`,
  NODETOOL: `nodetool needs JMX, and Ringside has only a driver's connection. Only getendpoints can be worked out from the ring. ${SIMULATE}`,
  SSTABLEDUMP: `SSTables are files on the nodes, which a driver cannot read. ${SIMULATE}`,
  COPY: 'It reads or writes a whole table. Use cqlsh or a bulk loader for that.',
  SOURCE: 'Open the file as a script, and run that.',
  TRACING: 'Statements are traced unless ringside attach was started with --no-trace.',
  PAGING: 'Results always come a page at a time, as you scroll.',
};

/** Throws a `Refusal` for whatever may not run. Only what parses as a read counts as one. */
export function admit(source: string, mayWrite: boolean): Route {
  const command = commandOf(source);
  if (command && command !== 'DESC' && command !== 'DESCRIBE') {
    if (MIRRORED.has(command) || GETENDPOINTS.test(source)) return { to: 'mirror' };
    throw invalid('This command does not work on a real cluster.', { why: WHY_NOT[command] });
  }
  const statement = withCommandFix(source, () => parse(source));
  if (statement.kind === 'use') return { to: 'mirror' };
  const writes = statement.kind !== 'select' && statement.kind !== 'describe';
  if (writes && !mayWrite) {
    throw new Refusal('unauthorized', 'This cluster is attached read-only, so the statement was not sent.', {
      why: 'Only SELECT and DESCRIBE go to the cluster. Simulate a copy to try it safely, or start ringside attach with --write.',
    });
  }
  return { to: 'cluster', text: source.slice(statement.span.start, statement.span.end), statement, writes };
}

/** A fix runs at one click, so on a real cluster none is offered that writes, such as one that builds an index. */
export function harmless(fixes: readonly Fix[] = []): Fix[] {
  const onlyReads = ({ source }: { source: string }): boolean =>
    !(attempt(() => admit(source, false)) instanceof Refusal);
  return fixes.filter(({ statement }) => splitScript(statement).every(onlyReads));
}
