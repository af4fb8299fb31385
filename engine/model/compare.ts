/** Loads the same generated rows under each of a few keys, in a scratch cluster each, and sees how they fare. */
import type { Cluster } from '../cluster/cluster.ts';
import { qualifiedName } from '../cql/names.ts';
import { createTable, freeName } from '../cql/select/derive.ts';
import type { CqlSession } from '../cql/session.ts';
import type { RowsResult } from '../cql/statement.ts';
import { commaList } from '../cql/where/wording.ts';
import { attempt, invalid, Refusal } from '../errors.ts';
import { isCounterTable, isKeyColumn } from '../schema/lookup.ts';
import type { Table } from '../schema/model.ts';
import { meaningOf } from '../shells/generate/meaning.ts';
import { type Cost, conceding, measure } from './cost.ts';
import { withExamples } from './example.ts';
import { keyOf, keyText, parseKey, rekeyed, withHelpers } from './keys.ts';
import { Latest } from './latest.ts';
import { MAX_CANDIDATES } from './limits.ts';
import { type Projection, Projector } from './projection.ts';
import { Sample } from './sample.ts';
import { queryOf, tableNamed } from './scratch.ts';
import type { WorkloadRequest } from './sizing.ts';
import { workloadFor } from './workload.ts';

export interface CompareRequest extends WorkloadRequest {
  /** Such as `(city, day), at DESC`. */
  readonly keys: readonly string[];
  /** SELECT statements on the table as it is. */
  readonly queries: readonly string[];
}

export type Flaw = 'overwrites' | 'ambiguous' | 'hot' | 'unbounded' | 'large' | 'scans';

export interface Trial {
  readonly projection: Projection;
  /** In the sample. */
  readonly partitions: { readonly count: number; readonly medianRows: number; readonly mostRows: number };
  readonly overwritten: number;
  /** Columns that tell the table's rows apart and that this key leaves out. Real rows may clash where generated ones do not. */
  readonly dropped: readonly string[];
  /** For each query, its cost or why it is refused. */
  readonly costs: readonly ((Cost & { readonly sortsInClient: boolean }) | { readonly refusal: string })[];
  /** Worst first. */
  readonly flaws: readonly Flaw[];
  /** A new table with this key. Absent if it is the table's own. */
  readonly creation?: { readonly table: string; readonly statement: string };
}

export interface Comparison {
  readonly sampleRows: number;
  readonly candidates: readonly (Trial | { readonly refusal: string })[];
}

/** By key, so that a change to one candidate leaves the others as they were. */
const tried = new Latest<{ readonly sample: Sample; readonly trials: Map<string, Trial | Refusal> }>();

export function compareKeys(cluster: Cluster, request: CompareRequest): Comparison {
  if (request.keys.length > MAX_CANDIDATES) throw invalid(`At most ${MAX_CANDIDATES} keys can be compared at once.`);
  const table = tableNamed(cluster, request);
  const workload = workloadFor(table, request.workload);
  const tables = request.keys.map((text) => attempt(() => rekeyed(table, parseKey(text))));
  const keys = tables.flatMap((keyed) => (keyed instanceof Refusal ? [] : keyOf(keyed)));
  const source = withHelpers(table, keys);
  const inputs = [cluster.ring, cluster.schema, JSON.stringify([workload, request.queries]), commaList(source.columns)];
  const { sample, trials } = tried.get(table, inputs, () => ({
    sample: new Sample(source, workload),
    trials: new Map(),
  }));

  const tryKey = (keyed: Table): Trial => {
    const session = sample.loadedInto(cluster, keyed);
    const sizes = partitionRows(session, keyed);
    const overwritten = sample.rows.length - sizes.reduce((sum, rows) => sum + rows, 0);
    const projection = new Projector(table, keyed, workload).project(cluster);
    const costs = request.queries.map((text) => {
      const cost = attempt(() => {
        const asked = withExamples(queryOf(cluster, table.keyspace, text), text, sample, keyed);
        return conceding(asked, (statement) => measure(session, statement));
      });
      return cost instanceof Refusal ? { refusal: cost.message } : { ...cost[0], sortsInClient: cost[1].sortsInClient };
    });
    const over = projection.largest.standing !== 'within';
    const dropped = droppedFrom(table, keyed);
    const flaws: Record<Flaw, boolean> = {
      overwrites: overwritten > 0 && !isCounterTable(table),
      ambiguous: overwritten === 0 && dropped.length > 0,
      hot: projection.hot,
      unbounded: over && projection.unbounded,
      large: over && !projection.unbounded,
      scans: !costs.every(isServed),
    };
    const name = freeName(table, keyed.partitionKey, cluster.schema);
    const isOwn = keyText(keyOf(keyed)) === keyText(keyOf(table));
    return {
      projection,
      partitions: { count: sizes.length, medianRows: sizes[sizes.length >> 1], mostRows: sizes[sizes.length - 1] },
      overwritten,
      dropped,
      costs,
      flaws: (Object.keys(flaws) as Flaw[]).filter((flaw) => flaws[flaw]),
      creation: isOwn ? undefined : { table: name, statement: createTable({ ...keyed, name }) },
    };
  };
  const candidates = tables.map((keyed) => {
    if (keyed instanceof Refusal) return { refusal: keyed.message };
    const key = keyText(keyOf(keyed));
    const trial = trials.get(key) ?? attempt(() => tryKey(keyed));
    trials.set(key, trial);
    return trial instanceof Refusal ? { refusal: trial.message } : trial;
  });
  return { sampleRows: sample.rows.length, candidates: excusingUnserved(candidates) };
}

/** A bucket or a shard follows from the rest of the row, and a timeuuid tells rows apart by itself. */
function droppedFrom(table: Table, keyed: Table): string[] {
  const kept = new Set(keyed.columns.filter(isKeyColumn).map(({ name }) => name));
  const own = table.columns
    .filter(isKeyColumn)
    .map((column) => ({ ...column, meaning: meaningOf(column, table).kind }));
  const instant = own.find(({ name, meaning }) => meaning === 'instant' && kept.has(name));
  if (instant?.type.kind === 'timeuuid') return [];
  return own
    .filter(({ name, meaning }) => !kept.has(name) && meaning !== 'shard' && !(meaning === 'bucket' && instant))
    .map(({ name }) => name);
}

function isServed(cost: Trial['costs'][number]): boolean {
  return 'kind' in cost && cost.kind !== 'scan' && !cost.filtered;
}

/** A query that none of several keys serves needs another table, and says nothing about which of them is best. */
function excusingUnserved(candidates: Comparison['candidates']): Comparison['candidates'] {
  const trials = candidates.filter((candidate) => 'costs' in candidate);
  const counts = (at: number): boolean => trials.length === 1 || trials.some(({ costs }) => isServed(costs[at]));
  return candidates.map((candidate) =>
    'costs' in candidate && candidate.costs.every((cost, at) => isServed(cost) || !counts(at))
      ? { ...candidate, flaws: candidate.flaws.filter((flaw) => flaw !== 'scans') }
      : candidate,
  );
}

/** The number of rows in each partition, fewest first. */
function partitionRows(session: CqlSession, { keyspace, name, partitionKey }: Table): number[] {
  const text = `SELECT count(*) FROM ${qualifiedName(keyspace, name)} GROUP BY ${commaList(partitionKey)}`;
  return (session.execute(text).result as RowsResult).rows.map(([rows]) => Number(rows)).sort((a, b) => a - b);
}
