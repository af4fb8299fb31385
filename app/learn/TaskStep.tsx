import { Check } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { LessonPlan, Scorecard, TaskVerdict } from '../../engine/index.ts';
import { client } from '../client/client.ts';
import { addScript, useCurrentScript } from '../scripts/scripts.ts';
import { useOutcome } from '../state/outcome.ts';
import { type FinishedRun, orToast, useRun } from '../state/run.ts';
import { Button } from '../ui/Button.tsx';
import { arrive } from './arrive.ts';
import { keepDraft, scriptName } from './drafts.ts';
import { Prose } from './Prose.tsx';
import { recordWork, useProgress } from './progress.ts';

const ASPECTS = { cost: 'Query cost', size: 'Partition size', balance: 'Balance' } as const;

function Marks({ scorecard: { score, queries, leftOut } }: { readonly scorecard: Scorecard }): ReactNode {
  return (
    <div className="scorecard">
      <p>
        <strong>{score}</strong> out of 100
      </p>
      {queries.map(({ ask, table, marks }) => (
        <table key={ask}>
          <caption>
            {ask} <code>{table}</code>
          </caption>
          <tbody>
            {marks.map(({ aspect, points, outOf, remark }) => (
              <tr key={aspect}>
                <th scope="row">
                  {ASPECTS[aspect]} <small>{remark}</small>
                </th>
                <td className={points < outOf ? 'short' : undefined}>
                  {points}/{outOf}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      ))}
      {leftOut.map((reason) => (
        <p key={reason} className="muted">
          {reason}
        </p>
      ))}
    </div>
  );
}

/** Whether a script has statements that the run on show did not include. */
function hasUnrun(script: string, run: FinishedRun | undefined): boolean {
  const rest = run?.script === script ? script.slice(0, run.span.start) + script.slice(run.span.end) : script;
  return /\w/.test(rest.replace(/(--|#|\/\/).*/g, ''));
}

interface TaskProps {
  readonly lesson: LessonPlan;
  readonly index: number;
  readonly onMet: () => void;
}

export function TaskStep({ lesson, index, onMet }: TaskProps): ReactNode {
  const task = lesson.tasks[index];
  const [verdict, setVerdict] = useState<TaskVerdict>();
  const [checks, setChecks] = useState(0);
  const [checking, setChecking] = useState(false);
  const running = useRun(({ progress }) => progress !== undefined);
  const [unrun, setUnrun] = useState(false);
  const script = useCurrentScript();
  const draft = script?.name === scriptName(index) ? script.text : undefined;
  useEffect(() => {
    if (draft !== undefined) keepDraft(lesson, index, draft);
  }, [lesson, index, draft]);
  const met = verdict && !verdict.failed;
  // A design that passes can still be bettered.
  const open = !met || (verdict.scorecard?.score ?? 100) < 100;

  const check = async (): Promise<void> => {
    setChecking(true);
    const judged = await orToast(client.judgeTask(task, useOutcome.getState().outcome?.statement));
    setChecking(false);
    if (!judged) return;
    setVerdict(judged);
    setUnrun(hasUnrun(script?.text ?? '', useRun.getState().shown));
    setChecks(checks + 1);
    const misses = (useProgress.getState().get(lesson.id)?.misses ?? 0) + 1;
    recordWork(lesson, { score: judged.scorecard?.score, ...(judged.failed ? { misses } : { done: index + 1 }) });
    if (!judged.failed) onMet();
  };
  const showSolution = (): void => {
    recordWork(lesson, { solution: 'seen' });
    addScript('Solution', `${task.solution}\n`, lesson.shell);
  };

  return (
    <div className="step" tabIndex={-1} ref={lesson.prediction ? arrive : undefined}>
      <h3>{lesson.tasks.length > 1 ? `Task ${index + 1} of ${lesson.tasks.length}` : 'Task'}</h3>
      <Prose text={task.ask} />
      {open && (
        <div className="step-buttons">
          <Button variant="primary" disabled={checking || running} onClick={() => void check()}>
            Check my work
          </Button>
          {verdict && (
            <Button variant="quiet" onClick={showSolution}>
              Show a solution
            </Button>
          )}
          {!verdict && <span className="muted">Edit the script and choose Run all first.</span>}
        </div>
      )}
      {verdict && (
        <div key={checks} className="outcome" role="note" aria-label="Verdict" tabIndex={-1} ref={arrive}>
          {verdict.failed ? (
            <div className="task-hint">
              <strong>Not yet.</strong>
              {unrun && (
                <p className="unrun">
                  Your last run left out some of the script. Choose <b>Run all</b> after a change.
                </p>
              )}
              <Prose text={verdict.failed.hint} />
              <details>
                <summary>What the check found</summary>
                <p>{verdict.failed.found}</p>
              </details>
            </div>
          ) : (
            <strong className="right">
              <Check aria-hidden /> Done.
            </strong>
          )}
          {verdict.scorecard && <Marks scorecard={verdict.scorecard} />}
        </div>
      )}
    </div>
  );
}
