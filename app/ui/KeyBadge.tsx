import type { ReactNode } from 'react';

interface KeyBadgeProps {
  readonly kind: 'partition_key' | 'clustering' | 'static' | 'regular' | undefined;
  readonly descending?: boolean;
}

/** A column's Chebotko mark. A regular column has none. */
export function KeyBadge({ kind, descending }: KeyBadgeProps): ReactNode {
  if (kind === undefined || kind === 'regular') return null;
  const [mark, meaning] = {
    partition_key: ['K', 'partition key'],
    clustering: descending ? ['C↓', 'clustering column, descending'] : ['C↑', 'clustering column, ascending'],
    static: ['S', 'static column'],
  }[kind];
  return (
    <span className={`key-badge ${kind}`} role="img" aria-label={meaning} title={meaning}>
      {mark}
    </span>
  );
}
