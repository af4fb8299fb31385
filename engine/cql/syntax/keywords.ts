import type { NativeKind } from '../../values/type.ts';

function words(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/));
}

/** Words that are names only in double quotes. */
export const RESERVED_WORDS = words(`add allow alter and apply asc authorize batch begin by columnfamily create delete
  desc describe drop entries execute false from full grant if in index infinity insert into is keyspace limit
  materialized modify nan norecursive not null of on or order primary rename revoke schema select set table to token
  true truncate unlogged update use using view where with`);

/** Words that can name a column or a table, but not a function or a type. */
export const SELECTOR_WORDS = words('cast count distinct json maxwritetime ttl writetime');

/** Words that mean something in one place and are ordinary names elsewhere. */
export const UNRESERVED_WORDS = words(`access aggregate aggregates all ann as called cidrs cluster clustering
  columnfamilies compact contains custom datacenters default exists filtering finalfunc frozen function functions group
  hashed identity initcond input internals key keys keyspaces language like list login map masked mbean mbeans nologin
  nosuperuser only options partition password per permission permissions replace returns role roles select_masked sfunc
  static storage stype superuser tables trigger tuple type types unmask unset user users values vector`);

const NATIVE_KINDS = `ascii bigint blob boolean counter date decimal double duration float inet int smallint text time
  timestamp timeuuid tinyint uuid varint`.split(/\s+/) as NativeKind[];

/** Each spelling of a native type. */
export const NATIVE_TYPE_WORDS: ReadonlyMap<string, NativeKind> = new Map([
  ...NATIVE_KINDS.map((kind) => [kind, kind] as const),
  ['varchar', 'text'],
]);

/** Cassandra keeps these back for types it may add. */
export const FUTURE_TYPE_WORDS = words('bitstring byte complex enum interval macaddr');

/** Whether a word, in lower case, means anything to the grammar. */
export function isKeyword(word: string): boolean {
  return (
    RESERVED_WORDS.has(word) || UNRESERVED_WORDS.has(word) || SELECTOR_WORDS.has(word) || NATIVE_TYPE_WORDS.has(word)
  );
}
