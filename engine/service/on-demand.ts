/** Fetches `rest.ts`, which the page's worker starts without. */
import { NotFetched } from '../errors.ts';
import type * as Rest from './rest.ts';

let fetched: typeof Rest | undefined;

export async function fetchRest(): Promise<void> {
  fetched ??= await import('./rest.ts');
}

/** What the page's build puts in the place of each function of `rest.ts`. */
export function standIn(name: keyof typeof Rest): (...args: unknown[]) => unknown {
  return (...args) => {
    if (!fetched) throw new NotFetched(name);
    return Reflect.apply(fetched[name], undefined, args);
  };
}

/** Does `work`, and if that turns out to need the rest of the engine, fetches it and does `work` again. */
export async function withRestIfNeeded<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof NotFetched)) throw error;
  }
  await fetchRest();
  return work();
}
