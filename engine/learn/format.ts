/** The lesson file. docs/lesson-format.md describes each field. */
import * as v from 'valibot';
import { DISTRIBUTIONS } from '../shells/generate/rows.ts';
import { LANGUAGE_NAMES } from '../shells/index.ts';
import { fields, Id, listOf, oneOf, type Reading, readDocument, Text, Whole } from './document.ts';

const VIEWS = ['Ring', 'Partitions', 'Clustering order', 'Cell versions', 'Inside a node', 'How it ran'] as const;

const Cost = fields({
  partitions: v.optional(Whole),
  rows_read: v.optional(Whole),
  tombstones: v.optional(Whole),
  nodes: v.optional(Whole),
});

/** What a statement must answer. Unless `refused` is given, it must also be accepted. */
const EXPECTATION = {
  refused: v.optional(Text),
  rows: v.optional(listOf(Text)),
  rows_in_any_order: v.optional(listOf(Text)),
  count: v.optional(Whole),
  prints: v.optional(listOf(Text)),
  prints_in_order: v.optional(listOf(Text)),
  never_prints: v.optional(listOf(Text)),
  at_most: v.optional(Cost),
  at_least: v.optional(Cost),
};

const Expectation = fields(EXPECTATION);

/** The data and the queries on which the learner's tables are scored. */
const Design = fields({
  table: Text,
  /** Columns that every key must hold. By default, those that tell the rows of `table` apart. */
  unique_by: v.optional(listOf(Text)),
  subjects: Whole,
  distribution: oneOf(DISTRIBUTIONS),
  every_seconds: Whole,
  keep_days: Whole,
  queries: v.pipe(
    listOf(fields({ ask: Text, cql: Text, partitions: v.optional(Whole, '1') })),
    v.minLength(1, 'needs at least one query.'),
  ),
  pass: Whole,
});

const Check = v.pipe(
  fields({
    /** Sets the scene, and is not judged. */
    given: v.optional(Text),
    /** Without it, the check is of the learner's own last statement. */
    run: v.optional(Text),
    ...EXPECTATION,
    design: v.optional(Design),
    hint: Text,
    /** A typical wrong answer, for which this check must be the first to fail. */
    wrong: v.optional(Text),
  }),
  v.check(
    ({ design, hint, wrong, ...rest }) => !design || Object.keys(rest).length === 0,
    'has a design, and so takes only a hint and a wrong answer besides.',
  ),
);

const Prediction = v.pipe(
  fields({
    question: Text,
    choices: v.pipe(listOf(Text), v.minLength(2, 'needs at least two choices.')),
    answer: Whole,
    try: Text,
    shows: Expectation,
    because: Text,
  }),
  v.forward(
    v.check(({ answer, choices }) => answer >= 1 && answer <= choices.length, 'must number a choice, counting from 1.'),
    ['answer'],
  ),
);

const Task = fields({
  ask: Text,
  start: v.optional(Text),
  view: v.optional(oneOf(VIEWS)),
  goal: v.pipe(
    listOf(Check),
    v.check((checks) => checks.some(({ wrong }) => wrong), 'needs a check with a typical wrong answer.'),
  ),
  solution: Text,
});

const Term = fields({ id: Id, name: Text, meaning: Text });

const LessonPlan = fields({
  format: v.literal('1', 'must be 1. A higher number needs a newer Ringside.'),
  id: Id,
  title: Text,
  locale: v.optional(v.pipe(Text, v.regex(/^[a-z]{2,3}(-\w{2,8})*$/i, 'must be a language tag, such as pt-BR.')), 'en'),
  shell: v.optional(oneOf(LANGUAGE_NAMES), 'cql'),
  view: oneOf(VIEWS),
  setup: v.optional(Text),
  text: Text,
  prediction: v.optional(Prediction),
  tasks: v.pipe(listOf(Task), v.minLength(1, 'needs at least one task.')),
  remember: Text,
  terms: v.optional(listOf(Term), []),
});

export type Cost = v.InferOutput<typeof Cost>;
export type Design = v.InferOutput<typeof Design>;
export type Prediction = v.InferOutput<typeof Prediction>;
export type Expectation = v.InferOutput<typeof Expectation>;
export type Task = v.InferOutput<typeof Task>;
export type Term = v.InferOutput<typeof Term>;
export type LessonPlan = v.InferOutput<typeof LessonPlan>;

export function readLesson(text: string): Reading<LessonPlan> {
  return readDocument(text, LessonPlan);
}

const Course = listOf(fields({ title: Text, lessons: listOf(Id) }));

export type Course = v.InferOutput<typeof Course>;

/** Reads the list of the lessons that ship. */
export function readCourse(text: string): Reading<Course> {
  return readDocument(text, Course);
}
