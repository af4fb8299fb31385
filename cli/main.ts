#!/usr/bin/env node
// Each command loads only its own code, which keeps start-up short.
import { Command, InvalidArgumentError, Option } from 'commander';
import type { LanguageName } from '../engine/index.ts';
import manifest from '../package.json' with { type: 'json' };
import type { AttachFlags } from './attach/attach.ts';
import { isPortTaken } from './listen.ts';
import type { ServeOptions } from './serve.ts';

const CQL_PORT = 9042;
const LANGUAGES: readonly LanguageName[] = ['cql', 'hbase', 'cli'];

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
}

function languageOption(): Option {
  return new Option('--lang <language>', 'the language of the statements').choices(LANGUAGES).default('cql');
}

const program = new Command('ringside')
  .description(`${manifest.description}.\nWithout a command, serves the app on 127.0.0.1.`)
  .version(manifest.version)
  .enablePositionalOptions()
  .helpCommand(true)
  .allowExcessArguments()
  .option('--port <number>', 'the port of the app (default: 7042; 0 for any that is free)', parsePort)
  .option('--no-open', 'do not open a browser')
  .action(async ({ port, open }: { port?: number; open: boolean }) => {
    if (program.args.length > 0) throw new Error(`There is no command ${program.args[0]}. See ringside --help.`);
    const { serveApp } = await import('./app.ts');
    await serveApp(port, open && process.stdout.isTTY);
  });

program
  .command('run')
  .description('run scripts on a fresh database')
  .argument('<files...>', 'the scripts, in order; - is standard input')
  .addOption(languageOption())
  .option('--json', 'print one line of JSON for each statement', false)
  .action(async (files: string[], { lang, json }: { lang: LanguageName; json: boolean }) => {
    const { runFiles } = await import('./run.ts');
    if (!(await runFiles(files, lang, json))) process.exitCode = 1;
  });

program
  .command('shell')
  .description('open a prompt on a fresh database')
  .allowExcessArguments(false)
  .addOption(languageOption())
  .action(async ({ lang }: { lang: LanguageName }) => {
    const { prompt } = await import('./prompt.ts');
    if (!(await prompt(lang))) process.exitCode = 1;
  });

program
  .command('serve')
  .description("speak Cassandra's native protocol on 127.0.0.1, for cqlsh and drivers")
  .allowExcessArguments(false)
  .option('--port <number>', 'the port; 0 for any that is free', parsePort, CQL_PORT)
  .option('--init <files...>', 'scripts to run on a new database, before the port opens')
  .option('--data <folder>', 'keep the database in this folder, and not in memory alone')
  .option('--explore', 'also serve the explorer, to watch the statements and the data')
  .option('--explore-port <number>', 'the port of the explorer (default: 7142; 0 for any that is free)', parsePort)
  .option('--no-open', 'do not open the explorer in a browser')
  .action(async (options: ServeOptions) => {
    const { serve } = await import('./serve.ts');
    await serve(options);
  });

program
  .command('attach')
  .description('explore a real Cassandra cluster, read-only unless --write is given')
  .argument('<host>', 'any node, as HOST or HOST:PORT')
  .allowExcessArguments(false)
  .option('--user <name>', 'log in; the password is asked for, or read from RINGSIDE_PASSWORD')
  .option('--dc <name>', "the local data centre (default: the named node's)")
  .option('--tls', "encrypt, and verify each node's certificate")
  .option('--no-tls', 'allow a password to cross the network unencrypted')
  .option('--ca <file>', 'trust this authority, in PEM format; implies --tls')
  .option('--tls-name <name>', "the name on the nodes' certificates, if it is not their address or HOST")
  .option('--cert <file>', 'a client certificate, in PEM format')
  .option('--key <file>', 'the key of that certificate')
  .option('--write', 'allow statements that change the cluster', false)
  .option('--no-trace', 'do not have the cluster trace statements')
  .option('--explore-port <number>', 'the port of the explorer (default: 7142; 0 for any that is free)', parsePort)
  .option('--no-open', 'do not open a browser')
  // The error for an unknown option would print the password.
  .addOption(new Option('-p, --password [text]').hideHelp())
  .action(async (host: string, flags: AttachFlags & { password?: unknown }) => {
    if (flags.password !== undefined)
      throw new Error(
        'Other users can read a program’s arguments. Type the password when asked, or set RINGSIDE_PASSWORD.',
      );
    const { attach } = await import('./attach/attach.ts');
    await attach(host, flags);
  });

program
  .command('lesson')
  .description('work with lesson files')
  .command('check')
  .description('play lessons through, and report each fault with its line')
  .argument('<files...>', 'the lessons; - is standard input')
  .action(async (files: string[]) => {
    const { checkLessons } = await import('./lesson.ts');
    if (!(await checkLessons(files))) process.exitCode = 1;
  });

function optionFor(port: number | undefined): string {
  return program.commands.some((command) => command.opts().explorePort === port) ? '--explore-port' : '--port';
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  const { message, port } = error as Error & { port?: number };
  program.error(
    `error: ${isPortTaken(error) ? `Port ${port} is taken. Choose another with ${optionFor(port)}.` : message}`,
  );
}
