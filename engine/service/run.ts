import type { CqlSession } from '../cql/session.ts';
import type { RowsResult } from '../cql/statement.ts';
import type { Database } from '../database.ts';
import { type ErrorCode, invalid, Refusal } from '../errors.ts';
import { inspectHBaseSteps, inspectTrace, type Selection } from '../inspect/index.ts';
import type { Table } from '../schema/model.ts';
import type { LanguageShell, ScriptStatement, Outcome as ShellOutcome } from '../shells/index.ts';
import { Grid } from './grid.ts';
import type { Brief, GridShape, Outcome } from './protocol.ts';

/** A driver's default. More rows are fetched as the user scrolls to them. */
const PAGE_ROWS = 5000;
/** Only so many statements at the end of a script are traced and keep their rows, which bounds its cost. */
const DETAILED_STATEMENTS = 500;
const MAX_LABEL_CHARACTERS = 120;
const NO_DETAILS = `Only the last ${DETAILED_STATEMENTS} statements of a script keep their rows. Run this one alone to see them.`;

/** These reached the replicas, so a write may stand on some of them. To call it refused would say that it does not. */
const UNFINISHED: Partial<Record<ErrorCode, string>> = {
  read_timeout: 'Timed out',
  write_timeout: 'Timed out',
  read_failure: 'Failed',
  write_failure: 'Failed',
};

interface Ran {
  readonly outcome: Outcome;
  readonly grid?: Grid;
  /** The keyspace in use at the time, in which later pages must be read too. */
  readonly keyspace: string | undefined;
}

/** The start of some text, on one line. */
function labelOf(text: string): string {
  // A lone space is not matched, so most statements need no copy.
  const label = text.slice(0, 2 * MAX_LABEL_CHARACTERS).replace(/\s{2,}|[^\S ]/g, ' ');
  return label.length > MAX_LABEL_CHARACTERS ? `${label.slice(0, MAX_LABEL_CHARACTERS)}…` : label;
}

function counted(amount: number, noun: string, more: boolean): string {
  return `${amount < 1000 ? amount : amount.toLocaleString('en')}${more ? '+' : ''} ${noun}${amount === 1 && !more ? '' : 's'}`;
}

export function summarizeRows({ rows, partitions, more }: GridShape): string {
  const summary = counted(rows, 'row', more);
  return partitions > 0 ? `${summary} · ${counted(partitions, 'partition', more)}` : summary;
}

export function summarize({ error, result, summary, touched }: ShellOutcome, rows: RowsResult | undefined): string {
  // A command that touched a table before it refused has done part of its work.
  if (error && !(touched && summary)) return UNFINISHED[error.code] ?? 'Refused';
  if (summary) return summary;
  if (result?.kind === 'keyspace') return `Using ${result.keyspace}`;
  if (rows) return counted(rows.rows.length, 'row', rows.pagingState !== undefined);
  if (result?.kind !== 'schema') return 'Done';
  const verb = { CREATED: 'Created', UPDATED: 'Changed', DROPPED: 'Dropped' }[result.change];
  return `${verb} ${result.target.toLowerCase()} ${result.name ?? result.keyspace}`;
}

/** A statement's line in the list, from the outcome that the page gets and the shell's own. */
export function briefOf(
  statement: ScriptStatement,
  { summary, error, touched }: Outcome,
  { notices, rest }: ShellOutcome,
): Brief {
  return {
    line: statement.line,
    label: labelOf(statement.text),
    summary,
    refused: error?.span,
    reason: error ? labelOf(error.message) : undefined,
    rowsSoFar: rest && { done: rest.done, total: rest.total },
    mended: statement.notices,
    hasNotices: notices.length > 0,
    touched,
  };
}

/** A script on its way through a shell, and the result of each statement so far. */
export class Run {
  private readonly ran: Ran[] = [];
  /** What is left of the last statement, if it is a long command. */
  private rest: ShellOutcome['rest'];

  constructor(
    private readonly id: string,
    private readonly statements: readonly ScriptStatement[],
    private readonly shell: LanguageShell,
    private readonly session: CqlSession,
    private readonly database: Database,
    private readonly onSchemaChange: (statement: ScriptStatement) => void,
    private readonly stepLabel?: string,
  ) {}

  get finished(): boolean {
    return this.ran.length === this.statements.length && !this.rest;
  }

  /** Runs the next statement, or the next turn of a long one. Each statement is one step that can be undone. */
  next(): Brief {
    const { shell, database, rest } = this;
    const spentMillis = rest ? (this.ran.pop() as Ran).outcome.millis : 0;
    const index = this.ran.length;
    const statement = this.statements[index];
    const detailed = index >= this.statements.length - DETAILED_STATEMENTS;
    const label = labelOf(statement.text);
    const { keyspace } = this.session;

    const started = performance.now();
    const options = { trace: detailed, pageSize: PAGE_ROWS, print: false, inTurns: true };
    const continues = rest !== undefined || (this.stepLabel !== undefined && index > 0);
    const answer = database.step(
      this.stepLabel ?? label,
      () => (rest ? rest.run() : shell.run(statement, options)),
      continues,
    );
    const millis = spentMillis + performance.now() - started;
    this.rest = answer.rest;

    const { result, error, output, action } = answer;
    if (result?.kind === 'schema') this.onSchemaChange(statement);
    // The shell lays out the rows of DESCRIBE as text.
    const rows = result?.kind === 'rows' && !/^desc/i.test(statement.source) ? result : undefined;
    const { partitioner } = database.cluster.ring;
    const grid = rows && detailed ? new Grid(statement.source, rows, this.tableOf(rows), partitioner) : undefined;
    const trace = answer.trace
      ? inspectTrace(database.cluster, answer.trace)
      : answer.steps && inspectHBaseSteps(answer.steps, answer.touched?.hbase);
    const summary = grid ? summarizeRows(grid.shape) : summarize(answer, rows);
    const outcome: Outcome = {
      run: this.id,
      index,
      statement: statement.text,
      span: { start: statement.start, end: statement.end },
      summary,
      output,
      notices: rows && !detailed ? [...answer.notices, NO_DETAILS] : answer.notices,
      error,
      millis,
      trace,
      touched: trace?.selection ?? answer.touched ?? touchedSchema(answer),
      action,
    };
    this.ran.push({ outcome, grid, keyspace });
    return briefOf(statement, outcome, answer);
  }

  outcome(index: number): Outcome {
    const { outcome, grid } = this.ran[index];
    return grid ? { ...outcome, grid: grid.shape, summary: summarizeRows(grid.shape) } : outcome;
  }

  /** A statement's rows, with pages fetched until there are `wanted` of them or no more. */
  grid(index: number, wanted: number): Grid {
    const { grid, keyspace } = this.ran[index];
    if (!grid) throw invalid('That statement returned no rows.');
    const { session } = this;
    const current = session.keyspace;
    session.keyspace = keyspace;
    try {
      while (grid.pagingState && grid.rows.length < wanted) grid.append(this.nextPage(this.statements[index], grid));
    } finally {
      session.keyspace = current;
    }
    return grid;
  }

  private nextPage(statement: ScriptStatement, { pagingState, table }: Grid): RowsResult {
    const options = { trace: true, pageSize: PAGE_ROWS, pagingState, print: false };
    // A read can repair replicas, so it too is a step.
    const { result, error } = this.database.step(labelOf(statement.text), () => this.shell.run(statement, options));
    if (error) throw new Refusal(error.code, `The next page could not be read. ${error.message}`);
    if (result?.kind === 'rows' && this.tableOf(result) === table) return result;
    throw invalid('The table has changed since the first page was read. Run the query again.');
  }

  private tableOf({ columns: [{ keyspace, table }] }: RowsResult): Table | undefined {
    return this.database.cluster.schema.keyspaces.get(keyspace)?.tables.get(table);
  }
}

function touchedSchema({ result }: ShellOutcome): Selection | undefined {
  if (result?.kind === 'keyspace') return { keyspace: result.keyspace };
  if (result?.kind !== 'schema') return undefined;
  const { keyspace, name, target, change } = result;
  // The selection outlives what it names, so that undoing a DROP brings the views back as they were.
  if (change === 'DROPPED') return undefined;
  return target === 'TABLE' ? { keyspace, table: name } : { keyspace };
}
