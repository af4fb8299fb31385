import type { Token } from '../../ring/model.ts';
import type { Integer } from '../../values/type.ts';
import type { Fragment, Partition } from '../partition.ts';
import { BloomFilter, keyHash } from './bloom-filter.ts';
import { Tally } from './tally.ts';

export type Origin = 'flush' | 'compaction' | 'stream';

/** One node's file of partitions in token order. It never changes; compaction replaces it. */
export class SSTable {
  readonly fragments: Fragment[] = [];
  readonly tally = new Tally();
  private filter: BloomFilter | undefined = undefined;

  constructor(
    readonly node: number,
    /** Numbers a node's SSTables of one table in the order they were written. */
    readonly generation: number,
    readonly level: number,
    readonly origin: Origin,
    readonly writtenAtMillis: number,
    readonly falsePositiveChance: number,
  ) {}

  get bytes(): number {
    return this.tally.bytes;
  }

  get minTimestampMicros(): Integer {
    return this.tally.minTimestampMicros;
  }

  get maxTimestampMicros(): Integer {
    return this.tally.maxTimestampMicros;
  }

  get deadAtSeconds(): number {
    return this.tally.deadAtSeconds;
  }

  get firstToken(): Token {
    return this.fragments[0].partition.token;
  }

  get lastToken(): Token {
    return this.fragments[this.fragments.length - 1].partition.token;
  }

  /** Built when first asked for. */
  get bloomFilter(): BloomFilter {
    this.filter ??= new BloomFilter(
      this.fragments.map(({ partition }) => keyHash(partition.token)),
      this.falsePositiveChance,
    );
    return this.filter;
  }

  fragmentOf({ fragments }: Partition): Fragment | undefined {
    for (const fragment of fragments) if (fragment.sstables?.includes(this)) return fragment;
    return undefined;
  }
}
