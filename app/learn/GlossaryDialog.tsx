import { type ReactNode, useState } from 'react';
import { GLOSSARY } from '../../engine/index.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Empty } from '../ui/states.tsx';
import { Prose } from './Prose.tsx';

export function GlossaryDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const [search, setSearch] = useState('');
  const wanted = search.trim().toLowerCase();
  const terms = GLOSSARY.filter(({ name, meaning }) => `${name} ${meaning}`.toLowerCase().includes(wanted));
  return (
    <Dialog title="Glossary" onClose={onClose} wide>
      <input
        type="search"
        aria-label="Find a term"
        placeholder="Find a term"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      {terms.length === 0 && <Empty title="No term mentions that" />}
      <dl className="glossary">
        {terms.map(({ id, name, meaning }) => (
          <div key={id}>
            <dt>{name}</dt>
            <dd>
              <Prose text={meaning} />
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
