/** All that the page knows of real clusters until it is attached to one. */
import type { ComponentType, ReactNode } from 'react';
import { later } from '../page/later.ts';
import { useDatabase } from '../state/database.ts';
import { SERVED_ID, useWorkspace } from '../workspaces/current.ts';
import type * as Views from './views.ts';

/** Whether the database is a real cluster. Undefined until a local server has said. */
export function useReal(): boolean | undefined {
  const isServed = useWorkspace(({ current }) => current?.id === SERVED_ID);
  const kind = useDatabase(({ served }) => served?.kind);
  return isServed && kind === undefined ? undefined : kind === 'real';
}

export function realView(name: keyof typeof Views): ComponentType {
  return later(async () => (await import('./views.ts'))[name]);
}

/** A view that gives way to its counterpart for a real cluster. */
export function orReal(Usual: ComponentType, name: keyof typeof Views): ComponentType {
  const RealView = realView(name);
  return function Either(): ReactNode {
    const real = useReal();
    if (real === undefined) return null;
    return real ? <RealView /> : <Usual />;
  };
}
