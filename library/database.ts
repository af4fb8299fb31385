import {
  type BoundValue,
  CONSISTENCY_LEVELS,
  type CqlSession,
  Database as Engine,
  invalid,
  LANGUAGE_NAMES,
  type LanguageName,
  type LanguageShell,
  loadLanguage,
  type Prepared,
  Refusal,
  UNSET,
} from '../engine/index.ts';
import {
  type Database,
  type DatabaseOptions,
  type ExecuteOptions,
  type Printed,
  type Result,
  RingsideError,
  type RunOptions,
  type Value,
} from './api.ts';
import { fromJavaScript, toJavaScript } from './values.ts';

const MAX_PREPARED = 1000;

function checkAmong(what: string, given: string, known: readonly string[]): void {
  if (!known.includes(given)) throw new TypeError(`There is no ${what} ${given}. Choose from ${known.join(', ')}.`);
}

function checkText(what: string, given: unknown): void {
  if (typeof given !== 'string')
    throw new TypeError(`The ${what} must be a string. Read a file with the encoding 'utf8'.`);
}

/** The session itself refuses a wrong number of values. */
function bind({ variables }: Prepared, values: readonly (Value | undefined)[]): BoundValue[] {
  return Array.from(values, (value, i) => {
    if (value === undefined || i >= variables.length) return UNSET;
    try {
      return fromJavaScript(variables[i].type, value);
    } catch (error) {
      throw error instanceof Refusal ? invalid(`Value ${i + 1}, for ${variables[i].name}: ${error.message}`) : error;
    }
  });
}

function follow(session: CqlSession, { keyspace, consistency, serialConsistency, coordinator }: CqlSession): void {
  Object.assign(session, { keyspace, consistency, serialConsistency, coordinator });
}

export class OpenDatabase implements Database {
  readonly engine: Engine;
  /** Called after whatever may have changed the schema, so that servers can tell their drivers. */
  readonly listeners = new Set<() => void>();
  /** `execute` is as strict as Cassandra, and a shell is not. Each takes on the settings of the other. */
  private readonly driver: CqlSession;
  private readonly prompt: CqlSession;
  private readonly shells = new Map<LanguageName, LanguageShell>();
  private readonly prepared = new Map<string, Prepared>();

  constructor({ seed, now }: DatabaseOptions) {
    if (now !== undefined && !Number.isFinite(typeof now === 'function' && now()))
      throw new TypeError('now must be a function that gives milliseconds, as Date.now does.');
    this.engine = Engine.inMemory({ seed, now });
    this.driver = this.engine.session({ strict: true });
    this.prompt = this.engine.session();
  }

  async execute<Row>(
    statement: string,
    values: readonly (Value | undefined)[] = [],
    { consistency }: ExecuteOptions = {},
  ): Promise<Result<Row>> {
    checkText('statement', statement);
    if (consistency !== undefined) checkAmong('consistency level', consistency, CONSISTENCY_LEVELS);
    if (!Array.isArray(values)) throw new TypeError('The values must be an array, with one for each bind marker.');
    try {
      const prepared = values.length > 0 ? this.prepare(statement) : undefined;
      const options = { consistency, values: prepared && bind(prepared, values) };
      const { result, warnings } = this.driver.execute(prepared ?? statement, options);
      if (result.kind === 'schema') this.announce();
      if (result.kind !== 'rows') return { columns: [], rows: [], warnings };
      const { columns } = result;
      const rows = result.rows.map(
        (row) => Object.fromEntries(columns.map(({ name, type }, i) => [name, toJavaScript(type, row[i])])) as Row,
      );
      return { columns: columns.map(({ name, type }) => ({ name, type: type.name })), rows, warnings };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new RingsideError(error.message, { code: error.code, why: error.lesson.why });
    }
  }

  async run(script: string, { language: name = 'cql' }: RunOptions = {}): Promise<Printed[]> {
    checkText('script', script);
    checkAmong('language', name, LANGUAGE_NAMES);
    const language = await loadLanguage(name);
    const shell = this.shells.get(name) ?? language.open(this.prompt);
    this.shells.set(name, shell);
    const printed: Printed[] = [];
    follow(this.prompt, this.driver);
    try {
      for (const each of language.statementsOf(script)) {
        const { statement, output, notices, error, action } = shell.run(each);
        if (error) throw new RingsideError(error.message, { ...error, code: error.exception ?? error.code });
        printed.push({ statement, output, notices });
        if (action === 'exit') break;
      }
      return printed;
    } finally {
      follow(this.driver, this.prompt);
      this.announce();
    }
  }

  private prepare(text: string): Prepared {
    const known = this.prepared.get(text);
    if (known && known.keyspace === this.driver.keyspace) return known;
    if (this.prepared.size === MAX_PREPARED) this.prepared.clear();
    const prepared = this.driver.prepare(text);
    this.prepared.set(text, prepared);
    return prepared;
  }

  private announce(): void {
    for (const listener of this.listeners) listener();
  }
}
