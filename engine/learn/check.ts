/** Plays a lesson through, to show that it is true and that its tasks can be both failed and passed. */
import { Database } from '../database.ts';
import { asRefusal } from '../errors.ts';
import { loadLanguage } from '../shells/index.ts';
import type { Fault, Path } from './document.ts';
import { mismatch } from './expectation.ts';
import { type LessonPlan, readLesson, type Task } from './format.ts';
import { GLOSSARY } from './glossary.ts';
import { Sitting, type Verdict } from './sitting.ts';

type Complaint = readonly [Path, string];

/** The faults of a lesson file. A sound lesson has none. */
export async function checkLesson(text: string): Promise<readonly Fault[]> {
  const reading = readLesson(text);
  if (reading.faults) return reading.faults;
  const lesson = reading.content;
  const sitting = new Sitting(await loadLanguage(lesson.shell), Database.inMemory({ seed: 1 }));
  const complaints = [...unknownTerms(lesson, lesson, []), ...play(lesson, sitting)];
  return complaints.map(([path, message]) => reading.faultAt(path, message));
}

function* unknownTerms(lesson: LessonPlan, part: unknown, path: Path): Generator<Complaint> {
  if (typeof part === 'string') {
    for (const [, id] of part.matchAll(/\]\(term:([^)]*)\)/g)) {
      const known = [...lesson.terms, ...GLOSSARY].some((term) => term.id === id);
      if (!known) yield [path, `links to the term "${id}", which is in neither the glossary nor this lesson's terms.`];
    }
  } else if (typeof part === 'object' && part !== null) {
    for (const [key, inner] of Object.entries(part)) {
      yield* unknownTerms(lesson, inner, [...path, Array.isArray(part) ? Number(key) : key]);
    }
  }
}

function* play({ setup, prediction, tasks }: LessonPlan, sitting: Sitting): Generator<Complaint> {
  try {
    sitting.setUp(setup);
  } catch (error) {
    return yield [['setup'], `does not run. ${asRefusal(error).message}`];
  }
  let last = sitting.run(prediction?.try);
  const found = prediction && mismatch(prediction.shows, last);
  if (found !== undefined) yield [['prediction', 'shows'], `is not what try does. ${found}`];

  for (const [index, task] of tasks.entries()) {
    const at = ['tasks', index];
    if (!sitting.judge(task, last?.statement).failed)
      yield [[...at, 'goal'], 'is met before the learner does anything.'];
    else if (task.start && !verdictAfter(sitting, task, task.start).failed)
      yield [[...at, 'start'], 'already meets the goal.'];
    yield* tryWrongAnswers(sitting, task, at);
    last = sitting.run(task.solution);
    if (last?.error)
      return yield [[...at, 'solution'], `is refused on its line ${last.error.line}. ${last.error.message}`];
    const { failed } = sitting.judge(task, last?.statement);
    if (failed) return yield [[...at, 'goal', failed.check], `fails after the solution. ${failed.found}`];
  }
}

function verdictAfter(sitting: Sitting, task: Task, script: string): Verdict {
  const copy = sitting.fork();
  return copy.judge(task, copy.run(script)?.statement);
}

function* tryWrongAnswers(sitting: Sitting, task: Task, at: Path): Generator<Complaint> {
  for (const [index, { wrong }] of task.goal.entries()) {
    if (wrong === undefined) continue;
    const path = [...at, 'goal', index, 'wrong'];
    const { failed } = verdictAfter(sitting, task, wrong);
    if (!failed) yield [path, 'meets the goal.'];
    else if (failed.check !== index) yield [path, `gets the hint of check ${failed.check + 1}. ${failed.found}`];
  }
}
