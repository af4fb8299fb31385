import { describe, expect, it } from 'vitest';
import { Database } from '../database.ts';
import { loadLanguage } from '../shells/index.ts';
import { checkLesson } from './check.ts';
import { MAX_DOCUMENT_CHARACTERS } from './document.ts';
import { type LessonPlan, readLesson } from './format.ts';
import { isFinished, type LessonRecord, mergeRecords, readProgress, writeProgress } from './progress.ts';
import { Sitting } from './sitting.ts';

const LESSON = `format: 1
id: coupons
title: Let a row expire
view: Clustering order
setup: |
  CREATE KEYSPACE shop WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3};
  USE shop;
  CREATE TABLE coupons (code text PRIMARY KEY);
text: A [TTL](term:ttl) ends a cell.
prediction:
  question: Are there any coupons?
  choices: [yes, no]
  answer: 2
  try: SELECT * FROM coupons;
  shows: { count: 0 }
  because: Nothing was written.
tasks:
  - ask: Add SPRING for a minute.
    goal:
      - run: SELECT code FROM coupons;
        rows: [SPRING]
        hint: Insert it.
      - given: ":skip 2m"
        run: SELECT code FROM coupons;
        count: 0
        hint: It must expire.
        wrong: INSERT INTO coupons (code) VALUES ('SPRING');
    solution: INSERT INTO coupons (code) VALUES ('SPRING') USING TTL 60;
remember: Cells expire.
`;

async function faultsAfter(from: string | RegExp, to: string) {
  return (await checkLesson(LESSON.replace(from, to))).map(({ line, message }) => `${line}: ${message}`);
}

async function sit(text = LESSON) {
  const lesson = readLesson(text).content as LessonPlan;
  const database = Database.inMemory({ seed: 1, now: () => Date.UTC(2027, 0) });
  const sitting = new Sitting(await loadLanguage('cql'), database);
  sitting.setUp(lesson.setup);
  return { task: lesson.tasks[0], database, sitting };
}

describe('reading a lesson', () => {
  it('takes every scalar as the text that was written', () => {
    expect(readLesson(LESSON).content?.prediction?.choices).toEqual(['yes', 'no']);
  });

  it.each(['\r\n', '\r'])('reads lines that end in %j', (end) => {
    expect(readLesson(LESSON.replaceAll('\n', end)).content).toEqual(readLesson(LESSON).content);
  });

  it('reads no-break spaces in the layout as plain ones', () => {
    const pasted = LESSON.replace(/^ +/gm, (indent) => '\u00a0'.repeat(indent.length)).replace(
      'title: ',
      'title:\u00a0',
    );
    expect(readLesson(pasted).content).toEqual(readLesson(LESSON).content);
  });

  it.each([
    ['count: 0\n        hint', 'cuont: 0\n        hint', /^25: tasks 1 › goal 2 › cuont is not a field here/],
    ['        hint: Insert it.\n', '', /^20: tasks 1 › goal 1 › hint is missing/],
    ['answer: 2', 'answer: 3', /^13: prediction › answer must number a choice/],
    ['view: Clustering order', 'view: Rows', /^4: view must be one of: Ring/],
    ['format: 1', 'format: 2', /^1: format must be 1/],
    ['hint: Insert it.', 'hint: Try this: insert it.', /^22: This is not well-formed YAML.*needs quotes/],
    ['remember: Cells expire.', 'title: Again', /^29: This is not well-formed YAML/],
    ['remember: Cells expire.', 'remember: *Cells* expire.', /not well-formed YAML/],
    ['remember:', '__proto__: x\nremember:', /^29: __proto__ is not a field here/],
    [/ {8}wrong:.*\n/, '', /^19: tasks 1 › goal needs a check with a typical wrong answer/],
    [/[\s\S]*/, '', /^1: The file must have the fields/],
    [/$/, '#'.repeat(MAX_DOCUMENT_CHARACTERS), /longer than the limit/],
  ])('names the line and the field of a fault: %j', async (from, to, fault) => {
    expect((await faultsAfter(from, to))[0]).toMatch(fault);
  });
});

describe('checking a lesson', () => {
  it('finds nothing wrong with a sound one', async () => {
    expect(await checkLesson(LESSON)).toEqual([]);
  });

  it.each([
    ['USE shop', 'USE shoe', /^5: setup does not run. Line 2/],
    ['{ count: 0 }', '{ count: 1 }', /^15: prediction › shows is not what try does/],
    ['{ count: 0 }', '{ refused: invalid }', /It was accepted/],
    ['{ count: 0 }', '{ at_least: { rows_read: 1 } }', /rows_read came to 0/],
    ['{ count: 0 }', '{ prints_in_order: [rows, code] }', /It printed/],
    ['term:ttl', 'term:tll', /^9: text links to the term "tll"/],
    ['rows: [SPRING]', 'rows: []', /^19: tasks 1 › goal is met before the learner does anything/],
    ["('SPRING');", "('SPRING') USING TTL 9;", /^27: .* wrong meets the goal/],
    ["('SPRING');", "('AUTUMN');", /^27: .* wrong gets the hint of check 1/],
    ['TTL 60', 'TTL 600', /^23: tasks 1 › goal 2 fails after the solution/],
    ['TTL 60', 'TLL 60', /^28: tasks 1 › solution is refused/],
    ['    goal:', "    start: INSERT INTO coupons (code) VALUES ('SPRING') USING TTL 5;\n    goal:", /already meets/],
  ])('catches %j changed to %j', async (from, to, fault) => {
    expect((await faultsAfter(from, to))[0]).toMatch(fault);
  });
});

describe('judging', () => {
  it('passes another route to the same state, from any keyspace', async () => {
    const { task, sitting } = await sit();
    sitting.run('ALTER TABLE coupons WITH default_time_to_live = 90; INSERT INTO coupons JSON \'{"code": "SPRING"}\';');
    sitting.run('USE system;');
    expect(sitting.judge(task).failed).toBeUndefined();
  });

  it('leaves the data, the clock and the history as they were', async () => {
    const { task, sitting, database } = await sit(LESSON.replace('":skip 2m"', 'DROP TABLE coupons;'));
    database.step('insert', () => sitting.run(task.solution));
    const state = () => [database.cluster.version, database.cluster.clock.lastMicros, database.history];
    const before = state();
    expect(sitting.judge(task).failed?.hint).toBe('It must expire.');
    expect(state()).toEqual(before);
    expect(sitting.run('SELECT code FROM coupons;')?.output).toContain('SPRING');
  });
});

it('does not let a # in a text silently cut it short', () => {
  const faultsOf = (hint: string) => readLesson(LESSON.replace('It must expire.', hint)).faults;
  expect(faultsOf('Rule #1: expire.')).toMatchObject([{ message: expect.stringContaining('starts a comment') }]);
  expect(faultsOf('It must expire. # Reword this.')).toBeUndefined();
});

describe('scoring a design', () => {
  const challenge = LESSON.replace(
    '(code text PRIMARY KEY)',
    '(till text, at timestamp, PRIMARY KEY (till, at))',
  ).replace(
    / {6}- run: SELECT code[\s\S]*?It must expire\./,
    `      - design: { table: coupons, subjects: 100, distribution: series, every_seconds: 10, keep_days: 365, pass: 100,
          queries: [{ ask: Recent, cql: "SELECT * FROM coupons WHERE till = ? AND at >= ?", partitions: 2 }] }
        hint: Bucket it.`,
  );
  const scoreOf = async (columns: string) => {
    const { task, sitting } = await sit(challenge);
    sitting.run(`DROP TABLE coupons; CREATE TABLE mine (${columns});`);
    return sitting.judge(task).scorecard;
  };
  const keyed = (key: string) => scoreOf(`till text, at timestamp, day date, minute timestamp, PRIMARY KEY (${key})`);

  it.each([
    ['(till, day), at', []],
    ['till, at', ['size']],
    ['(till, minute), at', ['cost']],
    ['minute, till, at', ['cost', 'balance']],
  ])('takes points from the key (%s) for %j', async (key, aspects) => {
    const marks = (await keyed(key))?.queries[0].marks ?? [];
    expect(marks).toHaveLength(3);
    expect(marks.filter(({ points, outOf }) => points < outOf).map(({ aspect }) => aspect)).toEqual(aspects);
  });

  it('gives nothing for a table that loses rows or lacks a column', async () => {
    expect(await keyed('(till, day)')).toMatchObject({ score: 0, leftOut: [expect.stringContaining('It loses')] });
    expect(await scoreOf('till text PRIMARY KEY')).toMatchObject({ leftOut: [expect.stringContaining('column at')] });
  });
});

describe('progress', () => {
  const record: LessonRecord = { id: 'a', title: 'A: "b"', tasks: 2, done: 1, misses: 3, solution: 'seen', score: 70 };

  it('reads back what it wrote', () => {
    const { content } = readProgress(writeProgress('=Zoë #1', 0, [record]));
    expect(content).toMatchObject({ learner: '=Zoë #1', lessons: [record] });
  });

  it.each([
    [LESSON, /kind is missing/],
    [writeProgress('Zoë', 0, [{ ...record, done: 3 }]), /lessons 1 › done cannot be above/],
    [writeProgress('Zoë', 0, [record, record]), /names a lesson twice/],
    [writeProgress('Zoë', 0, [record]).slice(0, -30), /not well-formed/],
  ])('refuses a file that is not whole and consistent, %#', (text, fault) => {
    expect(readProgress(text).faults?.map(({ message }) => message)).toContainEqual(expect.stringMatching(fault));
  });

  it('keeps the first prediction and the best of all else', () => {
    const later: LessonRecord = { ...record, prediction: 'right', done: 2, misses: 0, solution: 'unseen', score: 40 };
    const merged = mergeRecords({ ...record, prediction: 'wrong' }, later);
    expect(merged).toEqual({ ...record, prediction: 'wrong', done: 2 });
    expect([isFinished(record), isFinished(merged)]).toEqual([false, true]);
  });
});
