/** The planner's verdict on each of an application's queries, and what the query touches in a table of generated rows. */
import type { Cluster } from '../cluster/cluster.ts';
import { patternOf } from '../cql/select/derive.ts';
import { planSelect, type Verdict, verdictOf } from '../cql/select/index.ts';
import type { Query } from '../cql/select/plan.ts';
import type { CqlSession } from '../cql/session.ts';
import { looksInside } from '../cql/where/restriction.ts';
import { commaList } from '../cql/where/wording.ts';
import { attempt, type Fix, Refusal } from '../errors.ts';
import type { Table } from '../schema/model.ts';
import { splitScript } from '../shells/index.ts';
import { quoteName } from '../values/index.ts';
import { type Cost, measure } from './cost.ts';
import { withExamples } from './example.ts';
import { Latest } from './latest.ts';
import { proposeForQuery } from './propose.ts';
import { keyRisksOf, type Risk } from './risks.ts';
import { Sample } from './sample.ts';
import { planningFor, queryOf, tableNamed } from './scratch.ts';
import { type Workloads, workloadFor } from './workload.ts';

export interface JudgeRequest {
  /** For tables that a query names without their keyspace. */
  readonly keyspace: string;
  /** SELECT statements. They may have bind markers. */
  readonly queries: readonly string[];
  readonly workloads?: Workloads;
}

export interface Judgement {
  readonly kind: Verdict['kind'] | 'refused';
  readonly reason: string;
  /** Why it is refused, or why it has to filter. */
  readonly why?: string;
  /** Absent if the query names no table of the keyspace. */
  readonly table?: string;
  /** Such as `given city · range on at · by at ↓`. */
  readonly pattern?: string;
  readonly cost?: Cost & { readonly sampleRows: number; readonly clusterNodes: number };
  /** Why a query that the planner accepts could not be measured. */
  readonly unmeasured?: string;
  /** What is wrong with the partitions that it reads. */
  readonly risks: readonly Risk[];
  /** It is refused or costly, and a table of its own would serve it. */
  readonly derivable: boolean;
  /** Other ways to word a refused query. */
  readonly rewordings: readonly Fix[];
}

const loaded = new Latest<{ readonly sample: Sample; readonly session: CqlSession }>();

export function judgeQueries(cluster: Cluster, { keyspace, queries, workloads = [] }: JudgeRequest): Judgement[] {
  return queries.map((text) => judge(cluster, keyspace, text, workloads));
}

function refused({ message, lesson }: Refusal): Judgement {
  const rewordings = (lesson.fixes ?? []).filter(
    ({ statement }) => /^\s*select\b/i.test(statement) && splitScript(statement).length === 1,
  );
  return { kind: 'refused', reason: message, why: lesson.why, risks: [], derivable: false, rewordings };
}

function judge(cluster: Cluster, keyspace: string, text: string, workloads: Workloads): Judgement {
  const query = attempt(() => queryOf(cluster, keyspace, text));
  if (query instanceof Refusal) return refused(query);
  const { table } = query.layout;
  const about = { table: table.keyspace === keyspace ? table.name : undefined, pattern: describePattern(query) };
  const proposal = attempt(() => proposeForQuery(cluster, { keyspace, query: text }));
  const hasTable = !(proposal instanceof Refusal) && !proposal.sameKey;
  const planned = attempt(() => planSelect(query.statement, planningFor(cluster, keyspace, text)));
  if (planned instanceof Refusal) {
    // The latest of everything is a usual wish, and the reason that no table can be derived for it is the way forward.
    const wayForward = proposal instanceof Refusal && query.statement.orderBy ? [proposal.message] : [];
    const why = [planned.lesson.why ?? [], wayForward].flat().join(' ') || undefined;
    return { ...refused(planned), ...about, why, derivable: hasTable };
  }

  const { kind, reason, whyFiltering } = verdictOf(planned.plan, text);
  const cost = attempt(() => costOf(cluster, query, text, workloads));
  return {
    ...about,
    kind,
    reason,
    why: whyFiltering,
    ...(cost instanceof Refusal ? { unmeasured: cost.message } : { cost }),
    risks: keyRisksOf(table),
    derivable: hasTable && (kind === 'index' || kind === 'scan' || whyFiltering !== undefined),
    rewordings: [],
  };
}

function costOf(cluster: Cluster, query: Query, text: string, workloads: Workloads): Judgement['cost'] {
  const { table } = query.layout;
  const base: Table = table.view
    ? tableNamed(cluster, { keyspace: table.keyspace, table: table.view.baseTable })
    : table;
  const workload = workloadFor(base, new Map(workloads).get(base.name));
  const { replication } = cluster.state.keyspaceOf(table);
  const { sample, session } = loaded.get(table, [cluster.ring, base, replication, JSON.stringify(workload)], () => {
    const sample = new Sample(base, workload);
    return { sample, session: sample.loadedInto(cluster, base, table.view ? [table] : []) };
  });
  const cost = measure(session, withExamples(query, text, sample, table));
  return { ...cost, sampleRows: sample.rows.length, clusterNodes: cluster.ring.nodes.length };
}

function describePattern(query: Query): string {
  const { equal, range, ordered } = patternOf(query);
  const searched = query.layout.restrictions.filter(looksInside).flatMap(({ columns }) => columns);
  const order = ordered.map(({ column, descending }) => `${quoteName(column.name)} ${descending ? '↓' : '↑'}`);
  const parts = [
    equal.length > 0 && `given ${commaList(equal)}`,
    searched.length > 0 && `in ${commaList(searched)}`,
    range.length > 0 && `range on ${commaList(range)}`,
    order.length > 0 && `by ${order.join(', ')}`,
  ];
  return parts.filter(Boolean).join(' · ') || 'every row';
}
