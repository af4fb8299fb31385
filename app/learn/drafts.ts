/** What the learner has typed for each task. It outlasts the lesson's database, which their script can build again. */
import * as v from 'valibot';
import type { LessonPlan } from '../../engine/index.ts';
import { conveniences } from '../state/remembered.ts';

/** A draft belongs to the script that it grew from, since a teacher may change a task and keep the lesson's id. */
const Draft = v.pipe(v.string(), v.parseJson(), v.object({ start: v.string(), text: v.string() }));

function keyOf({ id }: LessonPlan, task: number): string {
  return `ringside:draft/${id}/${task}`;
}

function startOf({ tasks }: LessonPlan, task: number): string {
  const { start } = tasks[task];
  return start ? `${start}\n` : '';
}

export function scriptName(task: number): string {
  return `Task ${task + 1}`;
}

/** The learner's draft, or else the task's own start. */
export function draftOf(lesson: LessonPlan, task: number): string {
  const start = startOf(lesson, task);
  const stored = v.safeParse(Draft, conveniences.getItem(keyOf(lesson, task)));
  return stored.success && stored.output.start === start ? stored.output.text : start;
}

export function keepDraft(lesson: LessonPlan, task: number, text: string): void {
  conveniences.setItem(keyOf(lesson, task), JSON.stringify({ start: startOf(lesson, task), text }));
}

export function forgetDrafts(lesson: LessonPlan): void {
  for (const task of lesson.tasks.keys()) conveniences.removeItem(keyOf(lesson, task));
}
