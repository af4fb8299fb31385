import './attach.css';

export { ClusterBar, ClusterNotice, SimulateButton } from './Bar.tsx';
export { RealNodes } from './Nodes.tsx';
export { RealCells, RealRows } from './Partition.tsx';
export { RealTrace } from './Trace.tsx';
export { NoInside, NoPartitions } from './Unrevealed.tsx';
