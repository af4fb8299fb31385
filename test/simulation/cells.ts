/** What one write, or one delete, meant a cell to hold. */
interface Version {
  readonly value: number | null;
  /** Acknowledged at QUORUM or above. Any other write may or may not be seen. */
  readonly promised: boolean;
}

/** The model of plain writes: each cell's versions, in the order of their timestamps, with no replicas at all. */
export class CellModel {
  readonly #versions = new Map<string, Version[]>();

  write(cell: string, value: number | null, promised: boolean): void {
    const earlier = promised ? [] : this.#versionsOf(cell);
    this.#versions.set(cell, [...earlier, { value, promised }]);
  }

  /** What a QUORUM read may return: the last promised write, or anything written since. */
  allowed(cell: string): (number | null)[] {
    return this.#versionsOf(cell).map(({ value }) => value);
  }

  #versionsOf(cell: string): Version[] {
    return this.#versions.get(cell) ?? [{ value: null, promised: true }];
  }
}
