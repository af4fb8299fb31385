import type { Cluster } from '../cluster/cluster.ts';
import type { Scope } from '../cql/assist/scope.ts';
import { Database } from '../database.ts';
import type { Span } from '../errors.ts';
import type { Ring } from '../ring/ring.ts';
import { type LanguageShell, type OutcomeError, type ScriptStatement, Shell, splitScript } from '../shells/index.ts';
import type { Finding, ScriptReview } from './protocol.ts';

/** Statements after so many are not checked until they run. */
const MAX_CHECKED_STATEMENTS = 10_000;
const MAX_REMEMBERED_VERDICTS = 5 * MAX_CHECKED_STATEMENTS;
const CHANGES_SCOPE = /^(?:create|alter|drop|use)\b/i;
/** Commands after which there is no telling what tables and data centres there are. */
const UNFORESEEABLE = /^(?::\s*(?:cluster|add|ring|set)|source)\b/i;

/** The schema at some point of a script, with what has been found out about statements that stood there. */
interface Stage extends Scope {
  readonly foreseen: boolean;
  readonly verdicts: Map<string, Verdict>;
}

interface Verdict {
  /** Its span counts from the start of the statement, so it holds wherever the statement moves. */
  readonly error: OutcomeError | null;
  readonly next: Stage;
}

function shifted({ start, end }: Span, by: number): Span {
  return { start: start + by, end: end + by };
}

/**
 * Checks a script without running it. Statements that change the schema do run, on an empty twin of the cluster, so that
 * later ones are planned against the tables they will find. Verdicts are remembered, so an edit costs one statement.
 */
export class Reviewer {
  /** Schema changes that the user has run. They would be refused a second time, which is no fault in the script. */
  readonly alreadyRun = new Set<string>();
  private known: { readonly ring: Ring; readonly first: Stage; twin?: Shell; verdicts: number } | undefined;

  constructor(private readonly session: { readonly cluster: Cluster; readonly keyspace: string | undefined }) {}

  review(script: string): ScriptReview {
    const statements = splitScript(script);
    const findings: Finding[] = [];
    this.walk(statements, ({ start, end, text, complete }, error) => {
      if (error.code === 'already_exists' || this.alreadyRun.has(text)) return;
      const { message, why, fixes, span } = error;
      findings.push({
        message,
        why,
        fixes,
        span: shifted(span, start),
        statement: { start, end },
        unfinished: !complete,
      });
    });
    return { statements: statements.map(({ start, end }) => ({ start, end })), findings };
  }

  /** What names can refer to once these statements have run. */
  scopeAfter(statements: ScriptStatement[]): Scope {
    return this.walk(statements.filter(({ source }) => CHANGES_SCOPE.test(source) || UNFORESEEABLE.test(source)));
  }

  private walk(
    statements: ScriptStatement[],
    refuse?: (statement: ScriptStatement, error: OutcomeError) => void,
  ): Stage {
    const known = this.current();
    let stage = known.first;
    for (const statement of statements.slice(0, MAX_CHECKED_STATEMENTS)) {
      let verdict = stage.verdicts.get(statement.text);
      if (!verdict) {
        known.twin ??= new Shell(Database.inMemory({ topology: known.ring.topology }).session({ strict: false }));
        verdict = judge(statement, stage, known.twin);
        stage.verdicts.set(statement.text, verdict);
        known.verdicts++;
      }
      if (verdict.error && (stage.foreseen || verdict.error.code === 'syntax')) refuse?.(statement, verdict.error);
      stage = verdict.next;
    }
    return stage;
  }

  /** What is remembered holds only as long as the real schema, keyspace and ring stay as they were. */
  private current(): NonNullable<Reviewer['known']> {
    const { cluster, keyspace } = this.session;
    const { schema, ring } = cluster;
    const { known } = this;
    const holds = known?.ring === ring && known.first.schema === schema && known.first.keyspace === keyspace;
    if (holds && known.verdicts < MAX_REMEMBERED_VERDICTS) return known;
    this.known = { ring, first: { schema, keyspace, foreseen: true, verdicts: new Map() }, verdicts: 0 };
    return this.known;
  }
}

function judge(statement: ScriptStatement, stage: Stage, twin: Shell): Verdict {
  if (UNFORESEEABLE.test(statement.source))
    return { error: null, next: { ...stage, foreseen: false, verdicts: new Map() } };
  const { session } = twin;
  if (session.cluster.schema !== stage.schema) session.cluster.alterSchema(stage.schema);
  session.keyspace = stage.keyspace;
  const runs = CHANGES_SCOPE.test(statement.source);
  const error = runs ? twin.run(statement).error : twin.check(statement);
  const changed = { ...stage, schema: session.cluster.schema, keyspace: session.keyspace };
  return {
    error: error && { ...error, span: shifted(error.span, -statement.start) },
    next: runs && !error ? { ...changed, verdicts: new Map() } : stage,
  };
}

/** The statement being written at an offset, which is empty between statements, and those before it. */
export function statementAround(
  statements: ScriptStatement[],
  script: string,
  offset: number,
): { text: string; start: number; earlier: ScriptStatement[] } {
  const last = statements.findLastIndex(({ start }) => start <= offset);
  const own = statements[last];
  const sameLine = own && !own.text.endsWith(';') && /^[ \t]*$/.test(script.slice(own.end, offset));
  const inside = own && (offset < own.end || !own.complete || sameLine);
  const start = inside ? own.start : (own?.end ?? 0);
  const text = inside ? own.source + script.slice(own.end, offset) : script.slice(start, offset);
  return { text, start, earlier: statements.slice(0, inside ? last : last + 1) };
}

/** Checks each statement by itself, in a language whose checks do not depend on what ran before. */
export function reviewEach(statements: readonly ScriptStatement[], shell: LanguageShell): ScriptReview {
  const findings = statements.slice(0, MAX_CHECKED_STATEMENTS).flatMap((statement): Finding[] => {
    const error = shell.check(statement);
    if (!error) return [];
    const { start, end, complete } = statement;
    const { message, why, fixes, span } = error;
    return [{ message, why, fixes, span, statement: { start, end }, unfinished: !complete }];
  });
  return { statements: statements.map(({ start, end }) => ({ start, end })), findings };
}
