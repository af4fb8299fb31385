import { client, connect } from '../../app/client/client.ts';
import { throughClient } from './client.ts';
import { WORKLOADS } from './workloads.ts';

/** Each workload has a worker and a database in IndexedDB of its own. */
export function measure(index: number, scale: number): Promise<number[]> {
  connect({ kind: 'stored', name: `wide ${index}`, known: false });
  return throughClient(client, WORKLOADS.page[index], scale, () => performance.now());
}

Object.assign(globalThis, { measure });
