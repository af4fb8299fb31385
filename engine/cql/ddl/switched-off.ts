/** Functions, aggregates, triggers and roles, answered as a Cassandra with its default settings answers them. */
import { invalid, Refusal } from '../../errors.ts';
import { quoteName } from '../../values/index.ts';
import { keyspaceNameOf, resolveTable } from '../names.ts';
import type { Planning } from '../statement.ts';
import type { AccessControl, CreateRoutine, CreateTrigger, DropRoutine, DropTrigger } from '../syntax/ast.ts';
import { ownKeyspace, ownTable } from './draft.ts';

export function createRoutine({ kind, name }: CreateRoutine): never {
  const subject =
    kind === 'create_function'
      ? 'User-defined functions are'
      : 'An aggregate is built from user-defined functions, which are';
  throw invalid(`${subject} switched off, as in a default Cassandra.`, {
    span: name.span,
    why: 'They run Java on the nodes, and need user_defined_functions_enabled: true in cassandra.yaml. Ringside runs no Java.',
  });
}

export function dropRoutine({ kind, name, ifExists }: DropRoutine, planning: Planning): undefined {
  const builtIn = planning.schema.keyspaces.get(keyspaceNameOf(name, planning))?.system;
  if (ifExists && !builtIn) return undefined;
  throw invalid(`There is no user-defined ${kind.slice('drop_'.length)} ${quoteName(name.name.text)}.`, {
    span: name.span,
  });
}

export function createTrigger({ table, className }: CreateTrigger, planning: Planning): never {
  ownKeyspace(table, planning);
  resolveTable(table, planning);
  throw invalid('A trigger is a Java class installed on every node, and Ringside has none.', { span: className.span });
}

export function dropTrigger({ table, name, ifExists }: DropTrigger, planning: Planning): undefined {
  ownTable({ name: table, ifExists }, planning);
  if (ifExists) return undefined;
  throw invalid(`The table has no trigger ${quoteName(name.text)}.`, { span: name.span });
}

export function controlAccess({ options, alters, span }: AccessControl): never {
  const why =
    'A default Cassandra lets everyone in. Roles need authenticator: PasswordAuthenticator in cassandra.yaml.';
  // Whether the user may make or unmake a superuser is asked first of all.
  const ranks = options?.includes('superuser') || (alters && options?.includes('nosuperuser'));
  if (!ranks && (options?.includes('password') || options?.includes('options'))) {
    throw invalid('Authentication is off, so a role can have no password or custom options.', { span, why });
  }
  if (alters && options?.length === 0) throw invalid('Say what to change, after WITH.', { span });
  throw new Refusal('unauthorized', 'Roles and permissions need a user who has logged in, and authentication is off.', {
    span,
    why,
  });
}
