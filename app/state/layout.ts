import { create } from 'zustand';

export const VIEW_NAMES = [
  'Schema',
  'Script',
  'Result',
  'How it ran',
  'Ring',
  'Clustering order',
  'Partitions',
  'Cell versions',
  'Inside a node',
] as const;
export const MODEL_VIEW_NAMES = [
  'Queries',
  'Expected data',
  'Diagram',
  'Compare keys',
  'Size',
  'Review',
  'HBase row keys',
] as const;
export type ViewName = (typeof VIEW_NAMES | typeof MODEL_VIEW_NAMES)[number] | 'Activity';

interface Layout {
  /** Views in the order they were last asked for. Of views that share a place, the first here is in front. */
  readonly recent: readonly ViewName[];
  readonly fullScreen?: ViewName;
  /** The view that the tour is pointing at. */
  readonly spotlight?: ViewName;
}

export const useLayout = create<Layout>(() => ({ recent: [] }));

/** Brings a view in front of any that shares its place. */
export function bringForward(name: ViewName): void {
  useLayout.setState(({ recent }) => ({ recent: [name, ...recent.filter((view) => view !== name)] }));
}

/** Brings a view into sight, even if another fills the screen. */
export function showView(name: ViewName): void {
  bringForward(name);
  useLayout.setState(({ fullScreen }) => ({ fullScreen: fullScreen && name }));
}

export function toggleFullScreen(name: ViewName): void {
  useLayout.setState(({ fullScreen }) => ({ fullScreen: fullScreen ? undefined : name }));
}
