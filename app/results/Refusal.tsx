import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Outcome, OutcomeError } from '../../engine/index.ts';
import { locate, revealInEditor, runFix } from '../editor/handle.ts';
import { Button } from '../ui/Button.tsx';

const CONTEXT_CHARACTERS = 60;

interface RefusalProps {
  readonly outcome: Outcome;
  readonly error: OutcomeError;
}

/** An error as a lesson: what is wrong, the words at fault, why, and ways out that run. */
export function Refusal({ outcome: { statement, span }, error }: RefusalProps): ReactNode {
  const [start, end] = [error.span.start - span.start, error.span.end - span.start];
  const lineStart = statement.lastIndexOf('\n', start - 1) + 1;
  const before = statement.slice(Math.max(lineStart, start - CONTEXT_CHARACTERS), start).trimStart();
  const [atFault, ...further] = statement.slice(start, Math.min(end, start + 2 * CONTEXT_CHARACTERS)).split('\n');
  const whole = further.length === 0 && start + atFault.length === end;
  const after = whole ? statement.slice(end, end + CONTEXT_CHARACTERS).split('\n')[0] : ' …';
  const reveal = (): void => {
    const found = locate(statement, span);
    if (found) revealInEditor(found.start + start);
  };
  return (
    <div className="refusal" role="alert">
      <strong>{error.message}</strong>
      <button type="button" className="excerpt mono" title="Show in the editor" onClick={reveal}>
        <span className="muted">Line {error.line}: </span>
        {before}
        <mark>{atFault}</mark>
        {after}
      </button>
      {error.why && <p>{error.why}</p>}
      <div className="fixes">
        {error.fixes.map((fix) => (
          <Button key={fix.title} icon={Play} title={fix.statement} onClick={() => runFix(fix, statement, span)}>
            {fix.title}
          </Button>
        ))}
      </div>
    </div>
  );
}
