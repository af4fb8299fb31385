/** Reviews a schema that is pasted as CQL, by creating it in a scratch cluster. */
import type { Cluster } from '../cluster/cluster.ts';
import { qualifiedName } from '../cql/names.ts';
import type { CqlSession } from '../cql/session.ts';
import type { Statement } from '../cql/syntax/ast.ts';
import { parse } from '../cql/syntax/parser.ts';
import { attempt, invalid, Refusal } from '../errors.ts';
import { allTables } from '../schema/lookup.ts';
import { Shell, splitScript } from '../shells/index.ts';
import { quoteName } from '../values/index.ts';
import { keyOf, keyText } from './keys.ts';
import { type Risk, risksOf } from './risks.ts';
import { keyspaceNamed, scratchSession } from './scratch.ts';

const MAX_REVIEWED_STATEMENTS = 1000;
/** For tables that come without a keyspace. */
const UNNAMED = 'pasted';

export interface SchemaReview {
  readonly tables: readonly { readonly name: string; readonly key: string; readonly risks: readonly Risk[] }[];
  readonly refusals: readonly { readonly line: number; readonly message: string }[];
  /** Statements that define no table, type, index or view, and were left out. */
  readonly skipped: number;
}

/** The replication is of no account here, and may name data centres that this cluster lacks. */
function assureKeyspace(session: CqlSession, name: string): void {
  const replication = `{'class': 'SimpleStrategy', 'replication_factor': 1}`;
  if (session.cluster.schema.keyspaces.has(name)) return;
  attempt(() => session.execute(`CREATE KEYSPACE ${quoteName(name)} WITH replication = ${replication}`));
}

function keyspaceNamedIn(statement: Statement): string | undefined {
  if (statement.kind === 'use') return statement.keyspace.text;
  if (statement.kind !== 'create_table' && statement.kind !== 'create_type') return undefined;
  return statement.name.keyspace?.text;
}

export function reviewSchema(cluster: Cluster, { script }: { readonly script: string }): SchemaReview {
  const all = splitScript(script);
  const defining = all.filter(
    ({ source }) => !/^(insert|update|delete|select|begin|truncate|grant|copy|:)/i.test(source),
  );
  if (defining.length > MAX_REVIEWED_STATEMENTS) {
    throw invalid(`At most ${MAX_REVIEWED_STATEMENTS.toLocaleString('en')} definitions can be reviewed at once.`);
  }
  const session = scratchSession(cluster);
  const shell = new Shell(session);
  assureKeyspace(session, UNNAMED);
  session.keyspace = UNNAMED;
  let skipped = all.length - defining.length;
  const refusals = defining.flatMap((each) => {
    const statement = attempt(() => parse(each.source));
    if (statement instanceof Refusal) {
      const error = shell.check(each);
      skipped += Number(!error);
      return error ? { line: error.line, message: error.message } : [];
    }
    if (statement.kind === 'create_keyspace') {
      assureKeyspace(session, statement.name.text);
      return [];
    }
    if (!/^(use|drop|(create|alter)_(table|type|index|view))/.test(statement.kind)) {
      skipped++;
      return [];
    }
    assureKeyspace(session, keyspaceNamedIn(statement) ?? UNNAMED);
    const { error } = shell.run(each);
    return error ? { line: error.line, message: error.message } : [];
  });
  const { schema } = session.cluster;
  const tables = allTables(schema)
    .filter(({ keyspace }) => !schema.keyspaces.get(keyspace)?.system)
    .map((table) => ({
      name: table.keyspace === UNNAMED ? quoteName(table.name) : qualifiedName(table.keyspace, table.name),
      key: keyText(keyOf(table)),
      risks: risksOf(table),
    }));
  return { tables, refusals, skipped };
}

/** The statements that make a keyspace again, as DESCRIBE gives them. */
export function schemaScript(cluster: Cluster, { keyspace }: { readonly keyspace: string }): string {
  const shell = new Shell(scratchSession(cluster, keyspaceNamed(cluster, keyspace)));
  return shell.run(splitScript(`DESCRIBE KEYSPACE ${quoteName(keyspace)};`)[0]).output.trim();
}
