/** All that the page knows of real clusters until it is attached to one. */
import type { ComponentType, ReactNode } from 'react';
import { SERVER_KIND } from '../client/token.ts';
import { later } from '../page/later.ts';
import { useServed } from '../workspaces/current.ts';
import type * as Views from './views.ts';

export function useReal(): boolean {
  return useServed() && SERVER_KIND === 'real';
}

export function realView(name: keyof typeof Views): ComponentType {
  return later(async () => (await import('./views.ts'))[name]);
}

/** A view that gives way to its counterpart for a real cluster. */
export function orReal(Usual: ComponentType, name: keyof typeof Views): ComponentType {
  const RealView = realView(name);
  return function Either(): ReactNode {
    return useReal() ? <RealView /> : <Usual />;
  };
}
