/**
 * The titles of recorded cases that the engine does not pass yet. This list may only shrink: a case in it that passes
 * in every mode fails the tests until its title is taken out.
 */
export const PENDING: readonly string[] = [];
