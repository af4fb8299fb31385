/** The `:` commands. Real Cassandra has none of them: each stands for something that one does to a machine. */
import type { CqlSession } from '../../cql/session.ts';
import { Arguments } from '../arguments.ts';
import { type Command, helpFor, printed } from '../command.ts';
import { DUMP } from '../dump/index.ts';
import { NO_FILES } from '../files.ts';
import type { CommandOutput, ShellHost } from '../outcome.ts';
import { GENERATE_COMMANDS } from './generate.ts';
import { NODE_COMMANDS } from './nodes.ts';
import { PLACEMENT_COMMANDS } from './placement.ts';
import { SETTING_COMMANDS } from './settings.ts';
import { TIME_COMMANDS } from './time.ts';
import { TOPOLOGY_COMMANDS } from './topology.ts';

export const MACHINE_COMMANDS: Readonly<Record<string, Command<[ShellHost]>>> = {
  ...NODE_COMMANDS,
  ...TIME_COMMANDS,
  ...TOPOLOGY_COMMANDS,
  ...PLACEMENT_COMMANDS,
  ...SETTING_COMMANDS,
  ...GENERATE_COMMANDS,
  dump: DUMP,
  help: {
    usage: '',
    summary: 'Lists these commands. For the rest, see HELP and nodetool help.',
    run(args) {
      args.end();
      return printed(helpFor(MACHINE_COMMANDS, ':'));
    },
  },
};

export function runMachineCommand(session: CqlSession, line: string, host = NO_FILES): CommandOutput {
  const args = new Arguments(line, session.cluster);
  const word = args.next('a name');
  const name = word.text.slice(1).toLowerCase();
  if (!Object.hasOwn(MACHINE_COMMANDS, name)) {
    const known = Object.keys(MACHINE_COMMANDS).map((each) => `:${each}`);
    throw args.unknown(`There is no command ${word.text}. The command :help lists them.`, word, known);
  }
  const command = MACHINE_COMMANDS[name];
  args.usage = `:${name} ${command.usage}`.trimEnd();
  session.cluster.catchUp();
  return command.run(args, session, host);
}
