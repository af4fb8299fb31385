/** Which tables take which writes. */
import { type Fix, invalid, Refusal, type Span } from '../../errors.ts';
import { isCounterTable } from '../../schema/lookup.ts';
import type { Table } from '../../schema/model.ts';
import { quoteName } from '../../values/index.ts';
import { replaceSpan, resolveTable, textOf } from '../names.ts';
import type { Planning } from '../statement.ts';
import type { Modification, Using } from '../syntax/ast.ts';
import { refuseCounterInsert } from './insert-lessons.ts';

export function writableTable(ast: Modification, planning: Planning): Table {
  const table = resolveTable(ast.table, planning);
  const { span } = ast.table;
  if (planning.schema.keyspaces.get(table.keyspace)?.system) {
    throw new Refusal('unauthorized', `The tables of ${table.keyspace} can only be read.`, {
      span,
      why: 'Ringside works out their rows from the schema and the cluster each time.',
    });
  }
  if (table.view) {
    throw invalid(
      `${quoteName(table.name)} is a materialized view. Write to its table, ${quoteName(table.view.baseTable)}.`,
      {
        span,
        why: 'The replicas of the base table keep the view in step. Nothing carries a change the other way.',
      },
    );
  }
  if (isCounterTable(table)) checkCounterWrite(ast, table, planning);
  if (ast.if && ast.using?.timestamp) throw refuseChosenTimestamp(ast.using, planning);
  return table;
}

function checkCounterWrite(ast: Modification, table: Table, planning: Planning): void {
  if (ast.kind === 'insert') throw refuseCounterInsert(ast, table, planning);
  if (ast.using) {
    const { span, ttl } = ast.using;
    throw invalid(`A write to a counter table takes no ${ttl ? 'TTL' : 'timestamp'}.`, {
      span,
      why: "A counter is the sum of what each replica has counted. No single write decides it, so none can expire or be ordered by a client's clock.",
      fixes: [leaveOut('USING', span, planning)],
    });
  }
  if (ast.if) {
    throw invalid('A write to a counter table cannot have an IF clause.', {
      span: ast.if.span,
      why: 'Replicas count increments on their own and add them up later, so there is no moment at which all agree on a value to test.',
      fixes: [leaveOut('IF', ast.if.span, planning)],
    });
  }
}

export function refuseChosenTimestamp(using: Using, planning: Planning): Refusal {
  const kept = using.ttl ? `USING TTL ${textOf(planning.text, using.ttl.span)}` : '';
  return invalid('A conditional write cannot have USING TIMESTAMP.', {
    span: using.span,
    why: 'The replicas first agree on the order of conditional writes, and that order gives each its timestamp.',
    fixes: [{ title: 'Leave out the timestamp', statement: replaceSpan(planning.text, using.span, kept) }],
  });
}

export function leaveOut(clause: string, span: Span, { text }: Planning): Fix {
  return {
    title: `Leave out ${clause}`,
    statement: text.slice(0, span.start).replace(/ $/, '') + text.slice(span.end),
  };
}
