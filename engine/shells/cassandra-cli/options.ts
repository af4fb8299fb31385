/** The attributes of a family that are a table's options under older names. CQL's own rules check them. */
import type { Drafting } from '../../cql/ddl/draft.ts';
import { readTableOptions } from '../../cql/ddl/table-options.ts';
import type { Constant, Property } from '../../cql/syntax/ast.ts';
import { invalid, Refusal, type Span } from '../../errors.ts';
import type { TableOptions } from '../../schema/model.ts';
import type { Literal, Pair } from './ast.ts';
import type { Attributes } from './attributes.ts';
import type { Client } from './client.ts';
import { CACHING, type FAMILY_ATTRIBUTES } from './glossary.ts';
import { wholeNumber } from './terms.ts';

export type Given = Attributes<keyof typeof FAMILY_ATTRIBUTES>;

const DEFAULT_CACHED_CELLS = '100';

/** By Thrift's name. */
export const COMPRESSION_NAMES: ReadonlyMap<string, string> = new Map([
  ['sstable_compression', 'class'],
  ['chunk_length_kb', 'chunk_length_in_kb'],
]);

function constant(text: string, span: Span): Constant {
  return { kind: 'constant', type: 'string', text, span };
}

function property(name: string, value: string | ReadonlyMap<string, string>, span: Span): Property {
  const entries = typeof value === 'string' ? [] : [...value];
  return {
    name: { text: name, quoted: false, span },
    value:
      typeof value === 'string'
        ? constant(value, span)
        : {
            kind: 'options',
            entries: entries.map(([key, text]) => ({ key: constant(key, span), value: constant(text, span) })),
            span,
          },
    span,
  };
}

function entriesOf(pairs: readonly Pair<Literal>[]): [string, string][] {
  return pairs.map(({ name, value }) => [name.text, value.text]);
}

function compaction(given: Given, current: TableOptions): Property[] {
  const [strategy, least, most] = (
    ['compaction_strategy', 'min_compaction_threshold', 'max_compaction_threshold'] as const
  ).map((name) => given.word(name));
  const span = strategy ?? least ?? most ?? given.get('compaction_strategy_options');
  if (!span) return [];
  const { class: name, min_threshold, max_threshold, ...others } = current.compaction;
  const pairs = given.pairs('compaction_strategy_options');
  const entries = new Map([
    ...(pairs ? entriesOf(pairs) : Object.entries(others)),
    ['class', strategy?.text ?? name],
    ['min_threshold', least?.text ?? min_threshold],
    ['max_threshold', most?.text ?? max_threshold],
  ]);
  return [property('compaction', entries, span)];
}

function compression(given: Given): Property[] {
  const span = given.get('compression_options');
  if (!span) return [];
  const written = entriesOf(given.pairs('compression_options') ?? []);
  const entries = new Map(written.map(([name, text]) => [COMPRESSION_NAMES.get(name) ?? name, text]));
  return [property('compression', entries.get('class') ? entries : new Map(), span)];
}

/** `caching` switches each cache, and so does a size. */
function caching(client: Client, given: Given, current: TableOptions['caching']): TableOptions['caching'] {
  const word = given.word('caching');
  const mode = word?.text.toUpperCase();
  if (word && !CACHING.includes(mode as string))
    client.refuseName(`caching is one of ${CACHING.join(', ')}, and not`, word, CACHING);
  const isOn = (size: number | undefined, only: string, before: string): boolean =>
    size === undefined ? (mode ? mode === 'ALL' || mode === only : before !== 'NONE') : size > 0;
  const cells = given.word('cells_per_row_to_cache');
  const before = current.rows_per_partition;
  const kept = given.get('rows_cached') ? 'ALL' : before === 'NONE' ? DEFAULT_CACHED_CELLS : before;
  const head = !cells
    ? kept
    : /^all$/i.test(cells.text)
      ? 'ALL'
      : String(wholeNumber(cells, 'A number of cells', 0) || 'NONE');
  return {
    keys: isOn(given.number('keys_cached'), 'KEYS_ONLY', current.keys) ? 'ALL' : 'NONE',
    rows_per_partition: isOn(given.number('rows_cached'), 'ROWS_ONLY', current.rows_per_partition) ? head : 'NONE',
  };
}

export function readOptions(client: Client, given: Given, current: TableOptions): TableOptions {
  const simple = (name: string, word: Literal | undefined): Property[] =>
    word ? [property(name, word.text, word)] : [];
  for (const name of ['gc_grace', 'default_time_to_live', 'bloom_filter_fp_chance'] as const) given.number(name);
  const properties = [
    ...simple('comment', given.word('comment')),
    ...simple('gc_grace_seconds', given.word('gc_grace')),
    ...(['default_time_to_live', 'bloom_filter_fp_chance', 'speculative_retry'] as const).flatMap((name) =>
      simple(name, given.word(name)),
    ),
    ...compaction(given, current),
    ...compression(given),
  ];
  const cached = caching(client, given, current.caching);
  const { cluster, keyspace } = client.session;
  const drafting: Drafting = {
    text: client.text,
    schema: cluster.schema,
    cluster,
    keyspace,
    strict: false,
    variables: [],
    newId: () => '',
    nowMicros: 0,
    warnings: [],
    notices: [],
  };
  try {
    return { ...readTableOptions(properties, current, drafting), caching: cached };
  } catch (error) {
    // Its fixes are written in CQL.
    throw error instanceof Refusal ? invalid(error.message, { ...error.lesson, fixes: [] }) : error;
  }
}
