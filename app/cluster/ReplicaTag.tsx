import type { ReactNode } from 'react';
import type { Copy, NodeRef } from '../../engine/index.ts';
import { NodeTag } from './NodeTag.tsx';

/** What is worth saying of a replica's copy. A current one needs no words. */
export const COPY_WORDS: Readonly<Record<Copy, string | undefined>> = {
  current: undefined,
  stale: 'stale',
  missing: 'no copy',
  unchecked: 'may differ',
};

export function ReplicaTag({ node, copy = 'current' }: { readonly node: NodeRef; readonly copy?: Copy }): ReactNode {
  return (
    <span className="replica-tag">
      <NodeTag node={node} showState />
      {COPY_WORDS[copy] && <mark className="flag">{COPY_WORDS[copy]}</mark>}
    </span>
  );
}
