import { ArrowRight, BookOpen, Check } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isFinished } from '../../engine/index.ts';
import { Button } from '../ui/Button.tsx';
import { addressOf, type Entry } from './course.ts';
import { Files } from './Files.tsx';
import { GlossaryDialog } from './GlossaryDialog.tsx';
import { useProgress } from './progress.ts';

export function CoursePage({ course }: { readonly course: readonly Entry[] }): ReactNode {
  const records = useProgress();
  const [glossary, setGlossary] = useState(false);
  const left = course.filter(({ lesson }) => !isFinished(records.get(lesson.id)));
  const finished = course.length - left.length;
  return (
    <div className="course">
      <div>
        <div className="course-head">
          <div>
            <h2>Learn wide-column modelling</h2>
            <p className="muted">
              Make a prediction, watch what the cluster does, and then put it to use. Each lesson takes a few minutes,
              on a database of its own.
            </p>
            <div className="step-buttons">
              {left.length > 0 && (
                <a className="button primary" href={addressOf(left[0].lesson)}>
                  {records.size > 0 ? 'Continue' : 'Start'} <ArrowRight aria-hidden />
                </a>
              )}
              <Button icon={BookOpen} onClick={() => setGlossary(true)}>
                Glossary
              </Button>
            </div>
          </div>
          <label>
            {finished} of {course.length} finished
            <progress value={finished} max={course.length} />
          </label>
        </div>
        <ol className="lessons" aria-label="Lessons">
          {course.map(({ lesson, part }, at) => {
            const record = records.get(lesson.id);
            const done = isFinished(record);
            return (
              <li key={lesson.id}>
                {part !== course[at - 1]?.part && <h3>{part}</h3>}
                <a href={addressOf(lesson)}>
                  <span className={done ? 'lesson-number passed' : 'lesson-number'} aria-hidden>
                    {done ? <Check /> : at + 1}
                  </span>
                  {lesson.title}
                  {done && <span className="visually-hidden">, finished</span>}
                  {record && <small>{record.score === undefined ? !done && 'begun' : `${record.score}/100`}</small>}
                </a>
              </li>
            );
          })}
        </ol>
        <Files course={course} />
      </div>
      {glossary && <GlossaryDialog onClose={() => setGlossary(false)} />}
    </div>
  );
}
