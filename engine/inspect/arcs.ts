import type { RingNode } from '../ring/model.ts';
import type { Ring } from '../ring/ring.ts';
import { firstIndex } from '../storage/search.ts';

/** With more ranges than this in the window, neighbours are drawn together. */
const MAX_ARCS = 320;
const BINS = 160;

/** A part of the ring, in turns clockwise from the lowest token. It may pass the top and wrap. */
export interface RingWindow {
  readonly start: number;
  readonly span: number;
}

/** One token range, or several neighbours that are too thin to draw apart. */
export interface Arc {
  /** From 0 to 1 across the window. On the whole ring, the range that wraps starts below 0. */
  readonly from: number;
  readonly to: number;
  readonly ranges: number;
  /** The token that ends the arc, and its node. */
  readonly token: string;
  readonly owner: { readonly id: number; readonly name: string };
  /** In the order of the walk. Only a single range has them. */
  readonly replicas: readonly string[];
  /** The share of the arc that the selected node is a replica for. */
  readonly held: number;
  /** The share of the arc that has too few live replicas. */
  readonly unavailable: number;
  /** The share of the arc whose replicas changed when the cluster last did. */
  readonly moved: number;
}

export interface RangeFacts {
  readonly node: RingNode | undefined;
  replicas(range: number): readonly RingNode[];
  isUnavailable(range: number): boolean;
  moved(range: number): number;
}

/** The ranges in a window. With `dc`, only that data centre's tokens cut the ring, as they do for its own replicas. */
export function arcsOf(ring: Ring, { start, span }: RingWindow, facts: RangeFacts, dc?: string): Arc[] {
  const { tokens, owners, partitioner } = ring;
  const total = tokens.length;
  const inDc = (node: RingNode): boolean => dc === undefined || node.dc === dc;
  // Ranges are numbered on through further laps, in both directions, so that nothing below has to wrap.
  const rangeAt = (n: number): number => ((n % total) + total) % total;
  const endOf = (n: number): number =>
    (partitioner.position(tokens[rangeAt(n)]) + Math.floor(n / total) - start) / span;
  const clip = (fraction: number): number => (span < 1 ? Math.max(0, Math.min(1, fraction)) : fraction);

  const first = span < 1 ? firstIndex(total, (n) => endOf(n) > 0) : owners.findLastIndex(inDc) + 1 - total;
  const cuts: number[] = [];
  for (let n = first; span < 1 ? cuts.length === 0 || endOf(cuts[cuts.length - 1]) < 1 : n < first + total; n++) {
    if (inDc(owners[rangeAt(n)])) cuts.push(n);
  }
  const bin = (n: number): number => Math.floor(endOf(n) * BINS);
  const arcs: Arc[] = [];
  let [next, ranges] = [first, 0];
  cuts.forEach((cut, i) => {
    ranges++;
    if (cuts.length > MAX_ARCS && i + 1 < cuts.length && bin(cuts[i + 1]) === bin(cut)) return;
    const [from, to] = [clip(endOf(next - 1)), clip(endOf(cut))];
    let [held, unavailable, moved] = [0, 0, 0];
    for (; next <= cut; next++) {
      const range = rangeAt(next);
      const weight = (clip(endOf(next)) - clip(endOf(next - 1))) / (to - from) || 0;
      if (facts.node && facts.replicas(range).includes(facts.node)) held += weight;
      if (facts.isUnavailable(range)) unavailable += weight;
      moved += weight * facts.moved(range);
    }
    const last = rangeAt(cut);
    const { id, name } = owners[last];
    const replicas =
      ranges === 1
        ? facts
            .replicas(last)
            .filter(inDc)
            .map((node) => node.name)
        : [];
    arcs.push({
      from,
      to,
      ranges,
      token: String(tokens[last]),
      owner: { id, name },
      replicas,
      held,
      unavailable,
      moved,
    });
    ranges = 0;
  });
  return arcs;
}
