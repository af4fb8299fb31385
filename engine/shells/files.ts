import { invalid, type Span } from '../errors.ts';
import type { ShellHost } from './outcome.ts';

function refuse(name: string): never {
  throw invalid(`This shell has no files, so it cannot use ${name}.`);
}

export const NO_FILES: ShellHost = { readFile: refuse, writeFile: refuse };

/** A file's text, without any byte order mark. Bytes that are not of the encoding are refused, never replaced. */
export function decodeFile(bytes: Uint8Array, name: string, encoding = 'UTF-8', span?: Span): string {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    if (error instanceof RangeError) throw invalid(`Ringside does not know the encoding ${encoding}.`, { span });
    throw invalid(`${name} is not ${encoding} text. Save it as UTF-8.`, { span });
  }
}
