import type { ReactNode } from 'react';
import type { NodeSummary, Walk } from '../../engine/index.ts';
import { type Dial, point, sweep } from './geometry.ts';
import { placeLabel, type RingLayout } from './layout.ts';

interface WalkLineProps {
  readonly walk: Walk;
  /** Those on this ring, which may be one data centre's. */
  readonly nodes: readonly NodeSummary[];
  readonly dial: Dial;
  readonly radius: number;
}

/** The clockwise walk, from the selected key's token to the token of its last replica. */
export function WalkLine({ walk, nodes, dial, radius }: WalkLineProps): ReactNode {
  const start = dial.fraction(walk.at);
  if (start > 1) return null;
  const stops = walk.steps
    .filter(({ node, taken }) => taken && nodes.some(({ id }) => id === node.id))
    .map(({ at }) => dial.fraction(at))
    .map((stop) => (stop < start ? stop + 1 : stop));
  const end = Math.min(dial.zoomed ? 1 : start + 0.999, Math.max(start, ...stops));
  return <path className="walked" d={sweep(dial.angle(start), dial.angle(end), radius)} />;
}

interface KeyPinProps {
  readonly angle: number;
  readonly label: string;
  readonly layout: RingLayout;
}

/** A key at its token. */
export function KeyPin({ angle, label, layout }: KeyPinProps): ReactNode {
  const [cx, cy] = point(angle, layout.inner - 8);
  const { text, at } = placeLabel(label, [cx, cy], layout);
  return (
    <g className="key-pin">
      <path d={`M${cx},${cy}L${point(angle, layout.outer + 4)}`} />
      <circle cx={cx} cy={cy} r={5.5} />
      <text x={at[0]} y={at[1]}>
        {text}
      </text>
    </g>
  );
}
