import type { Message, TraceStep } from '../cluster/trace.ts';
import { count, listed } from './words.ts';

type StepOf<Kind> = Extract<TraceStep, { kind: Kind }>;

/** What a node does when it sends each message (`%` stands for the receivers), and when it answers one. */
const MESSAGES: Readonly<Record<Message, readonly [sends: string, replies: string]>> = {
  write: ['Sends the write to %', 'Acknowledges the write to %'],
  data: ['Asks % for the data', 'Sends the data to %'],
  digest: ['Asks % for a digest of the data', 'Sends a digest to %'],
  range: ['Asks % to scan the range', 'Sends the rows of the range to %'],
  repair: ['Sends a read repair to %', 'Acknowledges the read repair to %'],
  counter: ['Forwards the increment to %, which leads it', 'Acknowledges the increment to %'],
  view: ['Sends the update of the view to %', 'Acknowledges the update of the view to %'],
  prepare: ['Asks % to promise a Paxos ballot', 'Promises the ballot to %'],
  propose: ['Sends the Paxos proposal to %', 'Accepts the proposal from %'],
  commit: ['Sends the Paxos commit to %', 'Acknowledges the commit to %'],
  batchlog: ['Stores the batch log on %', 'Acknowledges the batch log to %'],
  'batchlog-remove': ['Removes the batch log from %', 'Acknowledges the removal of the batch log to %'],
};

const HINTS: Readonly<Record<StepOf<'hint'>['outcome'], string>> = {
  stored: 'Stores a hint for %',
  disabled: 'Stores no hint for %: hinted handoff is off',
  'window-passed': 'Stores no hint for %, which has been down for longer than the hint window',
  'no-grace': 'Stores no hint for %: gc_grace_seconds is 0',
};

const ROW_CACHE: Readonly<Record<StepOf<'row-cache'>['outcome'], string>> = {
  hit: 'Answers from the row cache (hit)',
  miss: 'Does not find the partition in the row cache (miss)',
  filled: 'Puts the first rows of the partition in the row cache',
  'cannot-answer': 'Finds the partition in the row cache, but needs rows that are not there',
};

const SSTABLES: Readonly<Record<StepOf<'sstable'>['outcome'], string>> = {
  'bloom-filter': 'Skips SSTable %: its Bloom filter rules the key out',
  'false-positive': 'Searches SSTable % in vain: its Bloom filter gave a false positive',
  'key-cache': 'Reads SSTable %, at the place found in the key cache (hit)',
  'partition-index': 'Reads SSTable %, at the place found in its partition index',
  'too-old': 'Skips SSTable %: newer data has already settled the answer',
};

/** One step of a trace as a sentence without its subject, which is `step.node`. */
export function describeStep(step: TraceStep): string {
  const fill = (template: string, words: string): string => template.replace('%', () => words);
  switch (step.kind) {
    case 'locate':
      return `Finds key ${step.key} of ${step.table} at token ${step.token}, held by ${listed(step.replicas) || 'no node'}`;
    case 'range':
      return `Finds the range (${step.start}, ${step.end}], held by ${listed(step.replicas) || 'no node'}`;
    case 'need': {
      const down = step.down.length > 0 ? `; ${listed(step.down)} ${step.down.length > 1 ? 'are' : 'is'} down` : '';
      return `Needs ${step.required} of ${count(step.replicas, 'replica')} for ${step.consistency}${down}`;
    }
    case 'send':
      return fill(MESSAGES[step.message][0], listed(step.to.map((name) => (name === step.node ? 'itself' : name))));
    case 'reply':
      return fill(MESSAGES[step.message][1], step.to === step.node ? 'itself' : step.to);
    case 'silence':
      return `Hears nothing from ${listed(step.from)} in time`;
    case 'apply':
      return `${step.commitLog ? 'Appends to the commit log and adds' : 'Adds'} to the memtable of ${step.table}`;
    case 'hint':
      return fill(HINTS[step.outcome], step.target);
    case 'index':
      return `Chooses the index ${step.index}, of which each node holds its own part (${count(step.entries, 'matching entry', 'matching entries')} in all)`;
    case 'row-cache':
      return ROW_CACHE[step.outcome];
    case 'sstable':
      return fill(SSTABLES[step.outcome], `${step.generation}`);
    case 'merge': {
      const sources = [step.memtable && 'the memtable', step.sstables > 0 && count(step.sstables, 'SSTable')];
      const from = listed(sources.filter((source) => source !== false));
      return `Reads ${count(step.rows, 'live row')} and ${count(step.tombstones, 'tombstone')}${from && ` from ${from}`}`;
    }
    case 'compare':
      if (step.of === 'rows')
        return `Merges the replicas’ rows, and finds that they ${step.agree ? 'agree' : 'disagree'}`;
      return step.agree ? 'Finds that the digests match' : 'Finds a digest mismatch: the replicas disagree';
    case 'condition':
      return step.met ? 'Finds that the condition holds' : 'Finds that the condition does not hold';
    case 'finish-proposal':
      return 'Finds an accepted proposal that was never committed, and finishes it first';
    case 'flush':
      return `Flushes the full memtable of ${step.table} to an SSTable`;
  }
}
