import { type Highlighter, strokeAt } from '../cql/assist/highlight.ts';
import { cliStrokeAt } from './cassandra-cli/highlight.ts';
import { commandOf, isTool } from './cqlsh/words.ts';
import { hbaseStrokeAt } from './hbase/highlight.ts';
import type { LanguageName } from './languages.ts';

/** A line may start with a command that is no part of the language, and that its lexer would take for something else. */
function withCommands(highlight: Highlighter, isCommand: (line: string) => boolean): Highlighter {
  return (line, offset, open) => {
    const command = !open && offset === 0 && isCommand(line) && /^:?\w+/.exec(line);
    return command ? { end: command[0].length, colour: 'keyword', open } : highlight(line, offset, open);
  };
}

/** These are all of the languages that the page itself carries, so each imports little more than its words. */
export const HIGHLIGHTERS: Readonly<Record<LanguageName, Highlighter>> = {
  cql: /* @__PURE__ */ withCommands(strokeAt, (line) => commandOf(line) !== undefined),
  hbase: /* @__PURE__ */ withCommands(hbaseStrokeAt, (line) => line[0] === ':'),
  cli: /* @__PURE__ */ withCommands(cliStrokeAt, isTool),
};
