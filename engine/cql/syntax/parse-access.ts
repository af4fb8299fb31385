/** Roles, users and permissions. Nobody logs in here, but a mistake in one of these statements is a syntax error. */
import type { AccessControl } from './ast.ts';
import { type Cursor, syntaxError } from './cursor.ts';
import { isKeyword } from './keywords.ts';
import { acceptIfExists, acceptIfNotExists, parseOptionMap } from './parse-definitions.ts';
import { parseFunctionName, parseString } from './parse-terms.ts';
import { parseType } from './parse-types.ts';

const PERMISSIONS = [
  'create',
  'alter',
  'drop',
  'select',
  'modify',
  'authorize',
  'describe',
  'execute',
  'unmask',
  'select_masked',
];

/** The permissions that mean something on each kind of resource. */
const APPLICABLE = {
  keyspaces: 'create alter drop select modify authorize unmask select_masked',
  table: 'alter drop select modify authorize unmask select_masked',
  roles: 'create alter drop authorize describe',
  role: 'alter drop authorize describe',
  functions: 'create alter drop authorize execute',
  function: 'alter drop authorize execute',
  mbeans: 'select modify authorize describe execute',
};

/** What follows CREATE, ALTER or DROP, if that is a role, a user or an identity. */
export function acceptRoleChange(
  cursor: Cursor,
  verb: 'create' | 'alter' | 'drop',
  start: number,
): AccessControl | undefined {
  const object = cursor.acceptOneOf(verb === 'drop' ? ['role', 'user', 'identity'] : ['role', 'user']);
  if (!object) return undefined;
  if (verb === 'create') acceptIfNotExists(cursor);
  else acceptIfExists(cursor);
  const { token } = cursor;
  if (object === 'user' && (token.kind === 'quoted' || (token.kind === 'word' && isKeyword(token.text)))) {
    cursor.fail('<string>');
  }
  roleName(cursor);
  if (verb === 'drop') return { kind: 'access_control', span: cursor.spanFrom(start) };
  const options = object === 'user' ? userOptions(cursor) : cursor.accept('with') ? cursor.list(roleOption, 'and') : [];
  const span = cursor.spanFrom(start);
  if (new Set(options).size < options.length) throw syntaxError('An option of the role is given twice.', span);
  return { kind: 'access_control', options, alters: verb === 'alter', span };
}

function userOptions(cursor: Cursor): string[] {
  const options: string[] = [];
  if (cursor.accept('with')) {
    cursor.accept('hashed');
    cursor.expect('password');
    parseString(cursor);
    options.push('password');
  }
  const rank = cursor.acceptOneOf(['superuser', 'nosuperuser']);
  return rank ? [...options, rank] : options;
}

/** What follows GRANT, REVOKE, LIST or ADD. */
export function parseAccessControl(
  cursor: Cursor,
  verb: 'grant' | 'revoke' | 'list' | 'add',
  start: number,
): AccessControl {
  if (verb === 'add') {
    cursor.expect('identity');
    acceptIfNotExists(cursor);
    roleName(cursor);
    cursor.expect('to');
    cursor.expect('role');
    roleName(cursor);
  } else if (verb === 'list') {
    listing(cursor);
  } else {
    const preposition = verb === 'grant' ? 'to' : 'from';
    if (cursor.sees(preposition, 1)) roleName(cursor);
    else {
      const named = permissions(cursor);
      cursor.expect('on');
      const applicable = APPLICABLE[resource(cursor)].split(' ');
      if (named.length > 0 && !named.some((permission) => applicable.includes(permission))) {
        throw syntaxError(
          `On this kind of resource the permissions are ${applicable.join(', ').toUpperCase()}.`,
          cursor.spanFrom(start),
        );
      }
    }
    cursor.expect(preposition);
    roleName(cursor);
  }
  return { kind: 'access_control', span: cursor.spanFrom(start) };
}

function listing(cursor: Cursor): void {
  if (cursor.accept('users')) return;
  if (!cursor.accept('roles')) {
    permissions(cursor);
    if (cursor.accept('on')) resource(cursor);
  }
  if (cursor.accept('of')) roleName(cursor);
  cursor.accept('norecursive');
}

function roleName(cursor: Cursor): void {
  if (cursor.token.kind === 'string') cursor.advance();
  else cursor.name('<new name>');
}

function roleOption(cursor: Cursor): string {
  const option = cursor.acceptPhrase('hashed', 'password')
    ? 'password'
    : cursor.expectOneOf(['password', 'login', 'superuser', 'options', 'access']);
  if (option === 'access') {
    const places = cursor.expectOneOf(['to', 'from']) === 'to' ? 'datacenters' : 'cidrs';
    if (cursor.acceptPhrase('all', places)) return places;
    cursor.expect(places);
    cursor.enclosed('{', parseString, '}');
    return places;
  }
  cursor.expect('=');
  if (option === 'options') parseOptionMap(cursor);
  else if (option === 'password') parseString(cursor);
  else if (cursor.expectOneOf(['true', 'false']) === 'false' && option === 'superuser') return 'nosuperuser';
  return option;
}

/** Empty for ALL. */
function permissions(cursor: Cursor): string[] {
  if (cursor.accept('all')) {
    cursor.accept('permissions');
    return [];
  }
  return cursor.list(() => {
    const permission = cursor.expectOneOf(PERMISSIONS);
    cursor.accept('permission');
    return permission;
  });
}

function resource(cursor: Cursor): keyof typeof APPLICABLE {
  const kind = cursor.acceptOneOf(['all', 'keyspace', 'role', 'function', 'mbean', 'mbeans', 'table', 'columnfamily']);
  switch (kind) {
    case 'all': {
      const group = cursor.expectOneOf(['keyspaces', 'tables', 'roles', 'functions', 'mbeans']);
      const inKeyspace = (group === 'tables' || group === 'functions') && cursor.acceptPhrase('in', 'keyspace');
      if (inKeyspace) cursor.name('<keyspace>');
      else if (group === 'tables') cursor.fail();
      return group === 'tables' ? 'keyspaces' : group;
    }
    case 'keyspace':
      cursor.name('<keyspace>');
      return 'keyspaces';
    case 'role':
      roleName(cursor);
      return kind;
    case 'mbean':
    case 'mbeans':
      parseString(cursor);
      return 'mbeans';
    case 'function':
      parseFunctionName(cursor);
      cursor.enclosed('(', parseType, ')');
      return kind;
    default:
      cursor.qualifiedName('<table>');
      return 'table';
  }
}
