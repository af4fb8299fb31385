/** Somewhere to keep values that survive structured cloning, each under a key. */
export interface Store {
  readAll(): Promise<ReadonlyMap<string, unknown>>;
  /** Makes all the changes or none, and resolves once they would survive a crash. `undefined` deletes a key. */
  write(changes: ReadonlyMap<string, unknown>): Promise<void>;
}
