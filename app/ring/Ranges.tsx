import { memo, type ReactNode } from 'react';
import type { Arc, Walk } from '../../engine/index.ts';
import { nodeColour } from '../cluster/nodes.ts';
import { count, percent } from '../ui/format.ts';
import { band, type Dial } from './geometry.ts';

/** What the colour of a range tells. */
export type Colouring = 'owner' | 'availability' | 'moves';

interface RangesProps {
  readonly arcs: readonly Arc[];
  readonly dial: Dial;
  readonly inner: number;
  readonly outer: number;
  readonly colouring: Colouring;
  /** The selected node, whose ranges stand out. */
  readonly node: string | undefined;
  /** Without a selected node, the ranges at which this walk took a replica stand out. */
  readonly walk: Walk | undefined;
}

function paint(
  arc: Arc,
  colouring: Colouring,
  node: string | undefined,
  faded: boolean,
): { fill: string; fillOpacity: number } {
  const strength = (share: number): number => 0.16 + 0.84 * share;
  if (colouring === 'availability') {
    return arc.unavailable > 0
      ? { fill: 'var(--bad)', fillOpacity: strength(arc.unavailable) }
      : { fill: 'var(--good)', fillOpacity: 0.35 };
  }
  const fill = arc.ranges > 1 ? 'var(--muted)' : nodeColour(arc.owner);
  if (colouring === 'moves')
    return { fill: arc.moved > 0 ? 'var(--accent)' : 'var(--muted)', fillOpacity: strength(Math.sqrt(arc.moved)) };
  if (node === undefined) return { fill, fillOpacity: arc.ranges > 1 || faded ? 0.42 : 1 };
  return { fill: arc.ranges > 1 && arc.held > 0 ? 'var(--accent)' : fill, fillOpacity: strength(Math.sqrt(arc.held)) };
}

export function takenTokens(walk: Walk | undefined): Set<string> {
  return new Set(walk?.steps.filter((step) => step.taken).map(({ token }) => token));
}

function describe({ ranges, token, owner, replicas, unavailable }: Arc): string {
  const what = ranges > 1 ? `${count(ranges, 'range')} up to ${token}` : `${owner.name} owns the range up to ${token}`;
  const held = replicas.length > 0 ? `\nReplicas: ${replicas.join(', ')}` : '';
  return `${what}${held}${unavailable > 0 ? `\n${percent(unavailable)} unavailable` : ''}`;
}

/** The band of token ranges. One that is unavailable, or has moved, is also thicker, so colour is not the only sign. */
export const Ranges = memo(function Ranges({
  arcs,
  dial,
  inner,
  outer,
  colouring,
  node,
  walk,
}: RangesProps): ReactNode {
  const taken = takenTokens(walk);
  return (
    <g className="ranges">
      {arcs.map((arc) => {
        const [start, end] = [dial.angle(arc.from), dial.angle(arc.to)];
        const gap = Math.min(0.005, (end - start) / 8);
        const marked = { owner: true, availability: arc.unavailable > 0, moves: arc.moved > 0 }[colouring];
        const trim = marked ? 0 : 4;
        return (
          <path
            key={arc.from}
            d={band(start + gap, end - gap, inner + trim, outer - trim)}
            data-node={arc.ranges > 1 ? undefined : arc.owner.name}
            {...paint(arc, colouring, node, taken.size > 0 && !taken.has(arc.token))}
          >
            <title>{describe(arc)}</title>
          </path>
        );
      })}
    </g>
  );
});
