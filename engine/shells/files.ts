import { invalid, type Lesson } from '../errors.ts';
import type { ShellHost } from './outcome.ts';

export const MAX_FILE_BYTES = 200e6;
const MAX_EXPORT_CHARACTERS = 200e6;

function refuse(name: string): never {
  throw invalid(`This shell has no files, so it cannot use ${name}.`);
}

export const NO_FILES: ShellHost = { readFile: refuse, writeFile: refuse };

/** A file's text, without any byte order mark. Bytes that are not of the encoding are refused, never replaced. */
export function decodeFile(bytes: Uint8Array, name: string, encoding = 'UTF-8', lesson?: Lesson): string {
  if (bytes.length > MAX_FILE_BYTES) throw invalid(`${name} is larger than the limit of ${MAX_FILE_BYTES / 1e6} MB.`);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    if (error instanceof RangeError) throw invalid(`Ringside does not know the encoding ${encoding}.`);
    throw invalid(`${name} is not ${encoding} text. Save it as UTF-8.`, lesson);
  }
}

/** What an export says if it is cancelled. */
export const UNFINISHED = { output: '', notices: ['The export stopped before the end, so no file was written.'] };

/** The lines of an export. It refuses to grow past what one string can hold. */
export class OutputLines {
  private characters = 0;

  constructor(readonly lines: string[]) {}

  add(line: string): void {
    this.characters += line.length + 1;
    if (this.characters > MAX_EXPORT_CHARACTERS) {
      throw invalid(
        `An export has at most ${MAX_EXPORT_CHARACTERS.toLocaleString('en')} characters. Export less at a time.`,
      );
    }
    this.lines.push(line);
  }
}
