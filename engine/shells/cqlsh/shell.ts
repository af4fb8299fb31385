import { Trace } from '../../cluster/trace.ts';
import { type Completions, complete } from '../../cql/assist/complete.ts';
import { type Help, helpAt } from '../../cql/assist/help.ts';
import type { Scope } from '../../cql/assist/scope.ts';
import type { CqlSession } from '../../cql/session.ts';
import type { Result, RowsResult } from '../../cql/statement.ts';
import { invalid } from '../../errors.ts';
import { completeCommand, helpOnCommand } from '../assist.ts';
import { copy } from '../copy/index.ts';
import { NO_FILES } from '../files.ts';
import type { LanguageShell } from '../language.ts';
import { errorOf, outcomeOf } from '../locate.ts';
import type { Outcome, OutcomeError, Reply, RunOptions, ScriptStatement, ShellHost } from '../outcome.ts';
import { runTool } from '../tools.ts';
import { defaultSettings, type ShellSettings } from './defaults.ts';
import { printDescription } from './describe.ts';
import { help } from './help.ts';
import { consistency, serialConsistency, toggle } from './settings.ts';
import { show } from './show.ts';
import { runSource } from './source.ts';
import { parseCommand } from './syntax.ts';
import { printPage } from './table.ts';
import { fileTrace, printTrace } from './tracing.ts';
import { COMMAND_WORDS, type Command, commandOf, withCommandFix } from './words.ts';

type Describe = 'DESC' | 'DESCRIBE';

/** One client's cqlsh. It handles its own commands, hands CQL to its session, and prints the answers. */
export class Shell implements LanguageShell {
  settings: ShellSettings = defaultSettings();
  /** The files that SOURCE is in the middle of. */
  readonly sourcing: string[] = [];

  constructor(
    readonly session: CqlSession,
    readonly host: ShellHost = NO_FILES,
  ) {}

  run(statement: ScriptStatement, options: RunOptions = {}): Outcome {
    const command = commandOf(statement.source);
    const trace = isCql(command) && (options.trace || this.settings.TRACING) ? new Trace() : undefined;
    const reply = (): Reply =>
      isCql(command)
        ? withCommandFix(statement.source, () => this.ask(statement.source, command, options, trace))
        : this.obey(command, statement);
    return outcomeOf(statement, reply, trace, options.inTurns);
  }

  /** Why a statement would be refused, as far as planning tells. Nothing runs, and the shell's commands all pass. */
  check(statement: ScriptStatement): OutcomeError | null {
    const { source } = statement;
    return errorOf(
      statement,
      () => isCql(commandOf(source)) && withCommandFix(source, () => this.session.plan(source)),
    );
  }

  get prompt(): string {
    const { keyspace } = this.session;
    return keyspace === undefined ? 'cqlsh> ' : `cqlsh:${keyspace}> `;
  }

  complete(text: string, cursor: number, scope = this.scope): Completions {
    return completeCommand(text, cursor, this.session.cluster, scope) ?? complete(text, cursor, scope, COMMAND_WORDS);
  }

  explain(text: string, offset: number, scope = this.scope): Help | undefined {
    return helpOnCommand(text, offset) ?? helpAt(text, offset, scope);
  }

  private get scope(): Scope {
    return { schema: this.session.cluster.schema, keyspace: this.session.keyspace };
  }

  private ask(text: string, describes: Describe | undefined, options: RunOptions, trace: Trace | undefined): Reply {
    const { session, settings } = this;
    const pageSize = settings.PAGING && !describes ? (options.pageSize ?? settings.pageSize) : 0;
    const level = describes ? 'LOCAL_ONE' : session.consistency;
    const notices: string[] = [];
    const fetch = (pagingState: Uint8Array | undefined): Result => {
      const answer = session.execute(text, { pageSize, pagingState, consistency: level, trace });
      for (const notice of [...answer.warnings.map((warning) => `Warning: ${warning}`), ...answer.notices]) {
        if (!notices.includes(notice)) notices.push(notice);
      }
      return answer.result;
    };
    let result = fetch(options.pagingState);
    let output = '';
    if (result.kind === 'rows' && describes) output = printDescription(text, result, session.keyspace);
    else if (result.kind === 'rows') {
      const pages = [result];
      while (options.pageSize === undefined && result.pagingState) {
        result = fetch(result.pagingState) as RowsResult;
        pages.push(result);
      }
      result = joinPages(pages);
      if (options.print !== false) output = printPages(pages, settings.EXPAND, /^(?:select|list)\b/i.test(text));
    }
    if (trace && settings.TRACING && !describes) {
      output += `${output && '\n\n'}${printTrace(fileTrace(session, text, level, trace))}`;
    }
    return { output, notices, result };
  }

  private obey(command: Exclude<Command, Describe>, { source, stdin }: ScriptStatement): Reply {
    const { session } = this;
    switch (command) {
      case ':':
      case 'NODETOOL':
      case 'SSTABLEDUMP':
        return runTool(session, source, this.host);
      case 'CONSISTENCY':
        return consistency(session, source);
      case 'SERIAL':
        return serialConsistency(session, source);
      case 'EXPAND':
      case 'PAGING':
      case 'TRACING':
        return toggle(this.settings, command, source);
      case 'SHOW':
        return { output: show(session, source), notices: [] };
      case 'HELP':
      case '?':
        return help(source);
      case 'COPY':
        return copy(session, this.host, source, stdin);
      case 'SOURCE':
        return runSource(this, source);
      case 'CLEAR':
      case 'CLS':
        return parseCommand<Reply>(source, command, () => ({ output: '', notices: [], action: 'clear' }));
      case 'EXIT':
      case 'QUIT':
        return parseCommand<Reply>(source, command, () => ({ output: '', notices: [], action: 'exit' }));
      default:
        throw invalid(`Ringside's shell does not have cqlsh's ${command} command. HELP lists those it has.`);
    }
  }
}

function isCql(command: Command | undefined): command is Describe | undefined {
  return command === undefined || command === 'DESC' || command === 'DESCRIBE';
}

function joinPages(pages: readonly RowsResult[]): RowsResult {
  if (pages.length === 1) return pages[0];
  const [{ columns, origins }] = pages;
  const rows = pages.flatMap((page) => page.rows);
  return { kind: 'rows', columns, rows, origins: origins && pages.flatMap((page) => page.origins ?? []) };
}

/** The answer to a conditional write is a table too, but its rows are not counted. */
function printPages(pages: readonly RowsResult[], expand: boolean, counted: boolean): string {
  const filled = pages.filter(({ rows }) => rows.length > 0);
  let count = 0;
  const printed = filled.map((page) => {
    count += page.rows.length;
    return printPage(page, count - page.rows.length, expand);
  });
  const table = count > 0 ? printed.join('\n') : `${printPage(pages[0], 0, expand)}\n`;
  return counted ? `${table}\n\n(${count} rows)` : table.replace(/\n$/, '');
}
