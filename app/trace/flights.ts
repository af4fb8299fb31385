import type { RunStep } from '../../engine/index.ts';

/** A message between two nodes, as the ring draws it. */
export interface Flight {
  readonly from: string;
  readonly to: string;
  readonly kind: 'request' | 'digest' | 'repair' | 'reply' | 'hint' | 'silence';
}

function flightsOfStep(step: RunStep): Flight[] {
  const from = step.node;
  switch (step.kind) {
    case 'send': {
      const kind = step.message === 'digest' || step.message === 'repair' ? step.message : 'request';
      return step.to.map((to) => ({ from, to, kind }));
    }
    case 'reply':
      return [{ from, to: step.to, kind: 'reply' }];
    case 'silence':
      return step.from.map((to) => ({ from, to, kind: 'silence' }));
    case 'hint':
      return step.outcome === 'stored' ? [{ from, to: step.target, kind: 'hint' }] : [];
    default:
      return [];
  }
}

/** The messages of one step. For a whole request, the last thing that each node sent to each other, without replies. */
export function flightsOf(steps: readonly RunStep[], current: number | undefined): Flight[] {
  const flights =
    current === undefined
      ? steps.filter(({ kind }) => kind !== 'reply').flatMap(flightsOfStep)
      : flightsOfStep(steps[current]);
  const between = flights.filter(({ from, to }) => from !== to);
  return [...new Map(between.map((flight) => [`${flight.from} ${flight.to}`, flight])).values()];
}
