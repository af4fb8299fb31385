import { expect, it } from 'vitest';
import { dialOf, point, TURN, WHOLE_RING } from './geometry.ts';
import { LABEL_HALF_CHARACTER, LABEL_HALF_HEIGHT, layOut, placeLabel } from './layout.ts';

it.each([1, 3, 6, 9, 12])('keeps a key’s label off the nodes, all the way round a ring of %i', (count) => {
  const nodes = Array.from({ length: count }, (_, i) => ({ name: `n${i}`, state: 'up', hintsOwed: 0 }));
  const layout = layOut(Array(96).fill({}), dialOf(WHOLE_RING), nodes, undefined, []);
  for (let angle = 0; angle < TURN; angle += 0.05) {
    const { text, at } = placeLabel("'gull rock'", point(angle, layout.inner - 8), layout);
    expect(text.length).toBeGreaterThanOrEqual(count <= 6 ? 7 : 3);
    for (const seat of layout.seats) {
      const dx = Math.max(0, Math.abs(seat.at[0] - at[0]) - text.length * LABEL_HALF_CHARACTER);
      const dy = Math.max(0, Math.abs(seat.at[1] - at[1]) - LABEL_HALF_HEIGHT);
      expect(Math.hypot(dx, dy)).toBeGreaterThan(layout.seatRadius);
    }
  }
});
