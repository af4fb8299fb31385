import { fileTarget } from './files.ts';
import { protocolTarget } from './protocol.ts';
import type { Target } from './round.ts';
import { COMMANDS, recordedScripts, scriptTarget } from './scripts.ts';

/** Each is made when it is asked for. `root` is the project's folder. */
export const TARGETS: Readonly<Record<string, (root: string) => Target | Promise<Target>>> = {
  cql: (root) => scriptTarget('cql', recordedScripts(root, 'cql', 'cqlsh')),
  commands: () => scriptTarget('cql', [COMMANDS]),
  hbase: (root) => scriptTarget('hbase', recordedScripts(root, 'hbase')),
  cli: (root) => scriptTarget('cli', recordedScripts(root, 'cli')),
  protocol: () => protocolTarget,
  files: () => fileTarget,
};
