import { strokeAt } from '../cql/assist/highlight.ts';
import { cliStrokeAt } from './cassandra-cli/highlight.ts';
import { commandOf } from './cqlsh/words.ts';
import { hbaseStrokeAt } from './hbase/highlight.ts';
import type { Highlighter } from './language.ts';
import type { LanguageName } from './languages.ts';

/** A line may start with one of the shell's own commands, which CQL's lexer takes for a name. */
const cqlStroke: Highlighter = (line, offset, open) => {
  const command = !open && offset === 0 && commandOf(line) && /^:?\w+/.exec(line);
  return command ? { end: command[0].length, colour: 'keyword', open } : strokeAt(line, offset, open);
};

/** These are all of the languages that the page itself carries, so each imports little more than its words. */
export const HIGHLIGHTERS: Readonly<Record<LanguageName, Highlighter>> = {
  cql: cqlStroke,
  hbase: hbaseStrokeAt,
  cli: cliStrokeAt,
};
