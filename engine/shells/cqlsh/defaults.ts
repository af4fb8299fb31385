/** What the shell keeps beside its session. */
export interface ShellSettings {
  EXPAND: boolean;
  PAGING: boolean;
  TRACING: boolean;
  pageSize: number;
}

export const DEFAULT_PAGE_SIZE = 100;

export function defaultSettings(): ShellSettings {
  return { EXPAND: false, PAGING: true, TRACING: false, pageSize: DEFAULT_PAGE_SIZE };
}
