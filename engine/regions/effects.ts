import type { Bytes, KeyValue } from './cell.ts';
import type { Properties, RegionInfo, TableDescriptor } from './descriptor.ts';

/** A put or a delete marker, with the servers' clock as it stood afterwards. */
export interface CellEffect {
  readonly kind: 'hbase-cell';
  readonly table: string;
  readonly cell: KeyValue;
  readonly lastMillis: number;
  readonly aheadMillis: number;
}

/** Any other change to HBase's state. Tables go by name, and their regions by start key. */
export type Alteration =
  /** Without properties, the namespace is dropped. */
  | { readonly kind: 'namespace'; readonly name: string; readonly properties: Properties | undefined }
  /** Takes the place of any table of that name. It starts empty, or with a snapshot's files. */
  | {
      readonly kind: 'create';
      readonly descriptor: TableDescriptor;
      readonly regions: readonly RegionInfo[];
      readonly snapshot?: string;
    }
  | { readonly kind: 'alter'; readonly descriptor: TableDescriptor }
  | { readonly kind: 'drop'; readonly table: string }
  | {
      readonly kind: 'flush';
      readonly table: string;
      readonly region: Bytes;
      readonly family: Bytes;
      readonly atMillis: number;
    }
  /** Merges a store's oldest files. */
  | {
      readonly kind: 'compact';
      readonly table: string;
      readonly region: Bytes;
      readonly family: Bytes;
      readonly files: number;
      readonly atMillis: number;
    }
  /** A split or a merge: these regions take the place of those that cover the same keys, which have been flushed. */
  | {
      readonly kind: 'reshape';
      readonly table: string;
      readonly regions: readonly RegionInfo[];
      readonly atMillis: number;
    }
  | { readonly kind: 'move'; readonly table: string; readonly region: Bytes; readonly server: number }
  | { readonly kind: 'snapshot'; readonly name: string; readonly table: string; readonly atMillis: number }
  | { readonly kind: 'drop-snapshot'; readonly name: string };

export type HBaseEffect = CellEffect | { readonly kind: 'hbase'; readonly alteration: Alteration };
