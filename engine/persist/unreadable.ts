/** Saved data that this version cannot open. */
export class Unreadable extends Error {}

export function damaged(cause: string): Unreadable {
  return new Unreadable(`The data is damaged: ${cause}.`);
}

/** Runs a reader. Whatever it trips over is a fault in the data, and is reported as that. */
export function reading<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof Unreadable
      ? error
      : damaged(`its parts do not fit together (${String(error).slice(0, 200)})`);
  }
}
