/** Makes a real cluster's schema again in a simulated one, from the cluster's own DESCRIBE. */
import { replaceSpan } from '../cql/names.ts';
import type { CqlSession } from '../cql/session.ts';
import { parse } from '../cql/syntax/parser.ts';
import { attempt, Refusal } from '../errors.ts';
import { withKeyspace } from '../schema/build.ts';
import type { Replication } from '../schema/model.ts';
import { type Fields, type Link, readAll } from './link.ts';

export interface RealKeyspace {
  readonly name: string;
  readonly durableWrites: boolean;
  readonly strategy: string;
  /** Absent if Ringside does not know how the strategy places replicas. */
  readonly replication: Replication | undefined;
}

export interface RealSchema {
  readonly keyspaces: readonly RealKeyspace[];
  /** The rows of DESCRIBE SCHEMA, each after those that it needs. */
  readonly definitions: readonly Fields[];
}

export async function readSchema(link: Link, coordinator: string): Promise<RealSchema> {
  const listed = 'SELECT keyspace_name, durable_writes, replication FROM system_schema.keyspaces';
  const { records: keyspaces } = await readAll(link, listed, { coordinator });
  const { records: definitions } = await readAll(link, 'DESCRIBE SCHEMA', { coordinator });
  return { keyspaces: keyspaces.map(keyspaceFrom), definitions };
}

function keyspaceFrom(row: Fields): RealKeyspace {
  const { class: className, ...options } = Object.fromEntries(row.replication as [string, string][]);
  const strategy = className.replace(/^org\.apache\.cassandra\.locator\./, '');
  const name = row.keyspace_name as string;
  return {
    name,
    durableWrites: row.durable_writes === true,
    strategy,
    replication: replicationFrom(strategy, options),
  };
}

/** In `3/1`, one of the three replicas is transient. All three are placed as usual. */
function replicationFrom(strategy: string, options: Readonly<Record<string, string>>): Replication | undefined {
  const factors = new Map(Object.entries(options).map(([key, count]) => [key, Number.parseInt(count, 10)]));
  if (strategy === 'NetworkTopologyStrategy') return { strategy, factors };
  if (strategy === 'SimpleStrategy') return { strategy, factor: factors.get('replication_factor') ?? 1 };
  return strategy === 'LocalStrategy' ? { strategy } : undefined;
}

/** Gives what had to be left out, in words. */
export function rebuildSchema(session: CqlSession, { keyspaces, definitions }: RealSchema): string[] {
  const { cluster } = session;
  const omissions: string[] = [];
  // CREATE KEYSPACE would refuse what a real keyspace may well have, such as replicas in a data centre that is gone.
  for (const { name, durableWrites, strategy, replication } of keyspaces) {
    if (cluster.schema.keyspaces.has(name)) continue;
    if (!replication || replication.strategy === 'LocalStrategy') {
      omissions.push(`Keyspace ${name} is left out: Ringside cannot place replicas by ${strategy}.`);
      continue;
    }
    const keyspace = { name, system: false, replication, durableWrites, tables: new Map(), types: new Map() };
    cluster.alterSchema(withKeyspace(cluster.schema, keyspace));
  }
  for (const { keyspace_name: keyspace, type, name, create_statement: text } of definitions) {
    // DESCRIBE quotes a name that needs it.
    if (type === 'keyspace' || !cluster.schema.keyspaces.has((keyspace as string).replaceAll('"', ''))) continue;
    const what = `${(type as string).replace('_', ' ')} ${keyspace as string}.${name as string}`;
    omissions.push(...define(session, what, text as string));
  }
  return omissions;
}

/** An option that is refused, such as a compaction class of the operator's own, costs the table only that option. */
function define(session: CqlSession, what: string, text: string): string[] {
  const error = attempt(() => session.execute(text));
  if (!(error instanceof Refusal)) return [];
  const statement = attempt(() => parse(text));
  const at = error.lesson.span?.start ?? -1;
  const properties = 'properties' in statement ? statement.properties : [];
  const option = properties.find(({ span }) => span.start <= at && at < span.end);
  if (!option) {
    const isRoutine = /^(?:function|aggregate) /.test(what);
    return [`The ${what} is left out. ${isRoutine ? 'Ringside runs no user-defined functions.' : error.message}`];
  }
  const { start, end } = option.span;
  const before = /\bAND\s+$/i.exec(text.slice(0, start))?.[0].length ?? 0;
  const after = before > 0 ? 0 : (/^\s+AND\b/i.exec(text.slice(end))?.[0].length ?? 0);
  const rest = replaceSpan(text, { start: start - before, end: end + after }, '');
  return [`The option ${option.name.text} of ${what} is left out.`, ...define(session, what, rest)];
}
