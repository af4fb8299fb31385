import type { TableStore } from '../storage/table-store.ts';
import type { Subject } from './subject.ts';

interface Memory {
  readonly state: readonly unknown[];
  readonly answers: Map<object, Map<string, unknown>>;
}

const memories = new WeakMap<TableStore, Memory>();

/** Things of which one changes whenever a table's stored data or its placement does. */
function stateOf({ cluster: { ring }, keyspace, store }: Subject): unknown[] {
  const sstables = ring.nodes.map(({ id }) => store.replica(id).sstables);
  return [ring, keyspace.replication, store.layout, store.memtables, store.memtables.log.length, ...sstables];
}

/**
 * Answers a named question about part of a table once for as long as the table stays the same, so that scrolling a
 * million rows counts them only once. The answers are kept beside the store and never in it.
 */
export function memo<Answer>(subject: Subject, about: object, name: string, compute: () => Answer): Answer {
  const state = stateOf(subject);
  const old = memories.get(subject.store);
  const memory: Memory = old?.state.every((part, i) => part === state[i]) ? old : { state, answers: new Map() };
  memories.set(subject.store, memory);
  const answers = memory.answers.get(about) ?? new Map<string, unknown>();
  memory.answers.set(about, answers);
  if (!answers.has(name)) answers.set(name, compute());
  return answers.get(name) as Answer;
}
