/** Cassandra's default limit on a request is 16 MiB. */
export const MAX_STATEMENT_LENGTH = 16 * 2 ** 20;

/** How deep brackets, calls, operators and types may nest. Planning and running recurse as deep. */
export const MAX_NESTING = 200;

/** Reading a number takes time that grows faster than its length. */
export const MAX_NUMBER_LENGTH = 10_000;
