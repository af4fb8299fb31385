import { memo, type ReactNode } from 'react';
import type { Arc, Walk } from '../../engine/index.ts';
import { nodeColour } from '../cluster/nodes.ts';
import { count, percent } from '../ui/format.ts';
import { band, type Dial, point, shorten, TURN } from './geometry.ts';

/** What the colour of a range tells. */
export type Colouring = 'owner' | 'availability' | 'moves';

/** The angle that a label takes up. */
const LABEL_ANGLE = 0.054;
/** More than this many fit only when they point outwards. */
const MAX_UPRIGHT_LABELS = 30;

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

function takenTokens(walk: Walk | undefined): Set<string> {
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

interface OwnerLabelsProps {
  readonly arcs: readonly Arc[];
  readonly dial: Dial;
  readonly radius: number;
  readonly walk: Walk | undefined;
}

/** Each range's owner, written outside it where there is room. Those that the walk took come first, in bold. */
export const OwnerLabels = memo(function OwnerLabels({ arcs, dial, radius, walk }: OwnerLabelsProps): ReactNode {
  const taken = takenTokens(walk);
  const single = arcs.filter(({ ranges }) => ranges === 1);
  const upright = single.length <= MAX_UPRIGHT_LABELS;
  const room = upright ? 3 * LABEL_ANGLE : LABEL_ANGLE;
  const placed: number[] = [];
  return (
    <g className={upright ? 'owner-labels upright' : 'owner-labels'}>
      {[...single.filter(({ token }) => taken.has(token)), ...single.filter(({ token }) => !taken.has(token))].map(
        (arc) => {
          const angle = (dial.angle((arc.from + arc.to) / 2) + TURN) % TURN;
          const near = (other: number): boolean =>
            Math.min(Math.abs(other - angle), TURN - Math.abs(other - angle)) < room;
          if (placed.some(near)) return null;
          placed.push(angle);
          const left = angle > Math.PI;
          return (
            <text
              key={arc.from}
              className={taken.has(arc.token) ? 'taken' : undefined}
              transform={
                upright
                  ? `translate(${point(angle, radius + 11)})`
                  : `translate(${point(angle, radius)}) rotate(${(angle * 180) / Math.PI + (left ? 90 : -90)})`
              }
              textAnchor={upright ? undefined : left ? 'end' : 'start'}
            >
              {shorten(arc.owner.name, 4, 'end')}
            </text>
          );
        },
      )}
    </g>
  );
});
