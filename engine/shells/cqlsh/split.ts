import { locator } from '../locate.ts';
import type { ScriptStatement } from '../outcome.ts';
import { NEXT_PROMPTED, NOTICES, Scanner } from './scanner.ts';
import { commandOf, isTool } from './words.ts';

const BATCH_START = /begin\b(?!\s*(?:;|transaction\b|work\b))/iy;
const BATCH_END = /\bapply\s+batch\s*$/i;
/** In a tool's arguments `--full`, `-- -100` and `move -- ab` are no comments. */
const TOOL_ARGUMENT = /--(?:\S|\s+-?\d)|(?<=\bmove )--|(?<=\S)\/\//y;
const COPY_GOES_ON = /\s*(?:with|and|;)(?!\w)/iy;
const COPY_IS_WHOLE = /\b(?:to|from)\s*(?:stdin|stdout|'[^']*')(?:.*=\s*(?:'.*'|[\w.-]+))?\s*$/is;
const READS_STDIN = /\bfrom\s+stdin\b/i;
const STDIN_BLOCK = /[^\r\n]*(?:\r\n?|\n|$)(.*?)(^[ \t]*\\?\.[ \t]*$|$(?!.))/msy;
/** `:ring` takes the lines after it, which are pasted from `nodetool ring`. */
const RING_BLOCK = /:ring[ \t;]*$.*?(?:^[ \t]*:end\b|$(?!.))/imsy;

interface Ending {
  readonly end: number;
  readonly complete: boolean;
}

/**
 * Cuts a script into statements, lazily. CQL ends at a semicolon, and a batch at the one after APPLY BATCH. The shell's
 * own commands also end with their line; COPY does so once nothing more of it follows.
 */
export function* statementsOf(script: string): Generator<ScriptStatement> {
  const scanner = new Scanner(script);
  const locate = locator(script);
  for (scanner.skipGap(); !scanner.done; scanner.skipGap()) {
    const start = scanner.position;
    const command = commandOf(script, start);
    let { end, complete } = command ? scanCommand(scanner, command) : scanCql(scanner);
    const { source, notices } = scanner.take(start, end);
    let stdin: string | undefined;
    if (command === 'COPY' && READS_STDIN.test(source.replace(/'[^']*'/g, ''))) {
      ({ stdin, end, complete } = scanStdin(scanner));
    } else if (!complete && !scanner.unclosed && command !== ':') notices.push(NOTICES.semicolon);
    else if (complete && !command && script[end - 1] !== ';') notices.push(NOTICES.endedAtPrompt);
    const { line, column } = locate(start);
    yield { text: script.slice(start, end), start, end, line, column, complete, source, notices, stdin };
  }
}

export function splitScript(script: string): ScriptStatement[] {
  return [...statementsOf(script)];
}

/** The `:` command or tool that starts here in another language's script. It is cut and mended as it is in cqlsh. */
export function toolAt(script: string, start: number): Omit<ScriptStatement, 'line' | 'column'> {
  const [{ text, end, complete, source, notices }] = statementsOf(script.slice(start));
  return { text, start, end: start + end, complete, source, notices };
}

function scanCql(scanner: Scanner): Ending {
  const inBatch = scanner.peek(BATCH_START) !== undefined;
  const reach = new Reach(scanner, inBatch);
  for (reach.skipPlainText(); !scanner.done; reach.skipPlainText()) {
    const mark = scanner.text[scanner.position];
    if (mark === '\n' && !inBatch && scanner.peek(NEXT_PROMPTED)) return { end: reach.end, complete: true };
    const ends = mark === ';' && (!inBatch || BATCH_END.test(reach.takeCode()));
    reach.step();
    if (ends) return { end: reach.end, complete: true };
  }
  return { end: reach.end, complete: false };
}

function scanCommand(scanner: Scanner, command: string): Ending {
  const block = scanner.peek(RING_BLOCK);
  if (block) {
    scanner.position += block.length;
    return { end: scanner.position, complete: /:end$/i.test(block) };
  }
  const reach = new Reach(scanner, command === 'COPY');
  const mayEnd = (): boolean => command !== 'COPY' || (COPY_IS_WHOLE.test(reach.code) && !scanner.peek(COPY_GOES_ON));
  for (reach.skipPlainText(); !scanner.done; reach.skipPlainText()) {
    const { position, text } = scanner;
    const character = text[position];
    if ((character === '\n' || character === '\r') && mayEnd()) break;
    // A stray apostrophe in a command must not swallow the rest of the script.
    const isPlain = command !== 'COPY' && scanner.peek(/(['"])(?![^\r\n]*?\1)/y) !== undefined;
    if (isPlain) reach.pass(1);
    else if (isTool(command) && scanner.peek(TOOL_ARGUMENT)) reach.pass(2);
    else reach.step();
    if (character === ';') return { end: reach.end, complete: true };
  }
  // The line that a prompt has yet to read may hold the options of a COPY.
  return {
    end: reach.end,
    complete: !scanner.unclosed && (command !== 'COPY' || scanner.peek(/\s*\S/y) !== undefined),
  };
}

function scanStdin(scanner: Scanner): Ending & { stdin: string } {
  STDIN_BLOCK.lastIndex = scanner.position;
  const [block, stdin, terminator] = STDIN_BLOCK.exec(scanner.text) ?? ['', '', ''];
  scanner.position += block.length;
  return { stdin, end: scanner.position, complete: terminator !== '' };
}

/** Follows a scanner through one statement, to know where its code ends: trailing blanks and comments are left out. */
class Reach {
  end: number;
  /** The code so far, with a space for each comment, if `keepsCode`. */
  code = '';

  constructor(
    private readonly scanner: Scanner,
    private readonly keepsCode: boolean,
  ) {
    this.end = scanner.position;
  }

  skipPlainText(): void {
    const from = this.scanner.position;
    this.scanner.skipPlainText();
    const plain = this.scanner.text.slice(from, this.scanner.position);
    const length = plain.trimEnd().length;
    if (length > 0) this.end = from + length;
    if (this.keepsCode) this.code += plain;
  }

  step(): void {
    const from = this.scanner.position;
    const isCode = this.scanner.step();
    if (isCode) this.end = this.scanner.position;
    if (this.keepsCode) this.code += isCode ? this.scanner.text.slice(from, this.end).replace(/[‘’]/g, "'") : ' ';
  }

  pass(length: number): void {
    this.scanner.position += length;
    this.end = this.scanner.position;
  }

  takeCode(): string {
    const { code } = this;
    this.code = '';
    return code;
  }
}
