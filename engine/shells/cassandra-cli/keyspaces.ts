/** create, update, drop and use of a keyspace. It is the same keyspace that CQL sees. */

import { checkFileName, config, refuseSystemKeyspace } from '../../cql/ddl/draft.ts';
import { replicationOptions } from '../../cql/describe/definitions.ts';
import type { SchemaChange } from '../../cql/statement.ts';
import { schemaVersion } from '../../cql/system/node-rows.ts';
import { Refusal } from '../../errors.ts';
import { replicationFactor } from '../../ring/ring.ts';
import { withKeyspace, without } from '../../schema/build.ts';
import type { Keyspace, Replication, Schema } from '../../schema/model.ts';
import type { Reply } from '../outcome.ts';
import type { Literal, StatementOf } from './ast.ts';
import { Attributes } from './attributes.ts';
import { type Client, lookUp } from './client.ts';
import { KEYSPACE_ATTRIBUTES, STRATEGIES } from './glossary.ts';
import { wholeNumber } from './terms.ts';

const MAX_NAME_LENGTH = 48;
const FACTOR = 'replication_factor';
const OLDER_NAMES = new Map([
  ['RackUnawareStrategy', 'SimpleStrategy'],
  ['RackAwareStrategy', 'OldNetworkTopologyStrategy'],
]);

type Given = Attributes<keyof typeof KEYSPACE_ATTRIBUTES>;

export function checkName(what: string, name: Literal): void {
  checkFileName(what, { text: name.text, span: name, quoted: false }, MAX_NAME_LENGTH, 'invalid');
}

/** What cassandra-cli prints after a change of schema: the new version. */
export function schemaChanged({ session }: Client, change: SchemaChange, notices: readonly string[] = []): Reply {
  return {
    output: '',
    notices: [`Schema version ${schemaVersion(session.cluster.schema)}`, ...notices],
    result: { kind: 'schema', ...change },
  };
}

function readStrategy(client: Client, given: Given, before: Replication | undefined): Replication['strategy'] {
  const word = given.word('placement_strategy');
  if (!word) return before?.strategy ?? (given.get(FACTOR) ? 'SimpleStrategy' : 'NetworkTopologyStrategy');
  const name = word.text.replace('org.apache.cassandra.locator.', '');
  const renamed = OLDER_NAMES.get(name);
  if (renamed) throw config(`${name} has been called ${renamed} since Cassandra 0.7.`, { span: word });
  return (
    STRATEGIES.find((each) => each === name) ??
    client.refuseName('There is no placement strategy', { ...word, text: name }, STRATEGIES)
  );
}

function readReplication(client: Client, given: Given, before: Replication | undefined): Replication {
  const strategy = readStrategy(client, given, before);
  const factor = given.word(FACTOR);
  const written = given.pairs('strategy_options')?.map(({ name, value }): [string, Literal] => [name.text, value]);
  const counts = new Map(
    written?.map(([name, value]) => [name, wholeNumber(value, 'A number of replicas', 0)]) ??
      Object.entries(before && !factor ? replicationOptions(before) : {}).flatMap(([name, text]) =>
        name === 'class' ? [] : [[name, Number(text)] as const],
      ),
  );
  if (factor) counts.set(FACTOR, wholeNumber(factor, 'A number of replicas', 0));
  const span = given.get('strategy_options') ?? given.get('placement_strategy') ?? given.get(FACTOR);
  const { cluster } = client.session;
  if (strategy === 'NetworkTopologyStrategy') {
    const { dc } = cluster.ring.node(client.session.coordinatorId());
    if (!counts.has(FACTOR)) return { strategy, factors: counts.size > 0 ? counts : new Map([[dc, 1]]) };
    throw config(`${strategy} takes a number for each data centre, such as {${dc}: 3}, and no ${FACTOR}.`, {
      span,
      why: "It is the default strategy. For one number over the whole ring, add placement_strategy = 'SimpleStrategy'.",
    });
  }
  const total = counts.get(FACTOR);
  if (total !== undefined && counts.size === 1 && strategy !== 'LocalStrategy') return { strategy, factor: total };
  throw config(`${strategy} takes one option: strategy_options = {${FACTOR}: 3}, or another number.`, { span });
}

function remarksOn(
  { session: { cluster } }: Client,
  replication: Replication,
  before: Replication | undefined,
): string[] {
  const centres = [...new Set(cluster.ring.nodes.map(({ dc }) => dc))];
  const named = replication.strategy === 'NetworkTopologyStrategy' ? [...replication.factors.keys()] : [];
  const remarks = named
    .filter((name) => !centres.includes(name))
    .map(
      (name) => `The cluster has no data centre ${name}, so no replica is placed there. It has ${centres.join(', ')}.`,
    );
  if (before && replicationFactor(replication) > replicationFactor(before))
    remarks.push('The new replicas hold none of the existing data until you run nodetool repair --full.');
  return remarks;
}

function ownKeyspace(client: Client, name: Literal): Keyspace {
  const keyspace = client.keyspaceNamed(name);
  refuseSystemKeyspace(keyspace, name);
  return keyspace;
}

export function defineKeyspace(client: Client, { kind, name, attributes }: StatementOf<'create keyspace'>): Reply {
  const { cluster } = client.session;
  const given: Given = new Attributes(client, attributes, 'A keyspace', Object.keys(KEYSPACE_ATTRIBUTES));
  const before = kind === 'create keyspace' ? undefined : ownKeyspace(client, name);
  if (!before) checkVacant(cluster.schema, name);
  const keyspace: Keyspace = {
    ...(before ?? { name: name.text, system: false, tables: new Map(), types: new Map() }),
    replication: readReplication(client, given, before?.replication),
    durableWrites: given.flag('durable_writes') ?? before?.durableWrites ?? true,
  };
  cluster.alterSchema(withKeyspace(cluster.schema, keyspace));
  const change: SchemaChange = { change: before ? 'UPDATED' : 'CREATED', target: 'KEYSPACE', keyspace: keyspace.name };
  return schemaChanged(client, change, remarksOn(client, keyspace.replication, before?.replication));
}

function checkVacant({ keyspaces }: Schema, name: Literal): void {
  checkName('a keyspace', name);
  const taken = lookUp(keyspaces, name.text);
  if (taken) throw new Refusal('already_exists', `There is already a keyspace ${taken.name}.`, { span: name });
}

export function dropKeyspace(client: Client, { name }: StatementOf<'drop keyspace'>): Reply {
  const { session } = client;
  const keyspace = ownKeyspace(client, name).name;
  session.cluster.alterSchema({ keyspaces: without(session.cluster.schema.keyspaces, keyspace) });
  if (session.keyspace === keyspace) session.keyspace = undefined;
  return schemaChanged(client, { change: 'DROPPED', target: 'KEYSPACE', keyspace });
}

export function use(client: Client, { name }: StatementOf<'use'>): Reply {
  const keyspace = client.keyspaceNamed(name).name;
  client.use(keyspace);
  return { output: '', notices: [`Authenticated to keyspace: ${keyspace}`], result: { kind: 'keyspace', keyspace } };
}
