/** `column_metadata`: the names that have a type of their own, and their indexes. It forbids no other name. */
import { invalid } from '../../errors.ts';
import { indexNamed } from '../../schema/lookup.ts';
import type { Index, Keyspace, ThriftDefinition } from '../../schema/model.ts';
import { toHex } from '../../values/index.ts';
import type { Attribute, Hash, Literal } from './ast.ts';
import type { Client } from './client.ts';
import { METADATA_KEYS } from './glossary.ts';
import { checkName } from './keyspaces.ts';
import { BYTES, type Marshal } from './marshal.ts';
import { evaluateName, typeNamed } from './terms.ts';

export interface Declaration {
  readonly declared: ThriftDefinition['declared'][number];
  /** The `index_type`, if there is one. */
  readonly indexed: Literal | undefined;
  readonly indexName: Literal | undefined;
}

function readDeclaration(client: Client, hash: Hash, written: Marshal, names: Marshal): Declaration {
  for (const { name } of hash.pairs) {
    if (!METADATA_KEYS.includes(name.text)) client.refuseName("A column's metadata has no key", name, METADATA_KEYS);
  }
  const [name, type, indexed, indexName] = METADATA_KEYS.map(
    (key) => hash.pairs.findLast((pair) => pair.name.text === key)?.value,
  );
  if (!name || !type)
    throw invalid('Each entry of column_metadata needs a column_name and a validation_class.', { span: hash });
  if (indexed && indexed.text !== 'KEYS' && indexed.text !== '0')
    throw invalid("The only index_type of Ringside's column families is KEYS, which may be written 0.", {
      span: indexed,
    });
  if (indexName && !indexed) throw invalid('An index_name needs index_type: KEYS beside it.', { span: indexName });
  if (indexName) checkName('an index', indexName);
  if (written === BYTES && names !== BYTES && !/^(?:[\da-f]{2})+$/i.test(name.text)) {
    throw invalid('Put the comparator before column_metadata.', {
      span: name,
      why: 'Attributes are read in order, and until the comparator is known, the names of columns are hex.',
    });
  }
  const value = evaluateName(client, name, written, names, 'column name');
  const validator = typeNamed(client, type, 'validates').name;
  return { declared: { bytes: names.encode(value), column: names.print(value), validator }, indexed, indexName };
}

/** `written` is the comparator as far as the statement has given it, and `names` the one that the family will have. */
export function readMetadata(client: Client, { value }: Attribute, written: Marshal, names: Marshal): Declaration[] {
  if (value.kind !== 'list')
    throw invalid('column_metadata is a list in brackets: [{column_name: age, validation_class: LongType}].', {
      span: value,
    });
  const all = value.hashes.map((hash) => readDeclaration(client, hash, written, names));
  return [...new Map(all.map((each) => [toHex(each.declared.bytes), each])).values()];
}

/** An index that the family has already is kept as it is, so that it need not be built again. */
export function indexesOf(keyspace: Keyspace, family: string, declarations: readonly Declaration[]): Index[] {
  const indexes: Index[] = [];
  const isTaken = (name: string): boolean =>
    indexes.some((index) => index.name === name) || (indexNamed(keyspace, name)?.table.name ?? family) !== family;
  for (const { declared, indexed, indexName } of declarations) {
    if (!indexed) continue;
    const { column } = declared;
    const kept = keyspace.tables.get(family)?.indexes.find((index) => index.column === column);
    const stem = `${family}_${column}_idx`.replace(/\W/g, '');
    let name = indexName?.text ?? kept?.name ?? stem;
    if (indexName && isTaken(name))
      throw invalid(`Keyspace ${keyspace.name} already has an index ${name}.`, { span: indexName });
    for (let n = 1; isTaken(name); n++) name = `${stem}_${n}`;
    indexes.push(kept?.name === name ? kept : { name, kind: 'legacy', column, target: 'whole', options: {} });
  }
  return indexes;
}
