import { ArrowLeft, ArrowRight, BookOpen, Ellipsis, RotateCcw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { LessonPlan } from '../../engine/index.ts';
import { addScript } from '../scripts/scripts.ts';
import { showView } from '../state/layout.ts';
import { showToast } from '../state/overlay.ts';
import { Button } from '../ui/Button.tsx';
import { download } from '../ui/download.ts';
import { Menu } from '../ui/Menu.tsx';
import { arrive } from './arrive.ts';
import { addressOf, COURSE_ADDRESS, type Entry } from './course.ts';
import { draftOf, scriptName } from './drafts.ts';
import { GlossaryDialog } from './GlossaryDialog.tsx';
import { PredictionStep } from './PredictionStep.tsx';
import { OwnTerms, Prose } from './Prose.tsx';
import { TaskStep } from './TaskStep.tsx';

function copyLink(): void {
  Promise.resolve()
    .then(() => navigator.clipboard.writeText(location.href))
    .then(
      () => showToast({ message: 'The link to this lesson is copied.' }),
      () => showToast({ message: 'The browser would not copy. The address bar has the same link.', bad: true }),
    );
}

interface LessonPaneProps {
  readonly entry: Entry;
  readonly next: LessonPlan | undefined;
  readonly onReset: () => void;
}

export function LessonPane({ entry: { lesson, source, part }, next, onReset }: LessonPaneProps): ReactNode {
  const { prediction, tasks } = lesson;
  /** The number of tasks on show. One more than there are means that the last is done. */
  const [reached, setReached] = useState(prediction ? 0 : 1);
  const [glossary, setGlossary] = useState(false);
  const begin = (index: number): void => {
    if (index < reached) return;
    setReached(index + 1);
    if (index === tasks.length) return;
    // Each task has a script of its own, so what the learner typed before is still in the script menu.
    addScript(scriptName(index), draftOf(lesson, index), lesson.shell);
    showView(tasks[index].view ?? lesson.view);
  };
  return (
    <section className="panel lesson" aria-label="Lesson">
      <div className="panel-header">
        <a className="button quiet" href={COURSE_ADDRESS}>
          <ArrowLeft aria-hidden /> All lessons
        </a>
        <div className="panel-actions">
          <Button variant="quiet" icon={BookOpen} label="Glossary" onClick={() => setGlossary(true)} />
          <Button variant="quiet" icon={RotateCcw} label="Reset the lesson" onClick={onReset} />
          <Menu
            variant="quiet"
            icon={Ellipsis}
            label="Share the lesson"
            items={[
              { label: 'Copy its link', run: copyLink },
              { label: 'Save its file', run: () => download(`${lesson.id}.yaml`, new Blob([source])) },
            ]}
          />
        </div>
      </div>
      <OwnTerms value={lesson.terms}>
        <article lang={lesson.locale} dir="auto">
          <header>
            <h2>{lesson.title}</h2>
            <p>{part ?? 'From a file or a link'}</p>
          </header>
          <Prose text={lesson.text} />
          {prediction && (
            <PredictionStep lesson={lesson} prediction={prediction} onNext={reached ? undefined : () => begin(0)} />
          )}
          {tasks.slice(0, reached).map(({ ask }, index) => (
            <TaskStep key={ask} lesson={lesson} index={index} onMet={() => begin(index + 1)} />
          ))}
          {reached > tasks.length && (
            <div className="step" tabIndex={-1} ref={arrive}>
              <h3>Remember</h3>
              <div className="remember">
                <Prose text={lesson.remember} />
              </div>
              <a className="button primary" href={next ? addressOf(next) : COURSE_ADDRESS}>
                <span className="truncate">{next ? `Next: ${next.title}` : 'Back to the lessons'}</span>
                <ArrowRight aria-hidden />
              </a>
            </div>
          )}
        </article>
      </OwnTerms>
      {glossary && <GlossaryDialog onClose={() => setGlossary(false)} />}
    </section>
  );
}
