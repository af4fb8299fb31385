import { invalid } from '../../errors.ts';
import type { Index } from '../../schema/model.ts';
import { NATIVE } from '../../values/index.ts';
import { argumentType, checkArity, type Definition, type Library } from './overload.ts';

export type SimilarityKind = 'cosine' | 'euclidean' | 'dot_product';

const { fround } = Math;

function dot(a: readonly number[], b: readonly number[]): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum = fround(sum + fround(a[i] * b[i]));
  return sum;
}

function squaredDistance(a: readonly number[], b: readonly number[]): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum = fround(sum + fround(fround(a[i] - b[i]) ** 2));
  return sum;
}

/** Scaled so that larger is closer, and from 0 to 1 for vectors of length 1. Every step is in 32-bit floats. */
export function similarity(kind: SimilarityKind, a: readonly number[], b: readonly number[]): number {
  if (kind === 'euclidean') return fround(1 / fround(1 + squaredDistance(a, b)));
  const closeness = kind === 'cosine' ? fround(dot(a, b) / Math.sqrt(fround(dot(a, a) * dot(b, b)))) : dot(a, b);
  return fround(1 + closeness) / 2;
}

export function similarityOf({ options }: Index): SimilarityKind {
  return (options.similarity_function?.toLowerCase() ?? 'cosine') as SimilarityKind;
}

/** Beyond this, a sum of squares could overflow a 32-bit float. */
const MAX_INDEXED_PART = fround(1e17);

/** Why a vector index can neither hold this vector nor search by it. Undefined if it can. */
export function whyUnindexable(kind: SimilarityKind, vector: readonly number[]): string | undefined {
  if (!vector.every((part) => Math.abs(part) <= MAX_INDEXED_PART)) return 'takes only numbers from -1e17 to 1e17';
  if (kind === 'cosine' && vector.every((part) => part === 0))
    return 'compares directions, and a vector of zeros has none';
  return undefined;
}

function similarityFunction(kind: SimilarityKind): Definition {
  return (site) => {
    checkArity(site, 2);
    const { arguments: given, name, span } = site;
    // Where the result has a receiver, one argument does not lend its type to the other.
    if (site.receiver) for (const at of given.keys()) argumentType(site, at);
    const known = given.find(({ naturalType, vectorType }) => naturalType && !vectorType)?.naturalType;
    const type = known ?? given.find(({ vectorType }) => vectorType)?.vectorType ?? argumentType(site, 0);
    if (type.kind !== 'vector' || type.element.kind !== 'float') {
      throw invalid(`${name}() takes two vectors of floats, and one of these is of type ${type.name}.`, { span });
    }
    return [
      {
        parameters: [type, type],
        returns: NATIVE.float,
        apply: (values) => {
          const vectors = values as readonly (readonly number[])[];
          if (kind === 'cosine' && vectors.some((vector) => vector.every((part) => part === 0))) {
            throw invalid('A vector of zeros has no direction, so it has no cosine with another.');
          }
          return similarity(kind, vectors[0], vectors[1]);
        },
        generic: true,
      },
    ];
  };
}

export const SIMILARITY: Library = {
  similarity_cosine: similarityFunction('cosine'),
  similarity_euclidean: similarityFunction('euclidean'),
  similarity_dot_product: similarityFunction('dot_product'),
};
