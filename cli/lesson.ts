import { checkLesson } from '../engine/index.ts';
import { readScript } from './files.ts';

/** Checks each lesson file, and tells whether all are sound. Faults go to standard error as `FILE:LINE: message`. */
export async function checkLessons(files: readonly string[]): Promise<boolean> {
  let sound = true;
  for (const file of files) {
    const script = await readScript(file).catch((error: Error) => console.error(`error: ${error.message}`));
    sound &&= script !== undefined;
    if (!script) continue;
    const { name, text } = script;
    const faults = await checkLesson(text);
    for (const { line, message } of faults) console.error(`${name}:${line}: ${message}`);
    if (faults.length === 0) console.log(`${name}: sound`);
    else sound = false;
  }
  return sound;
}
