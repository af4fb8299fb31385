import { invalid, Refusal } from '../../errors.ts';
import { replicationFactor } from '../../ring/ring.ts';
import { withKeyspace, without } from '../../schema/build.ts';
import type { Keyspace } from '../../schema/model.ts';
import { quoteName } from '../../values/index.ts';
import { insertAt, resolveKeyspace } from '../names.ts';
import type { AlterKeyspace, CreateKeyspace, DropKeyspace, Property } from '../syntax/ast.ts';
import { EXAMPLE_REPLICATION } from '../syntax/lessons/examples.ts';
import { checkKeyspaceName, type Draft, type Drafting, refuseSystemKeyspace, takenLesson } from './draft.ts';
import { booleanValue, propertyNamed, unknownProperty } from './properties.ts';
import { readReplication } from './replication.ts';

const OPTIONS = ['replication', 'durable_writes'];

export function createKeyspace({ name, ifNotExists, properties }: CreateKeyspace, drafting: Drafting): Draft {
  checkKeyspaceName(name);
  if (isLocal(drafting.schema.keyspaces.get(name.text.toLowerCase()))) {
    throw invalid(`The name ${name.text} belongs to one of Cassandra's own keyspaces.`, { span: name.span });
  }
  const { replication, durable } = readProperties(properties, drafting);
  if (!replication) {
    const statement = insertAt(drafting.text, properties[0].span.start, `replication = ${EXAMPLE_REPLICATION} AND `);
    throw invalid('A keyspace needs the replication option.', {
      span: name.span,
      why: 'It says how many copies of each partition to keep, and how to choose their nodes.',
      fixes: [{ title: 'Keep one copy', statement }],
    });
  }
  // Even for a keyspace that exists, the option must at least be a map with a class.
  const wellFormed =
    replication.value.kind === 'options' && replication.value.entries.some(({ key }) => key.text === 'class');
  if (wellFormed && drafting.schema.keyspaces.has(name.text)) {
    if (ifNotExists) return undefined;
    throw new Refusal('already_exists', `There is already a keyspace ${quoteName(name.text)}.`, {
      ...takenLesson(name.span, drafting),
      fields: { keyspace: name.text, table: '' },
    });
  }
  const keyspace: Keyspace = {
    name: name.text,
    system: false,
    replication: readReplication(replication, undefined, drafting),
    durableWrites: durable ? booleanValue(durable) : true,
    tables: new Map(),
    types: new Map(),
  };
  return {
    schema: withKeyspace(drafting.schema, keyspace),
    change: { change: 'CREATED', target: 'KEYSPACE', keyspace: name.text },
  };
}

export function alterKeyspace({ name, ifExists, properties }: AlterKeyspace, drafting: Drafting): Draft {
  checkKeyspaceName(name);
  const found = drafting.schema.keyspaces.get(name.text);
  if (isLocal(found)) refuseSystemKeyspace(found, name.span);
  const { replication, durable } = readProperties(properties, drafting);
  if (!found && ifExists) return undefined;
  const before = resolveKeyspace(name, drafting);
  const unchanged = replication?.value.kind === 'options' && replication.value.entries.length === 0;
  const keyspace: Keyspace = {
    ...before,
    replication:
      replication && !unchanged ? readReplication(replication, before.replication, drafting) : before.replication,
    durableWrites: durable ? booleanValue(durable) : before.durableWrites,
  };
  if (replicationFactor(keyspace.replication) > replicationFactor(before.replication)) {
    drafting.warnings.push('The new replicas hold none of the existing data until you run nodetool repair --full.');
  }
  return {
    schema: withKeyspace(drafting.schema, keyspace),
    change: { change: 'UPDATED', target: 'KEYSPACE', keyspace: name.text },
  };
}

export function dropKeyspace({ name, ifExists }: DropKeyspace, drafting: Drafting): Draft {
  checkKeyspaceName(name);
  const { keyspaces } = drafting.schema;
  if (ifExists && !keyspaces.has(name.text)) return undefined;
  refuseSystemKeyspace(resolveKeyspace(name, drafting), name.span);
  return {
    schema: { keyspaces: without(keyspaces, name.text) },
    change: { change: 'DROPPED', target: 'KEYSPACE', keyspace: name.text },
  };
}

/** Each node has its own copy of such a keyspace, so there is no replication to change. */
function isLocal(keyspace: Keyspace | undefined): boolean {
  return keyspace?.replication.strategy === 'LocalStrategy';
}

function readProperties(
  properties: readonly Property[],
  drafting: Drafting,
): { replication?: Property; durable?: Property } {
  const unknown = properties.find(({ name }) => !OPTIONS.includes(name.text));
  if (unknown) throw unknownProperty(unknown, 'A keyspace', OPTIONS, drafting);
  return {
    replication: propertyNamed(properties, 'replication'),
    durable: propertyNamed(properties, 'durable_writes'),
  };
}
