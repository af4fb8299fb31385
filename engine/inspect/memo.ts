const MAX_REMEMBERED = 12;

interface Remembered {
  readonly inputs: readonly unknown[];
  readonly value: unknown;
}

const memory = new WeakMap<object, Map<string, Remembered>>();

/**
 * Works something out once for as long as `inputs` stay the same, so that scrolling a million rows counts them only once.
 * It is kept beside `owner` and never in it, and only the latest few answers are.
 */
export function memo<Result>(owner: object, name: string, inputs: readonly unknown[], compute: () => Result): Result {
  const known = memory.get(owner) ?? new Map<string, Remembered>();
  memory.set(owner, known);
  const old = known.get(name);
  const fresh = old?.inputs.length === inputs.length && old.inputs.every((input, i) => input === inputs[i]);
  const entry = fresh ? old : { inputs, value: compute() };
  known.delete(name);
  known.set(name, entry);
  if (known.size > MAX_REMEMBERED) known.delete(known.keys().next().value as string);
  return entry.value as Result;
}
