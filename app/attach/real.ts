import type { Client, Overview, RealClient } from '../../engine/index.ts';
import { client } from '../client/client.ts';
import { useAnswer } from '../client/useInspect.ts';
import { useDatabase } from '../state/database.ts';

export const real = client as Client & RealClient;

export function useRevision(): number {
  return useDatabase(({ revision }) => revision);
}

export function useOverview(): Overview | undefined {
  return useAnswer('overview', () => real.overview(), useRevision())?.data;
}
