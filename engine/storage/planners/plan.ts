import type { Token } from '../../ring/model.ts';
import type { Integer } from '../../values/type.ts';

/** All that a planner knows of one of a node's SSTables. */
export interface SSTableInfo {
  readonly generation: number;
  readonly level: number;
  readonly bytes: number;
  readonly firstToken: Token;
  readonly lastToken: Token;
  readonly minTimestampMicros: Integer;
  readonly maxTimestampMicros: Integer;
  /** When the last of it was deleted or will expire. */
  readonly deadAtSeconds: number;
}

export interface CompactionPlan {
  /** The generations to merge. */
  readonly inputs: number[];
  /** The level of the result. */
  readonly level: number;
  /** Cut the result into SSTables of about this size. */
  readonly maxBytes?: number;
  readonly reason: string;
}

/** A table's `compaction` option. */
export type Options = Readonly<Record<string, string>>;

export function numberOption(options: Options, name: string, fallback: number): number {
  return Number(options[name] ?? fallback);
}

export function totalBytes(sstables: readonly SSTableInfo[]): number {
  return sstables.reduce((sum, { bytes }) => sum + bytes, 0);
}

export function generations(sstables: readonly SSTableInfo[]): number[] {
  return sstables.map(({ generation }) => generation).sort((a, b) => a - b);
}

export function overlaps(a: Pick<SSTableInfo, 'firstToken' | 'lastToken'>, b: SSTableInfo): boolean {
  return a.firstToken <= b.lastToken && b.firstToken <= a.lastToken;
}
