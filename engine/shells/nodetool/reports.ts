import { CLUSTER_REPORTS } from './cluster-reports.ts';
import { RING_REPORTS } from './ring-reports.ts';
import { TABLE_REPORTS } from './table-reports.ts';
import type { Tools } from './tool.ts';

/** The commands that only print. They are behind a function so that the page can fetch them late. */
export function reportTools(): Tools {
  return { ...RING_REPORTS, ...CLUSTER_REPORTS, ...TABLE_REPORTS };
}
