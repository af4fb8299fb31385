import { type PlannedSelect, type SelectPlan, type Verdict, verdictOf } from '../cql/select/index.ts';
import type { RowsResult } from '../cql/statement.ts';
import { asRefusal, attempt, invalid, Refusal } from '../errors.ts';
import { type Selection, selectionOf } from '../inspect/index.ts';
import { Grid } from '../service/grid.ts';
import type { Brief, GridShape, Outcome } from '../service/protocol.ts';
import { briefOf, summarize, summarizeRows } from '../service/run.ts';
import { printDescription } from '../shells/cqlsh/describe.ts';
import type { ScriptStatement, Shell, Outcome as ShellOutcome } from '../shells/index.ts';
import { outcomeOf } from '../shells/locate.ts';
import type { Reply } from '../shells/outcome.ts';
import { admit, harmless, type Route } from './admit.ts';
import type { LinkRequest } from './link.ts';
import type { Mirror } from './mirror.ts';
import { namedKey, withOrigins } from './origins.ts';

/** A little more than the result's grid asks for at first. Another page is read only when the user scrolls to it. */
const PAGE_ROWS = 200;
/** A trace is itself written to the cluster, so only so many statements at the end of a script have one. */
const TRACED_STATEMENTS = 20;
const CHANGES_ROWS = new Set(['insert', 'update', 'delete', 'batch', 'truncate']);

export interface Permissions {
  readonly write: boolean;
  readonly trace: boolean;
}

/** What is known of how a statement ran, before its trace is fetched. */
export interface Passage {
  /** It went to the cluster. */
  readonly sent: boolean;
  readonly traceId?: string;
  /** The planner's, from the mirror. */
  readonly verdict?: Verdict;
}

interface Details extends Passage {
  readonly grid?: Grid;
  readonly nextPage?: (pagingState: Uint8Array) => Promise<RowsResult>;
  readonly touched?: Selection;
}

interface Ran extends Details {
  readonly outcome: Outcome;
  /** The page that is on its way. */
  fetching?: Promise<void>;
}

/** A script on its way to a real cluster, and the result of each statement so far. */
export class RealRun {
  private readonly ran: Ran[] = [];
  private started = 0;

  constructor(
    private readonly id: string,
    private readonly statements: readonly ScriptStatement[],
    private readonly mirror: Mirror,
    private readonly shell: Shell,
    private readonly permissions: Permissions,
  ) {}

  get finished(): boolean {
    return this.started === this.statements.length;
  }

  async next(): Promise<Brief> {
    const index = this.started++;
    const statement = this.statements[index];
    const startedMillis = performance.now();
    const [answer, details] = await this.answer(statement, index).catch((error): [ShellOutcome, Details] => [
      outcomeOf(statement, () => ({ output: '', notices: [], refusal: withHarmlessFixes(asRefusal(error)) })),
      { sent: false },
    ]);
    const { output, notices, error, action } = answer;
    const outcome: Outcome = {
      run: this.id,
      index,
      statement: statement.text,
      span: { start: statement.start, end: statement.end },
      summary: details.grid ? summarizeRows(details.grid.shape) : summarize(answer, undefined),
      output,
      notices,
      error,
      millis: performance.now() - startedMillis,
      touched: details.touched,
      action,
    };
    this.ran[index] = { ...details, outcome };
    return briefOf(statement, outcome, answer);
  }

  outcome(index: number): Outcome {
    const { outcome, grid } = this.ran[index];
    return grid ? { ...outcome, grid: shapeOf(grid), summary: summarizeRows(grid.shape) } : outcome;
  }

  passage(index: number): Passage {
    const { sent, traceId, verdict } = this.ran[index];
    return { sent, traceId, verdict };
  }

  /** A statement's rows, with one more page if there are not `wanted` of them yet. */
  async grid(index: number, wanted: number): Promise<Grid> {
    const ran = this.ran[index];
    const { grid, nextPage } = ran;
    if (!grid || !nextPage) throw invalid('That statement returned no rows.');
    if (grid.pagingState && grid.rows.length < wanted) {
      ran.fetching ??= nextPage(grid.pagingState)
        .then((page) => grid.append(page))
        .finally(() => (ran.fetching = undefined));
      await ran.fetching;
    }
    return grid;
  }

  private async answer(statement: ScriptStatement, index: number): Promise<[ShellOutcome, Details]> {
    const route = admit(statement.source, this.permissions.write);
    if (route.to === 'mirror') {
      const answer = this.shell.run(statement);
      const touched = answer.result?.kind === 'keyspace' ? { keyspace: answer.result.keyspace } : undefined;
      return [answer, { sent: false, touched }];
    }
    // A trace quotes its statement, and one about a role may hold a password.
    const isTraceable = route.statement.kind !== 'access_control';
    const trace = this.permissions.trace && isTraceable && index >= this.statements.length - TRACED_STATEMENTS;
    const [reply, details] = await this.send(route, trace).catch((error): [Reply, Details] => [
      { output: '', notices: [], refusal: withHarmlessFixes(this.explained(asRefusal(error), statement.source)) },
      { sent: true },
    ]);
    // Even a write that was answered with an error may stand.
    if (route.writes) this.mirror.version++;
    if (route.writes && !CHANGES_ROWS.has(route.statement.kind)) await this.mirror.refresh();
    return [outcomeOf(statement, () => reply), details];
  }

  private async send({ text, statement }: Route & { to: 'cluster' }, trace: boolean): Promise<[Reply, Details]> {
    const { link, cluster } = this.mirror;
    const { keyspace, consistency, serialConsistency } = this.shell.session;
    if (statement.kind === 'describe') {
      const { rows } = await link.send(text, { keyspace, pageSize: 0 });
      return [{ output: rows ? printDescription(text, rows, keyspace) : '', notices: [] }, { sent: true }];
    }
    const plan = statement.kind === 'select' ? this.planOf(text) : undefined;
    const key = plan && namedKey(cluster, plan);
    const located = (page: RowsResult): RowsResult => (plan ? withOrigins(page, text, plan, key) : page);
    // Cassandra sorts rows from several partitions only without paging. That is left to a query that has a limit.
    const pageSize = plan?.order.mergeBy.length && plan.statement.limit ? 0 : PAGE_ROWS;
    const request: LinkRequest = { keyspace, consistency, serialConsistency, pageSize };
    const { rows, warnings, traceId } = await link.send(text, { ...request, trace });
    const grid = rows && new Grid(text, located(rows), plan?.table, cluster.ring.partitioner);
    const nextPage = async (pagingState: Uint8Array): Promise<RowsResult> => {
      const { rows: page } = await link.send(text, { ...request, pagingState });
      if (page && headings(page) === headings(grid)) return located(page);
      throw invalid('The table has changed since the first page was read. Run the query again.');
    };
    const table =
      plan && (key ? selectionOf(plan.table, key) : { keyspace: plan.table.keyspace, table: plan.table.name });
    const touched = grid?.window(0, 1)[0]?.selection ?? table;
    return [
      { output: '', notices: warnings.map((warning) => `Warning: ${warning}`) },
      { sent: true, traceId, verdict: plan && verdictOf(plan, text), grid, nextPage, touched },
    ];
  }

  /** The cluster has the last word, so a query that the mirror cannot plan is sent all the same. */
  private planOf(text: string): SelectPlan | undefined {
    const planned = attempt(() => this.shell.session.plan(text));
    return planned instanceof Refusal ? undefined : (planned as PlannedSelect).plan;
  }

  /** Adds Ringside's reasons and fixes to the cluster's own words, if both refuse the statement in the same way. */
  private explained(real: Refusal, source: string): Refusal {
    const own = attempt(() => this.shell.session.plan(source));
    if (!(own instanceof Refusal) || own.code !== real.code) return real;
    return new Refusal(real.code, real.message, {
      ...own.lesson,
      why: `${own.message} ${own.lesson.why ?? ''}`.trim(),
    });
  }
}

function withHarmlessFixes({ code, message, lesson }: Refusal): Refusal {
  return new Refusal(code, message, { ...lesson, fixes: harmless(lesson.fixes) });
}

function headings(result: Pick<RowsResult, 'columns'> | undefined): string {
  return JSON.stringify(result?.columns.map(({ name, type }) => [name, type.name]));
}

/** Rows can be copied as CQL only with their whole key, and here that is known only if it was selected. */
export function shapeOf({ shape, table, sources }: Grid): GridShape {
  if (table?.clustering.every((column) => sources.includes(column))) return shape;
  return { ...shape, formats: shape.formats.filter((format) => format !== 'CQL') };
}
