import { seededRandom } from '../random.ts';

/**
 * Chooses tokens for nodes that were given none. Everything here is a position on the ring, from 0 up to 1, within one data
 * centre: each data centre keeps its own copies, so each is balanced alone.
 */

/**
 * Cuts an empty ring into equal ranges, for nodes that want `counts` tokens each. They are dealt a round at a time, and
 * every round after the first in a new order, so that a node has many neighbours, as virtual nodes do.
 */
export function dealPositions(counts: readonly number[], offset: number): number[][] {
  const random = seededRandom(counts.length);
  const turns = counts.flatMap((count, node) =>
    Array.from({ length: count }, (_, round) => {
      const place = round === 0 ? (node + 0.5) / counts.length : random();
      return { node, when: (round + place) / count };
    }),
  );
  turns.sort((a, b) => a.when - b.when);
  const positions = counts.map((): number[] => []);
  for (const [slot, { node }] of turns.entries()) positions[node].push((slot + offset) / turns.length);
  return positions;
}

const NEARLY = 0.9;

/**
 * Places a joining node among nodes whose positions stay as they are. Each new token takes from the node that owns the most
 * for its number of tokens: the front of one of its widest ranges, chosen so that the new tokens go all round the ring.
 */
export function joinPositions(existing: readonly (readonly number[])[], count: number): number[] {
  const donors = existing.map(({ length }) => ({ length, load: 0, ranges: [] as { start: number; width: number }[] }));
  const ends = existing.flatMap((positions, i) => positions.map((end) => ({ end, donor: donors[i] })));
  ends.sort((a, b) => a.end - b.end);
  ends.forEach(({ end, donor }, i) => {
    const start = i === 0 ? ends[ends.length - 1].end - 1 : ends[i - 1].end;
    donor.ranges.push({ start, width: end - start });
    donor.load += (end - start) / donor.length;
  });

  let wanted = count / (ends.length + count);
  const positions: number[] = [];
  for (let left = count; left > 0; left--) {
    const donor = donors.reduce((a, b) => (b.load > a.load ? b : a));
    const widest = Math.max(...donor.ranges.map(({ width }) => width));
    const distance = ({ start }: { start: number }): number => Math.abs(start - (left - 0.5) / count);
    const range = donor.ranges
      .filter(({ width }) => width >= NEARLY * widest)
      .reduce((a, b) => (distance(b) < distance(a) ? b : a));
    const width = Math.min(wanted / left, (range.width * count) / (count + 1));
    range.start += width;
    range.width -= width;
    donor.load -= width / donor.length;
    wanted -= width;
    positions.push((range.start + 1) % 1);
  }
  return positions;
}
