import { memo, type ReactNode } from 'react';
import type { Arc, Walk } from '../../engine/index.ts';
import { type Dial, point, shorten, spread, TURN } from './geometry.ts';
import { takenTokens } from './Ranges.tsx';

/** The angle that a label takes up. */
const LABEL_ANGLE = 0.16;
/** More than this many could not be read from the back of a room. */
const MAX_LABELS = 30;

interface OwnerLabelsProps {
  readonly arcs: readonly Arc[];
  readonly dial: Dial;
  /** Of the band's outer edge. */
  readonly radius: number;
  readonly walk: Walk | undefined;
}

/** The owners of all the ranges in sight if they fit, and otherwise of those on the walk. Its replicas are in bold. */
export const OwnerLabels = memo(function OwnerLabels({ arcs, dial, radius, walk }: OwnerLabelsProps): ReactNode {
  const taken = takenTokens(walk);
  const passed = new Set(walk?.steps.map(({ token }) => token));
  const single = arcs.filter(({ ranges }) => ranges === 1);
  const choices = [single, ...[passed, taken].map((tokens) => single.filter(({ token }) => tokens.has(token)))];
  const labels = (choices.find(({ length }) => length <= MAX_LABELS) ?? [])
    .map((arc) => ({ arc, angle: (dial.angle((arc.from + arc.to) / 2) + TURN) % TURN }))
    .sort((a, b) => a.angle - b.angle);
  const apart = spread(
    labels.map(({ angle }) => angle),
    LABEL_ANGLE,
  );
  return (
    <g className="owner-labels">
      {labels.map(({ arc, angle }, i) => (
        <g key={arc.from}>
          <path
            className="stalk"
            d={`M${point(angle, radius)}L${point(angle, radius + 5)}L${point(apart[i], radius + 11)}`}
          />
          <text
            className={taken.has(arc.token) ? 'taken' : undefined}
            transform={`translate(${point(apart[i], radius + 21)})`}
          >
            {shorten(arc.owner.name, 4, 'end')}
          </text>
        </g>
      ))}
    </g>
  );
});
