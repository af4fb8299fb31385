import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from 'react';
import { Dialog } from './Dialog.tsx';
import type { MenuItem } from './Menu.tsx';
import { Empty } from './states.tsx';

const MAX_SHOWN_CHOICES = 100;
const MAX_SHOWN_CHARACTERS = 300;

interface PickerProps {
  readonly title: string;
  readonly prompt: string;
  readonly choices: readonly MenuItem[];
  readonly empty: string;
  readonly footer?: string;
  /** The labels are code. */
  readonly code?: boolean;
  readonly onClose: () => void;
}

/** A dialog that narrows a list as one types. A choice matches if it has every word typed. */
export function Picker({ title, prompt, choices, empty, footer, code, onClose }: PickerProps): ReactNode {
  const [query, setQuery] = useState('');
  const [active, setActive] = useState(0);
  const list = useId();
  const words = query.toLowerCase().split(/\s+/);
  const matches = choices
    .filter(({ label, disabled }) => !disabled && words.every((word) => label.toLowerCase().includes(word)))
    .slice(0, MAX_SHOWN_CHOICES);
  const activeId = matches[active] && `${list}-${active}`;

  useEffect(() => {
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: 'nearest' });
  }, [activeId]);

  const choose = (choice: MenuItem): void => {
    onClose();
    // The dialog holds on to the focus until it is gone, and the choice may want to move it.
    setTimeout(choice.run);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = { ArrowDown: 1, ArrowUp: matches.length - 1 }[event.key];
    if (matches.length === 0) return;
    if (move !== undefined) setActive((active + move) % matches.length);
    else if (event.key === 'Enter') choose(matches[active]);
    else return;
    event.preventDefault();
  };

  return (
    <Dialog title={title} wide={code} onClose={onClose} footer={footer && <span className="muted">{footer}</span>}>
      <input
        role="combobox"
        aria-label={prompt}
        aria-expanded={matches.length > 0}
        aria-controls={list}
        aria-activedescendant={activeId}
        placeholder={`${prompt}…`}
        spellCheck={false}
        value={query}
        onKeyDown={onKeyDown}
        onChange={(event) => {
          setQuery(event.target.value);
          setActive(0);
        }}
      />
      <div id={list} className="picker-list" role="listbox" aria-label={title} hidden={matches.length === 0}>
        {matches.map((choice, at) => (
          <button
            key={choice.label}
            id={`${list}-${at}`}
            type="button"
            role="option"
            className="menu-item"
            tabIndex={-1}
            aria-selected={at === active}
            onPointerMove={() => setActive(at)}
            onClick={() => choose(choice)}
          >
            <span className={code ? 'mono' : undefined}>{choice.label.slice(0, MAX_SHOWN_CHARACTERS)}</span>
            {choice.hint && <small>{choice.hint}</small>}
          </button>
        ))}
      </div>
      {matches.length === 0 && <Empty title="No match">{empty}</Empty>}
    </Dialog>
  );
}
