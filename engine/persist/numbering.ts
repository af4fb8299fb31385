/** The place of a key in a map that numbers its keys as they come. */
export function numberOf<Key>(numbers: Map<Key, number>, key: Key): number {
  const known = numbers.get(key);
  return known ?? numbers.set(key, numbers.size).size - 1;
}
