/**
 * Turns the engine's data into what structured cloning can carry, and back. That is nearly all of it as it stands. The rest
 * becomes a `Map` of one entry, from a tag to its contents; a real `Map` is tagged too, so nothing is mistaken for a tag.
 */
import { assert } from '../errors.ts';
import { Tally } from '../storage/lsm/tally.ts';
import { NodeSet } from '../storage/node-set.ts';
import { CollectionVector } from '../storage/packed/collection-vector.ts';
import { ColumnVector } from '../storage/packed/column-vector.ts';
import { PackedRows } from '../storage/packed/packed-rows.ts';
import { EMPTY_HEADER } from '../storage/rows/row.ts';
import { type TypeSpec, typeFromSpec, typeSpec } from '../values/index.ts';
import { type CqlType, EMPTY } from '../values/type.ts';
import { joined } from './joined-texts.ts';
import { damaged } from './unreadable.ts';
import { collectionFrom, columnFrom, partsOfRows, rowsFrom, textsFrom } from './vectors.ts';

type Tag =
  'empty' | 'no-header' | 'map' | 'record' | 'nodes' | 'type' | 'tally' | 'column' | 'texts' | 'collection' | 'rows';

const MAX_NODE_ID = 2 ** 16;

export function isNodeId(id: unknown): boolean {
  return Number.isInteger(id) && (id as number) >= 0 && (id as number) <= MAX_NODE_ID;
}

function tagged(tag: Tag, contents?: unknown): Map<Tag, unknown> {
  return new Map([[tag, contents]]);
}

/** Converts each part of an array or object. What was shared stays shared, and what needs no change is not copied. */
function converter(
  special: (data: object | symbol, convert: (data: unknown) => unknown) => unknown,
): (data: unknown) => unknown {
  const seen = new Map<unknown, unknown>();
  const convertParts = (data: object): unknown => {
    const parts: unknown[] = Array.isArray(data) ? data : Object.values(data);
    let converted = parts;
    for (let i = 0; i < parts.length; i++) {
      const part = convert(parts[i]);
      if (Object.is(part, parts[i])) continue;
      if (converted === parts) converted = [...parts];
      converted[i] = part;
    }
    if (converted === parts) return data;
    return Array.isArray(data) ? converted : Object.fromEntries(Object.keys(data).map((key, i) => [key, converted[i]]));
  };
  const convert = (data: unknown): unknown => {
    if ((typeof data !== 'object' && typeof data !== 'symbol') || data === null || ArrayBuffer.isView(data))
      return data;
    const known = seen.get(data);
    if (known) return known;
    const converted = special(data, convert) ?? convertParts(data as object);
    if (converted !== data) seen.set(data, converted);
    return converted;
  };
  return convert;
}

export function toCloneable(root: unknown): unknown {
  return converter((data, convert) => {
    if (Array.isArray(data)) return undefined;
    if (data === EMPTY) return tagged('empty');
    if (data === EMPTY_HEADER) return tagged('no-header');
    if (data instanceof Map) return tagged('map', convert([...data]));
    // The file format takes no object with this key, which is an ordinary name among an index's options.
    if (Object.hasOwn(data as object, '__proto__')) return tagged('record', convert(Object.entries(data)));
    if (data instanceof NodeSet) return tagged('nodes', data.ids);
    if (data instanceof Tally) return tagged('tally', { ...data });
    if (data instanceof ColumnVector) {
      data.trim();
      const texts = joined(data.others);
      return tagged('column', [data.numbers, texts ? tagged('texts', texts) : convert(data.others)]);
    }
    if (data instanceof CollectionVector) return tagged('collection', convert({ ...data }));
    if (data instanceof PackedRows) {
      data.trim();
      return tagged('rows', convert(partsOfRows(data)));
    }
    return typeof (data as CqlType).compare === 'function' ? tagged('type', typeSpec(data as CqlType)) : undefined;
  })(root);
}

export function fromCloneable<T>(root: unknown): T {
  return converter((data, convert) => {
    if (!(data instanceof Map)) return undefined;
    const [[tag, contents]] = data as Map<Tag, unknown>;
    switch (tag) {
      case 'empty':
        return EMPTY;
      case 'no-header':
        return EMPTY_HEADER;
      case 'map':
        return new Map(convert(contents) as [unknown, unknown][]);
      case 'record':
        return Object.fromEntries(convert(contents) as [string, unknown][]);
      case 'nodes':
        assert((contents as unknown[]).every(isNodeId), 'nodes have small numbers');
        return NodeSet.of(contents as number[]);
      case 'type':
        return typeFromSpec(contents as TypeSpec);
      case 'tally':
        return Object.assign(new Tally(), contents);
      case 'column':
        return columnFrom(convert(contents));
      case 'texts':
        return textsFrom(contents);
      case 'collection':
        return collectionFrom(convert(contents));
      case 'rows':
        return rowsFrom(convert(contents));
      default:
        throw damaged('it has a part of no known kind');
    }
  })(root) as T;
}
