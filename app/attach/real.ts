import type { Overview } from '../../engine/index.ts';
import { server } from '../client/client.ts';
import { useAnswer } from '../client/useInspect.ts';
import { useDatabase } from '../state/database.ts';

export function useRevision(): number {
  return useDatabase(({ revision }) => revision);
}

export function useOverview(): Overview | undefined {
  return useAnswer('overview', () => server.overview(), useRevision())?.data;
}
