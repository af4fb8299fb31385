import type { ReactNode } from 'react';
import type { Flight } from '../trace/flights.ts';
import { curve } from './geometry.ts';
import type { RingLayout } from './layout.ts';

interface MessagesProps {
  readonly flights: readonly Flight[];
  readonly layout: RingLayout;
  /** Sends a dot along each line. */
  readonly moving: boolean;
}

export function Messages({ flights, layout, moving }: MessagesProps): ReactNode {
  return flights.map(({ from, to, kind }) => {
    const [start, end] = [layout.ports.get(from), layout.ports.get(to)];
    if (!start || !end) return null;
    const { path, tip, degrees } = curve(start, end, layout.seatsAtTokens ? 4 : layout.seatRadius + 4);
    return (
      <g key={`${from} ${to} ${kind}`} className={`message ${kind}`}>
        <path className="line" d={path} />
        <path
          className="tip"
          d={kind === 'silence' ? 'M-10,-4L-2,4M-10,4L-2,-4' : 'M1,0L-7,-4L-7,4Z'}
          transform={`translate(${tip}) rotate(${degrees})`}
        />
        {moving && <circle className="packet" r={5} style={{ offsetPath: `path("${path}")` }} />}
      </g>
    );
  });
}
