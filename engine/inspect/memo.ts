import type { TableStore } from '../storage/table-store.ts';
import type { Subject } from './subject.ts';

interface Memory {
  readonly state: readonly unknown[];
  /** The length of the commit log that `answers` hold for. */
  logged: number;
  answers: Map<object, Map<string, unknown>>;
  readonly lasting: Map<string, unknown>;
}

const memories = new WeakMap<TableStore, Memory>();

/** Things of which one changes whenever a table's stored data or its placement does, other than by a write. */
function stateOf({ cluster: { ring }, keyspace, store }: Subject): unknown[] {
  const sstables = ring.nodes.map(({ id }) => store.replica(id).sstables);
  return [ring, keyspace.replication, store.layout, store.memtables, ...sstables];
}

function memoryOf(subject: Subject): Memory {
  const state = stateOf(subject);
  const logged = subject.store.memtables.log.length;
  const old = memories.get(subject.store);
  const holds = old?.state.every((part, i) => part === state[i]);
  const memory: Memory = old && holds ? old : { state, logged, answers: new Map(), lasting: new Map() };
  if (memory.logged !== logged) Object.assign(memory, { logged, answers: new Map() });
  memories.set(subject.store, memory);
  return memory;
}

/**
 * Answers a named question about part of a table once for as long as the table stays the same, so that scrolling a
 * million rows counts them only once. The answers are kept beside the store and never in it.
 */
export function memo<Answer>(subject: Subject, about: object, name: string, compute: () => Answer): Answer {
  const memory = memoryOf(subject);
  const answers = memory.answers.get(about) ?? new Map<string, unknown>();
  memory.answers.set(about, answers);
  if (!answers.has(name)) answers.set(name, compute());
  return answers.get(name) as Answer;
}

/** For an answer that can follow the commit log. `update` is given its last answer if only writes have come since. */
export function memoAcrossWrites<Answer>(subject: Subject, name: string, update: (old?: Answer) => Answer): Answer {
  const { lasting } = memoryOf(subject);
  const answer = update(lasting.get(name) as Answer | undefined);
  lasting.set(name, answer);
  return answer;
}
