import type { ReactNode } from 'react';

interface StateProps {
  readonly title: string;
  /** What to do next. */
  readonly children?: ReactNode;
}

export function Empty({ title, children }: StateProps): ReactNode {
  return (
    <div className="state">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <div className="state" role="status">
      Loading…
    </div>
  );
}

export function Failure({ title, children }: StateProps): ReactNode {
  return (
    <div className="state" role="alert">
      <strong>{title}</strong>
      {children}
    </div>
  );
}
