/**
 * Read-only answers for the explorer's views. Each is plain data of bounded size, and none changes state or a counter.
 * An answer of null means that the selection names nothing stored.
 */
import { inspectCell } from './cell.ts';
import { inspectSparse, inspectVersions } from './hbase/cells.ts';
import { inspectHTables, inspectRegions, inspectStores } from './hbase/regions.ts';
import { inspectIndex } from './index-entries.ts';
import { inspectInside } from './inside.ts';
import { inspectClock, inspectLoads, inspectNodes } from './nodes.ts';
import { inspectPartitions } from './partitions.ts';
import { inspectRing } from './ring.ts';
import { inspectRows } from './rows.ts';
import { inspectClusterCommand, inspectShape } from './shape.ts';
import { findKey, inspectWalk } from './walk.ts';

export const inspectors = {
  cell: inspectCell,
  clock: inspectClock,
  clusterCommand: inspectClusterCommand,
  findKey,
  hbaseTables: inspectHTables,
  index: inspectIndex,
  inside: inspectInside,
  loads: inspectLoads,
  nodes: inspectNodes,
  partitions: inspectPartitions,
  regions: inspectRegions,
  ring: inspectRing,
  rows: inspectRows,
  shape: inspectShape,
  sparse: inspectSparse,
  stores: inspectStores,
  versions: inspectVersions,
  walk: inspectWalk,
};

export type { Arc, RingWindow } from './arcs.ts';
export type { CellHistory } from './cell.ts';
export type { Copy } from './copies.ts';
export type { SparseCell, SparseRow, SparseTable, StoredVersion } from './hbase/cells.ts';
export type { FilePicture, HTableSummary, RegionLoad, RegionSummary, StorePicture } from './hbase/regions.ts';
export type { CachePicture, Contents, NodeInside, RewritePicture, SSTablePicture } from './inside.ts';
export type { NodeLoad, NodeRef, NodeSummary } from './nodes.ts';
export type { Page, Paging } from './page.ts';
export type { RingPicture } from './ring.ts';
export type { CellPicture, ColumnHead, ColumnPicture, Line, RowLine, RowList } from './rows.ts';
export { type Selection, STATIC_ROW, selectionOf } from './selection.ts';
export type { ClusterPlan, ClusterShape } from './shape.ts';
export type { StampPicture } from './stored.ts';
export { inspectHBaseSteps, inspectTrace, type RunStep, type RunTrace } from './trace.ts';
export type { Contest, Place, Version } from './versions.ts';
export type { Walk } from './walk.ts';
