import type { Cluster } from '../cluster/cluster.ts';
import { inspectors } from '../inspect/index.ts';
import { catalog } from './catalog.ts';
import type { InspectArgs, InspectName, InspectResult } from './protocol.ts';

const INSPECTORS = { ...inspectors, catalog };

/** Answers a view's question. */
export function inspect<Name extends InspectName>(
  cluster: Cluster,
  name: Name,
  args: InspectArgs<Name>,
): InspectResult<Name> {
  const inspector = INSPECTORS[name] as (cluster: unknown, args: unknown) => InspectResult<Name>;
  return inspector(cluster, args);
}
