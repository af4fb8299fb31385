import { type FormEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import type { RingPicture } from '../../engine/index.ts';
import { client } from '../client/client.ts';
import { select, useSelection } from '../state/selection.ts';

interface FindKeyProps {
  readonly columns: RingPicture['keyColumns'];
  readonly onClose: () => void;
}

/** Selects a partition key as it is typed, whether or not the table holds it. */
export function FindKey({ columns, onClose }: FindKeyProps): ReactNode {
  const [problem, setProblem] = useState<string>();
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector('input')?.focus(), []);

  const find = async (event: FormEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    const parts = [...event.currentTarget.querySelectorAll('input')].map(({ value }) => value);
    if (parts.includes('')) return setProblem(undefined);
    const { keyspace, table } = useSelection.getState();
    const { data, error } = await client.inspect('findKey', { keyspace, table, parts });
    setProblem(error?.message);
    if (data !== undefined) select({ partition: data });
  };
  return (
    <form ref={form} className="find-key" aria-label="Find a key" onChange={find} onSubmit={find}>
      {columns.map(({ name, type }) => (
        <label key={name}>
          <span className="mono truncate">{name}</span>
          <input
            className="mono"
            placeholder={`any ${type}`}
            autoComplete="off"
            autoCapitalize="off"
            spellCheck={false}
            onKeyDown={({ key }) => key === 'Escape' && onClose()}
          />
        </label>
      ))}
      {problem && (
        <p className="note bad" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}
