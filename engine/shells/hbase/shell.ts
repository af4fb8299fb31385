import type { Cluster } from '../../cluster/cluster.ts';
import type { Completions } from '../../cql/assist/complete.ts';
import type { Help } from '../../cql/assist/help.ts';
import { replaceSpan } from '../../cql/syntax/edit.ts';
import { asRefusal, Refusal } from '../../errors.ts';
import { toText } from '../../hbase/bytes.ts';
import { type HBaseStep, traced } from '../../hbase/trace.ts';
import type { Language, LanguageShell } from '../language.ts';
import { errorOf, outcomeOf } from '../locate.ts';
import type { HBasePlace, Outcome, OutcomeError, Reply, RunOptions, ScriptStatement } from '../outcome.ts';
import { tokensOf } from '../scanning.ts';
import { withTools } from '../tools.ts';
import { complete, explain } from './assist.ts';
import type { Console } from './commands/command.ts';
import { COMMANDS, CONSTANTS, checkCount, TABLE_METHODS } from './commands/index.ts';
import { SCAN_HEADING } from './commands/reading.ts';
import { javaClasses } from './java.ts';
import { placed, UnknownName } from './mistakes.ts';
import { Printout } from './printout.ts';
import type { Node } from './ruby/ast.ts';
import { Interpreter, type Surroundings } from './ruby/interpreter.ts';
import { ENUMERATORS } from './ruby/iterators.ts';
import { tokenAt } from './ruby/lexer.ts';
import { straightened } from './ruby/literals.ts';
import { parse } from './ruby/parser.ts';
import { inspect, RubyObject, type RubyValue } from './ruby/values.ts';
import { isColonCommand, NOTICES, statementsOf } from './split.ts';

/** The page lays out all of a statement's text, so it is given no more lines than this. */
const MAX_SHOWN_LINES = 2000;
const MAX_NOTICES = 20;
const MAX_ECHO_CHARACTERS = 500;
const ACTIONS = new Map<string, Reply['action']>(
  Object.entries({ exit: 'exit', quit: 'exit', clear: 'clear' } as const),
);

export const HBASE: Language = {
  statementsOf,
  open: (session, host) => withTools(new HBaseShell(session.cluster), isColonCommand, session, host),
};

/** A statement that has begun. */
interface Running {
  readonly source: string;
  readonly program: readonly Node[];
  readonly work: Iterator<undefined, RubyValue>;
  readonly steps: HBaseStep[] | undefined;
  /** The sequence number that its first write gets. */
  readonly firstWrite: number;
}

/** One client's HBase shell: a Ruby interpreter, in which each command is a method. */
class HBaseShell implements LanguageShell, Console, Surroundings {
  touched: HBasePlace | undefined = undefined;
  summary: string | undefined = undefined;
  private readonly ruby = new Interpreter(this);
  private readonly classes: ReadonlyMap<string, RubyValue>;
  private inputs = 0;
  private printout = new Printout();
  private notices: string[] = [];
  /** What a `y` would do, if the last statement asked a question. */
  private onYes: (() => void) | undefined = undefined;

  constructor(readonly cluster: Cluster) {
    this.classes = javaClasses(cluster);
  }

  get prompt(): string {
    return `hbase:${String(this.inputs + 1).padStart(3, '0')}:0> `;
  }

  run(statement: ScriptStatement, options: RunOptions = {}): Outcome {
    this.inputs++;
    const work = (): Reply => {
      const { source, notices } = statement;
      if (source.length <= 5 && ACTIONS.has(source)) return { output: '', notices: [], action: ACTIONS.get(source) };
      if (options.strict && notices.includes(NOTICES.quotes)) throw curlyQuotes(source);
      return this.evaluate(source, options);
    };
    return outcomeOf(statement, work, undefined, options.inTurns);
  }

  /** Checks the syntax, and the names and arguments of the commands that stand at the top of a statement. */
  check(statement: ScriptStatement): OutcomeError | null {
    const { source } = statement;
    return errorOf(statement, () => {
      for (const node of parse(source)) {
        if (node.kind !== 'call' || node.receiver || node.args.length === 0) continue;
        try {
          const command = COMMANDS.get(node.name);
          if (!command) throw new UnknownName(node.name, true, []);
          checkCount(node.name, command, node.args.length);
        } catch (error) {
          throw placed(error, source, node);
        }
      }
    });
  }

  complete(text: string, cursor: number): Completions {
    return complete(this.cluster, text, cursor);
  }

  explain(text: string, offset: number): Help | undefined {
    return explain(text, offset);
  }

  print(line: string): void {
    this.printout.print(line);
  }

  write(text: string): void {
    this.printout.write(text);
  }

  notice(text: string): void {
    if (this.notices.length < MAX_NOTICES && !this.notices.includes(text)) this.notices.push(text);
  }

  table(name: string): RubyValue {
    return new RubyObject(`Hbase::Table - ${name}`, (method, args) =>
      TABLE_METHODS.includes(method) ? this.invoke(method, [name, ...args], []) : undefined,
    );
  }

  ask(question: string, action: () => void): void {
    this.print(`\n${question} (y/n)?`);
    this.notice('Nothing is done yet. Run y next to go ahead, or n.');
    this.onYes = action;
  }

  random(): number {
    return this.cluster.random();
  }

  private evaluate(source: string, { print, trace }: RunOptions): Reply {
    const { onYes } = this;
    this.onYes = undefined;
    const isAnswer = onYes !== undefined && /^(?:y|yes|n|no)$/i.test(source);
    const program = isAnswer ? [] : parse(source);
    this.printout = new Printout(print === false ? MAX_SHOWN_LINES : Infinity);
    this.notices = [];
    this.touched = undefined;
    this.summary = undefined;
    if (isAnswer && /^y/i.test(source)) onYes();
    const firstWrite = this.cluster.state.hbase.counters.nextSequence;
    return this.proceed({ source, program, work: this.ruby.run(program), steps: trace ? [] : undefined, firstWrite });
  }

  /** Runs until the statement ends or pauses. As in the real shell, what it did and printed before it failed stays done. */
  private proceed(running: Running): Reply {
    const { source, program, work, steps } = running;
    try {
      const { done, value } = traced(steps, () => work.next());
      if (!done) return this.paused(running);
      if (value !== null && this.printout.lines === 0 && this.touched === undefined && !isLoop(program))
        this.echo(value);
      return this.reply(steps);
    } catch (error) {
      // Ruby's own output is kept, but not the heading of a read that was then refused.
      if (this.printout.text === SCAN_HEADING) this.printout = new Printout();
      const refusal = asRefusal(placed(error, source, this.ruby.current));
      return { ...this.reply(steps), refusal, touched: undefined };
    }
  }

  /** How things stand if the loop is left here. */
  private paused(running: Running): Reply {
    const reply = this.reply(running.steps);
    const turns = (this.ruby.turns - 1).toLocaleString('en');
    const done = this.cluster.state.hbase.counters.nextSequence - running.firstWrite;
    return {
      ...reply,
      summary: 'Stopped',
      notices: [...reply.notices, `The loop was stopped after ${turns} turns. What it wrote stays.`],
      rest: { done, total: 0, run: () => this.proceed(running) },
    };
  }

  private reply(steps: readonly HBaseStep[] | undefined): Reply {
    const { summary, touched } = this;
    const { text: output, lines, maxLines } = this.printout;
    let { notices } = this;
    if (lines > maxLines) {
      const more = (lines - maxLines).toLocaleString('en');
      notices = [...notices, `${more} more lines are not shown. Use LIMIT and STARTROW, or the Partitions view.`];
    }
    return { output, notices, summary, touched: touched && { hbase: touched }, steps };
  }

  private echo(value: RubyValue): void {
    const text = toText(inspect(Array.isArray(value) ? value.slice(0, MAX_ECHO_CHARACTERS) : value));
    this.notice(`=> ${text.length > MAX_ECHO_CHARACTERS ? `${text.slice(0, MAX_ECHO_CHARACTERS)}…` : text}`);
  }

  invoke(name: string, args: RubyValue[], variables: Iterable<string>): RubyValue {
    const command = COMMANDS.get(name);
    if (command) {
      checkCount(name, command, args.length);
      return command.run(args, this);
    }
    const constant = args.length > 0 ? undefined : (CONSTANTS.get(name) ?? this.classes.get(name));
    if (constant !== undefined) return constant;
    throw new UnknownName(name, args.length > 0, variables);
  }
}

/** A loop gives back what it went over, which tells nobody anything. */
function isLoop(program: readonly Node[]): boolean {
  const last = program[program.length - 1];
  return last.kind === 'call' && last.block !== undefined && ENUMERATORS.has(last.name);
}

function curlyQuotes(source: string): Refusal {
  const curly = tokensOf(source, tokenAt).filter(({ kind, text }) => kind === 'string' && straightened(text) !== text);
  const [{ start }] = curly;
  const statement = curly.reduce((text, token) => replaceSpan(text, token, straightened(token.text)), source);
  return new Refusal('syntax', 'The HBase shell takes only straight quotes.', {
    span: { start, end: start + 1 },
    fixes: [{ title: 'Straighten the quotes', statement }],
    exception: 'NameError',
  });
}
