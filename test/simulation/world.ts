import type { Consistency } from '../../engine/cluster/request.ts';
import { Database } from '../../engine/database.ts';
import { type ErrorCode, Refusal } from '../../engine/errors.ts';
import { seededRandom } from '../../engine/random.ts';
import { runMachineCommand } from '../../engine/shells/machine/index.ts';
import { runNodetool } from '../../engine/shells/nodetool/index.ts';
import type { Value } from '../../engine/values/type.ts';
import { CellModel } from './cells.ts';
import { RegisterModel } from './register.ts';

export type Check = 'quorum reads' | 'repair' | 'flush and compaction' | 'linearizability';

class Violation extends Error {
  constructor(
    readonly check: Check,
    detail: string,
  ) {
    super(`${check}: ${detail}`);
  }
}

export const KEYS = [0, 1, 2, 3];
export const ROWS = [0, 1, 2];
export const COLUMNS = ['v', 'w'];
export const REGISTERS = [0, 1];
export const GRACE_HOURS = 24;

const START_MILLIS = Date.UTC(2025, 0, 1);
const CLUSTER_FAILURES: readonly ErrorCode[] = ['unavailable', 'read_timeout', 'write_timeout'];

type Rows = readonly (readonly Value[])[];

/** One random cluster, the model that it is held against, and everything typed at it so far. */
export class World {
  /** Runs again in `ringside run`. */
  readonly script: string[] = [];
  readonly cells = new CellModel();
  readonly registers = REGISTERS.map(() => new RegisterModel());
  /** The nodes that are stopped or paused. */
  readonly away = new Set<string>();
  /** How often each check had an answer to judge. */
  readonly judged: Record<Check, number> = {
    'quorum reads': 0,
    repair: 0,
    'flush and compaction': 0,
    linearizability: 0,
  };
  /** The number of replicas in each data centre. */
  factor = 0;
  strategy = '';
  hoursSinceRepair = 0;
  private readonly random: () => number;
  private readonly db: Database;
  private readonly session: ReturnType<Database['session']>;
  private serial = 0;

  constructor(seed: number) {
    this.random = seededRandom(seed);
    this.db = Database.inMemory({ seed, now: () => START_MILLIS });
    this.session = this.db.session({});
  }

  get ring(): Database['cluster']['ring'] {
    return this.db.cluster.ring;
  }

  get dataCentres(): string[] {
    return [...new Set(this.ring.nodes.map(({ dc }) => dc))];
  }

  get running(): string[] {
    return this.ring.nodes.map(({ name }) => name).filter((name) => !this.away.has(name));
  }

  get replication(): string {
    const places = this.strategy === 'NetworkTopologyStrategy' ? this.dataCentres : ['replication_factor'];
    return `{'class': '${this.strategy}', ${places.map((place) => `'${place}': ${this.factor}`).join(', ')}}`;
  }

  fraction(): number {
    return this.random();
  }

  pick<T>(choices: readonly T[]): T {
    return choices[Math.floor(this.random() * choices.length)];
  }

  /** A number that has not been used before, so that a value shows which write it came from. */
  fresh(): number {
    return ++this.serial;
  }

  judge(check: Check, holds: boolean, detail: () => string): void {
    this.judged[check]++;
    if (!holds) throw new Violation(check, detail());
  }

  /** A `:` command or nodetool, which must succeed. */
  command(line: string): string {
    this.script.push(line);
    return (line.startsWith(':') ? runMachineCommand : runNodetool)(this.session, line).output;
  }

  /** The rows, or the way in which the cluster failed to answer. */
  cql(statement: string, consistency: Consistency = 'ONE', coordinator = this.pick(this.running)): Rows | ErrorCode {
    this.command(`:coordinator ${coordinator}`);
    this.script.push(
      ...(consistency === this.session.consistency ? [] : [`CONSISTENCY ${consistency};`]),
      `${statement};`,
    );
    this.session.consistency = consistency;
    try {
      const { result } = this.session.execute(statement);
      return result.kind === 'rows' ? result.rows : [];
    } catch (error) {
      if (error instanceof Refusal && CLUSTER_FAILURES.includes(error.code)) return error.code;
      throw error;
    }
  }

  /** What each running replica of a key answers from its own data. */
  copiesOf(key: number): string[] {
    const addresses = this.command(`nodetool getendpoints ks t ${key}`).split('\n');
    const replicas = this.ring.nodes.filter(({ name, address }) => addresses.includes(address) && !this.away.has(name));
    const read = `SELECT c, v, w, writetime(v), writetime(w) FROM ks.t WHERE k = ${key}`;
    return replicas.map(({ name }) => JSON.stringify(this.cql(read, 'ONE', name)));
  }
}
