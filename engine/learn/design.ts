/** Scores a learner's tables with the modelling tools, on the data and the queries that a challenge describes. */
import type { Cluster } from '../cluster/cluster.ts';
import { compareKeys, type Trial } from '../model/compare.ts';
import { keyOf, keyText } from '../model/keys.ts';
import { GUIDELINE } from '../model/projection.ts';
import { columnNamed, isKeyColumn } from '../schema/lookup.ts';
import type { Table } from '../schema/model.ts';
import type { Design } from './format.ts';

/** Out of 100, for each query. */
const POINTS = { cost: 50, size: 25, balance: 25 } as const;
/** Each is loaded with thousands of rows. */
const MAX_SCORED_TABLES = 12;

interface Mark {
  readonly aspect: keyof typeof POINTS;
  readonly points: number;
  readonly outOf: number;
  readonly remark: string;
}

export interface Scorecard {
  /** The mean over the queries. */
  readonly score: number;
  /** Each query is marked on the table that serves it best. It has no marks if no table could be scored. */
  readonly queries: readonly { readonly ask: string; readonly table?: string; readonly marks: readonly Mark[] }[];
  /** Why each of the other tables could not be scored. */
  readonly leftOut: readonly string[];
}

function counted(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

function mark(aspect: Mark['aspect'], share: number, remark: string): Mark {
  return { aspect, points: Math.floor(POINTS[aspect] * Math.min(1, share)), outOf: POINTS[aspect], remark };
}

function costMark(cost: Trial['costs'][number], allowedPartitions: number): Mark {
  if ('refusal' in cost) return mark('cost', 0, cost.refusal);
  const { kind, partitions, rowsRead, rowsReturned, filtered, sortsInClient } = cost;
  if (kind === 'scan' || kind === 'index')
    return mark('cost', 0, 'Scans the ring, as it knows no whole partition key.');
  const read = `Reads ${counted(rowsRead, 'row')} in ${counted(partitions, 'partition')}`;
  if (sortsInClient) return mark('cost', 0.3, `${read}, and leaves the sorting to the application.`);
  if (filtered) return mark('cost', 0.3, `${read}, and filters them down to ${rowsReturned}.`);
  const share = allowedPartitions / partitions;
  return mark('cost', share, share < 1 ? `${read}. Aim for at most ${allowedPartitions}.` : `${read}.`);
}

function sizeMark({ projection: { largest } }: Trial): Mark {
  const megabytes = largest.bytes < 1e6 ? 'under 1' : Math.round(largest.bytes / 1e6).toLocaleString('en');
  const size = `The largest partition reaches ${counted(largest.rows, 'row')} and ${megabytes} MB`;
  const share = Math.min(GUIDELINE.cells / largest.entries, GUIDELINE.bytes / largest.bytes);
  return share >= 1 ? mark('size', 1, `${size}.`) : mark('size', share / 2, `${size}, which is over the guideline.`);
}

/** It goes by shares, since where a few partitions happen to land on the ring is luck and not the design's doing. */
function balanceMark({ projection: { hottestShare, nodes } }: Trial): Mark {
  if (hottestShare <= 1 / nodes.length) return mark('balance', 1, 'The writes spread over the nodes.');
  const percent = Math.round(100 * hottestShare);
  return mark('balance', 0, `One partition takes ${percent}% of the writes, in a cluster of ${nodes.length} nodes.`);
}

function total(marks: readonly Mark[]): number {
  return marks.reduce((sum, { points }) => sum + points, 0);
}

/** How the data fares under one table's key, or why that cannot be scored. */
function trialOf(stage: Cluster, keyspace: string, design: Design, table: Table): Trial | string {
  const described = stage.schema.keyspaces.get(keyspace)?.tables.get(design.table)?.columns ?? [];
  const missing = described.find(({ name, type }) => columnNamed(table, name)?.type.name !== type.name);
  if (missing) return `It needs the column ${missing.name}, of type ${missing.type.name}.`;
  const { subjects, distribution, every_seconds: everySeconds, keep_days: keepDays } = design;
  const [trial] = compareKeys(stage, {
    keyspace,
    table: design.table,
    workload: { subjects, distribution, everySeconds, keepDays },
    keys: [keyText(keyOf(table))],
    queries: design.queries.map(({ cql }) => cql),
  }).candidates;
  if ('refusal' in trial) return trial.refusal;
  if (trial.overwritten > 0) return `It loses ${counted(trial.overwritten, 'row')} that share a primary key.`;
  const needed = design.unique_by?.filter(
    (name) => !table.columns.some((each) => each.name === name && isKeyColumn(each)),
  );
  const lacking = needed ?? trial.dropped;
  if (lacking.length === 0) return trial;
  return `Its key lacks ${lacking.join(' and ')}, so two rows that agree on the rest would overwrite one another.`;
}

/**
 * Only the keys of the learner's tables count. The ring, and the table that describes the data, come from `stage`, the
 * cluster as the setup left it.
 */
export function scoreDesign(design: Design, stage: Cluster, learner: Cluster, keyspace = ''): Scorecard {
  const tables = [...(learner.schema.keyspaces.get(keyspace)?.tables.values() ?? [])];
  const trials = new Map<string, Trial>();
  const leftOut: string[] = [];
  for (const table of tables) {
    const tooMany = trials.size >= MAX_SCORED_TABLES && `Only ${MAX_SCORED_TABLES} tables are scored.`;
    const trial = tooMany || trialOf(stage, keyspace, design, table);
    if (typeof trial === 'string') leftOut.push(`${table.name} is not scored. ${trial}`);
    else trials.set(table.name, trial);
  }
  const queries = design.queries.map(({ ask, partitions }, at) => {
    const marked = [...trials].map(([table, trial]) => ({
      table,
      marks: [costMark(trial.costs[at], partitions), sizeMark(trial), balanceMark(trial)],
    }));
    // A table that answers the query comes before one that is only well shaped.
    const answers = ({ marks }: (typeof marked)[number]): number => Math.sign(marks[0].points);
    const [best = { marks: [] }] = marked.sort((a, b) => answers(b) - answers(a) || total(b.marks) - total(a.marks));
    return { ask, ...best };
  });
  const score = Math.floor(total(queries.flatMap(({ marks }) => marks)) / queries.length);
  return { score, queries, leftOut };
}
