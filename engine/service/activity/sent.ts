import type { Consistency } from '../../cluster/request.ts';
import type { BatchPart, CqlSession } from '../../cql/session.ts';
import { tokenAt } from '../../cql/syntax/lexer.ts';
import type { Form } from './report.ts';

/** As much of a request as could be read before it ran or was refused. */
export interface Sent {
  readonly form: Form;
  readonly parts: BatchPart[];
  readonly batchKind?: string;
  consistency?: Consistency;
}

export function textOf({ statement }: BatchPart): string {
  return typeof statement === 'string' ? statement : statement.text;
}

/** A prepared statement keeps the keyspace that it was prepared in. */
export function keyspaceOf({ parts: [first] }: Sent, session: CqlSession): string | undefined {
  return typeof first?.statement === 'object' ? first.statement.keyspace : session.keyspace;
}

export function onlyReads({ parts }: Sent): boolean {
  return parts.every((part) => ['select', 'use', 'desc', 'describe'].includes(verbOf(textOf(part))));
}

/** The first word, in lower case. */
export function verbOf(text: string): string {
  let token = tokenAt(text, 0);
  while (token.kind === 'comment') token = tokenAt(text, token.end);
  return token.text;
}
