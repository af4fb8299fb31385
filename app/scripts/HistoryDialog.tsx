import { type ReactNode, useEffect, useState } from 'react';
import { appendToScript } from '../editor/handle.ts';
import { closeDialog } from '../state/overlay.ts';
import { Picker } from '../ui/Picker.tsx';
import { readHistory } from './history.ts';
import type { HistoryEntry } from './notebook.ts';

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function HistoryDialog(): ReactNode {
  const [entries, setEntries] = useState<readonly HistoryEntry[]>([]);
  const [empty, setEmpty] = useState('');
  useEffect(() => {
    readHistory().then(
      (history) => {
        setEntries(history);
        setEmpty('Nothing here. Whatever you or a button runs is listed, newest first.');
      },
      () => setEmpty('This browser does not let Ringside keep a history.'),
    );
  }, []);
  return (
    <Picker
      title="History"
      prompt="Search the history"
      empty={empty}
      footer="Enter adds the statement to your script."
      code
      onClose={closeDialog}
      choices={entries.map(({ text, truncated, ranAtMillis }) => ({
        label: text,
        hint: `${truncated ? 'start only · ' : ''}${TIME.format(ranAtMillis)}`,
        run: () => appendToScript(text),
      }))}
    />
  );
}
