import { expect } from 'vitest';
import { CONSISTENCY_LEVELS } from '../../engine/cluster/request.ts';
import type { TraceStep } from '../../engine/cluster/trace.ts';
import { Database } from '../../engine/database.ts';
import { type Outcome, type RunOptions, Shell, splitScript } from '../../engine/shells/index.ts';
import { literalOf } from '../../engine/values/index.ts';

const START_MILLIS = Date.UTC(2025, 0, 1);
const LINE = new RegExp(`^(?:at (\\w+): )?(?:(${CONSISTENCY_LEVELS.join('|')}): )?(.*?)(?:\\s+=> (.*))?$`, 's');

/**
 * A cluster to stage failures on, through the shell that a user types into. Its clock moves only by `:skip`.
 *
 * A line of a script is `[at NODE: ][LEVEL: ]STATEMENT [=> ANSWER]`. By default the first running node coordinates, at ONE.
 * An answer is rows (`1, 'a'; 2, 'b'`, or `nothing`), a command's output, `ok`, `warns`, or a refusal such as
 * `unavailable 3/2` (required and alive) or `write_timeout 1 of 2 SIMPLE`. A line without an answer must not be refused.
 */
export class Stage {
  readonly db = Database.inMemory({ seed: 1, now: () => START_MILLIS });
  private readonly session = this.db.session({});
  private readonly shell = new Shell(this.session);

  play(script: string): this {
    for (const line of script.split('\n').map((text) => text.trim())) {
      if (line === '' || line.startsWith('#')) continue;
      const expected = LINE.exec(line)?.[4];
      const outcome = this.run(line);
      if (expected === undefined) expect(outcome.error, line).toBeNull();
      else expect(answerOf(outcome), `${line}\n${outcome.error?.message ?? ''}`).toBe(expected);
    }
    return this;
  }

  run(line: string, options: RunOptions = {}): Outcome {
    const [, node, level, statement] = LINE.exec(line) as RegExpExecArray;
    if (node) this.play(`:coordinator ${node}`);
    const usual = this.session.consistency;
    if (level) this.session.consistency = level as typeof usual;
    const outcome = this.shell.run(splitScript(statement)[0], options);
    if (level) this.session.consistency = usual;
    if (node) this.play(':coordinator auto');
    return outcome;
  }

  answer(line: string): string {
    return answerOf(this.run(line));
  }

  output(line: string): string {
    const { error, output } = this.run(line);
    expect(error, line).toBeNull();
    return output;
  }

  steps(line: string): TraceStep[] {
    const { error, trace } = this.run(line, { trace: true });
    expect(error, line).toBeNull();
    return trace?.steps ?? [];
  }

  /** The generations of a node's SSTables of `ks.t`. */
  files(node = 'A'): number[] {
    const { cluster } = this.db;
    const id = cluster.ring.nodes.find(({ name }) => name === node)?.id as number;
    const table = cluster.schema.keyspaces.get('ks')?.tables.get('t');
    const sstables = table ? cluster.store(table).replica(id).sstables : [];
    return sstables.map(({ generation }) => generation).sort((a, b) => a - b);
  }

  /** The least whole number that, as the key of `ks.t`, has exactly these replicas. */
  keyOn(...names: string[]): number {
    const addresses = this.db.cluster.ring.nodes
      .filter(({ name }) => names.includes(name))
      .map(({ address }) => address);
    for (let key = 0; ; key++) {
      if (`${this.output(`nodetool getendpoints ks t ${key}`).split('\n').sort()}` === `${addresses.sort()}`)
        return key;
    }
  }
}

function answerOf({ error, result, output, notices }: Outcome): string {
  if (error) {
    const { required, alive, received, writeType } = error.fields ?? {};
    if (error.code === 'unavailable') return `unavailable ${required}/${alive}`;
    if (error.code.endsWith('timeout')) return `${error.code} ${received} of ${required} ${writeType ?? ''}`.trim();
    return error.code;
  }
  if (notices.some((notice) => notice.startsWith('Warning:'))) return 'warns';
  if (result?.kind !== 'rows') return output.replaceAll('\n', ' ') || 'ok';
  const rows = result.rows.map((row) => row.map((value, i) => literalOf(result.columns[i].type, value)).join(', '));
  return rows.join('; ') || 'nothing';
}

/** The cluster that these scenarios were observed on with Cassandra 5.0.9: nodes A, B and C, each on a rack of its own. */
export function threeNodes({ factor = 3, options = '' } = {}): Stage {
  const nodes = ['A', 'B', 'C'].map((name) => ({ name, dc: 'dc', rack: `rack${name}`, tokens: 1 }));
  return new Stage().play(`
    :cluster ${JSON.stringify({ nodes })}
    CREATE KEYSPACE ks WITH replication = {'class': 'NetworkTopologyStrategy', 'dc': ${factor}};
    USE ks;
    CREATE TABLE t (k int, c int, v text, w text, PRIMARY KEY (k, c)) ${options && `WITH ${options}`};
    CREATE TABLE counts (k int PRIMARY KEY, n counter);
  `);
}

export const READ = 'SELECT v FROM t WHERE k = 1;';

export function write(value: string, k = 1, c = 1): string {
  return `UPDATE t SET v = '${value}' WHERE k = ${k} AND c = ${c};`;
}
