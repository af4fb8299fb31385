/** One client's cassandra-cli: the shell of Cassandra's first interface, Thrift, as it stood in version 2.1. */
import { CONSISTENCY_LEVELS } from '../../cluster/request.ts';
import { Trace } from '../../cluster/trace.ts';
import type { Completions } from '../../cql/assist/complete.ts';
import type { Help } from '../../cql/assist/help.ts';
import type { CqlSession } from '../../cql/session.ts';
import { invalid } from '../../errors.ts';
import { done, helpFor, printed } from '../command.ts';
import { isTool } from '../cqlsh/words.ts';
import type { Language, LanguageShell } from '../language.ts';
import { errorOf, outcomeOf } from '../locate.ts';
import type { Outcome, OutcomeError, Reply, RunOptions, ScriptStatement } from '../outcome.ts';
import { withTools } from '../tools.ts';
import { complete, explain } from './assist.ts';
import type { Statement, StatementOf } from './ast.ts';
import { Client } from './client.ts';
import { DEFAULT_CLUSTER_NAME, describe, describeCluster, showKeyspaces, showSchema } from './describe.ts';
import { defineFamily, dropFamily, dropIndex, truncate } from './families.ts';
import { ASSUMABLE, COMMANDS, FAMILY_ATTRIBUTES, KEYSPACE_ATTRIBUTES } from './glossary.ts';
import { defineKeyspace, dropKeyspace, use } from './keyspaces.ts';
import { parse } from './parser.ts';
import { count, get, list, search } from './reads.ts';
import { statementsOf } from './split.ts';
import { typeNamed } from './terms.ts';
import { del, increment, set } from './writes.ts';

/** That of Cassandra 2.1, whose answers this shell gives. */
const THRIFT_API_VERSION = '19.39.0';

function assume(client: Client, { family, part, type }: StatementOf<'assume'>): Reply {
  const lens = client.lens(family);
  const word =
    ASSUMABLE.find((each) => each === part.text.toLowerCase()) ??
    client.refuseName(`assume takes one of ${ASSUMABLE.join(', ')}, and not`, part, ASSUMABLE);
  const marshal = typeNamed(client, type, 'reads');
  const parts = {
    keys: 'keys',
    comparator: lens.supers ? 'supers' : 'names',
    sub_comparator: lens.supers ? 'names' : 'supers',
    validator: 'values',
  } as const;
  client.assume(lens, parts[word], marshal);
  return done(`Assumption for column family '${lens.family.table.name}' added successfully.`);
}

function consistencyLevel(client: Client, { name }: StatementOf<'consistencylevel'>): Reply {
  client.session.consistency =
    CONSISTENCY_LEVELS.find((level) => level === name.text.toUpperCase()) ??
    client.refuseName('There is no consistency level', name, CONSISTENCY_LEVELS);
  return done(`Consistency level is set to '${client.session.consistency}'.`);
}

function help(_: Client, { topic }: StatementOf<'help'>): Reply {
  if (!topic) return printed(helpFor(COMMANDS, ''));
  if (!Object.hasOwn(COMMANDS, topic)) throw invalid(`There is no command ${topic}. help; lists them.`);
  const attributes = (owner: string, all: Readonly<Record<string, string>>): string[] => [
    '',
    `Attributes of ${owner}:`,
    ...Object.entries(all).map(([name, text]) => `    ${name}: ${text}`),
  ];
  const defines = topic === 'create' || topic === 'update';
  return printed([
    ...helpFor({ [topic]: COMMANDS[topic] }, ''),
    ...(defines
      ? [...attributes('a keyspace', KEYSPACE_ATTRIBUTES), ...attributes('a column family', FAMILY_ATTRIBUTES)]
      : []),
  ]);
}

const HANDLERS: { readonly [Kind in Statement['kind']]: (client: Client, statement: StatementOf<Kind>) => Reply } = {
  set,
  get,
  list,
  count,
  del,
  where: search,
  incr: increment,
  decr: increment,
  use,
  truncate,
  assume,
  describe,
  help,
  consistencylevel: consistencyLevel,
  'create keyspace': defineKeyspace,
  'update keyspace': defineKeyspace,
  'drop keyspace': dropKeyspace,
  'create column family': defineFamily,
  'update column family': defineFamily,
  'drop column family': dropFamily,
  'drop index': dropIndex,
  'describe cluster': describeCluster,
  'show schema': showSchema,
  'show keyspaces': showKeyspaces,
  'show cluster name': () => printed([DEFAULT_CLUSTER_NAME]),
  'show api version': () => printed([THRIFT_API_VERSION]),
  connect: () => done("There is nothing to connect to: this shell always talks to Ringside's own cluster."),
  exit: () => ({ output: '', notices: [], action: 'exit' }),
};

/** The commands that go to the replicas, and so have a trace. */
const TRACED = /^(?:set|get|list|count|del|incr|decr)\b/i;

class CliShell implements LanguageShell {
  private readonly client: Client;

  constructor(private readonly session: CqlSession) {
    this.client = new Client(session);
  }

  get prompt(): string {
    return `[default@${this.session.keyspace ?? 'unknown'}] `;
  }

  run(statement: ScriptStatement, options?: RunOptions): Outcome {
    const { client } = this;
    const { source } = statement;
    client.text = source;
    client.trace = options?.trace && TRACED.test(source) ? new Trace() : undefined;
    const work = (): Reply => {
      const parsed = parse(source);
      const reply = (HANDLERS[parsed.kind] as (client: Client, statement: Statement) => Reply)(client, parsed);
      // The page shows the summary, and need not say it twice.
      return options?.print === false
        ? { ...reply, notices: reply.notices.filter((notice) => notice !== reply.summary) }
        : reply;
    };
    return outcomeOf(statement, work, client.trace);
  }

  check(statement: ScriptStatement): OutcomeError | null {
    return errorOf(statement, () => parse(statement.source));
  }

  complete(text: string, cursor: number): Completions {
    return complete(this.session, text, cursor);
  }

  explain(text: string, offset: number): Help | undefined {
    return explain(this.session, text, offset);
  }
}

export const CASSANDRA_CLI: Language = {
  statementsOf,
  open: (session, host) => withTools(new CliShell(session), isTool, session, host),
};
