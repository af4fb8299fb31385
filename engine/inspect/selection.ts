import type { Column } from '../schema/model.ts';
import { fromHex, toHex } from '../values/index.ts';
import type { Value } from '../values/type.ts';

/** A partition key or a clustering key, in a form that can leave the worker and come back exactly. */
export interface KeyRef {
  /** Equal exactly when the keys are. */
  readonly id: string;
  /** The key as CQL, such as `'oslo', 2026`. */
  readonly label: string;
}

/** What the user is looking at. Each level lies inside the one before it, except `node`, which stands alone. */
export interface Selection {
  readonly keyspace?: string;
  readonly table?: string;
  readonly partition?: KeyRef;
  readonly row?: KeyRef;
  readonly column?: string;
  readonly node?: string;
}

/** `values` may be a prefix of the key. */
export function keyRef(columns: readonly Column[], values: readonly Value[]): KeyRef {
  return {
    id: values.map((value, at) => `${toHex(columns[at].type.encode(value))}:`).join(''),
    label: values.map((value, at) => columns[at].type.literal(value)).join(', '),
  };
}

export function keyValues(columns: readonly Column[], ref: KeyRef): Value[] {
  return ref.id
    .split(':')
    .slice(0, -1)
    .map((hex, at) => columns[at].type.decode(fromHex(hex)));
}
