import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { checkLesson } from './check.ts';
import { readCourse, readLesson } from './format.ts';

const FOLDER = new URL('../../public/lessons/', import.meta.url);
const read = (name: string) => readFileSync(new URL(name, FOLDER), 'utf8');
const ids = readCourse(read('course.yaml')).content?.flatMap(({ lessons }) => lessons) ?? [];

describe('the course', () => {
  it('lists every lesson file once', () => {
    expect([...ids, 'course'].map((id) => `${id}.yaml`).sort()).toEqual(readdirSync(FOLDER).sort());
  });

  it.each(ids)('%s is unmet at the start and after each wrong answer, and met after its solution', async (id) => {
    const text = read(`${id}.yaml`);
    expect(await checkLesson(text)).toEqual([]);
    expect(readLesson(text).content?.id).toBe(id);
  });

  it('has a sound lesson as the example for teachers', async () => {
    const [, example] = /```yaml\n([\s\S]*?)\n```/.exec(read('../../docs/teaching.md')) ?? [];
    expect(await checkLesson(example)).toEqual([]);
  });
});
