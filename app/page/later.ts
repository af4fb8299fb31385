import { type ComponentType, lazy } from 'react';

/** A component whose code is fetched when it is first drawn, and so does not hold up the first screen. */
export function later(load: () => Promise<ComponentType>): ComponentType {
  return lazy(async () => ({ default: await load() }));
}
