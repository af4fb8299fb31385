/** Plain data that a screen keeps with the workspace. It is saved, exported and shared along with the scripts. */
import * as v from 'valibot';
import { useNotebook, writePage } from './notebook.ts';

/** Undefined if there is no such note, or if it has another shape. */
export function useNote<Schema extends v.GenericSchema>(
  name: string,
  schema: Schema,
): v.InferInput<Schema> | undefined {
  const note = useNotebook(({ pages }) => pages.get(`note/${name}`));
  return v.is(schema, note) ? note : undefined;
}

export function writeNote(name: string, note: unknown): void {
  writePage(`note/${name}`, note);
}
