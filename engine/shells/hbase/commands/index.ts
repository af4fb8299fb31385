import { toText } from '../../../hbase/bytes.ts';
import { FILTERS } from '../../../hbase/filters/library.ts';
import { badArgument } from '../../../hbase/refusal.ts';
import { type RubyValue, toBytes } from '../ruby/values.ts';
import type { Command, Commands } from './command.ts';
import { DEFINING } from './defining.ts';
import { KERNEL } from './kernel.ts';
import { MISSING_OPTIONS, READING } from './reading.ts';
import { REGIONS } from './regions.ts';
import { NAMESPACES, SNAPSHOTS, TABLES } from './tables.ts';
import { WRITING } from './writing.ts';

function printing(summary: string, lines: (args: RubyValue[]) => readonly string[], usage = '', most = 0): Command {
  return {
    usage,
    summary,
    takes: [0, most],
    run(args, console) {
      for (const line of lines(args)) console.print(line);
      return null;
    },
  };
}

const GENERAL: Commands = {
  help: printing(
    'Lists the commands, or explains one.',
    ([topic]) => (topic === undefined ? overview() : helpFor(toBytes(topic))),
    "['command']",
    1,
  ),
  show_filters: printing('Lists the filters.', () => [...FILTERS].map(([name, { usage }]) => `${name}(${usage})`)),
  version: printing('Says which HBase this shell follows.', () => ['Ringside, answering as HBase 2.6 does']),
  whoami: printing('Says who you are.', () => ['ringside (auth:SIMPLE)']),
};

const GROUPS: Readonly<Record<string, Commands>> = {
  Data: { ...WRITING, ...READING },
  Tables: { ...DEFINING, alter_async: DEFINING.alter, ...TABLES },
  Regions: REGIONS,
  Namespaces: NAMESPACES,
  Snapshots: SNAPSHOTS,
  General: GENERAL,
  Ruby: KERNEL,
};

export const COMMANDS: ReadonlyMap<string, Command> = new Map(Object.values(GROUPS).flatMap(Object.entries));

/** The commands that a table variable has as methods. */
export const TABLE_METHODS: readonly string[] =
  'put get scan count delete deleteall incr get_counter append get_splits describe enable disable drop flush snapshot'.split(
    ' ',
  );

/** Each holds its own name, but for ENDROW. */
export const CONSTANTS: ReadonlyMap<string, string> = new Map([
  ...[...[...COMMANDS.values()].flatMap(({ options = [] }) => options), ...MISSING_OPTIONS, 'SPLITS_FILE'].map(
    (name) => [name, name] as const,
  ),
  ['ENDROW', 'STOPROW'],
]);

function overview(): string[] {
  const groups = Object.entries(GROUPS).map(([title, commands]) => `${title}: ${Object.keys(commands).join(', ')}`);
  return [
    ...groups,
    '',
    "help 'put' explains one. Names and keys go in quotes. :help lists the commands for the machines.",
  ];
}

function helpFor(name: string): string[] {
  const command = COMMANDS.get(name);
  if (!command) throw badArgument(`There is no command ${toText(name)}.`, { typed: name, known: [...COMMANDS.keys()] });
  const { usage, summary, options } = command;
  return [`${name} ${usage}`.trimEnd(), summary, ...(options ? [`Options: ${options.join(', ')}`] : [])];
}

export function checkCount(name: string, { takes: [least, most], usage }: Command, given: number): void {
  if (given >= least && given <= most) return;
  throw badArgument(`${name} has too ${given < least ? 'few' : 'many'} arguments here.`, {
    why: `It is written: ${name} ${usage}`,
  });
}
