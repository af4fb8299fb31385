/** Runs a recorded CQL case against the engine, in this process. */
import { flushTable } from '../engine/cluster/maintenance.ts';
import type { CqlSession } from '../engine/cql/session.ts';
import { Database } from '../engine/database.ts';
import { Refusal } from '../engine/errors.ts';
import { type Case, type Question, sameAnswer } from './case-file.ts';
import { spellHeader, spellRows } from './spelling.ts';

/** The cases were recorded plainly. The other modes change only what should not show in an answer. */
export const MODES = ['plain', 'replicated', 'paged', 'flushed'] as const;
export type Mode = (typeof MODES)[number];

export interface Difference {
  readonly question: Question;
  readonly actual: readonly string[];
  /** The words of a refusal, or the stack of a fault. */
  readonly detail?: string;
}

const START_MILLIS = Date.UTC(2027, 0, 4, 12);
/** More than any case needs, so that paging which never ends fails instead of hanging. */
const MAX_PAGES = 10_000;

/** An empty database on a clock that stands still, and a strict session inside the keyspace `ks`. */
export class Sandbox {
  private nowMillis = START_MILLIS;
  readonly database = Database.inMemory({ seed: 1, now: () => this.nowMillis });
  readonly session: CqlSession = this.database.session({ strict: true });

  constructor(replicas = 1) {
    const replication = `{'class': 'SimpleStrategy', 'replication_factor': ${replicas}}`;
    this.session.execute(`CREATE KEYSPACE ks WITH replication = ${replication}`);
    this.session.execute('USE ks');
  }

  wait(seconds: number): void {
    this.nowMillis += seconds * 1000;
  }

  /** The header and the rows of every page, spelt as in a case file. Throws a `Refusal`. */
  ask(text: string, pageSize = 0): string[] {
    const lines: string[] = [];
    let pagingState: Uint8Array | undefined;
    for (let page = 0; page < MAX_PAGES; page++) {
      const { result } = this.session.execute(text, { pageSize, pagingState });
      if (result.kind !== 'rows') return lines;
      lines[0] = spellHeader(result);
      lines.push(...spellRows(result));
      pagingState = result.pagingState;
      if (!pagingState) return lines;
    }
    throw new Error(`The result had not ended after ${MAX_PAGES} pages`);
  }

  flush(): void {
    const { cluster } = this.database;
    const nodes = cluster.ring.nodes.map(({ id }) => id);
    for (const { system, tables } of cluster.schema.keyspaces.values()) {
      if (!system) for (const table of tables.values()) flushTable(cluster, table, nodes, 'a test asked for it');
    }
  }
}

/** The statements of a case whose answers are not the recorded ones. */
export function runCase({ steps }: Case, mode: Mode): Difference[] {
  const sandbox = new Sandbox(mode === 'replicated' ? 3 : 1);
  const differences: Difference[] = [];
  let recordedPageSize = 0;
  for (const step of steps) {
    if (step.kind === 'wait') sandbox.wait(step.seconds);
    else if (step.kind === 'page') recordedPageSize = step.size;
    else {
      const pageSize = mode === 'paged' && !dependsOnPaging(step) ? 1 : recordedPageSize;
      const outcome = answer(sandbox, step, pageSize);
      const comparable = mode !== 'replicated' || !dependsOnReplication(step);
      if (comparable && !sameAnswer(step.expected, outcome.actual)) differences.push(outcome);
      if (mode === 'flushed') sandbox.flush();
    }
  }
  return differences;
}

function answer(sandbox: Sandbox, question: Question, pageSize: number): Difference {
  try {
    return { question, actual: sandbox.ask(question.text, pageSize) };
  } catch (error) {
    if (error instanceof Refusal) return { question, actual: [`! ${error.code}`], detail: error.message };
    return {
      question,
      actual: ['(a fault in Ringside)'],
      detail: error instanceof Error ? error.stack : String(error),
    };
  }
}

/** Cassandra sorts the rows of several partitions only when it need not page them. */
function dependsOnPaging({ text }: Question): boolean {
  return /\bIN\s*\(.*\bORDER\s+BY\b/is.test(text);
}

/** An answer that prints the replication factor of `ks` shows the one that the mode chose. */
function dependsOnReplication({ expected }: Question): boolean {
  return expected.some((line) => line.includes('replication_factor'));
}

export function describeDifference(file: string, { question, actual, detail }: Difference): string {
  return [
    `${file}:${question.line}`,
    `> ${question.text}`,
    ...question.expected.map((line) => `- ${line}`),
    ...actual.map((line) => `+ ${line}`),
    ...(detail ? [detail] : []),
  ].join('\n');
}
