import type { Arc, NodeSummary, Walk } from '../../engine/index.ts';
import { type Dial, type Point, point, shorten, spread, TURN } from './geometry.ts';

/** Up to this many tokens, each is drawn as its node, on the ring, as textbooks do. */
const MAX_TOKEN_SEATS = 20;
/** With more, the nodes sit in a circle inside the ring. Beyond this many nodes, only those that matter now do. */
const MAX_SEATS = 12;
const MAX_CHOSEN_SEATS = 9;

/** Where a node is drawn. */
interface Seat {
  readonly node: NodeSummary;
  readonly at: Point;
  /** The angle of the token that this seat stands for, if it stands for one. */
  readonly tokenAngle?: number;
  readonly replica: boolean;
}

export interface RingLayout {
  readonly seatsAtTokens: boolean;
  /** The radii of the band of ranges. */
  readonly inner: number;
  readonly outer: number;
  readonly seatRadius: number;
  readonly seats: readonly Seat[];
  /** Where each node's messages start and end. */
  readonly ports: ReadonlyMap<string, Point>;
}

/** `wanted` names the nodes that must have a seat, the most important first. */
export function layOut(
  arcs: readonly Arc[],
  dial: Dial,
  nodes: readonly NodeSummary[],
  walk: Walk | undefined,
  wanted: readonly string[],
): RingLayout {
  const taken = walk?.steps.filter((step) => step.taken) ?? [];
  const byName = new Map(nodes.map((node) => [node.name, node]));
  if (!dial.zoomed && arcs.length <= MAX_TOKEN_SEATS) {
    const angles = spread(
      arcs.map(({ to }) => dial.angle(to)),
      0.21,
    );
    const seats = arcs.flatMap(({ owner, to, token }, i) => {
      const node = byName.get(owner.name);
      const replica = taken.some((step) => step.token === token);
      return node ? { node, at: point(angles[i], 177), tokenAngle: dial.angle(to), replica } : [];
    });
    const replicasLast = seats.toSorted((a, b) => Number(a.replica) - Number(b.replica));
    const ports = new Map(replicasLast.map(({ node, tokenAngle }) => [node.name, point(tokenAngle, 130)]));
    return { seatsAtTokens: true, inner: 130, outer: 146, seatRadius: 16, seats, ports };
  }
  const replicas = taken.map(({ node }) => node.name);
  const silent = nodes.filter(({ state }) => state !== 'up').map(({ name }) => name);
  const chosen = new Set(
    [...new Set([...replicas, ...wanted, ...silent])].filter((name) => byName.has(name)).slice(0, MAX_CHOSEN_SEATS),
  );
  const seated = nodes.length <= MAX_SEATS ? nodes : nodes.filter(({ name }) => chosen.has(name));
  const radius = seated.length === 1 ? 0 : Math.max(78, seated.length * 7.8);
  const seats = seated.map((node, i) => ({
    node,
    at: point((i / seated.length) * TURN, radius),
    replica: replicas.includes(node.name),
  }));
  const ports = new Map(seats.map(({ node, at }) => [node.name, at]));
  return { seatsAtTokens: false, inner: 147, outer: 165, seatRadius: seated.length > 10 ? 15 : 17, seats, ports };
}

/** Half of a label's height, and half of the width of each of its characters. */
export const LABEL_HALF_HEIGHT = 7;
export const LABEL_HALF_CHARACTER = 3.4;
/** How far from its pin a label may lie and still be seen to belong to it. */
const PIN_GAPS = [7, 12, 18];
/** The partitions' dots and bars lie just inside the band. */
const MARKS_DEPTH = 10;
const DIRECTIONS = 48;

/** Finds room for a label beside its pin, inside the band and clear of the nodes. It is cut shorter until some is found. */
export function placeLabel(
  label: string,
  [pinX, pinY]: Point,
  { inner, seats, seatRadius }: RingLayout,
): { text: string; at: Point } {
  // A node may have a ring around it, and its state written under it.
  const taken = seats.flatMap(({ node, at: [x, y] }) =>
    node.state === 'up' && node.hintsOwed === 0
      ? [[x, y]]
      : [
          [x, y],
          [x, y + 10],
        ],
  );
  for (let length = 16; length >= 2; length--) {
    const text = shorten(label, length, 'start');
    const halfWidth = [...text].length * LABEL_HALF_CHARACTER;
    const distance = ([x, y]: Point, [toX, toY]: readonly number[]): number =>
      Math.hypot(Math.max(0, Math.abs(toX - x) - halfWidth), Math.max(0, Math.abs(toY - y) - LABEL_HALF_HEIGHT));
    const fits = (at: Point): boolean =>
      Math.hypot(Math.abs(at[0]) + halfWidth, Math.abs(at[1]) + LABEL_HALF_HEIGHT) <= inner - MARKS_DEPTH &&
      taken.every((seat) => distance(at, seat) >= seatRadius + 4);
    for (const gap of PIN_GAPS) {
      const around = Array.from({ length: DIRECTIONS }, (_, i): Point => {
        const [dx, dy] = point((i / DIRECTIONS) * TURN, Math.SQRT2).map((part) => Math.max(-1, Math.min(1, part)));
        return [pinX + dx * (halfWidth + gap), pinY + dy * (LABEL_HALF_HEIGHT + gap)];
      });
      const [at] = around.filter(fits).sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
      if (at) return { text, at };
    }
  }
  return { text: '', at: [pinX, pinY] };
}
