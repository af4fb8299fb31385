import type { Reply } from './protocol.ts';

/** Turns whatever `work` gives or throws into data. */
export async function reply<Data>(work: () => Data | Promise<Data>): Promise<Reply<Data>> {
  try {
    return { data: await work() };
  } catch (error) {
    return { error: { message: messageOf(error) } };
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}
