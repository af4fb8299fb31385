/** Completion and hover help for the `:` commands and nodetool. Both come from each command's usage and summary. */
import type { Cluster } from '../cluster/cluster.ts';
import { CONSISTENCY_LEVELS } from '../cluster/request.ts';
import type { Completions, Suggestion } from '../cql/assist/complete.ts';
import type { Help } from '../cql/assist/help.ts';
import type { Scope } from '../cql/assist/scope.ts';
import type { Command } from './command.ts';
import { MACHINE_COMMANDS } from './machine/index.ts';
import { allTools } from './nodetool/index.ts';

const LINE = /^(\s*)(:|nodetool\s+(?:-h\s+\S+\s+)?)(\w*)/i;

interface Line {
  readonly commands: Readonly<Record<string, Omit<Command, 'run'>>>;
  /** What is written as one word with a command's name. */
  readonly mark: string;
  readonly name: string;
  /** Of the mark and the name. */
  readonly start: number;
  readonly end: number;
}

function lineOf(text: string): Line | undefined {
  const [whole, , opening, name] = LINE.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const [commands, mark] = opening === ':' ? [MACHINE_COMMANDS, ':'] : [allTools(), ''];
  const end = whole.length;
  return { commands, mark, name: name.toLowerCase(), start: end - name.length - mark.length, end };
}

function commandIn({ commands, name }: Line): Omit<Command, 'run'> | undefined {
  return Object.hasOwn(commands, name) ? commands[name] : undefined;
}

/** What each capitalised word of a usage stands for, where that can be listed. */
function namesFor(
  usage: string,
  earlier: readonly string[],
  { ring }: Cluster,
  { schema, keyspace }: Scope,
): Map<string, string[]> {
  const own = [...schema.keyspaces.values()].filter(({ system }) => !system);
  // In KEYSPACE TABLE, a table goes by its bare name, and only after its keyspace.
  const apart = /KEYSPACE\W* \W*TABLE/.test(usage);
  const given = own.find(({ name }) => earlier.includes(name));
  const tables = (apart ? own.filter((each) => each === given) : own).flatMap(({ name, tables }) =>
    [...tables.keys()].map((table) =>
      apart || (name === keyspace && !usage.includes('.TABLE')) ? table : `${name}.${table}`,
    ),
  );
  return new Map([
    ['NODE', ring.nodes.map(({ name }) => name)],
    ['RACK', ring.nodes.map(({ dc, rack }) => `${dc}/${rack}`)],
    ['DC', ring.nodes.map(({ dc }) => dc)],
    ['KEYSPACE', given ? [] : own.map(({ name }) => name)],
    ['TABLE', tables],
    ['LEVEL', [...CONSISTENCY_LEVELS]],
  ]);
}

/** Undefined if the text is no such command. */
export function completeCommand(text: string, cursor: number, cluster: Cluster, scope: Scope): Completions | undefined {
  const line = lineOf(text.slice(0, cursor));
  if (!line) return undefined;
  if (cursor === line.end) {
    const options = Object.entries(line.commands).map(
      ([name, { usage, summary }]): Suggestion => ({
        label: line.mark + name,
        kind: 'keyword',
        detail: usage,
        help: summary,
      }),
    );
    return { from: line.start, options };
  }
  const earlier = text.slice(line.end, cursor).split(/\s/);
  const from = cursor - (earlier.pop() as string).length;
  const usage = commandIn(line)?.usage ?? '';
  const names = namesFor(usage, earlier, cluster, scope);
  const options = [...new Set(usage.match(/[\w-]+=?/g))].flatMap((word): Suggestion[] =>
    /^-*[a-z]/.test(word)
      ? [{ label: word, kind: 'keyword' }]
      : [...new Set(names.get(word))].map((label) => ({ label, kind: 'name', detail: word.toLowerCase() })),
  );
  return { from, options };
}

export function helpOnCommand(text: string, offset: number): Help | undefined {
  const line = lineOf(text);
  const command = line && commandIn(line);
  if (!command || offset < line.start || offset > line.end) return undefined;
  const { mark, name, start, end } = line;
  return { title: `${mark}${name} ${command.usage}`.trimEnd(), text: command.summary, span: { start, end } };
}
