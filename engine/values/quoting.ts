/** The words that can be names only inside double quotes, in lower case. */
export const RESERVED_WORDS: ReadonlySet<string> = new Set(
  `add allow alter and apply asc authorize batch begin by columnfamily create delete desc describe drop entries execute
  from full grant if in index infinity insert into is keyspace limit materialized modify nan norecursive not null of on
  or order primary rename revoke schema select set table to token truncate unlogged update use using view where with`.split(
    /\s+/,
  ),
);

/** A name as CQL must spell it: bare if it would read back the same, and otherwise in double quotes. */
export function quoteName(name: string): string {
  const bare = /^[a-z][a-z0-9_]*$/.test(name) && !RESERVED_WORDS.has(name) && name !== 'true' && name !== 'false';
  return bare ? name : `"${name.replaceAll('"', '""')}"`;
}

export function quoteText(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

const EXCERPT_LENGTH = 60;

/** Enough of a user's input for a message to point at it. */
export function excerpt(text: string): string {
  return text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH)}…` : text;
}
