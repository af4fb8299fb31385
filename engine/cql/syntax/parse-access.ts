/** Roles, users and permissions. Nobody logs in here, but a mistake in one of these statements is a syntax error. */
import type { AccessControl } from './ast.ts';
import type { Cursor } from './cursor.ts';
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
  roleName(cursor);
  if (verb !== 'drop' && object === 'role' && cursor.accept('with')) cursor.list(roleOption, 'and');
  if (verb !== 'drop' && object === 'user') {
    if (cursor.accept('with')) {
      if (!cursor.acceptPhrase('hashed', 'password')) cursor.expect('password');
      parseString(cursor);
    }
    cursor.acceptOneOf(['superuser', 'nosuperuser']);
  }
  return { kind: 'access_control', span: cursor.spanFrom(start) };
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
      permissions(cursor);
      cursor.expect('on');
      resource(cursor);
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

function roleOption(cursor: Cursor): void {
  const option = cursor.expectOneOf(['password', 'hashed', 'login', 'superuser', 'options', 'access']);
  if (option === 'access') {
    const places = cursor.expectOneOf(['to', 'from']) === 'to' ? 'datacenters' : 'cidrs';
    if (cursor.acceptPhrase('all', places)) return;
    cursor.expect(places);
    cursor.enclosed('{', parseString, '}');
    return;
  }
  if (option === 'hashed') cursor.expect('password');
  cursor.expect('=');
  if (option === 'options') parseOptionMap(cursor);
  else if (option === 'login' || option === 'superuser') cursor.expectOneOf(['true', 'false']);
  else parseString(cursor);
}

function permissions(cursor: Cursor): void {
  if (cursor.accept('all')) {
    cursor.accept('permissions');
    return;
  }
  cursor.list(() => {
    cursor.expectOneOf(PERMISSIONS);
    cursor.accept('permission');
  });
}

function resource(cursor: Cursor): void {
  const kind = cursor.acceptOneOf(['all', 'keyspace', 'role', 'function', 'mbean', 'mbeans', 'table', 'columnfamily']);
  if (kind === 'all') {
    const group = cursor.expectOneOf(['keyspaces', 'tables', 'roles', 'functions', 'mbeans']);
    const inKeyspace = (group === 'tables' || group === 'functions') && cursor.acceptPhrase('in', 'keyspace');
    if (inKeyspace) cursor.name('<keyspace>');
    else if (group === 'tables') cursor.fail();
  } else if (kind === 'keyspace') cursor.name('<keyspace>');
  else if (kind === 'role') roleName(cursor);
  else if (kind === 'mbean' || kind === 'mbeans') parseString(cursor);
  else if (kind === 'function') {
    parseFunctionName(cursor);
    cursor.enclosed('(', parseType, ')');
  } else cursor.qualifiedName('<table>');
}
