import { strokeAt } from '../cql/assist/highlight.ts';
import type { Highlighter } from './language.ts';
import type { LanguageName } from './languages.ts';

/** These are all of the languages that the page itself carries, so each imports little more than its words. */
export const HIGHLIGHTERS: Readonly<Record<LanguageName, Highlighter>> = {
  cql: strokeAt,
};
