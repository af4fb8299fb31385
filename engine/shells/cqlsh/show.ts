import { keyspaceOf } from '../../cql/names.ts';
import type { CqlSession } from '../../cql/session.ts';
import type { RowsResult } from '../../cql/statement.ts';
import type { Name } from '../../cql/syntax/ast.ts';
import type { Token } from '../../cql/syntax/lexer.ts';
import { invalid, Refusal } from '../../errors.ts';
import { formatInet, type Value } from '../../values/index.ts';
import { COMMAND_HELP } from './help.ts';
import { atEnd, namesIn, parseCommand, takeToken } from './syntax.ts';
import { printTrace } from './tracing.ts';

export function show(session: CqlSession, text: string): string {
  const answer = parseCommand(text, COMMAND_HELP.SHOW[0], (cursor): (() => string) => {
    refuseListing(cursor.token);
    const subject = cursor.expectOneOf(['version', 'host', 'replicas', 'session']);
    if (subject === 'version') return () => version(session);
    if (subject === 'host') return () => host(session);
    const token = subject === 'session' ? takeToken(cursor, 'uuid') : takeToken(cursor, 'integer', 'string');
    if (subject === 'session') return () => traceSession(session, token);
    const keyspace = atEnd(cursor) ? undefined : cursor.name('<keyspace>');
    return () => replicas(session, text, token, keyspace);
  });
  return answer();
}

/** MySQL lists things with SHOW. */
function refuseListing(token: Token): void {
  const listed = /^(databases|schemas)$/.test(token.text) ? 'keyspaces' : token.text;
  if (token.kind !== 'word' || !/^(keyspaces|tables|types)$/.test(listed)) return;
  const command = `DESCRIBE ${listed.toUpperCase()}`;
  throw new Refusal('syntax', `cqlsh lists ${listed} with DESCRIBE, not with SHOW.`, {
    span: { start: token.start, end: token.end },
    fixes: [{ title: `Use ${command}`, statement: `${command};` }],
  });
}

function local(session: CqlSession, columns: string): readonly Value[] {
  const { result } = session.execute(`SELECT ${columns} FROM system.local`, { consistency: 'ONE' });
  return (result as RowsResult).rows[0];
}

function version(session: CqlSession): string {
  const [release, cql, protocol] = local(session, 'release_version, cql_version, native_protocol_version') as string[];
  return `[Ringside | Cassandra ${release} | CQL spec ${cql} | Native protocol v${protocol}]`;
}

function host(session: CqlSession): string {
  const [name, address, port] = local(session, 'cluster_name, rpc_address, rpc_port') as [string, Uint8Array, number];
  return `Connected to ${name} at ${formatInet(address)}:${port}`;
}

function traceSession({ cluster }: CqlSession, id: Token): string {
  const found = cluster.traces.sessions.find((each) => each.id === id.text.toLowerCase());
  if (!found) throw invalid(`There is no trace ${id.text}. Only the latest are kept.`, { span: id });
  return printTrace(found);
}

function replicas(session: CqlSession, text: string, token: Token, keyspace: Name | undefined): string {
  if (!keyspace && session.keyspace === undefined) throw invalid('Name a keyspace after the token, or USE one first.');
  const name = { text: token.text, quoted: false, span: token };
  const { replication } = keyspaceOf({ keyspace, name, span: token }, namesIn(session, text));
  const { ring } = session.cluster;
  const nodes = ring.replicas(replication, ring.rangeOf(ring.partitioner.parse(token.text)));
  return `[${nodes.map(({ address }) => `'${address}'`).join(', ')}]`;
}
