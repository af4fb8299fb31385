/** The sizes that Cassandra's files can hold. A key's length is stored in two bytes. */
import { invalid } from '../../errors.ts';
import type { Column, Index, Table } from '../../schema/model.ts';
import { type ColumnData, isComplex } from '../../storage/rows/row.ts';
import { elementType, pathType, quoteName } from '../../values/index.ts';
import type { Value } from '../../values/type.ts';
import { similarityOf, whyUnindexable } from '../functions/similarity.ts';
import { MAX_KEY_BYTES } from '../where/partitions.ts';
import { inWords } from '../where/wording.ts';

/** Checks a row's clustering key. Only in a compact table can it end early, and null then fills the rest. */
export function rowKey({ clustering, compactStorage }: Table, values: Value[]): Value[] {
  let bytes = 0;
  for (let i = 0; i < values.length; i++) bytes += clustering[i].type.size(values[i]);
  if (bytes > MAX_KEY_BYTES) {
    throw invalid(`This clustering key takes ${bytes} bytes, and the most that one can take is ${MAX_KEY_BYTES}.`);
  }
  if (!compactStorage) return values;
  if (bytes === 0 && clustering.length === 1) {
    throw invalid(`In this COMPACT STORAGE table, ${inWords(clustering)} cannot be empty.`, {
      why: 'Its value is used as the name of a cell, and a cell must have a name.',
    });
  }
  return clustering.map((_, i) => values[i] ?? null);
}

/** Refuses what an index on the column could not hold. */
export function checkIndexedValues({ indexes }: Table, column: Column, data: ColumnData): void {
  for (const index of indexes) {
    if (index.column !== column.name) continue;
    if (index.kind === 'legacy') checkLegacyTerms(index, column, data);
    else if (index.kind === 'sai' && column.type.kind === 'vector') checkVector(index, data);
  }
}

function checkVector(index: Index, data: ColumnData): void {
  if (isComplex(data) || !Array.isArray(data.value)) return;
  const fault = whyUnindexable(similarityOf(index), data.value);
  if (!fault) return;
  throw invalid(`Index ${quoteName(index.name)} ${fault}.`, {
    why: 'A row that has no vector yet can leave the column out. Searches then pass it over.',
  });
}

/** A legacy index is a hidden table whose partition key is the indexed value. */
function checkLegacyTerms(index: Index, { type }: Column, data: ColumnData): void {
  const check = (bytes: number): void => {
    if (bytes < MAX_KEY_BYTES) return;
    throw invalid(
      `Index ${quoteName(index.name)} takes values of less than ${MAX_KEY_BYTES} bytes, and this one has ${bytes}.`,
      { why: 'The index is a hidden table in which each value is a partition key.' },
    );
  };
  if (!isComplex(data)) {
    if (data.value !== null) check(type.size(data.value));
    return;
  }
  const inPath = type.kind === 'set' || index.target !== 'values';
  const inValue = type.kind !== 'set' && index.target !== 'keys';
  for (const { path, value } of data.elements) {
    if (value !== null)
      check((inPath ? pathType(type).size(path) : 0) + (inValue ? elementType(type, path).size(value) : 0));
  }
}
