import { create } from 'zustand';
import type { Outcome } from '../../engine/index.ts';
import { select } from './selection.ts';

interface OutcomeState {
  /** The statement whose result and trace are on show. */
  readonly outcome?: Outcome;
  /** The step of its trace that the views draw. Without one they draw the request as a whole. */
  readonly step?: number;
}

export const useOutcome = create<OutcomeState>(() => ({}));

export function showOutcome(outcome: Outcome | undefined): void {
  useOutcome.setState({ outcome, step: undefined });
  if (outcome?.touched) select(outcome.touched);
}

export function showStep(step: number | undefined): void {
  useOutcome.setState({ step });
}
