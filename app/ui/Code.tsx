import type { ReactNode } from 'react';
import { HIGHLIGHTERS } from '../../engine/index.ts';

/** CQL to read and copy, in the editor's colours. */
export function Code({ text }: { readonly text: string }): ReactNode {
  const pieces: ReactNode[] = [];
  let open = '';
  for (const line of text.split('\n')) {
    if (pieces.length > 0) pieces.push('\n');
    for (let at = open ? 0 : line.search(/\S|$/), done = 0; at < line.length; at += line.slice(at).search(/\S|$/)) {
      const stroke = HIGHLIGHTERS.cql(line, at, open);
      pieces.push(
        <span key={pieces.length} className={stroke.colour && `cql-${stroke.colour}`}>
          {line.slice(done, stroke.end)}
        </span>,
      );
      open = stroke.open;
      at = done = stroke.end;
    }
  }
  return <pre className="code">{pieces}</pre>;
}
