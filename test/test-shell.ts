import { Database } from '../engine/database.ts';
import { invalid } from '../engine/errors.ts';
import { Shell } from '../engine/shells/cqlsh/shell.ts';
import { splitScript } from '../engine/shells/cqlsh/split.ts';
import type { Outcome, RunOptions } from '../engine/shells/outcome.ts';

/** A shell on an empty database, with a map for its disk. */
export class TestShell {
  readonly files = new Map<string, string | Uint8Array>();
  readonly shell = new Shell(
    Database.inMemory({ seed: 1, now: () => Date.UTC(2027, 0, 4) }).session({ strict: false }),
    {
      readFile: (name) => {
        const file = this.files.get(name);
        if (file === undefined) throw invalid(`There is no file ${name}.`);
        return typeof file === 'string' ? new TextEncoder().encode(file) : file;
      },
      writeFile: (name, text) => this.files.set(name, text),
    },
  );

  /** Starts inside a keyspace `k` with these tables. */
  static with(definitions: string): TestShell {
    const test = new TestShell();
    const keyspace =
      "CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3}; USE k;";
    const refused = test.runAll(keyspace + definitions).find(({ error }) => error);
    if (refused) throw new Error(refused.error?.message);
    return test;
  }

  runAll(script: string, options?: RunOptions): Outcome[] {
    return splitScript(script).map((statement) => this.shell.run(statement, options));
  }

  /** The outcome of the script's last statement. */
  run(script: string, options?: RunOptions): Outcome {
    return this.runAll(script, options).slice(-1)[0];
  }
}
