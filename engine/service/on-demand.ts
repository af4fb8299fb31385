/** Fetches `rest.ts`, which the page's worker starts without. */
import { assert } from '../errors.ts';
import type * as Rest from './rest.ts';

const NOT_FETCHED = 'Part of Ringside could not be fetched, so nothing was done. Reload the page when you are online.';

let fetched: typeof Rest | undefined;

export async function fetchRest(): Promise<void> {
  fetched ??= await import('./rest.ts').catch((cause) => Promise.reject(new Error(NOT_FETCHED, { cause })));
}

/**
 * What the page's build puts in the place of each function of `rest.ts`.
 * @public
 */
export function standIn(name: keyof typeof Rest): (...args: unknown[]) => unknown {
  return (...args) => {
    assert(fetched, `the starter sample does without ${name}()`);
    return Reflect.apply(fetched[name], undefined, args);
  };
}
