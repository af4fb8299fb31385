import { NATIVE, type NativeKind, RESERVED_WORDS as RESERVED_KEYWORDS } from '../../values/index.ts';

function words(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/));
}

/** Words that are names only in double quotes. */
export const RESERVED_WORDS: ReadonlySet<string> = new Set([...RESERVED_KEYWORDS, 'true', 'false']);

/** Words that can name a column or a table, but not a function or a type. */
export const SELECTOR_WORDS = words('cast count distinct json maxwritetime ttl writetime');

/** Words that mean something in one place and are ordinary names elsewhere. */
const UNRESERVED_WORDS = words(`access aggregate aggregates all ann as called cidrs cluster clustering
  columnfamilies compact contains custom datacenters default exists filtering finalfunc frozen function functions group
  hashed identity initcond input internals key keys keyspaces language like list login map masked mbean mbeans nologin
  nosuperuser only options partition password per permission permissions replace returns role roles select_masked sfunc
  static storage stype superuser tables trigger tuple type types unmask unset user users values vector`);

/** Each spelling of a native type. */
export const NATIVE_TYPE_WORDS: ReadonlyMap<string, NativeKind> = new Map([
  ...Object.values(NATIVE).map(({ kind }) => [kind, kind] as const),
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

/** The types of SQL and of programming languages that people try, each with the nearest type of CQL. */
export const SQL_TYPES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    bigint: 'long int8 int64 bigserial',
    blob: 'binary varbinary bytea bytes longblob',
    boolean: 'bool bit',
    decimal: 'numeric number money',
    double: 'real float8',
    duration: 'interval',
    int: 'integer int4 int32 mediumint serial year',
    smallint: 'short int2',
    text: 'string str char character nchar nvarchar varchar2 clob tinytext mediumtext longtext json jsonb enum',
    timestamp: 'datetime datetime2 timestamptz',
    tinyint: 'byte',
    uuid: 'guid uniqueidentifier',
    'list<text>': 'list array',
    'map<text, text>': 'map',
  }).flatMap(([type, others]) => others.split(' ').map((other) => [other, type] as const)),
);
