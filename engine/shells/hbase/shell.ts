import type { Cluster } from '../../cluster/cluster.ts';
import type { Completions } from '../../cql/assist/complete.ts';
import type { Help } from '../../cql/assist/help.ts';
import type { CqlSession } from '../../cql/session.ts';
import { asRefusal, Refusal } from '../../errors.ts';
import { toText } from '../../hbase/bytes.ts';
import type { Language, LanguageShell } from '../language.ts';
import { errorOf, outcomeOf } from '../locate.ts';
import { runMachineCommand } from '../machine/index.ts';
import type { HBasePlace, Outcome, OutcomeError, Reply, RunOptions, ScriptStatement } from '../outcome.ts';
import { complete, explain } from './assist.ts';
import type { Console } from './commands/command.ts';
import { COMMANDS, CONSTANTS, checkCount, TABLE_METHODS } from './commands/index.ts';
import { javaClasses } from './java.ts';
import { placed, UnknownName } from './mistakes.ts';
import type { Node } from './ruby/ast.ts';
import { Interpreter } from './ruby/interpreter.ts';
import { checkLimit } from './ruby/limits.ts';
import { parse } from './ruby/parser.ts';
import { inspect, RubyObject, type RubyValue } from './ruby/values.ts';
import { PASTE_NOTICES, statementsOf } from './split.ts';

/** The page lays out all of a statement's text, so it is given no more lines than this. */
const MAX_SHOWN_LINES = 2000;
const MAX_OUTPUT_CHARACTERS = 2 ** 28;
const MAX_NOTICES = 20;
const MAX_ECHO_CHARACTERS = 500;
const ACTIONS = new Map<string, Reply['action']>(
  Object.entries({ exit: 'exit', quit: 'exit', clear: 'clear' } as const),
);

export const HBASE: Language = { statementsOf, open: (session) => new HBaseShell(session) };

/** One client's HBase shell: a Ruby interpreter, in which each command is a method. */
class HBaseShell implements LanguageShell, Console {
  readonly cluster: Cluster;
  touched: HBasePlace | undefined = undefined;
  summary: string | undefined = undefined;
  private readonly ruby = new Interpreter((name, args, variables) => this.invoke(name, args, variables));
  private readonly classes: ReadonlyMap<string, RubyValue>;
  private inputs = 0;
  private output = '';
  /** Below zero, it counts the lines that were left out. */
  private linesLeft = 0;
  private notices: string[] = [];

  constructor(private readonly session: CqlSession) {
    this.cluster = session.cluster;
    this.classes = javaClasses(this.cluster);
  }

  get prompt(): string {
    return `hbase:${String(this.inputs + 1).padStart(3, '0')}:0> `;
  }

  run(statement: ScriptStatement, options: RunOptions = {}): Outcome {
    this.inputs++;
    return outcomeOf(statement, () => {
      const { source, notices } = statement;
      if (source[0] === ':') return runMachineCommand(this.session, source);
      if (source.length <= 5 && ACTIONS.has(source)) return { output: '', notices: [], action: ACTIONS.get(source) };
      if (options.fromFile && notices.includes(PASTE_NOTICES.quotes)) throw curlyQuotes(source);
      return this.evaluate(source, options.print === false ? MAX_SHOWN_LINES : Infinity);
    });
  }

  /** Checks the syntax, and the names and arguments of the commands that stand at the top of a statement. */
  check(statement: ScriptStatement): OutcomeError | null {
    const { source } = statement;
    return errorOf(statement, () => {
      for (const node of source[0] === ':' ? [] : parse(source)) {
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
    if (this.linesLeft-- <= 0) return;
    this.output = this.output === '' ? line : `${this.output}\n${line}`;
    checkLimit(this.output.length, MAX_OUTPUT_CHARACTERS, 'characters of output from one statement');
  }

  notice(text: string): void {
    if (this.notices.length < MAX_NOTICES && !this.notices.includes(text)) this.notices.push(text);
  }

  table(name: string): RubyValue {
    return new RubyObject(`Hbase::Table - ${toText(name)}`, (method, args) =>
      TABLE_METHODS.includes(method) ? this.invoke(method, [name, ...args], []) : undefined,
    );
  }

  /** As in the real shell, what a statement did and printed before it failed stays done. */
  private evaluate(source: string, lines: number): Reply {
    const program = parse(source);
    this.output = '';
    this.linesLeft = lines;
    this.notices = [];
    this.touched = undefined;
    this.summary = undefined;
    let refusal: Refusal | undefined;
    try {
      const value = this.ruby.run(program);
      if (value !== null && this.output === '' && this.touched === undefined && !isLoop(program)) this.echo(value);
    } catch (error) {
      refusal = asRefusal(placed(error, source, this.ruby.current));
      // Ruby's own output is kept, but not the heading of a read that was then refused.
      if (!this.output.includes('\n')) this.output = '';
    }
    if (this.linesLeft < 0)
      this.notice(
        `${(-this.linesLeft).toLocaleString('en')} more lines are not shown. Use LIMIT and STARTROW, or the Partitions view.`,
      );
    const { output, notices, summary, touched } = this;
    return { output, notices, refusal, summary, touched: touched && !refusal ? { hbase: touched } : undefined };
  }

  private echo(value: RubyValue): void {
    const text = inspect(Array.isArray(value) ? value.slice(0, MAX_ECHO_CHARACTERS) : value);
    this.notice(`=> ${text.length > MAX_ECHO_CHARACTERS ? `${text.slice(0, MAX_ECHO_CHARACTERS)}…` : text}`);
  }

  private invoke(name: string, args: RubyValue[], variables: Iterable<string>): RubyValue {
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
  return last.kind === 'call' && last.block !== undefined && /each|times|to$|step/.test(last.name);
}

function curlyQuotes(source: string): Refusal {
  const start = source.search(/[‘’“”]/);
  return new Refusal('syntax', 'The HBase shell takes only straight quotes, so it could not run this file.', {
    span: { start, end: start + 1 },
    fixes: [{ title: 'Straighten the quotes', statement: source.replace(/[‘’]/g, "'").replace(/[“”]/g, '"') }],
    exception: 'NameError',
  });
}
