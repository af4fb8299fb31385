/** Code that the first result can do without is not asked for until that result shows, so the network is left to it. */
import { type ComponentType, lazy } from 'react';

let holds = 0;
let release: () => void;

export const afterFirstResult = new Promise<void>((resolve) => {
  release = resolve;
});

/** Says that the first result is still on its way, until the function that it gives is called. */
export function awaitingResult(): () => void {
  holds++;
  // One wait may lead to the next, as running a query leads to reading its rows.
  return () => void setTimeout(() => --holds === 0 && release());
}

/** A component whose code is fetched when it is first drawn. */
export function later<Props>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  return lazy(async () => ({ default: await afterFirstResult.then(load) })) as ComponentType<Props>;
}
