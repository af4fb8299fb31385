import { Database, type Language, type LanguageName, loadLanguage, type ScriptStatement } from '../engine/index.ts';
import { DISK, readScript, type Script } from './files.ts';
import { jsonLine, remarks } from './report.ts';

/** Output is gathered up to this size, since a write for each of many short statements costs more than they do. */
const FLUSH_LENGTH = 64 * 1024;

/**
 * Runs the files in one session, carrying on past refusals, and tells whether there were none. Data goes to standard
 * output and everything else to standard error, so that the output of COPY … TO STDOUT can be piped.
 */
export async function runFiles(
  files: readonly string[],
  languageName: LanguageName,
  json: boolean,
  database = Database.inMemory(),
): Promise<boolean> {
  const scripts: Script[] = [];
  for (const file of files) scripts.push(await readScript(file));
  const language = await loadLanguage(languageName);
  const shell = language.open(database.session({ strict: false }), DISK);
  // A program that pipes statements in and reads JSON back stands where a driver does, so nothing is mended for it.
  const strict = json && files.includes('-');
  let succeeded = true;
  let pending = '';
  const flush = async (): Promise<void> => {
    if (pending) await written(process.stdout, pending);
    pending = '';
  };
  for (const [name, statement] of statementsIn(scripts, language)) {
    const outcome = shell.run(statement, { strict });
    const { output, result, error, notices } = outcome;
    if (json) pending += jsonLine(outcome);
    else if (output) pending += result ? `\n${output}\n` : `${output}\n`;
    const hasRemarks = !json && (error !== null || notices.length > 0);
    if (hasRemarks || pending.length >= FLUSH_LENGTH) await flush();
    if (hasRemarks) await written(process.stderr, remarks(outcome, statement, name));
    if (error) succeeded = false;
    if (outcome.action === 'exit') break;
  }
  await flush();
  return succeeded;
}

/** Both streams may lead to one slow reader, and then text that is merely queued on one would be overtaken by the other's. */
function written(stream: NodeJS.WriteStream, text: string): Promise<unknown> {
  return new Promise((resolve) => stream.write(text, resolve));
}

function* statementsIn(
  scripts: readonly Script[],
  { statementsOf }: Language,
): Generator<[name: string, statement: ScriptStatement]> {
  for (const { name, text } of scripts) for (const statement of statementsOf(text)) yield [name, statement];
}
