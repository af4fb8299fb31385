/** What SAI and SASI can index, and the options that each takes. */
import { invalid, type Span } from '../../errors.ts';
import { isKeyColumn } from '../../schema/lookup.ts';
import type { Column, Index } from '../../schema/model.ts';
import { isText, partsOf } from '../../schema/type-tree.ts';
import { analyserName, isOn, SASI_ANALYSERS } from '../../storage/indexes/analysers.ts';
import { config, type Drafting, switchedOffNotice } from './draft.ts';
import { BOOLEAN, choiceRule, type OptionMap, type Rule } from './properties.ts';

const TEXT_RULES = { case_sensitive: BOOLEAN, normalize: BOOLEAN, ascii: BOOLEAN };
const LOCKED: Rule = ['left out, unless every node was started with leave to tune vector indexes', () => false];
const VECTOR_RULES = {
  similarity_function: choiceRule(['COSINE', 'DOT_PRODUCT', 'EUCLIDEAN'], true),
  optimize_for: choiceRule(['LATENCY', 'RECALL'], true),
  maximum_node_connections: LOCKED,
  construction_beam_width: LOCKED,
};

export function checkSai(
  { target }: Index,
  column: Column,
  map: OptionMap | undefined,
  span: Span,
  drafting: Drafting,
): void {
  if (!/^\w+$/.test(column.name)) {
    throw invalid('SAI indexes only columns whose names are letters, digits and underscores.', { span });
  }
  const parts = partsOf(column.type);
  const terms = { whole: [column.type], keys: parts.slice(0, 1), values: parts.slice(-1), entries: parts }[target];
  if (terms.some(({ kind }) => kind === 'blob')) throw invalid('SAI cannot index blobs.', { span });
  map?.check('A storage-attached index', { ...TEXT_RULES, ...VECTOR_RULES }, 'invalid');
  for (const [key, entry] of map?.entries ?? []) {
    const fits = Object.hasOwn(TEXT_RULES, key)
      ? terms.length === 1 && isText(terms[0])
      : column.type.kind === 'vector';
    if (!fits) throw invalid(`The option '${key}' does not apply to ${column.type.name}.`, { span: entry.key.span });
  }
  if (isKeyColumn(column) && Object.keys(TEXT_RULES).some((key) => map?.entries.has(key))) {
    throw invalid('A column of the primary key is indexed as it is, without text options.', { span: map?.span });
  }
  if (column.type.kind !== 'vector') return;
  if (column.type.element.kind !== 'float') throw invalid('Only a vector of floats can be indexed.', { span });
  if (column.type.dimensions === 1 && (map?.get('similarity_function') ?? 'cosine').toLowerCase() === 'cosine') {
    throw invalid("Vectors of one dimension have no angle to compare. Choose another 'similarity_function'.", { span });
  }
  drafting.warnings.push(
    'Vector search is experimental in Cassandra 5.0. A query needs a LIMIT, runs at consistency ONE, and is not paged.',
  );
}

/** SASI overlooks options that it does not know. */
export function checkSasi(
  index: Index,
  { type, kind }: Column,
  map: OptionMap | undefined,
  span: Span,
  drafting: Drafting,
): void {
  const { options } = index;
  const refuse = (message: string, key: string): never => {
    throw config(message, { span: map?.spanOf(key) ?? span });
  };
  if (drafting.cluster.ring.partitioner.name !== 'Murmur3Partitioner')
    throw config('SASI needs Murmur3Partitioner.', { span });
  if (type.multiCell) throw config('SASI cannot index an unfrozen collection.', { span });
  if (kind === 'partition_key') throw config('SASI cannot index a column of the partition key.', { span });
  const mode = options.mode?.toUpperCase() ?? 'PREFIX';
  if (!['PREFIX', 'CONTAINS', 'SPARSE'].includes(mode)) refuse("'mode' must be PREFIX, CONTAINS or SPARSE.", 'mode');
  if (mode === 'SPARSE' && isText(type)) refuse('SPARSE mode is for numbers and times, not for text.', 'mode');
  checkAnalyser(index, isText(type), refuse);
  drafting.warnings.push('SASI is experimental and deprecated. Storage-attached indexes replace it.');
  drafting.notices.push(switchedOffNotice('SASI', 'sasi_indexes_enabled'));
}

function checkAnalyser(index: Index, onText: boolean, refuse: (message: string, key: string) => never): void {
  const { options } = index;
  const name = analyserName(index);
  if (name === undefined) return;
  if (name === options.analyzer_class) {
    refuse(`An analyser is named in full, such as '${SASI_ANALYSERS}.NonTokenizingAnalyzer'.`, 'analyzer_class');
  }
  switch (name) {
    case 'NoOpAnalyzer':
      return;
    case 'NonTokenizingAnalyzer':
      if ('case_sensitive' in options && ('normalize_lowercase' in options || 'normalize_uppercase' in options))
        refuse("Give 'case_sensitive' or an option that normalises case, not both.", 'case_sensitive');
      break;
    case 'DelimiterAnalyzer':
      if ((options.delimiter ?? ',').length !== 1) refuse("'delimiter' must be one character.", 'delimiter');
      break;
    case 'StandardAnalyzer':
      if (isOn(index, 'tokenization_normalize_lowercase') && isOn(index, 'tokenization_normalize_uppercase'))
        refuse('Words can be put in lower case or in upper case, not both.', 'tokenization_normalize_uppercase');
      if (options.tokenization_locale === undefined) break;
      if (isOn(index, 'tokenization_skip_stop_words'))
        refuse('Ringside has no lists of stop words. Leave this option out.', 'tokenization_skip_stop_words');
      if (isOn(index, 'tokenization_enable_stemming') && !/^en/i.test(options.tokenization_locale))
        refuse("Ringside stems only English, whose locale is 'en'.", 'tokenization_locale');
      break;
    default:
      refuse(
        `There is no analyser ${name}. SASI has StandardAnalyzer, DelimiterAnalyzer, NonTokenizingAnalyzer and NoOpAnalyzer.`,
        'analyzer_class',
      );
  }
  if (!onText) refuse('This analyser works only on text.', 'analyzer_class');
}
