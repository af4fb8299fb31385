import { Check, Play, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { LessonPlan, Prediction } from '../../engine/index.ts';
import { addScript, currentScript, editScript } from '../scripts/scripts.ts';
import { showView } from '../state/layout.ts';
import { runScript } from '../state/run.ts';
import { Button } from '../ui/Button.tsx';
import { arrive } from './arrive.ts';
import { Prose } from './Prose.tsx';
import { recordWork } from './progress.ts';

interface PredictionProps {
  readonly lesson: LessonPlan;
  readonly prediction: Prediction;
  /** Present until the learner has moved on. */
  readonly onNext?: () => void;
}

/**
 * The learner commits to an answer, and only then sees it run. Until then the script stays out of the editor, whose
 * live checks would give a refusal away.
 */
export function PredictionStep({ lesson, prediction, onNext }: PredictionProps): ReactNode {
  const { question, choices, answer, because } = prediction;
  const [chosen, setChosen] = useState<number>();
  const [stage, setStage] = useState<'choosing' | 'running' | 'shown'>('choosing');
  const right = chosen === answer;
  const run = async (): Promise<void> => {
    setStage('running');
    recordWork(lesson, { prediction: right ? 'right' : 'wrong' });
    // A script that the learner has already typed in is left as it is.
    if (currentScript()?.text === '') editScript({ text: prediction.try });
    else addScript('Try it', prediction.try, lesson.shell);
    await runScript({ script: prediction.try, language: lesson.shell });
    showView(lesson.view);
    setStage('shown');
  };
  const markOf = (number: number): ReactNode => {
    if (stage !== 'shown') return null;
    if (number === answer) return <Check role="img" aria-label="the answer" aria-hidden={false} />;
    return number === chosen && <X role="img" aria-label="not the answer" aria-hidden={false} />;
  };
  return (
    <div className="step">
      <h3>Predict</h3>
      <div className="prose">
        <pre dir="ltr">{prediction.try}</pre>
      </div>
      <fieldset className="prediction" disabled={stage !== 'choosing'}>
        <legend>
          <Prose text={question} inline />
        </legend>
        {choices.map((choice, at) => (
          <label key={choice} data-verdict={stage === 'shown' ? String(at + 1 === answer) : undefined}>
            <input type="radio" name="prediction" checked={chosen === at + 1} onChange={() => setChosen(at + 1)} />
            <Prose text={choice} inline />
            {markOf(at + 1)}
          </label>
        ))}
      </fieldset>
      {stage === 'shown' ? (
        <div className="outcome" tabIndex={-1} ref={arrive}>
          <strong className={right ? 'right' : undefined}>{right ? 'You were right.' : 'Not this time.'}</strong>
          <Prose text={because} />
          {onNext && (
            <Button variant="primary" onClick={onNext}>
              Go to the task
            </Button>
          )}
        </div>
      ) : (
        <Button variant="primary" icon={Play} disabled={!chosen || stage === 'running'} onClick={() => void run()}>
          Run it and see
        </Button>
      )}
    </div>
  );
}
