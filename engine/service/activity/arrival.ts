/** The close look that a few of the drivers' requests get. */
import type { Trace } from '../../cluster/trace.ts';
import { type PlannedSelect, verdictOf } from '../../cql/select/index.ts';
import type { Answer, CqlSession } from '../../cql/session.ts';
import type { Result } from '../../cql/statement.ts';
import { Refusal } from '../../errors.ts';
import { inspectTrace } from '../../inspect/index.ts';
import type { Arrival, Failure, Reach } from './report.ts';
import { keyspaceOf, type Sent, textOf, verbOf } from './sent.ts';
import { batchOf, shortened, withValues } from './wording.ts';

const MAX_REMARKS = 3;
const MAX_BATCH_PARTS = 20;

function written({ parts, batchKind }: Sent): string {
  const texts = parts.slice(0, MAX_BATCH_PARTS).map((part) => {
    const { statement, values } = part;
    // Markers are asked for only once they have been bound. A statement whose table has gone has none.
    return withValues(
      textOf(part),
      typeof statement === 'string' || values.length === 0 ? [] : statement.variables,
      values,
    );
  });
  if (parts.length > texts.length) texts.push(`… ${parts.length - texts.length} more`);
  return batchKind ? batchOf(batchKind, texts) : texts[0];
}

function reachOf(sent: Sent, session: CqlSession, result: Result, partitions: number): Reach {
  const [part] = sent.parts;
  if (part && verbOf(textOf(part)) === 'select') {
    const planned = typeof part.statement === 'string' ? session.plan(part.statement) : part.statement.planned;
    const { kind, reason, whyFiltering } = verdictOf((planned as PlannedSelect).plan, textOf(part));
    return { kind, reason, whyFiltering };
  }
  if (result.kind === 'schema') return { kind: 'schema', reason: 'Every node learns of the change.' };
  if (partitions === 0) return { kind: 'other', reason: 'It named no partition.' };
  if (result.kind === 'rows') {
    const reason = 'The replicas agree on the condition by Paxos before they write, which takes more round trips.';
    return { kind: 'partition', reason, conditional: true };
  }
  return partitions === 1
    ? { kind: 'partition', reason: 'The write goes to the replicas of one partition.' }
    : { kind: 'partitions', reason: 'Each partition is a write of its own, to its own replicas.' };
}

function failureOf({ code, message, lesson: { why, fixes = [] } }: Refusal): Failure {
  const short = fixes.slice(0, MAX_REMARKS).map((fix) => ({ ...fix, statement: shortened(fix.statement) }));
  return { code, message: shortened(message), why, fixes: short };
}

export function describeArrival(
  sent: Sent,
  session: CqlSession,
  outcome: Answer | Refusal,
  trace: Trace | undefined,
): Omit<Arrival, 'id' | 'atMillis'> {
  const traced = trace && inspectTrace(session.cluster, trace);
  const trouble = traced?.steps.flatMap(({ trouble, node, text }) => (trouble ? `${node} ${text}` : [])) ?? [];
  const text = written(sent);
  const common = {
    text,
    whole: !text.includes('…'),
    form: sent.form,
    keyspace: keyspaceOf(sent, session),
    consistency: sent.consistency,
    trouble: [...new Set(trouble)].slice(0, MAX_REMARKS),
    selection: traced?.selection,
  };
  if (outcome instanceof Refusal) return { ...common, failure: failureOf(outcome), warnings: [] };
  const warnings = outcome.warnings.slice(0, MAX_REMARKS).map(shortened);
  if (!traced) return { ...common, warnings };
  const { result } = outcome;
  const { partitions, rowsRead, tombstones, nodes } = traced;
  const reach = reachOf(sent, session, result, partitions);
  const rowsReturned = result.kind === 'rows' && !reach.conditional ? result.rows.length : undefined;
  const work = nodes.length > 0 ? { partitions, rowsRead, rowsReturned, tombstones, nodes: nodes.length } : undefined;
  return { ...common, warnings, reach, work };
}
