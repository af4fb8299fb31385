const MAX_PAGE_ITEMS = 500;

/** Which part of a long list to return. */
export interface Paging {
  readonly offset: number;
  readonly limit: number;
}

export interface Page<Item> {
  readonly total: number;
  readonly offset: number;
  readonly items: readonly Item[];
  /** Where the selected item is in the whole list, if it is there. */
  readonly selected: number | undefined;
}

/** A page that starts past the end of a list that has shrunk gives its last items. */
export function pageBounds({ offset, limit }: Paging, total: number): [from: number, to: number] {
  const size = Math.max(0, Math.min(limit, MAX_PAGE_ITEMS));
  const from = Math.max(0, offset < total ? offset : total - size);
  return [from, Math.min(total, from + size)];
}
