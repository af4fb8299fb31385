import { createJSONStorage, type PersistOptions } from 'zustand/middleware';

/** For conveniences, such as the theme. If the browser will not keep them, the page carries on without. */
export const conveniences = {
  getItem: (key: string): string | null => attempt(() => localStorage.getItem(key)),
  setItem: (key: string, value: string): void => void attempt(() => localStorage.setItem(key, value)),
  removeItem: (key: string): void => void attempt(() => localStorage.removeItem(key)),
};

function attempt<Result>(use: () => Result): Result | null {
  try {
    return use();
  } catch {
    return null;
  }
}

/** Options for zustand's `persist` that make a store outlast a reload. */
export function remembered<State>(name: string): PersistOptions<State> {
  return { name: `ringside:${name}`, storage: createJSONStorage(() => conveniences) };
}
