import type { NodeSummary } from '../../engine/index.ts';
import { useInspect } from '../client/useInspect.ts';

const NONE: readonly NodeSummary[] = [];

export function useNodes(): readonly NodeSummary[] {
  return useInspect('nodes', {}).data ?? NONE;
}

/** The database's clock, which may be paused or far from the real one. It is read again twice a second. */
export function useClock(): { readonly nowMillis: number; readonly paused: boolean } | undefined {
  return useInspect('clock', {}, 500).data;
}
