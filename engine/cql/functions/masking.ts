import { invalid } from '../../errors.ts';
import { type CqlType, DATE_OF_1970, minTimeUuid, NATIVE, type Value } from '../../values/index.ts';
import { excerpt } from '../../values/quoting.ts';
import { wellFormed } from '../../values/text.ts';
import { maskHash } from './mask-hash.ts';
import { argumentType, checkArity, type Definition, generic, type Library, masking, type Scalar } from './overload.ts';

const { int, text } = NATIVE;

/** A value that gives nothing away. */
function blank(type: CqlType): Value {
  switch (type.kind) {
    case 'ascii':
    case 'text':
      return '****';
    case 'blob':
      return new Uint8Array(0);
    case 'inet':
      return new Uint8Array(4);
    case 'boolean':
      return false;
    case 'date':
      return DATE_OF_1970;
    case 'decimal':
      return { unscaled: 0n, scale: 0 };
    case 'duration':
      return { months: 0, days: 0, nanos: 0n };
    case 'uuid':
      return '00000000-0000-0000-0000-000000000000';
    case 'timeuuid':
      return minTimeUuid(0);
    case 'list':
    case 'set':
    case 'map':
      return [];
    case 'tuple':
      return type.elements.map(blank);
    case 'udt':
      return type.fields.map((field) => blank(field.type));
    case 'vector':
      return new Array<Value>(type.dimensions).fill(blank(type.element));
    default:
      return 0;
  }
}

/** Hides the characters at the two ends, or those between them. */
function partial(hidesEnds: boolean): Definition {
  return (site) => {
    checkArity(site, 3, 4);
    const type = argumentType(site, 0, text).kind === 'ascii' ? NATIVE.ascii : text;
    const apply: Scalar['apply'] = ([value, head, tail, padding]) => {
      const cover = (padding as string | null | undefined) ?? '*';
      if (cover.length !== 1)
        throw invalid(`${site.name}() pads with a single character, and '${excerpt(cover)}' is not one.`);
      if (typeof value !== 'string') return null;
      const [start, end] = [head, tail].map((count) => (typeof count === 'number' ? count : 0));
      const shown = type === text ? cover : cover.replace(/\P{ASCII}/u, '?');
      const masked = value
        .split('')
        .map((unit, i) => ((i < start || i >= value.length - end) === hidesEnds ? shown : unit));
      // Like Java it counts UTF-16 units, so it can cut an emoji in two.
      return wellFormed(masked.join(''));
    };
    return [masking([type, int, int, text].slice(0, site.arguments.length), type, apply)];
  };
}

export const MASKING: Library = {
  mask_null: generic('any value', (type) => masking([type], type, () => null)),
  mask_default: generic('any value', (type) => masking([type], type, () => blank(type))),
  mask_replace: (site) => {
    checkArity(site, 2);
    const type = argumentType(site, 0, site.receiver);
    return [masking([type, type], type, ([, replacement]) => replacement)];
  },
  mask_inner: partial(false),
  mask_outer: partial(true),
  mask_hash: maskHash,
};
