import type { LanguageName } from '../../engine/index.ts';

interface LanguageFacts {
  readonly title: string;
  /** Of a script's file. */
  readonly extension: string;
  readonly placeholder: string;
  readonly comments: { readonly line: string; readonly block?: { readonly open: string; readonly close: string } };
  /** In `public/samples`. It is the first script that the language's tab shows. */
  readonly sample: { readonly name: string; readonly file: string };
}

export const LANGUAGES: Readonly<Record<LanguageName, LanguageFacts>> = {
  cql: {
    title: 'CQL',
    extension: '.cql',
    placeholder: 'Type or paste CQL',
    comments: { line: '--', block: { open: '/*', close: '*/' } },
    sample: { name: 'Start here', file: 'lighthouses-queries.cql' },
  },
  hbase: {
    title: 'HBase shell',
    extension: '.hbase',
    placeholder: 'Type or paste HBase shell commands',
    comments: { line: '#' },
    sample: { name: 'Buoys', file: 'buoys.hbase' },
  },
  cli: {
    title: 'cassandra-cli',
    extension: '.cli',
    placeholder: 'Type or paste cassandra-cli commands',
    comments: { line: '--', block: { open: '/*', close: '*/' } },
    sample: { name: 'Apiary', file: 'apiary.cli' },
  },
};

export const LANGUAGE_NAMES = Object.keys(LANGUAGES) as LanguageName[];

export function languageOf(script: { readonly language?: LanguageName } | undefined): LanguageName {
  return script?.language ?? 'cql';
}

export async function fetchSample(file: string): Promise<string> {
  const response = await fetch(`samples/${file}`);
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  return response.text();
}
