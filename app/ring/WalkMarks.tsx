import type { ReactNode } from 'react';
import type { Walk } from '../../engine/index.ts';
import { nodeColour } from '../cluster/nodes.ts';
import { type Dial, point, route, shorten, sweep } from './geometry.ts';
import type { RingLayout } from './layout.ts';

interface WalkMarksProps {
  readonly walk: Walk;
  readonly dial: Dial;
  readonly layout: RingLayout;
}

/** The clockwise walk from the selected key's token, with a line from each token that it took to that token's node. */
export function WalkMarks({
  walk,
  dial,
  layout: { inner, outer, ports, seatRadius, seatsAtTokens },
}: WalkMarksProps): ReactNode {
  const start = dial.fraction(walk.at);
  if (start > 1) return null;
  const stops = walk.steps
    .filter((step) => step.taken)
    .map(({ node, at }) => ({ node, fraction: dial.fraction(at) }))
    .map((stop) => (stop.fraction < start ? { ...stop, fraction: stop.fraction + 1 } : stop));
  const end = Math.min(dial.zoomed ? 1 : start + 0.999, Math.max(start, ...stops.map(({ fraction }) => fraction)));
  return (
    <g className="walk-marks">
      <path className="walked" d={sweep(dial.angle(start), dial.angle(end), outer + 3)} />
      {stops.map(({ node, fraction }, i) => {
        const port = ports.get(node.name);
        if (!port || seatsAtTokens || (dial.zoomed && fraction > 1)) return null;
        const lane = Math.hypot(...port) + seatRadius + 7 + (i * Math.min(5 * stops.length, 14)) / stops.length;
        return (
          <path
            key={node.name}
            className="spoke"
            stroke={nodeColour(node)}
            d={route(dial.angle(fraction), inner, lane, port)}
          />
        );
      })}
    </g>
  );
}

interface KeyPinProps {
  readonly angle: number;
  readonly label: string;
  readonly layout: RingLayout;
}

/** A key at its token. */
export function KeyPin({ angle, label, layout: { inner, outer } }: KeyPinProps): ReactNode {
  const text = shorten(label, 16, 'start');
  const [cx, cy] = point(angle, inner - 8);
  const [x, y] = point(angle, inner - 22);
  const halfWidth = text.length * 3.4;
  return (
    <g className="key-pin">
      <path d={`M${cx},${cy}L${point(angle, outer + 4)}`} />
      <circle cx={cx} cy={cy} r={5.5} />
      <text x={x - halfWidth * Math.sin(angle)} y={Math.abs(Math.cos(angle)) < 0.5 ? y + 14 : y}>
        {text}
      </text>
    </g>
  );
}
