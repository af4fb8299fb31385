import type { Completions } from '../cql/assist/complete.ts';
import type { Help } from '../cql/assist/help.ts';
import { invalid } from '../errors.ts';
import type { Selection } from '../inspect/index.ts';
import type { LessonPlan, Task } from '../learn/format.ts';
import type { Sitting, Verdict } from '../learn/sitting.ts';
import { pack } from '../persist/file.ts';
import type { Carrier } from '../persist/gzip.ts';
import {
  type Language,
  type LanguageName,
  type LanguageShell,
  loadLanguage,
  type ScriptStatement,
  Shell,
} from '../shells/index.ts';
import { quoteText } from '../values/index.ts';
import { type Copied, copyRows } from './copy.ts';
import { type Grid, MAX_COPIED_ROWS } from './grid.ts';
import type { Host } from './host.ts';
import type { ImportPlan, ImportRequest } from './import-plan.ts';
import { inspect } from './inspect.ts';
import type * as Protocol from './protocol.ts';
import { Reviewer, reviewEach, statementAround } from './review.ts';
import { Run } from './run.ts';
import { Runs, TURN_MILLIS } from './runs.ts';
import { resumeSession } from './session.ts';

/** All that one page can ask of a database. Each client has its own, with its own keyspace, level, files and results. */
export class Service {
  private readonly shell: Shell;
  /** One for each language that has been used. They share the session. */
  private readonly shells = new Map<LanguageName, LanguageShell>();
  private readonly reviewer: Reviewer;
  private readonly runs: Runs<Run>;
  private readonly attached = new Map<string, Uint8Array>();
  private readonly written: Protocol.SavedFile[] = [];
  private sitting: Sitting | undefined;

  constructor(
    private readonly host: Host,
    settings?: Protocol.SessionSettings,
  ) {
    const session = resumeSession(host.database, settings);
    this.runs = new Runs(host.id);
    this.reviewer = new Reviewer(session);
    this.shell = new Shell(session, {
      readFile: (name) => this.readFile(name),
      writeFile: (name, text) => void this.written.push({ name, text }),
    });
    this.shell.settings.TRACING = settings?.tracing ?? false;
    this.shells.set('cql', this.shell);
  }

  status(): Protocol.Status {
    const { keyspace, consistency, serialConsistency, coordinator } = this.shell.session;
    const tracing = this.shell.settings.TRACING;
    const { version, storage, database } = this.host;
    const { undo, redo } = database.history;
    return { keyspace, consistency, serialConsistency, coordinator, tracing, version, storage, undo, redo };
  }

  inspect<Name extends Protocol.InspectName>(
    name: Name,
    args: Protocol.InspectArgs<Name>,
  ): Protocol.InspectResult<Name> {
    return inspect(this.host.database.cluster, name, args);
  }

  /** Asks one of the modelling tools, whose code is fetched when it is first needed. */
  async advise<Name extends Protocol.AdviceName>(
    name: Name,
    args: Protocol.AdviceArgs<Name>,
  ): Promise<Protocol.Advice<Name>> {
    const { advisors } = await import('../model/index.ts');
    const advisor = advisors[name] as (cluster: unknown, args: unknown) => Protocol.Advice<Name>;
    return advisor(this.host.database.cluster, args);
  }

  /** Runs a lesson's setup, which is no step to undo and hands over no file, and gives what to select. */
  async startLesson({ shell: name, setup }: LessonPlan): Promise<Selection> {
    const [{ Sitting }, { language, shell }] = await Promise.all([import('../learn/sitting.ts'), this.speaking(name)]);
    const sitting = new Sitting(language, this.host.database, this.shell.session, shell);
    const selection = await this.committed(() => sitting.setUp(setup)).finally(() => this.written.splice(0));
    this.sitting = sitting;
    return selection;
  }

  judgeTask(task: Task, answer: string | undefined): Verdict {
    if (!this.sitting) throw invalid('This database holds no lesson. Reset the lesson to start it again.');
    return this.sitting.judge(task, answer);
  }

  /** Readies a script. Nothing runs until `advance`, and a client cancels by not calling that again. */
  async start(request: Protocol.RunRequest): Promise<Protocol.RunStarted> {
    const { language, shell } = await this.speaking(request.language ?? 'cql');
    const remember = ({ text }: ScriptStatement): void => void this.reviewer.alreadyRun.add(text);
    const { session } = this.shell;
    return this.runs.start(
      request,
      language,
      (id, statements) => new Run(id, statements, shell, session, this.host.database, remember, request.stepLabel),
    );
  }

  /** Runs statements for one turn, and answers once they are committed. */
  async advance(id: string): Promise<Protocol.RunProgress> {
    const run = this.runs.get(id);
    const briefs: Protocol.Brief[] = [];
    await this.committed(() => {
      const deadline = performance.now() + TURN_MILLIS;
      while (!run.finished && performance.now() < deadline) briefs.push(run.next());
    });
    return { briefs, files: this.written.splice(0) };
  }

  outcome({ run, index }: Protocol.OutcomeRef): Protocol.Outcome {
    return this.runs.get(run).outcome(index);
  }

  /** A window on a result's rows, and the outcome afresh, since reaching them may have fetched more pages. */
  async rows(ref: Protocol.OutcomeRef, start: number, end: number): Promise<Protocol.GridWindow> {
    const grid = await this.fetched(ref, end);
    return { rows: grid.window(start, end), grid: grid.shape, summary: this.outcome(ref).summary };
  }

  async copy(ref: Protocol.OutcomeRef, format: Protocol.CopyFormat): Promise<Copied> {
    return copyRows(await this.fetched(ref, MAX_COPIED_ROWS), format);
  }

  /** Takes back the last statement that changed anything, whichever client ran it, and gives its text. */
  undo(): Promise<string> {
    return this.travel('undo');
  }

  redo(): Promise<string> {
    return this.travel('redo');
  }

  /** Tries again after a failure to save. */
  save(): Promise<void> {
    return this.host.commit();
  }

  /** Fills a database that has no keyspace of its own, in one commit, and says whether it did. */
  async seed({ script, language: name = 'cql' }: Protocol.ScriptRequest): Promise<boolean> {
    const language = await loadLanguage(name);
    const { database } = this.host;
    const { schema, hbase } = database.cluster.state;
    if (hbase.tables.size > 0 || [...schema.keyspaces.values()].some(({ system }) => !system)) return false;
    const load = (): void => {
      const shell = language.open(database.session({ strict: false }));
      for (const statement of language.statementsOf(script)) {
        const { error } = shell.run(statement);
        if (error) throw invalid(`Line ${error.line} of the sample was refused. ${error.message}`);
      }
    };
    await this.committed(() => {
      const { version } = database.cluster;
      try {
        database.step('Load the sample', load);
      } catch (error) {
        if (database.cluster.version !== version) database.undo();
        throw error;
      }
    });
    return true;
  }

  /** The whole database, with whatever the page keeps beside it. In a link the clock stands still, so no TTL runs out. */
  async pack(page: unknown, carrier: Carrier): Promise<Uint8Array<ArrayBuffer>> {
    return pack({ entries: await this.host.database.toEntries({ pauseClock: carrier === 'link' }), page }, carrier);
  }

  /** Makes a file readable by SOURCE and COPY FROM, and gives the names of all such files. */
  attach(name: string, bytes: Uint8Array): string[] {
    return [...this.attached.set(name, bytes).keys()];
  }

  /** The statements that would import an attached file, and what they would do. */
  async planImport(request: ImportRequest): Promise<ImportPlan> {
    const { planImport } = await import('./import-plan.ts');
    return planImport(this.host.database.cluster, this.readFile(request.file), request);
  }

  async review(script: string, name: LanguageName = 'cql'): Promise<Protocol.ScriptReview> {
    if (name === 'cql') return this.reviewer.review(script);
    const { language, shell } = await this.speaking(name);
    return reviewEach([...language.statementsOf(script)], shell);
  }

  async complete(script: string, cursor: number, name: LanguageName = 'cql'): Promise<Completions> {
    const { text, start, shell } = await this.placeOf(script, cursor, name);
    const { from, options } = shell.complete(text, cursor - start);
    return { from: from + start, options };
  }

  async help(script: string, offset: number, name: LanguageName = 'cql'): Promise<Help | undefined> {
    const { text, start, shell } = await this.placeOf(script, offset, name);
    const help = shell.explain(text, offset - start);
    return help && { ...help, span: { start: help.span.start + start, end: help.span.end + start } };
  }

  private async speaking(name: LanguageName): Promise<{ language: Language; shell: LanguageShell }> {
    const language = await loadLanguage(name);
    const shell = this.shells.get(name) ?? language.open(this.shell.session, this.shell.host);
    this.shells.set(name, shell);
    return { language, shell };
  }

  /** The statement being written at an offset, and who can help with it. CQL's names come from the script so far. */
  private async placeOf(
    script: string,
    offset: number,
    name: LanguageName,
  ): Promise<{ text: string; start: number; shell: Pick<LanguageShell, 'complete' | 'explain'> }> {
    const { language, shell } = await this.speaking(name);
    const { text, start, earlier } = statementAround([...language.statementsOf(script)], script, offset);
    if (name !== 'cql') return { text, start, shell };
    const scope = this.reviewer.scopeAfter(earlier);
    return {
      text,
      start,
      shell: {
        complete: (own, cursor) => this.shell.complete(own, cursor, scope),
        explain: (own, at) => this.shell.explain(own, at, scope),
      },
    };
  }

  /** Whatever `work` changed is committed before its answer, or its failure, is passed on. */
  private async committed<Result>(work: () => Result): Promise<Result> {
    try {
      return work();
    } finally {
      await this.host.commit();
    }
  }

  private async travel(direction: 'undo' | 'redo'): Promise<string> {
    const { database } = this.host;
    const label = database.history[direction];
    if (label === undefined) throw invalid(`There is nothing to ${direction}.`);
    await this.committed(() => database[direction]());
    return label;
  }

  private async fetched({ run: id, index }: Protocol.OutcomeRef, wanted: number): Promise<Grid> {
    const run = this.runs.get(id);
    const grid = run.grid(index, 0);
    return grid.pagingState && grid.rows.length < wanted ? this.committed(() => run.grid(index, wanted)) : grid;
  }

  /** A page has no folders, so only the last part of a path counts. */
  private readFile(path: string): Uint8Array {
    const file = this.attached.get(path.replace(/^.*[\\/]/, ''));
    if (file) return file;
    throw invalid(`No file ${quoteText(path)} is attached.`, {
      why: 'A page cannot read your disk. Attach the file with “Files for SOURCE and COPY” in the script menu.',
    });
  }
}

/** A service as it looks from the far side of any transport. */
export type Client = Protocol.Replying<Omit<Service, 'inspect' | 'advise'>> & {
  inspect<Name extends Protocol.InspectName>(
    name: Name,
    args: Protocol.InspectArgs<Name>,
  ): Promise<Protocol.Reply<Protocol.InspectResult<Name>>>;
  advise<Name extends Protocol.AdviceName>(
    name: Name,
    args: Protocol.AdviceArgs<Name>,
  ): Promise<Protocol.Reply<Protocol.Advice<Name>>>;
};
