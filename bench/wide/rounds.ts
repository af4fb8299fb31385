/** A workload runs three times in one database: to warm up, at its small size, and at ten times that. */
import type { Workload } from './workloads.ts';

export interface Round {
  readonly n: number;
  readonly keyspace: string;
  readonly setUp: string;
  readonly work: readonly string[];
  readonly check: string;
  readonly tearDown: string;
  /** Throws unless this is the right last answer. */
  verify(answer: string): void;
}

const NO_FAULTS = ':coordinator auto\n:cluster default\n:clock resume\nnodetool enablehandoff';

const KEYSPACES = {
  cql: (name: string) => [
    `CREATE KEYSPACE ${name} WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3}; USE ${name};`,
    `DROP KEYSPACE ${name};\n${NO_FAULTS}`,
  ],
  cli: (name: string) => [
    `create keyspace ${name} with replication_factor = 3; use ${name};`,
    `drop keyspace ${name};`,
  ],
  hbase: () => ['', "disable 't'\ndrop 't'"],
};

export function roundsOf(workload: Workload, scale: number): Round[] {
  return [3, 1, 10].map((times, i) => {
    const n = workload.size * scale * times;
    const keyspace = `w${i}`;
    const [create, tearDown] = KEYSPACES[workload.language ?? 'cql'](keyspace);
    const verify = (answer: string): void => {
      const expected = workload.expected(n);
      if (!new RegExp(`\\b${expected}\\b`).test(answer))
        throw new Error(`Expected ${expected}, and the answer ends ${answer.slice(-300)}`);
    };
    const setUp = `${create}\n${workload.setUp(n)}`;
    return { n, keyspace, setUp, work: workload.work?.(n) ?? [], check: workload.check ?? '', tearDown, verify };
  });
}

/** A result's last row and its count, as cqlsh ends it. */
export function endOfRows(last: readonly unknown[], count: number): string {
  return `${last.join(' | ')} (${count} rows)`;
}
