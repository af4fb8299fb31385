import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createInterface, type Interface } from 'node:readline';
import { setImmediate } from 'node:timers/promises';
import {
  Database,
  type Language,
  type LanguageName,
  type LanguageShell,
  loadLanguage,
  type ScriptStatement,
  Shell,
  type ShellOutcome,
} from '../engine/index.ts';
import { DISK } from './files.ts';
import { remarks } from './report.ts';

const HISTORY_LINES = 1000;
const END_OF_ROWS = /^\s*\\?\.\s*$/;

/** Reads statements until EXIT or the end of input, and tells whether a script that was piped in had no refusal. */
export async function prompt(name: LanguageName): Promise<boolean> {
  const language = await loadLanguage(name);
  const reader = new Prompt(language, language.open(Database.inMemory().session({ strict: false }), DISK));
  await reader.read();
  return reader.interactive || !reader.refused;
}

class Prompt {
  readonly interactive = Boolean(process.stdin.isTTY && process.stdout.isTTY);
  refused = false;
  private readonly historyFile = process.env.RINGSIDE_HISTORY ?? join(homedir(), '.ringside_history');
  private readonly terminal: Interface;
  private readonly lines: AsyncIterator<string>;
  /** The lines of a statement that has not ended yet. */
  private pending = '';
  private awaitsRows = false;
  private running = false;

  constructor(
    private readonly language: Language,
    private readonly shell: LanguageShell,
  ) {
    this.terminal = createInterface({
      input: process.stdin,
      output: this.interactive ? process.stdout : undefined,
      history: this.interactive ? this.savedHistory() : [],
      historySize: HISTORY_LINES,
      crlfDelay: Infinity,
      completer: (line: string) => completions(language, shell, this.pending, line),
    });
    this.lines = this.terminal[Symbol.asyncIterator]();
    this.terminal.on('SIGINT', () => {
      this.pending = '';
      this.awaitsRows = false;
      this.terminal.write('', { ctrl: true, name: 'e' });
      process.stdout.write('^C\n');
      if (!this.running) this.terminal.write('', { ctrl: true, name: 'u' });
      if (this.running) this.running = false;
      else this.show(this.promptText());
    });
  }

  async read(): Promise<void> {
    if (this.interactive) console.log('Ringside, on a fresh database. help and :help list the commands; exit leaves.');
    for (let open = true; open; ) {
      const line = await this.ask(this.promptText());
      this.pending += `${line ?? ''}\n`;
      if (line === undefined) open = false;
      else if (this.interactive && line.trim() !== '') this.remember(line);
      if (line !== undefined && this.awaitsRows && !END_OF_ROWS.test(line)) continue;
      const statements = [...this.language.statementsOf(this.pending)];
      const unfinished = open && statements.at(-1)?.complete === false ? statements.pop() : undefined;
      this.pending = unfinished ? this.pending.slice(unfinished.start) : '';
      this.awaitsRows = unfinished?.stdin !== undefined;
      if (!(await this.runAll(statements))) break;
    }
    this.terminal.close();
  }

  /** False once one of them was EXIT. */
  private async runAll(statements: readonly ScriptStatement[]): Promise<boolean> {
    for (const statement of statements) {
      const outcome = await this.run(statement);
      if (outcome.action === 'exit') return false;
      if (outcome.action === 'clear') console.clear();
      if (outcome.error) this.refused = true;
      if (outcome.output) await this.print(outcome);
      process.stderr.write(remarks(outcome, statement));
      if (outcome.rest) break;
    }
    return true;
  }

  /** A long command goes in turns, so that Ctrl+C is heard and leaves it where it is. */
  private async run(statement: ScriptStatement): Promise<ShellOutcome> {
    this.running = true;
    let outcome = this.shell.run(statement, { inTurns: this.interactive });
    while (outcome.rest) {
      await setImmediate();
      if (!this.running) break;
      outcome = outcome.rest.run();
    }
    this.running = false;
    return outcome;
  }

  private async print({ output, result }: ShellOutcome): Promise<void> {
    const { PAGING = false, pageSize = 0 } = this.shell instanceof Shell ? this.shell.settings : {};
    const rowCount = result?.kind === 'rows' ? result.rows.length : 0;
    const pageCount = this.interactive && PAGING && pageSize > 0 ? Math.max(Math.ceil(rowCount / pageSize), 1) : 1;
    const lines = (result ? `\n${output}\n` : output).split('\n');
    const height = Math.ceil(lines.length / pageCount);
    for (let start = 0; start < lines.length; start += height) {
      if (start > 0 && (await this.ask('---MORE--- (Enter goes on, q stops) ')) !== '') return;
      console.log(lines.slice(start, start + height).join('\n'));
    }
  }

  private promptText(): string {
    const text = this.shell.prompt;
    if (this.awaitsRows) return '[copy] ';
    return this.pending ? '... '.padStart(text.length) : text;
  }

  private show(text: string): void {
    this.terminal.setPrompt(text);
    if (this.interactive) this.terminal.prompt();
  }

  private async ask(text: string): Promise<string | undefined> {
    this.show(text);
    return (await this.lines.next()).value;
  }

  private savedHistory(): string[] {
    const saved = existsSync(this.historyFile) ? readFileSync(this.historyFile, 'utf8') : '';
    return saved.split('\n').filter(Boolean).slice(-HISTORY_LINES).reverse();
  }

  private remember(line: string): void {
    try {
      appendFileSync(this.historyFile, `${line}\n`, { mode: 0o600 });
    } catch {
      // With a home folder that cannot be written, history lasts for this run alone.
    }
  }
}

/** The ways to finish the word before the cursor, and that word. Keywords follow the case that it was begun in. */
export function completions(
  language: Language,
  shell: LanguageShell,
  earlierLines: string,
  line: string,
): [string[], string] {
  const typed = earlierLines + line;
  const last = [...language.statementsOf(typed)].at(-1);
  const text = last && !last.text.endsWith(';') ? typed.slice(last.start) : '';
  const { from, options } = shell.complete(text, text.length);
  const word = text.slice(from);
  const matching = options.filter(({ label }) => label.toLowerCase().startsWith(word.toLowerCase()));
  const spelt = matching.map(({ label, kind }) =>
    kind === 'keyword' && /[a-z]$/.test(word) ? label.toLowerCase() : label,
  );
  return [[...new Set(spelt.map((label) => word + label.slice(word.length)))], word];
}
