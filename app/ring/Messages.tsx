import type { ReactNode } from 'react';
import type { Flight } from '../trace/flights.ts';
import { curve, type Point } from './geometry.ts';
import type { RingLayout } from './layout.ts';

interface MessagesProps {
  readonly flights: readonly Flight[];
  readonly layout: RingLayout;
  /** Sends a dot along each line. */
  readonly moving: boolean;
}

const CENTRE: Point = [0, 0];

/** A message to or from a node that is not drawn on this ring, as those of another data centre are not, uses its centre. */
export function Messages({ flights, layout: { ports, seatsAtTokens, seatRadius }, moving }: MessagesProps): ReactNode {
  const lines = flights.map(({ from, to, kind }) => {
    const [start, end] = [ports.get(from), ports.get(to)];
    if (!start && !end) return null;
    const clearance = (port: Point | undefined): number => (port && seatsAtTokens ? 4 : seatRadius + 4);
    const { path, tip, degrees } = curve(start ?? CENTRE, end ?? CENTRE, clearance(start), clearance(end));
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
  const away = [
    ...new Set(
      flights.flatMap(({ from, to }) => (ports.has(from) === ports.has(to) ? [] : ports.has(from) ? to : from)),
    ),
  ];
  return (
    <>
      {lines}
      {away.length > 0 && <text className="elsewhere">{away.length > 2 ? `${away.length} more` : away.join(' ')}</text>}
    </>
  );
}
