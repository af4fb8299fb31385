/** What a learner has done, as they keep it and as they hand it to a teacher. */
import * as v from 'valibot';
import { fields, Id, listOf, oneOf, type Reading, readDocument, Text, Whole } from './document.ts';

const KIND = 'ringside-progress';

const LessonRecord = v.pipe(
  fields({
    id: Id,
    title: Text,
    /** How the first prediction went. Later ones do not count. */
    prediction: v.optional(oneOf(['right', 'wrong'])),
    tasks: Whole,
    done: Whole,
    /** The times that work was checked and fell short. */
    misses: Whole,
    solution: oneOf(['seen', 'unseen']),
    /** The best for a design challenge, out of 100. */
    score: v.optional(v.pipe(Whole, v.maxValue(100, 'cannot be above 100.'))),
  }),
  v.forward(
    v.check(({ done, tasks }) => done <= tasks, 'cannot be above the number of tasks.'),
    ['done'],
  ),
);

const Progress = fields({
  kind: v.literal(KIND, `must be ${KIND}. This is not a progress file.`),
  format: v.literal('1', 'must be 1. A higher number needs a newer Ringside.'),
  learner: Text,
  saved: v.pipe(Text, v.isoTimestamp('must be a time such as 2027-01-31T09:30:00Z.')),
  lessons: v.pipe(
    listOf(LessonRecord),
    v.check((all) => new Set(all.map(({ id }) => id)).size === all.length, 'names a lesson twice.'),
  ),
});

export type LessonRecord = v.InferOutput<typeof LessonRecord>;
export type Progress = v.InferOutput<typeof Progress>;

export function writeProgress(learner: string, savedMillis: number, lessons: readonly LessonRecord[]): string {
  const saved = new Date(savedMillis).toISOString();
  return `${JSON.stringify({ kind: KIND, format: 1, learner, saved, lessons }, null, 2)}\n`;
}

export function readProgress(text: string): Reading<Progress> {
  return readDocument(text, Progress);
}

export function isFinished(record: LessonRecord | undefined): boolean {
  return record !== undefined && record.done >= record.tasks;
}

/** Adds later work on a lesson to earlier work. Nothing that was achieved is lost, and adding it twice changes nothing. */
export function mergeRecords(earlier: LessonRecord | undefined, later: LessonRecord): LessonRecord {
  if (!earlier) return later;
  const scores = [earlier.score, later.score].filter((score) => score !== undefined);
  return {
    ...later,
    prediction: earlier.prediction ?? later.prediction,
    done: Math.min(later.tasks, Math.max(earlier.done, later.done)),
    misses: Math.max(earlier.misses, later.misses),
    solution: earlier.solution === 'seen' ? 'seen' : later.solution,
    score: scores.length > 0 ? Math.max(...scores) : undefined,
  };
}
