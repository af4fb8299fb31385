import { Network } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { useInspect } from '../client/useInspect.ts';
import { Button } from '../ui/Button.tsx';
import { count } from '../ui/format.ts';
import './cluster.css';

const ClusterDialog = lazy(async () => ({ default: (await import('./ClusterDialog.tsx')).ClusterDialog }));

export function ClusterButton(): ReactNode {
  const { data: shape } = useInspect('shape', {});
  const [open, setOpen] = useState(false);
  if (!shape) return null;
  const nodes = shape.dcs.reduce((sum, dc) => sum + dc.nodes, 0);
  return (
    <>
      <Button icon={Network} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <span className="visually-hidden">Cluster: </span>
        <span>
          {count(nodes, 'node')}
          {shape.dcs.length > 1 && ` · ${shape.dcs.length} DCs`} · {shape.partitioner.replace('Partitioner', '')}
        </span>
        {shape.silent > 0 && <span className="node-state">{shape.silent} away</span>}
      </Button>
      <Suspense>{open && <ClusterDialog shape={shape} onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
