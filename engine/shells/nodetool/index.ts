/** Cassandra's tools for operators. Their layouts are the real ones, and every figure in them is the engine's own. */
import type { CqlSession } from '../../cql/session.ts';
import { Arguments } from '../arguments.ts';
import { helpFor, printed } from '../command.ts';
import type { CommandOutput } from '../outcome.ts';
import { ACTIONS } from './actions.ts';
import { reportTools } from './reports.ts';
import { hostOption, type Tools } from './tool.ts';

export { runSstabledump } from './sstabledump.ts';

export function allTools(): Tools {
  return { ...reportTools(), ...ACTIONS };
}

const FORMER_NAMES = new Map([
  ['cfstats', 'tablestats'],
  ['cfhistograms', 'tablehistograms'],
]);

export function runNodetool(session: CqlSession, line: string): CommandOutput {
  const args = new Arguments(line, session.cluster);
  args.usage = 'nodetool [-h NODE] COMMAND';
  args.optional();
  const host = hostOption(args);
  const word = args.optional();
  if (!word || word.text === 'help' || word.text === '--help') return printed(helpFor(allTools(), 'nodetool '));
  const name = FORMER_NAMES.get(word.text) ?? word.text.toLowerCase();
  const tools = Object.hasOwn(ACTIONS, name) ? ACTIONS : allTools();
  if (!Object.hasOwn(tools, name)) {
    const message = `Ringside does not support nodetool ${word.text}. The command nodetool help lists those that it does.`;
    throw args.unknown(message, word, Object.keys(tools));
  }
  const command = tools[name];
  args.usage = `nodetool [-h NODE] ${name} ${command.usage}`.trimEnd();
  session.cluster.catchUp();
  return command.run(args, session, host);
}
