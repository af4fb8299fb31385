import type { ReactNode } from 'react';
import { nodeColour } from '../cluster/nodes.ts';
import { count } from '../ui/format.ts';
import { point, shorten } from './geometry.ts';
import type { RingLayout } from './layout.ts';

interface SeatsProps {
  readonly layout: RingLayout;
  readonly selected: string | undefined;
  /** The node that acts in the step of the trace that is on show. */
  readonly acting: string | undefined;
}

/** The nodes. A replica of the selected partition is filled, and one that does not answer has a broken outline. */
export function Seats({ layout: { seats, seatRadius, inner }, selected, acting }: SeatsProps): ReactNode {
  return seats.map(({ node, at, tokenAngle, replica }) => {
    const colour = nodeColour(node);
    const name = shorten(node.name, 6, 'end');
    const hints = node.hintsOwed > 0 && count(node.hintsOwed, 'hint');
    const roomy = tokenAngle === undefined && seats.length <= 7;
    const status = [node.state !== 'up' && node.state, roomy && hints].filter(Boolean).join(' · ');
    return (
      <g key={`${node.name} ${tokenAngle}`} className={`seat ${node.state}`} data-node={node.name}>
        <title>
          {[node.name, node.dc, node.rack, node.state, hints && `${hints} waiting`].filter(Boolean).join(' · ')}
        </title>
        {tokenAngle !== undefined && (
          <path className="stalk" d={`M${point(tokenAngle, inner - 3)}L${point(tokenAngle, 154)}L${at}`} />
        )}
        <g transform={`translate(${at})`}>
          {node.name === acting && <circle className="acting" r={seatRadius + 7} />}
          {node.name === selected && <circle className="chosen" r={seatRadius + 4} />}
          <circle className="ground" r={seatRadius} />
          <circle
            className="body"
            r={seatRadius}
            stroke={colour}
            fill={colour}
            fillOpacity={replica ? 0.38 : 0}
            strokeWidth={replica ? 3 : 1.75}
          />
          <text className="name" fontSize={Math.min(13, 50 / name.length)}>
            {name}
          </text>
          {status && (
            <text className="status" y={seatRadius + (roomy ? 9 : 0)}>
              {status}
            </text>
          )}
        </g>
      </g>
    );
  });
}
