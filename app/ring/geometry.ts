import { arc } from 'd3-shape';
import type { RingWindow } from '../../engine/index.ts';

export type Point = readonly [x: number, y: number];

export const WHOLE_RING: RingWindow = { start: 0, span: 1 };
export const TURN = 2 * Math.PI;
/** At this span a single key stands out among a million. */
export const MIN_SPAN = 4 ** -9;

/** A zoomed ring is drawn open at the top, by this angle on each side, so that it is not taken for the whole. */
const OPENING = 0.3;

/** Turns places on the ring into angles, clockwise from the top. */
export interface Dial {
  readonly zoomed: boolean;
  /** `fraction` runs from 0 to 1 across the window. */
  angle(fraction: number): number;
  /** How far across the window a position of the whole ring lies. Above 1, it is out of sight. */
  fraction(position: number): number;
}

export function wrap(position: number): number {
  return position - Math.floor(position);
}

export function dialOf({ start, span }: RingWindow): Dial {
  const opening = span < 1 ? OPENING : 0;
  return {
    zoomed: span < 1,
    angle: (fraction) => opening + fraction * (TURN - 2 * opening),
    fraction: (position) => wrap(position - start) / span,
  };
}

/** Shows `factor` times as much of the ring. It closes in on `focus` if that is in sight, and else on the middle. */
export function zoom(window: RingWindow, factor: number, focus?: number): RingWindow {
  const span = Math.max(MIN_SPAN, window.span * factor);
  if (span >= 1) return WHOLE_RING;
  const middle = focus !== undefined && dialOf(window).fraction(focus) <= 1 ? focus : window.start + window.span / 2;
  return { start: wrap(middle - span / 2), span };
}

/** Moves a zoomed window by a share of its own width. */
export function pan(window: RingWindow, share: number): RingWindow {
  return window.span < 1 ? { ...window, start: wrap(window.start + share * window.span) } : window;
}

export function point(angle: number, radius: number): Point {
  return [Math.round(radius * Math.sin(angle) * 100) / 100, Math.round(-radius * Math.cos(angle) * 100) / 100];
}

const sector = arc().digits(2);

/** A piece of a band. */
export function band(startAngle: number, endAngle: number, innerRadius: number, outerRadius: number): string {
  return sector({ startAngle, endAngle, innerRadius, outerRadius }) ?? '';
}

/** A clockwise line along a circle. */
export function sweep(startAngle: number, endAngle: number, radius: number): string {
  const large = endAngle - startAngle > Math.PI ? 1 : 0;
  return `M${point(startAngle, radius)}A${radius},${radius} 0 ${large} 1 ${point(endAngle, radius)}`;
}

/** Nudges rising angles apart until neighbours are `gap` from each other, all the way round. */
export function spread(angles: readonly number[], gap: number): number[] {
  const result = [...angles];
  for (let round = 0, crowded = result.length > 1; crowded && round < 200; round++) {
    crowded = false;
    result.forEach((angle, i) => {
      const next = (i + 1) % result.length;
      const shortfall = gap - (result[next] + (next === 0 ? TURN : 0) - angle);
      if (shortfall < 0.001) return;
      result[i] -= shortfall / 2;
      result[next] += shortfall / 2;
      crowded = true;
    });
  }
  return result;
}

/** A curve between two marks that stops short of each. It bows to its left, so a reply has its own path. */
export function curve(
  from: Point,
  to: Point,
  startGap: number,
  endGap: number,
): { path: string; tip: Point; degrees: number } {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const bend: Point = [(from[0] + to[0]) * 0.3 + dy * 0.12, (from[1] + to[1]) * 0.3 - dx * 0.12];
  const towardsBend = ([x, y]: Point, gap: number): Point => {
    const share = gap / (Math.hypot(bend[0] - x, bend[1] - y) || 1);
    return [x + (bend[0] - x) * share, y + (bend[1] - y) * share];
  };
  const tip = towardsBend(to, endGap);
  const degrees = (Math.atan2(to[1] - bend[1], to[0] - bend[0]) * 180) / Math.PI;
  return { path: `M${towardsBend(from, startGap)}Q${bend} ${tip}`, tip, degrees };
}

/** Cuts a label to fit, keeping one of its ends. The whole text is always in a tooltip or a table nearby. */
export function shorten(text: string, length: number, keep: 'start' | 'end'): string {
  const characters = [...text];
  if (characters.length <= length) return text;
  return keep === 'start'
    ? `${characters.slice(0, length - 1).join('')}…`
    : `…${characters.slice(1 - length).join('')}`;
}
