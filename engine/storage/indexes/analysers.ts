/** What an index does to text, both before it is filed and before it is looked up. */
import { stem } from 'porter2';
import type { Index } from '../../schema/model.ts';

/** Gives the terms that a text is filed under: one, unless the index `splitsText`. */
export type Analyser = (text: string) => string[];

export const SASI_ANALYSERS = 'org.apache.cassandra.index.sasi.analyzer';

/** Unicode's word boundaries: `it's`, `3.5` and `a.com` are one word each, and so is each ideograph. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}])[\p{L}\p{Nd}\p{M}_]|(?<=\p{L})[.:'’](?=\p{L})|(?<=\p{Nd})[.,;'’](?=\p{Nd}))+/gu;

/** The short name of a SASI index's analyser. */
export function analyserName({ options }: Index): string | undefined {
  return options.analyzer_class?.replace(`${SASI_ANALYSERS}.`, '');
}

/** Whether it files the pieces of a text, and so cannot find the whole. */
export function splitsText(index: Index): boolean {
  const name = analyserName(index);
  return name === 'StandardAnalyzer' || name === 'DelimiterAnalyzer';
}

export function isOn({ options }: Index, option: string): boolean {
  return options[option]?.toLowerCase() === 'true';
}

/** Undefined if the index files text as it is. */
export function analyser(index: Index): Analyser | undefined {
  const steps = stepsOf(index);
  const normalise = (text: string): string => steps.reduce((result, step) => step(result), text);
  switch (analyserName(index)) {
    case 'StandardAnalyzer':
      return (text) => (text.match(WORD) ?? []).map(normalise);
    case 'DelimiterAnalyzer':
      return (text) => text.split(index.options.delimiter ?? ',').filter(Boolean);
    default:
      return steps.length > 0 ? (text) => [normalise(text)] : undefined;
  }
}

/** Each analyser heeds only its own options, so `case_sensitive` means nothing to StandardAnalyzer. */
function stepsOf(index: Index): ((text: string) => string)[] {
  const steps: ((text: string) => string)[] = [];
  const ignoresCase = index.options.case_sensitive?.toLowerCase() === 'false';
  const name = analyserName(index);
  if (index.kind === 'sai') {
    if (ignoresCase) steps.push((text) => text.toLowerCase());
    if (isOn(index, 'normalize')) steps.push((text) => text.normalize('NFC'));
    if (isOn(index, 'ascii')) steps.push((text) => text.normalize('NFD').replace(/\p{M}/gu, ''));
  } else if (name === 'NonTokenizingAnalyzer') {
    if (ignoresCase || isOn(index, 'normalize_lowercase') || isOn(index, 'normalize_uppercase'))
      steps.push((text) => text.toLowerCase());
  } else if (name === 'StandardAnalyzer') {
    if (isOn(index, 'tokenization_normalize_lowercase')) steps.push((text) => text.toLowerCase());
    if (isOn(index, 'tokenization_normalize_uppercase')) steps.push((text) => text.toUpperCase());
    // Stemming needs a language, and there is no default one.
    if (isOn(index, 'tokenization_enable_stemming') && 'tokenization_locale' in index.options) steps.push(stem);
  }
  return steps;
}
