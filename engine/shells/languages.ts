/** The languages by name. Each is loaded when it is first asked for, so nobody waits for one that they do not use. */
import type { Language } from './language.ts';

export type LanguageName = 'cql' | 'hbase' | 'cli';

const LANGUAGES: Readonly<Record<LanguageName, () => Promise<Language>>> = {
  cql: async () => (await import('./cqlsh/language.ts')).CQL,
  hbase: async () => (await import('./hbase/shell.ts')).HBASE,
  cli: async () => (await import('./cassandra-cli/shell.ts')).CASSANDRA_CLI,
};

export const LANGUAGE_NAMES = Object.keys(LANGUAGES) as LanguageName[];

export function loadLanguage(name: LanguageName): Promise<Language> {
  return LANGUAGES[name]();
}
