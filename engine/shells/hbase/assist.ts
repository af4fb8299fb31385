/** Completion and hover help. */
import type { Cluster } from '../../cluster/cluster.ts';
import type { Completions, Suggestion } from '../../cql/assist/complete.ts';
import type { Help } from '../../cql/assist/help.ts';
import { toText } from '../../hbase/bytes.ts';
import { allTables } from '../../hbase/catalogue.ts';
import { FILTERS } from '../../hbase/filters/library.ts';
import { tokensOf } from '../scanning.ts';
import { COMMANDS, TABLE_METHODS } from './commands/index.ts';
import { tokenAt } from './ruby/lexer.ts';

const OPTION_HELP = new Map(
  Object.entries({
    NAME: 'The family that this hash is about.',
    VERSIONS: 'For a family, how many versions of each cell it keeps. For a read, how many of those to return.',
    MIN_VERSIONS: 'So many of a cell’s newest versions outlive the family’s TTL.',
    TTL: 'How long a cell lasts after its timestamp: seconds for a family, milliseconds for one put.',
    KEEP_DELETED_CELLS: 'Keeps deleted cells through compactions, for reads of the time before their marker.',
    COMPRESSION: 'How the family’s new files are compressed.',
    BLOOMFILTER: 'ROW or ROWCOL lets a get pass over the files that cannot hold its row, or its column.',
    SPLITS: 'The keys at which the new table is cut into regions.',
    STARTROW: 'The first key of the scan. It is included.',
    STOPROW: 'The key at which the scan stops. It is not included.',
    ROWPREFIXFILTER: 'Scans just the keys that start so, by setting both bounds.',
    REVERSED: 'Scans from high keys to low, so STARTROW is the high one.',
    LIMIT: 'The most rows to return.',
    TIMESTAMP: 'Exactly this timestamp, in milliseconds.',
    TIMERANGE: '[from, to] in milliseconds. The second is not included.',
    RAW: 'Shows what is stored: delete markers, and the cells that they hide.',
    FILTER: 'A test that the server makes on each row that it reads. show_filters lists them.',
  }),
);

function commands(names: Iterable<string>): Suggestion[] {
  return [...names].map((label) => ({ label, kind: 'keyword', help: COMMANDS.get(label)?.summary }));
}

function names(labels: readonly string[], detail: string): Suggestion[] {
  return labels.map((label) => ({ label: toText(label), kind: 'name', detail }));
}

export function complete(cluster: Cluster, text: string, cursor: number): Completions {
  const before = text.slice(0, cursor);
  const tokens = tokensOf(before, tokenAt);
  const last = tokens.at(-1);
  const from = cursor - (/\w*$/.exec(before.slice(-100)) as string[])[0].length;
  const earlier = tokens.filter(({ end, kind }) => end <= from && kind !== 'unclosed');
  const at = earlier.findLastIndex(({ text: word, kind }) => kind === 'word' && COMMANDS.has(word));
  const [command, ...args] = at < 0 ? [] : earlier.slice(at);
  const previous = earlier.at(-1)?.text ?? '\n';
  if (last?.kind === 'comment') return { from, options: [] };
  if (last?.kind !== 'unclosed') {
    if (previous === '.') return { from, options: commands(TABLE_METHODS) };
    const options =
      command && /^[{,\n]$/.test(previous) && args.length > 0 ? COMMANDS.get(command.text)?.options : undefined;
    if (options)
      return { from, options: options.map((label) => ({ label, kind: 'name', help: OPTION_HELP.get(label) })) };
    return { from, options: /^(?:[\n;{|=]|do)$/.test(previous) ? commands(COMMANDS.keys()) : [] };
  }
  if (args.at(-2)?.text === 'FILTER') {
    const filters = [...FILTERS].map(
      ([label, { usage, summary }]): Suggestion => ({ label, kind: 'function', detail: `(${usage})`, help: summary }),
    );
    return { from, options: last.text.split("'").length % 2 === 1 ? filters : [] };
  }
  const inside = { from: last.start + 1 };
  const { namespaces, snapshots, tables } = cluster.state.hbase;
  const first = args.find(({ kind }) => kind === 'string');
  if (first) {
    const isColumn =
      /^(?:COLUMNS?|NAME)$/.test(args.at(-2)?.text ?? '') ||
      previous === '[' ||
      args.filter((arg) => arg.text === ',').length === 2;
    const families = isColumn ? tables.get(first.text.slice(1, -1))?.descriptor.families : undefined;
    return { ...inside, options: names(families?.map(({ name }) => name) ?? [], 'family') };
  }
  const usage = COMMANDS.get(command?.text)?.usage ?? '';
  if (command?.text === 'help') return { ...inside, options: commands(COMMANDS.keys()) };
  if (usage.startsWith("'namespace'")) return { ...inside, options: names([...namespaces.keys()], 'namespace') };
  if (usage.startsWith("'snapshot'")) return { ...inside, options: names([...snapshots.keys()], 'snapshot') };
  const known = usage.startsWith("'table'") && command.text !== 'create' ? allTables(cluster) : [];
  return {
    ...inside,
    options: names(
      known.map(({ descriptor }) => descriptor.name),
      'table',
    ),
  };
}

export function explain(text: string, offset: number): Help | undefined {
  const token = tokensOf(text, tokenAt).find(({ end }) => end > offset);
  const match = [...text.matchAll(/\w+/g)].find(
    ({ index, 0: word }) => index <= offset && offset < index + word.length,
  );
  if (!token || !match) return undefined;
  const [word] = match;
  const span = { start: match.index, end: match.index + word.length };
  const filter = FILTERS.get(word);
  if (filter) return { span, title: `${word}(${filter.usage})`, text: filter.summary };
  const [command, option] = token.kind === 'word' ? [COMMANDS.get(word), OPTION_HELP.get(word)] : [];
  if (command) return { span, title: `${word} ${command.usage}`, text: command.summary };
  return option === undefined ? undefined : { span, title: word, text: option };
}
