import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Database, type LanguageName, loadLanguage } from '../../engine/index.ts';
import { type Example, ROOT } from './examples.ts';

const SHELLS: Readonly<Record<string, LanguageName>> = { cql: 'cql', ruby: 'hbase', 'cassandra-cli': 'cli' };
/** `recipes.test.ts` runs the recipes, and `package.test.ts` the programs. */
const LEFT_ALONE = ['cql recipe', 'js', 'text synopsis', 'text formula'];
const ADDRESS = /127\.0\.0\.1:\d+/g;

/** Servers take free ports here, so a port matches any other. */
function patternOf(shown: string): RegExp {
  const literal = shown.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`^${literal.replaceAll('…', '.*').replace(/(?<=127\\\.0\\\.0\\\.1:)\d+/g, '\\d+')}$`);
}

function trimmed(text: string): string {
  return text.replace(/[ \r]+$/gm, '').replace(/^\n+|\n+$/g, '');
}

/** Does what a page's blocks say, in order, with a folder and a database of its own. Any fault is thrown. */
export class Reader {
  private readonly folder = mkdtempSync(join(tmpdir(), 'ringside-reader-'));
  private readonly session = Database.inMemory({ seed: 1 }).session({ strict: false });
  private readonly children: ChildProcess[] = [];
  /** Where the page's last server really listens. */
  private address: string | undefined;

  async follow(examples: readonly Example[]): Promise<void> {
    let printed: string | undefined;
    for (const [at, { fence, text }] of examples.entries()) {
      const later = examples.slice(at + 1);
      const file = /^\w+ file=(\S+)$/.exec(fence)?.[1];
      const before = printed;
      printed = undefined;
      if (file) {
        if (!later.some((example) => example.text.includes(file))) throw new Error(`No example uses ${file}.`);
        writeFileSync(join(this.folder, file), text);
      } else if (fence === 'text output') {
        if (before === undefined || !patternOf(trimmed(text)).test(trimmed(before)))
          throw new Error(`The page shows\n${text}but the example printed\n${before}`);
      } else if (fence === 'sh') {
        for (const line of text.trim().split('\n')) printed = await this.type(line.replace(/\s+#.*/, ''));
      } else if (Object.hasOwn(SHELLS, fence)) {
        printed = await this.run(SHELLS[fence], text, later[0]?.fence === 'text output');
      } else if (!LEFT_ALONE.includes(fence)) {
        throw new Error(`No test runs a block marked "${fence}". docs/development.md lists the marks.\n${text}`);
      }
    }
  }

  async close(): Promise<void> {
    const running = this.children.filter((child) => child.kill());
    await Promise.all(running.map((child) => once(child, 'close')));
    rmSync(this.folder, { recursive: true });
  }

  private async run(name: LanguageName, script: string, isShown: boolean): Promise<string> {
    const language = await loadLanguage(name);
    const shell = language.open(this.session, {
      readFile: (file) => readFileSync(join(this.folder, file)),
      writeFile: (file, text) => writeFileSync(join(this.folder, file), text),
    });
    const outputs = Array.from(language.statementsOf(script), (each) => {
      const { statement, output, error } = shell.run(each);
      if (error && !isShown) throw new Error(`${statement}\n${error.message}`);
      return error?.message ?? output;
    });
    return outputs.filter(Boolean).join('\n');
  }

  private async type(line: string): Promise<string> {
    // That is what is running now.
    if (line === 'npm test') return '';
    const [, inClone, rest] = /^(?:(npm start|npm run -s ringside --)|ringside)(?: (.*))?$/.exec(line) ?? [];
    if (!inClone && !rest) throw new Error(`No test can run: ${line}`);
    const args = rest?.split(' ') ?? [];
    const cwd = inClone ? ROOT : this.folder;
    if (args.length === 0) return this.launch(['--port', '0'], cwd, /http:.*\n/);
    if (args[0] === 'attach') {
      if (!this.address) throw new Error(`The page has started no server for: ${line}`);
      return this.launch(['attach', this.address, ...args.slice(2), '--explore-port', '0'], cwd, /http:.*\n/);
    }
    if (args[0] !== 'serve') return this.launch(args, cwd);
    const printed = await (args.includes('--explore')
      ? this.launch([...args, '--port', '0', '--explore-port', '0'], cwd, /http:.*\n/)
      : this.launch([...args, '--port', '0'], cwd, /\n/));
    this.address = printed.match(ADDRESS)?.[0];
    return printed;
  }

  /** Gives the command's standard output when it has succeeded or, for a server, when it is `ready`. */
  private launch(args: readonly string[], cwd: string, ready?: RegExp): Promise<string> {
    const child = spawn(process.execPath, [join(ROOT, 'dist/cli/ringside.js'), ...args], { cwd });
    this.children.push(child);
    let [output, errors] = ['', ''];
    return new Promise((resolve, reject) => {
      child.stderr.on('data', (text) => (errors += text));
      child.stdout.setEncoding('utf8').on('data', (text) => {
        output += text;
        if (ready?.test(output)) resolve(output);
      });
      child.on('close', (status) =>
        status === 0 && !ready ? resolve(output) : reject(new Error(`ringside ${args.join(' ')} ended.\n${errors}`)),
      );
    });
  }
}
