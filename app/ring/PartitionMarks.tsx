import { max } from 'd3-array';
import { scaleLinear, scaleSqrt } from 'd3-scale';
import { memo, type ReactNode } from 'react';
import type { RingPicture } from '../../engine/index.ts';
import { bytes } from '../ui/format.ts';
import { band, type Dial, type Point, point } from './geometry.ts';

const DEPTH = 22;

interface PartitionMarksProps {
  readonly dots: RingPicture['dots'];
  readonly density: RingPicture['density'];
  readonly dial: Dial;
  readonly radius: number;
}

/** The table's partitions at their tokens: a dot each, by size, or bars of their number when there are many. */
export const PartitionMarks = memo(function PartitionMarks({
  dots,
  density,
  dial,
  radius,
}: PartitionMarksProps): ReactNode {
  const height = scaleLinear([0, max(density) ?? 0], [1, DEPTH / 2]);
  const bars = density.map((amount, i) =>
    amount === 0
      ? ''
      : band(
          dial.angle((i + 0.12) / density.length),
          dial.angle((i + 0.88) / density.length),
          radius - height(amount),
          radius,
        ),
  );
  const size = scaleSqrt([0, max(dots, (dot) => dot.bytes) ?? 0], [1.5, dots.length > 60 ? 3 : 4.5]);
  const placed: { at: Point; r: number }[] = [];
  return (
    <g className="partition-marks">
      {bars.length > 0 && <path d={bars.join('')} />}
      {dots.map((dot) => {
        const r = size(dot.bytes);
        const at = (depth: number): Point => point(dial.angle(dot.at), radius - r - depth);
        const collides = ([x, y]: Point): boolean =>
          placed.slice(-12).some((other) => Math.hypot(other.at[0] - x, other.at[1] - y) < other.r + r);
        let depth = 0;
        while (depth < DEPTH && collides(at(depth))) depth += 2;
        const [cx, cy] = at(depth);
        placed.push({ at: [cx, cy], r });
        return (
          <circle key={dot.partition} cx={cx} cy={cy} r={r} data-partition={dot.partition}>
            <title>{`${dot.label} · ${bytes(dot.bytes)}`}</title>
          </circle>
        );
      })}
    </g>
  );
});
