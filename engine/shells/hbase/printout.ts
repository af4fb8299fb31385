import { checkLimit } from './ruby/limits.ts';

const MAX_CHARACTERS = 2 ** 28;

/** What one statement prints. */
export class Printout {
  /** Without its last line break. */
  text = '';
  /** Those past `maxLines` are only counted. */
  lines = 0;
  private midLine = false;

  constructor(readonly maxLines = Infinity) {}

  /** Prints to the end of a line, which `write` may have begun. */
  print(line: string): void {
    const startsAnother = !this.midLine && ++this.lines > 1;
    this.midLine = false;
    if (this.lines > this.maxLines) return;
    this.text = startsAnother ? `${this.text}\n${line}` : this.text + line;
    checkLimit(this.text.length, MAX_CHARACTERS, 'characters of output from one statement');
  }

  /** Adds no line break of its own. */
  write(text: string): void {
    const lines = text.split('\n');
    const unfinished = lines.pop();
    for (const line of lines) this.print(line);
    if (!unfinished) return;
    this.print(unfinished);
    this.midLine = true;
  }
}
