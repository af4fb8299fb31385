import { Popover } from 'radix-ui';
import { createContext, type ReactNode, use } from 'react';
import Markdown, { type Components } from 'react-markdown';
import { GLOSSARY, type Term } from '../../engine/index.ts';

/** A lesson's own terms. They come before the glossary's. */
export const OwnTerms = createContext<readonly Term[]>([]);

function Link({ href = '', children }: { readonly href?: string; readonly children?: ReactNode }): ReactNode {
  const term = [...use(OwnTerms), ...GLOSSARY].find(({ id }) => href === `term:${id}`);
  if (term) {
    return (
      <Popover.Root>
        <span className="term">
          <Popover.Trigger>{children}</Popover.Trigger>
        </span>
        <Popover.Portal container={document.querySelector('main')}>
          <Popover.Content className="term-card" aria-label={term.name} sideOffset={4} collisionPadding={8}>
            <strong>{term.name}</strong>
            <Prose text={term.meaning} />
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
    );
  }
  if (!/^https?:\/\//i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

const BLOCK = ['p', 'ul', 'ol', 'li', 'pre', 'blockquote', 'br'];
const INLINE = ['a', 'code', 'em', 'strong'];
const COMPONENTS: Components = { a: Link };

interface ProseProps {
  readonly text: string;
  /** For a label, which can hold no paragraphs. */
  readonly inline?: boolean;
}

/** Markdown from anyone. HTML shows as text, and there are no images, so it can run nothing and fetch nothing. */
export function Prose({ text, inline }: ProseProps): ReactNode {
  const content = (
    <Markdown
      allowedElements={inline ? INLINE : [...INLINE, ...BLOCK]}
      unwrapDisallowed
      components={COMPONENTS}
      urlTransform={String}
    >
      {text}
    </Markdown>
  );
  return inline ? <span className="prose">{content}</span> : <div className="prose">{content}</div>;
}
