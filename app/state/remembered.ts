import { createJSONStorage, type PersistOptions } from 'zustand/middleware';

interface Memory {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/** If the browser will not keep things, the page carries on without. */
function lenient(storage: () => Memory): Memory {
  return {
    getItem: (key) => attempt(() => storage().getItem(key)),
    setItem: (key, value) => void attempt(() => storage().setItem(key, value)),
    removeItem: (key) => void attempt(() => storage().removeItem(key)),
  };
}

/** For conveniences, such as the theme. */
export const conveniences = lenient(() => localStorage);

/** The same, for this tab alone. */
export const tabMemory = lenient(() => sessionStorage);

function attempt<Result>(use: () => Result): Result | null {
  try {
    return use();
  } catch {
    return null;
  }
}

/** Options for zustand's `persist` that make part of a store outlast a reload. */
export function remembered<State, Kept>(name: string, partialize: (state: State) => Kept): PersistOptions<State, Kept> {
  return { name: `ringside:${name}`, storage: createJSONStorage(() => conveniences), partialize };
}
