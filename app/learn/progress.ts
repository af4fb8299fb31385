/** The learner's progress. The browser keeps it in the very form in which it is exported. */
import { create } from 'zustand';
import { type LessonPlan, type LessonRecord, mergeRecords, readProgress, writeProgress } from '../../engine/index.ts';
import { showToast } from '../state/overlay.ts';
import { conveniences } from '../state/remembered.ts';

const KEY = 'ringside:progress';

export const useProgress = create<ReadonlyMap<string, LessonRecord>>(() => new Map());

function absorb(records: readonly LessonRecord[]): void {
  const all = new Map(useProgress.getState());
  for (const record of records) all.set(record.id, mergeRecords(all.get(record.id), record));
  useProgress.setState(all, true);
}

/** Takes in what is stored, by this tab or another. False if something is stored that cannot be read. */
function load(): boolean {
  const stored = conveniences.getItem(KEY);
  const { content } = stored === null ? { content: { lessons: [] } } : readProgress(stored);
  if (content) absorb(content.lessons);
  return content !== undefined;
}

load();
addEventListener('storage', ({ key }) => key === KEY && load());

export function progressFile(learner: string): string {
  return writeProgress(learner, Date.now(), [...useProgress.getState().values()]);
}

export function addProgress(records: readonly LessonRecord[]): void {
  const readable = load();
  absorb(records);
  const text = progressFile('This browser');
  if (readable) conveniences.setItem(KEY, text);
  if (conveniences.getItem(KEY) === text) return;
  showToast({ message: 'This browser did not save your progress. Export it before you close the tab.', bad: true });
}

export function recordWork({ id, title, tasks }: LessonPlan, work: Partial<LessonRecord>): void {
  addProgress([{ id, title, tasks: tasks.length, done: 0, misses: 0, solution: 'unseen', ...work }]);
}
