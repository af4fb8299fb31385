import type { ReactNode } from 'react';
import type { Finding } from '../../engine/index.ts';
import { useOutcome } from '../state/outcome.ts';
import { Button } from '../ui/Button.tsx';
import { Menu } from '../ui/Menu.tsx';
import type { EditorHandle } from './handle.ts';

/** A longer title would leave no room for the message beside its button. */
const SHORT_TITLE_CHARACTERS = 28;

export interface ProblemProps {
  readonly editor: EditorHandle;
  readonly finding: Finding;
}

/** What a live check found in the statement at the cursor. Running the statement gives the whole lesson. */
export function Problem({ editor, finding: { statement, message, why, fixes } }: ProblemProps): ReactNode {
  const text = editor.text().slice(statement.start, statement.end);
  const inResult = useOutcome(({ outcome }) => outcome?.statement === text && outcome.error?.message === message);
  if (inResult) return null;
  const items = fixes.map((fix) => ({
    label: fix.title,
    run: () => {
      editor.replace(statement, fix.statement);
      editor.reveal(editor.selection().end);
    },
  }));
  const obvious = items.length === 1 && items[0].label.length <= SHORT_TITLE_CHARACTERS;
  return (
    <div className="note bad problem" role="note" aria-label="Problem">
      <p title={why}>{message}</p>
      {obvious && <Button onClick={items[0].run}>{items[0].label}</Button>}
      {!obvious && items.length > 0 && <Menu items={items}>Fixes</Menu>}
    </div>
  );
}
